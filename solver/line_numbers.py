"""Find the line of a mistake. tomllib keeps no positions, so it reads ever more of the file."""

import tomllib
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from weakspot.solver.exercise import Mistake, Where
from weakspot.trackers.problems import Problem


def located(mistake: Mistake, text: str) -> Problem:
    """The mistake, with the number of its line in the file's text."""
    line = mistake.where if isinstance(mistake.where, int) else _line_of(mistake.where, text.split("\n"))
    return Problem(line, mistake.cause, mistake.fix)


def _line_of(where: Where, lines: list[str]) -> int:
    """Where as much of the path as exists first appears. In a long value, where its last key stands."""
    deepest, start, end = 0, 0, 1
    for after, upto, document in _beginnings(lines):
        if (depth := len(keys_found(document, where))) > deepest:
            deepest, start, end = depth, after, upto
    return next((number for number in range(start, end) if str(where[-1]) in lines[number]), start) + 1


def _beginnings(lines: list[str]) -> Iterator[tuple[int, int, dict[str, Any]]]:
    """Each whole entry's lines, with the document as it stands after them."""
    after = 0
    for upto, line in enumerate(lines, 1):
        with suppress(ValueError):
            if line.strip():
                yield after, upto, tomllib.loads("\n".join(lines[:upto]))
            after = upto if line.strip() or after == upto - 1 else after


def keys_found(value: Any, where: Where) -> Where:
    """The keys of the path that the document has. A list of one may be written bare, and has no index."""
    found = []
    for key in where:
        if _has(value, key):
            found.append(key)
            value = value[key]
        elif key != 0:
            break
    return tuple(found)


def _has(value: object, key: str | int) -> bool:
    if isinstance(value, list):
        return key in range(len(value))
    return isinstance(value, dict) and key in value
