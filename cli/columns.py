"""Text laid out for the terminal's width. In a pipe nothing is wrapped, or imported to wrap it."""

import shutil
import sys
from collections.abc import Iterable

from weakspot.home.words import cells_in
from weakspot.trackers.markup import in_brief

_WIDEST = 110
_NARROWEST_COLUMN = 28


def labelled(label: str, text: str, indent: str = "") -> str:
    lines = text.split("\n")
    if sys.stdout.isatty():
        from weakspot.cli.layout import styled, unstyled, wrap

        room = max(_width() - max(len(label), len(indent)), _NARROWEST_COLUMN)
        lines = [unstyled(line) for line in wrap(styled(text), room)]
    return label + f"\n{indent or ' ' * len(label)}".join(lines)


def side_by_side(left: str, right: str) -> str:
    """One above the other where there is no room."""
    width = (_width() - 5) // 2
    if not sys.stdout.isatty() or width < _NARROWEST_COLUMN:
        return "\n".join(labelled("  ", text) for text in (left, right))
    from weakspot.cli import layout

    one, other = (layout.wrap(layout.styled(text), width) for text in (left, right))
    return "\n".join(f"  {layout.unstyled(line)}" for line in layout.side_by_side(one, other, width))


def row(start: str, markdown: str) -> str:
    """The start and the text on one line, which on a terminal is cut to fit."""
    return rows([(start, markdown)])[0]


def rows(parts: Iterable[tuple[str, str]]) -> list[str]:
    """A `row` for each start and text."""
    lines = [start + in_brief(markdown) for start, markdown in parts]
    if not sys.stdout.isatty():
        return lines
    room = shutil.get_terminal_size().columns - 1
    return [_cut(line, room) for line in lines]


def _cut(line: str, room: int) -> str:
    if cells_in(line) > room:
        line = line[:room]
        while cells_in(line) >= room:
            line = line[:-1]
        line += "…"
    return line


def _width() -> int:
    return min(shutil.get_terminal_size().columns, _WIDEST) - 1
