"""Long work on a subject, each in a process of its own, so that it slows no turn and can't crash the server.

The process prints its news as lines of JSON. It is asked to stop by the closing of its input.
"""

import json
import subprocess
import threading
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from weakspot.app.subject_folders import BackgroundJob, job_running
from weakspot.home.messages import for_page
from weakspot.home.places import Subject
from weakspot.home.program import module_program

_DOING: dict[BackgroundJob, str] = {"intake": "Reading", "builder": "Building"}


@dataclass
class JobNews:
    running: bool = False
    step: dict[str, Any] | None = None
    added: int = 0
    lines: list[str] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    next: dict[str, Any] | None = None  # what to do afterwards


_jobs: dict[tuple[Path, BackgroundJob], tuple[JobNews, subprocess.Popen[bytes]]] = {}


def start(
    subject: Subject,
    kind: BackgroundJob,
    arguments: Sequence[str] = (),
    tidy: Callable[[], None] = lambda: None,
) -> dict[str, Any]:
    """The new job's news. Its kind is the name of the module that does it."""
    command = [*module_program(f"dashboard.{kind}"), str(subject.path), *arguments]
    with job_running(subject, kind) as held:
        job = JobNews(running=True)
        process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        _jobs[subject.path, kind] = job, process
        held.callback(tidy)
        threading.Thread(target=_follow, args=[job, process, kind, held.pop_all()], daemon=True).start()
    return asdict(job)


def news_of(subject: Subject, kind: BackgroundJob) -> dict[str, Any]:
    """The news of the job that is running, or else of the last one."""
    found = _jobs.get((subject.path, kind))
    return asdict(found[0] if found else JobNews())


def stop(subject: Subject, kind: BackgroundJob) -> None:
    if (found := _jobs.get((subject.path, kind))) and (pipe := found[1].stdin):
        pipe.close()


def tell(**news: object) -> None:
    """Send news to the server, from the job's own process."""
    texts = {name: [*map(for_page, value)] for name, value in news.items() if isinstance(value, list)}
    print(json.dumps(news | texts), flush=True)


def tell_step(stage: str, share: float | None, name: str) -> None:
    tell(step={"stage": stage, "share": share, "name": name})


def _follow(job: JobNews, process: subprocess.Popen[bytes], kind: BackgroundJob, held: ExitStack) -> None:
    try:
        with held, process:
            for news in map(json.loads, process.stdout or ()):
                job.step = news.get("step", job.step)
                job.next = news.get("next", job.next)
                job.added += news.get("added", 0)
                job.lines += news.get("lines", [])
                job.errors += news.get("errors", [])
        if process.returncode:
            at = f" at {job.step['name']}" if job.step and job.step["name"] else ""
            job.errors.append(f"{_DOING[kind]} stopped{at}; the terminal that runs Weakspot has the details.")
    finally:
        job.running = False
