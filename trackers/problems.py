"""What is wrong with a tracker, as data."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from weakspot.home.errors import Refusal
from weakspot.home.messages import about_file, strung

START_AFRESH = "delete the file to start afresh"


class Problem(NamedTuple):
    line: int
    cause: str
    fix: str
    is_error: bool = True

    def describe(self, path: Path) -> str:
        return about_file(
            path, strung("; ", [f"{'' if self.is_error else 'warning: '}{self.cause}", self.fix]), self.line
        )


def warning(line: int, cause: str, fix: str) -> Problem:
    return Problem(line, cause, fix, is_error=False)


class Unreadable(Refusal):
    """The tracker as a whole can't be used, and must not be written to."""

    def __init__(self, code: str, path: Path, problems: Sequence[Problem]) -> None:
        super().__init__(code, strung("\n", (problem.describe(path) for problem in problems)))
        self.problems = list(problems)


class NoTable(Unreadable):
    """The file has no table of points, so it may be no tracker at all."""
