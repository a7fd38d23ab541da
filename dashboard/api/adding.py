"""Adding files: each is uploaded to a batch, and then the batch is read while the page watches."""

import json
import subprocess
import sys
import threading
from dataclasses import asdict, dataclass, field
from pathlib import Path

import anyio
from fastapi import APIRouter, Request

from weakspot.dashboard import uploads
from weakspot.dashboard.api.shared import Body, Json, Place, Short
from weakspot.home.errors import Refusal
from weakspot.home.places import Subject

router = APIRouter()


@dataclass
class Job:
    running: bool = False
    step: Json | None = None
    added: int = 0
    lines: list[str] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)


class Add(Body):
    batch: Short
    as_cards: bool = False


_jobs: dict[Path, Job] = {}
_starting = threading.Lock()


@router.put("/uploads/{batch}")
async def upload(batch: str, file: str, request: Request) -> Json:
    """The body is the file itself. It takes its name only when all of it has come."""
    path = anyio.Path(uploads.place_in_batch(batch, file))
    await path.parent.mkdir(parents=True, exist_ok=True)
    async with await (partial := path.with_name(f".{path.name}")).open("wb") as written:
        async for chunk in request.stream():
            await written.write(chunk)
    await partial.replace(path)
    return {"file": file, "bytes": (await path.stat()).st_size}


@router.post("/subjects/{name}/adding")
def add(place: Place, body: Add) -> Json:
    """Makes the subject, if there is none of this name."""
    if not uploads.files_in(uploads.batch_folder(body.batch)):
        raise Refusal("no-material", f"the batch {body.batch} holds no files; upload some first")
    with _starting:
        if progress(place)["running"]:
            raise Refusal("busy", f"files are still being added to {place.name}; wait until that is done")
        job = _jobs[place.path] = Job(running=True)
    threading.Thread(target=_follow, args=[job, place, body], daemon=True).start()
    return asdict(job)


@router.get("/subjects/{name}/adding")
def progress(place: Place) -> Json:
    return asdict(_jobs.get(place.path, Job()))


def _follow(job: Job, place: Subject, wanted: Add) -> None:
    arguments = [place.name, wanted.batch, "cards" if wanted.as_cards else "any"]
    command = [sys.executable, "-P", "-m", "weakspot.dashboard.intake", *arguments]
    try:
        with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE) as process:
            for news in map(json.loads, process.stdout or ()):
                job.step = news.get("step", job.step)
                job.added += news.get("added", 0)
                job.lines += news.get("lines", [])
                job.errors += news.get("errors", [])
        if process.returncode:
            at = f" at {job.step['name']}" if job.step and job.step["name"] else ""
            job.errors.append(f"Reading stopped{at}; the terminal that runs Weakspot has the details.")
    finally:
        uploads.clear(uploads.batch_folder(wanted.batch))
        job.running = False
