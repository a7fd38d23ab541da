"""Tables that are drawn with rules and spaces: Pandoc's grid, simple and multiline tables."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple
from unicodedata import east_asian_width

from weakspot.material.blocks import Row, Unread
from weakspot.trackers.fences import markdown_lines

_BORDER = re.compile(r" *\+(?::?[-=]+:?\+){2,}")
_COLUMNS = re.compile(r" *-{2,}(?: +-{2,})+")
_RULE = re.compile(r" *-{3,}[- ]*")
_CAPTION = re.compile(r" *(?:Table)?: +(.*)")
_FILLER = "\0"  # the second column that a wide character takes up
_TALLEST = 2000


class _DrawnTable(NamedTuple):
    start: int  # the index of its first line, as a row's `line` is
    end: int
    rows: list[Row]  # none, if there is no telling its cells apart


def with_html_tables(source: str) -> tuple[str, list[Unread]]:
    """The text with each such table in HTML, row for line, or else left out and named."""
    if not re.search(r"-- +--|=:?\+:?=", source):
        return source, []
    lines, unread = source.split("\n"), []
    seen = ["" if line.is_fenced else _spaced(line.text) for line in markdown_lines(lines, nested=True)]
    for start, end, rows in _tables([*seen, "", ""]):
        lines[start:end] = [""] * (end - start)
        if not rows or any("```" in cell for row in rows for cell in row.cells):  # a listing needs its lines
            unread.append(Unread("tables whose cells are not clear", start + 1))
            continue
        for at, cells in rows:
            lines[at] = f"<tr>{''.join(f'<td>{cell}</td>' for cell in cells)}</tr>"
        if caption := _CAPTION.fullmatch("".join(lines[end + 1 : end + 2]).rstrip()):
            lines[end - 1], lines[end + 1] = f"{lines[end - 1]}<caption>{caption[1]}</caption>", ""
        lines[start], lines[end - 1] = f"<table>{lines[start]}", f"{lines[end - 1]}</table>"
    return "\n".join(lines), unread


def _spaced(line: str) -> str:
    """With one character for each column of a screen."""
    if not line.isascii():
        line = "".join(char + _FILLER if east_asian_width(char) in "WF" else char for char in line)
    return line.expandtabs(4).rstrip()


def _tables(lines: Sequence[str]) -> Iterator[_DrawnTable]:
    """`lines` end in two blank ones."""
    done = 0
    for at, line in enumerate(lines):
        if at >= done and (_BORDER.fullmatch(line) or _COLUMNS.fullmatch(line)):
            table = _grid(lines, at) if "+" in line else _ruled(lines, at, done)
            if table:
                done = table.end
                yield table


def _grid(lines: Sequence[str], start: int) -> _DrawnTable | None:
    """One with no `=` under its header is a program's output, whose rows have no rules between them."""
    if lines[start - 1].lstrip().startswith(("+", "|")):
        return None
    end = next(n for n in range(start, len(lines)) if not lines[n].lstrip().startswith(("+", "|")))
    if not any("=" in line and _BORDER.fullmatch(line) for line in lines[start:end]):
        return None
    edges = [at for at, char in enumerate(lines[start]) if char == "+"]
    runs = groupby(range(start, end), lambda n: bool(_BORDER.fullmatch(lines[n])))
    bands = [list(band) for is_border, band in runs if not is_border]
    is_regular = all(lines[n][at : at + 1] == "|" for band in bands for n in band for at in edges)
    columns = [slice(left + 1, right) for left, right in pairwise(edges)]
    may_be_rows = len(bands) == 2 and sum(bool(lines[n][columns[0]].strip()) for n in bands[1]) > 1
    return _DrawnTable(start, end, _rows(lines, bands, columns) if is_regular and not may_be_rows else [])


def _ruled(lines: Sequence[str], rule: int, earliest: int) -> _DrawnTable | None:
    """The table whose columns this line of dashes marks out."""
    top = rule
    while top > earliest and lines[top - 1] and not _RULE.fullmatch(lines[top - 1]):
        top -= 1
    below = range(rule + 1, min(rule + _TALLEST, len(lines)))
    closing = next((n for n in below if _RULE.fullmatch(lines[n]) and not lines[n + 1]), None)
    if top == rule:  # it has no header
        is_closed = closing and lines[rule + 1] and lines[closing] == lines[rule]
        return _DrawnTable(rule, closing + 1, []) if closing and is_closed else None
    if closing and top > earliest and lines[top - 1]:  # blank lines part its rows
        runs = groupby(range(rule + 1, closing), lambda n: bool(lines[n]))
        start, end, body = top - 1, closing + 1, [list(band) for has_text, band in runs if has_text]
    else:
        start, end = top, lines.index("", rule)
        body = [[n] for n in range(rule + 1, end) if n != closing]
        if top < rule - 1 or not body or not re.search(r"\S {2,}\S", lines[top]):
            return None
    bands = [list(range(top, rule)), *body]
    edges = [dashes.start() for dashes in re.finditer("-+", lines[rule])][1:]
    cuts_a_word = any(
        re.fullmatch(r"\S\S", lines[n][at - 1 : at + 1]) for band in bands for n in band for at in edges
    )
    rows = _rows(lines, bands, [slice(*pair) for pair in pairwise([0, *edges, None])])
    may_be_wrapped = start == top and not all(row.cells[0] for row in rows[1:])
    return _DrawnTable(start, end, [] if cuts_a_word or may_be_wrapped else rows)


def _rows(lines: Sequence[str], bands: Sequence[Sequence[int]], columns: Sequence[slice]) -> list[Row]:
    def cell(band: Sequence[int], column: slice) -> str:
        parts = (lines[n][column].replace(_FILLER, "").strip().removesuffix("\\") for n in band)
        return " ".join(filter(None, parts))

    return [Row(band[0], [cell(band, column) for column in columns]) for band in bands]
