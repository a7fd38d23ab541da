"""Small trackers for tests, and ways to run and to kill the program."""

import json
import os
import subprocess
import sys
import sysconfig
from contextlib import contextmanager
from datetime import date, datetime, timedelta
from pathlib import Path
from tempfile import mkdtemp
from unittest.mock import patch

import pytest
from click.testing import CliRunner
from hypothesis import settings
from hypothesis import strategies as st

from weakspot.cli import main, tracker_write
from weakspot.engine.days import now_at
from weakspot.home.places import find_subject
from weakspot.trackers.read import parse_tracker, read_tracker
from weakspot.writer import history

ROOT = Path(__file__).resolve().parents[1]
OUTSIDE_DATA = ROOT / os.environ.get("WEAKSPOT_TEST_DATA", "../shared/data")
SCRIPTS = Path(sysconfig.get_path("scripts"))
HEADER = (
    "| ID | Point | Answer | Source | Status | Needs | Marks | Last | Due | Memory |\n" + "|---" * 10 + "|\n"
)
QUEUE = "\n## Weak spots\n\n| ID | Since | Re-test | Note |\n|---|---|---|---|\n"
TODAY = date(2027, 3, 10)
AT = "2027-03-10T12:00"
NOW = now_at(datetime.fromisoformat(AT), 4)
RESULTS = st.sampled_from(["correct", "easy", "weak", "missed"])
# For a test that studies whole sessions for each example.
FEWER_EXAMPLES = settings(max_examples=settings.default.max_examples // 3)


def outside_data(name):
    """The path of public files that outside-data.md lists. The test is skipped if they are not there."""
    path = OUTSIDE_DATA / name
    if not path.exists():
        pytest.skip(f"{name} is not in WEAKSPOT_TEST_DATA; see tests/outside-data.md")
    return path


def day(offset):
    return (TODAY + timedelta(offset)).isoformat()


def row(n, *, cue=None, answer=None, source="", status="", needs="", marks="", last="", due="", memory=""):
    cells = [
        f"P{n}",
        cue or f"Question {n}?",
        answer or f"Key number {n}",
        source,
        status,
        needs,
        marks,
        last,
        due,
    ]
    return "|" + "".join(f" {cell} |" if cell else " |" for cell in [*cells, memory]) + "\n"


def due_row(n, days_ago=0, marks="✓"):
    return row(n, marks=marks, last=day(-days_ago - 2), due=day(-days_ago))


def entry(n, retest=0, note=""):
    return f"| P{n} | {day(retest - 7)} | {day(retest)} | {note} |\n"


def text_of(*rows, queue=(), scheduler=None):
    front = f"---\nscheduler: {scheduler}\n---\n" if scheduler else ""
    return front + HEADER + "".join(rows) + (QUEUE + "".join(queue) if queue else "")


def new_rows(count, first=1):
    return [row(n) for n in range(first, first + count)]


def parse(text):
    return parse_tracker(text.encode() if isinstance(text, str) else text, Path("t.md"))


def write(text):
    """A tracker in a folder of its own, inside the test's."""
    path = Path(mkdtemp(dir=Path.cwd())) / "t.md"
    path.write_bytes(text.encode() if isinstance(text, str) else text)
    return path


def read(path):
    return read_tracker(find_subject(path))


def marks(path):
    return {point.id: point.schedule.marks for point in read(path).points.values() if point.schedule.marks}


def records(path):
    return list(history.read(find_subject(path)))


def queued(path):
    return list(find_subject(path).pending.glob("*.json"))


def run(program, *arguments, stdin=""):
    """One of our commands, from its entry point to its exit, in this process. Starting one costs far more."""
    words = [str(SCRIPTS / program), *map(str, arguments)]
    with (
        patch.object(sys, "argv", words),
        patch.dict(os.environ),
        patch("weakspot.cli.shared.gc"),
        patch("weakspot.cli.shared.atexit"),
        CliRunner().isolation(stdin) as (out, err, _),
    ):
        with pytest.raises(SystemExit) as ended:
            {"weakspot": main.main, "tracker-write": tracker_write.main}[program]()
        sys.stdout.flush()
        sys.stderr.flush()
        said = [stream.getvalue().decode().replace("\r\n", "\n") for stream in (out, err)]
    return subprocess.CompletedProcess(words, ended.value.code, *said)


def run_apart(program, *arguments, stdin=""):
    """The installed command in a process of its own, for a test of what only a process shows."""
    command = [SCRIPTS / program, *map(str, arguments)]
    done = subprocess.run(
        command, input=stdin, capture_output=True, encoding="utf-8", timeout=120, check=False
    )
    assert "Traceback" not in done.stderr
    return done


def turn(verb, path, *arguments, stdin="", run=run):
    return json.loads(run("weakspot", "turn", verb, path, *arguments, "--at", AT, stdin=stdin).stdout)


class Killed(BaseException):
    pass


@contextmanager
def failing_at(step, error=Killed):
    """Make the step-th file operation fail. After a kill, so does every later one. Yields those tried."""
    tried = []

    def failing(real):
        def operation(*args, **kwargs):
            tried.append(real.__name__)
            if len(tried) == step or (len(tried) > step and error is Killed):
                raise error
            return real(*args, **kwargs)

        return operation

    with pytest.MonkeyPatch.context() as patching:
        for name in ("fsync", "replace", "unlink"):
            patching.setattr(os, name, failing(getattr(os, name)))
        try:
            yield tried
        except Killed:
            return


@st.composite
def trackers(draw, most_rows=24):
    """Any mixture of new, due, weak, blocked and set-aside rows, under a few topics."""
    count = draw(st.integers(1, most_rows))
    others = st.integers(1, count).map("P{}".format)
    statuses = [""] * 8 + ["retired", "proposed", "unverified", "inferred"]
    text, queue = f"---\nscheduler: {draw(st.sampled_from(['fsrs', 'doubling', 'sm2']))}\n---\n", []
    for n in range(1, count + 1):
        if n == 1 or draw(st.integers(0, 3)) == 0:
            text += f"\n{draw(st.sampled_from(['###', '###', '####']))} Topic {n}\n\n{HEADER}"
        status = (
            f"merged into {draw(others)}"
            if draw(st.integers(0, 14)) == 14
            else draw(st.sampled_from(statuses))
        )
        needs = draw(st.lists(others | others.map("{}?".format), max_size=2)) if draw(st.booleans()) else []
        cells = {"status": status, "needs": ", ".join(needs)}
        if draw(st.booleans()):
            last = draw(st.integers(-12, 0))
            cells |= {"marks": draw(st.text("✓★△✗", min_size=1, max_size=4)), "last": day(last)}
            cells["due"] = day(last + draw(st.integers(1, 9)))
            if draw(st.integers(0, 2)) == 0:
                queue.append(entry(n, draw(st.integers(-4, 3))))
        text += row(n, **cells)
    return text + (QUEUE + "".join(queue) if queue else "")
