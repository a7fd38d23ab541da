"""Put one script of answers through a session and through the real `tracker-write`, and compare."""

import os
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from itertools import cycle, zip_longest
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from weakspot import session
from weakspot.home.errors import Refusal
from weakspot.subjects.demo import copy_example
from weakspot.trackers.front_matter import SCHEDULERS
from weakspot.trackers.model import SIGNS, Result

_FIRST_EVENING = datetime(2027, 3, 1, 23, 58)  # so that the first session runs past midnight
_DAYS = (0, 1, 8)  # the last is when the first day's weak spots are re-tested
_LENGTH = 3
_PACE = timedelta(seconds=40)
_MOVES = (
    "correct",
    "missed",
    "weak",
    "correct",
    "slip",
    "easy",
    "hinted",
    "skip",
    "correct",
    "correct",
    "easy",
)
_NOTE = "Mixed up debit | credit"


class Comparison(NamedTuple):
    scheduler: str
    saves: int
    difference: str | None  # None if the bytes are identical


def compare_routes() -> Iterator[Comparison]:
    for scheduler in SCHEDULERS:
        with TemporaryDirectory() as folder, _as_home(folder):
            studied, written = (_example(Path(folder, name), scheduler) for name in ("session", "command"))
            untouched = studied.read_bytes()
            commands = list(_study(studied))
            failures = filter(None, (_tracker_write(written, arguments) for arguments in commands))
            difference = next(failures, None) or _difference(studied.read_bytes(), written.read_bytes())
            if studied.read_bytes() == untouched:
                difference = "the session saved nothing"
        yield Comparison(scheduler, len(commands), difference)


@contextmanager
def _as_home(folder: str) -> Iterator[None]:
    """So that the learner's own settings bring no model in."""
    before = os.environ.get("WEAKSPOT_HOME", "")
    os.environ["WEAKSPOT_HOME"] = folder
    try:
        yield
    finally:
        os.environ["WEAKSPOT_HOME"] = before


def _example(folder: Path, scheduler: str) -> Path:
    tracker = copy_example(folder)[0].file
    tracker.write_bytes(tracker.read_bytes().replace(b"scheduler: fsrs", f"scheduler: {scheduler}".encode()))
    return tracker


def _study(tracker: Path) -> Iterator[list[str]]:
    """Follow the script, giving for each save the arguments that should make `tracker-write` do the same."""
    moves = cycle(_MOVES)
    for day in _DAYS:
        at = _FIRST_EVENING + timedelta(day)
        reply = session.start(tracker, length=_LENGTH, review=day == _DAYS[-1], at=at)
        while question := reply.question:
            move, at = next(moves), at + _PACE
            if move == "skip":
                reply = session.skip(tracker, at=at)
                continue
            if move == "hinted":
                session.hint(tracker, at=at)
            if question.exercise:
                session.answer(tracker, "", result="missed", at=at)
                session.undo(tracker, at=at)  # which leaves it open, with its key, like any other
            else:
                session.answer(tracker, "an answer that code can't mark", at=at)
            if move == "slip":
                slip = session.mark(tracker, "missed", at=at)
                session.undo(tracker, at=at)
                if slip.saved == "written":
                    yield [question.point, "missed", "--at", at.isoformat()]
                    yield ["--undo"]
            result: Result = next((one for one in SIGNS if one == move), "correct")
            note = _NOTE if result == "missed" else ""
            reply = session.mark(tracker, result, note=note, at=at)
            yield [
                question.point,
                "weak" if move == "hinted" else result,
                "--at",
                at.isoformat(),
                "--note",
                note,
            ]


def _tracker_write(tracker: Path, arguments: list[str]) -> str | None:
    """What went wrong, if anything did."""
    done = subprocess.run(
        [*tracker_write_command(), str(tracker), *arguments], capture_output=True, check=False
    )
    said = done.stderr.decode(errors="replace").strip()
    return (
        f"tracker-write {' '.join(arguments)} exited with {done.returncode}: {said}"
        if done.returncode
        else None
    )


def tracker_write_command() -> list[str]:
    """The one installed with this Weakspot, rather than whichever is first on PATH."""
    for folder in (Path(sys.argv[0]).resolve().parent, sysconfig.get_path("scripts"), None):
        if found := shutil.which("tracker-write", path=folder):
            return [found]
    raise Refusal("no-command", "the tracker-write command is not installed; install Weakspot again with pip")


def _difference(studied: bytes, written: bytes) -> str | None:
    pairs = zip_longest(studied.splitlines(keepends=True), written.splitlines(keepends=True), fillvalue=b"")
    for number, (one, other) in enumerate(pairs, 1):
        if one != other:
            sides = f"  session:       {one.decode()!r}\n  tracker-write: {other.decode()!r}"
            return f"line {number} differs\n{sides}"
    return None
