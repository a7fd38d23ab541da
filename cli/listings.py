"""What the listings share: which subjects they cover, and lines cut to the terminal."""

import shutil
import sys
import unicodedata

from weakspot.cli.shared import say
from weakspot.cli.today import no_subjects
from weakspot.home.places import Subject, find_subject
from weakspot.trackers.library import home_trackers
from weakspot.trackers.markup import in_brief
from weakspot.trackers.model import Tracker
from weakspot.trackers.read import read_tracker


def trackers_of(
    subject: str | None, *, may_be_none: bool = False
) -> tuple[list[tuple[Subject, Tracker]], int]:
    """One or all, and the exit status. One that can't be read is named, and stops no other."""
    if subject is not None:
        return [(place := find_subject(subject), read_tracker(place))], 0
    found, status = [], 0
    for place, tracker in home_trackers():
        if isinstance(tracker, Tracker):
            found.append((place, tracker))
        else:
            say(tracker.message, err=True)
            status = 1
    if not (found or status or may_be_none):
        raise no_subjects()
    return found, status


def say_problems(tracker: Tracker) -> None:
    for problem in tracker.problems:
        say(problem.describe(tracker.path), err=True)


def row(start: str, markdown: str) -> str:
    """On one line, which on a terminal is cut to fit."""
    line = start + in_brief(markdown)
    if sys.stdout.isatty() and _width(line) > (room := shutil.get_terminal_size().columns - 1):
        line = line[:room]
        while _width(line) >= room:
            line = line[:-1]
        line += "…"
    return line


def _width(text: str) -> int:
    return sum(1 + (unicodedata.east_asian_width(char) in "WF") for char in text)
