"""The job that builds a subject with the configured model."""

import os
import sys
import threading
from contextlib import suppress
from dataclasses import replace

from weakspot.app.building import BuildReport, Scope, build, built_in_words, plan_build, plan_in_words
from weakspot.app.own_files import reach_of
from weakspot.app.steps import STOPPED
from weakspot.app.subjects import subject_named
from weakspot.dashboard.jobs import tell, tell_step
from weakspot.home.errors import Refusal
from weakspot.home.places import Subject
from weakspot.home.settings import load_settings
from weakspot.trackers.read import read_tracker


class _Stopped(Exception):
    pass


def build_until(subject: Subject, stopping: threading.Event) -> None:
    def progress(share: float, lecture: str) -> None:
        if stopping.is_set():
            raise _Stopped
        tell_step("Building", share, lecture)

    settings = load_settings()
    plan = plan_build(subject, settings, Scope(), reach_of(read_tracker(subject)))
    if not plan.parts:
        tell(lines=[plan_in_words(plan)])
        return
    try:
        progress(0, "")  # a stop while the course was being read comes before any request
        built = build(subject, settings, plan, progress)
    except _Stopped:
        tell(lines=[STOPPED])
        return
    failure = BuildReport(failed=built.failed, cause=built.cause)
    tell(added=built.points, lines=built_in_words(replace(built, failed=0)), errors=built_in_words(failure))


def _closing_of_input() -> threading.Event:
    """It also closes when the server ends, so no tokens are spent with nobody watching."""
    closed = threading.Event()

    def wait() -> None:
        os.read(sys.stdin.fileno(), 1)  # unbuffered, or its lock would be held when Python exits
        closed.set()

    threading.Thread(target=wait, daemon=True).start()
    return closed


if __name__ == "__main__":
    with suppress(KeyboardInterrupt, BrokenPipeError):  # the server was stopped
        try:
            build_until(subject_named(sys.argv[1]), _closing_of_input())
        except Refusal as refusal:
            tell(errors=[refusal.message])
        except OSError as error:
            tell(errors=[Refusal.of(error).message])
