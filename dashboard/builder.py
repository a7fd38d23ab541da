"""The job that builds a subject with the configured model."""

import os
import sys
import threading
from contextlib import suppress
from pathlib import Path

from weakspot.app.building import build, plan_build
from weakspot.app.words.building import built_in_words, failure_in_words, plan_in_words
from weakspot.dashboard.jobs import tell, tell_step
from weakspot.home.errors import Refusal
from weakspot.points.building.parts import Scope

_STOPPED = "Stopped. What was built is kept, and the next build goes on from there."


class _Stopped(Exception):
    pass


def _build_until(tracker: Path, stopping: threading.Event) -> None:
    def progress(share: float, lecture: str) -> None:
        if stopping.is_set():
            raise _Stopped
        tell_step("Building", share, lecture)

    plan = plan_build(tracker, Scope())
    if not plan.parts:
        tell(lines=[plan_in_words(plan)])
        return
    try:
        progress(0, "")  # a stop while the course was being read comes before any request
        built = build(plan, progress)
    except _Stopped:
        tell(lines=[_STOPPED])
        return
    tell(added=built.points, lines=built_in_words(built), errors=failure_in_words(built))


def _closing_of_input() -> threading.Event:
    """An event for the closing of our input, which the server's end causes too, so that spending stops."""
    closed = threading.Event()

    def wait() -> None:
        os.read(sys.stdin.fileno(), 1)  # unbuffered, or its lock would be held when Python exits
        closed.set()

    threading.Thread(target=wait, daemon=True).start()
    return closed


if __name__ == "__main__":
    with suppress(KeyboardInterrupt, BrokenPipeError):  # the server was stopped
        try:
            _build_until(Path(sys.argv[1]), _closing_of_input())
        except (Refusal, OSError) as error:
            tell(errors=[Refusal.of(error).in_both_forms])
