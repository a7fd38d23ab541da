"""What the listings share: naming what can't be read, and lines cut to the terminal."""

import shutil
import sys
import unicodedata
from collections.abc import Mapping

from weakspot.cli.shared import say
from weakspot.home.places import Subject
from weakspot.trackers.markup import in_brief
from weakspot.trackers.model import Tracker


def say_unreadable(unreadable: Mapping[Subject, str]) -> None:
    for reason in unreadable.values():
        say(reason, err=True)


def say_problems(tracker: Tracker) -> None:
    for problem in tracker.problems:
        say(problem.describe(tracker.path), err=True)


def row(start: str, markdown: str) -> str:
    """The start and the text on one line, which on a terminal is cut to fit."""
    line = start + in_brief(markdown)
    if sys.stdout.isatty() and _width(line) > (room := shutil.get_terminal_size().columns - 1):
        line = line[:room]
        while _width(line) >= room:
            line = line[:-1]
        line += "…"
    return line


def _width(text: str) -> int:
    return sum(2 if unicodedata.east_asian_width(char) in "WF" else 1 for char in text)
