"""Make a table plain, so that each row can be asked with the group that it belongs to.

A reader repeats a merged cell in each place that it covers. A band across the table is a row of one cell.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from weakspot.material.blocks import Row
from weakspot.material.text import STRONG, bare, colon_after, markdown, word_count
from weakspot.points.patterns import cues

_INDEX = re.compile(r"#|no\.?|n|nr\.?|id|step", re.I)
_DITTOS = ("", '"', "”", "〃", "^", "^^")
_LONGEST_MEMBER_WORDS = 5


class PlainRow(NamedTuple):
    line: int
    cells: list[str]
    groups: tuple[str, ...] = ()  # as Markdown, outermost first

    @property
    def thing(self) -> tuple[str, ...]:
        """What the row is about: its groups and its first cell."""
        return (*self.groups, bare(self.cells[0]))


class PlainTable(NamedTuple):
    """A name for each column, and a thing of its own at the start of each row."""

    names: list[str]
    rows: Sequence[PlainRow]
    title: str = ""
    grouped_by: tuple[str, ...] = ()  # the names of the columns that held the groups


def plain_table(rows: Sequence[Row]) -> PlainTable:
    title = ""
    if len(rows) > 2 and len(set(rows[0].cells)) == 1 < len(rows[1].cells) and bare(rows[0].cells[0]):
        title, rows = bare(rows[0].cells[0]), rows[1:]
    names = rows[0].cells
    body = [row for row in rows[1:] if len(row.cells) in (1, len(names)) and row.cells != names]
    if body and _is_a_second_header(names, body[0].cells):
        pairs = zip(names, body.pop(0).cells, strict=True)
        names = [" – ".join(filter(None, dict.fromkeys(pair))) for pair in pairs]
    table = _with_one_column_a_name(PlainTable(names, list(_under_bands(body)), title))
    return _ungrouped(_filled_down(table)) if len(table.names) > 1 else table._replace(rows=[])


def _is_a_second_header(names: Sequence[str], cells: Sequence[str]) -> bool:
    """Whether the cells name the parts of a name that spans several columns."""
    splits = any(
        names[n] and names[n] == names[n - 1] and cells[n] != cells[n - 1] for n in range(1, len(cells))
    )
    return splits and bare(cells[0]) in ("", bare(names[0]))


def _under_bands(rows: Sequence[Row]) -> Iterator[PlainRow]:
    """Where cells can't be merged, a band is a bold cell beside empty ones, among rows that are not bold."""
    bold_is_usual = any(row.cells[0].startswith(STRONG) and any(row.cells[1:]) for row in rows)
    band = ""
    for line, (first, *others) in rows:
        if not others or (first.startswith(STRONG) and not any(others) and not bold_is_usual):
            band = markdown(first)
        else:
            yield PlainRow(line, [first, *others], (band,) if band else ())


def _with_one_column_a_name(table: PlainTable) -> PlainTable:
    """Columns that stand under one merged name become one, and a column that only counts the rows goes."""
    names = table.names
    start = 1 if names and _INDEX.fullmatch(bare(names[0])) else 0
    spans = [list(span) for _, span in groupby(range(start, len(names)), lambda n: names[n] or n)]

    def joined(cells: Sequence[str]) -> list[str]:
        return [", ".join(dict.fromkeys(filter(None, (cells[n] for n in span)))) for span in spans]

    return PlainTable(
        joined(names), [row._replace(cells=joined(row.cells)) for row in table.rows], table.title
    )


def _filled_down(table: PlainTable) -> PlainTable:
    """Where cells can't be merged, a group is named once, and its other members have a blank or a ditto.

    A blank beside anything but a short name stays, since that row may be another thing that lacks its name.
    """
    are_names = all(0 < word_count(row.cells[1]) <= _LONGEST_MEMBER_WORDS for row in table.rows)
    if not are_names or not bare(table.names[0]) or cues.MEANING.fullmatch(bare(table.names[1])):
        return table
    rows: list[PlainRow] = []
    for row in table.rows:
        is_a_ditto = rows and bare(row.cells[0]) in _DITTOS and row.groups == rows[-1].groups
        rows.append(row._replace(cells=[rows[-1].cells[0], *row.cells[1:]]) if is_a_ditto else row)
    return table._replace(rows=rows)


def _ungrouped(table: PlainTable) -> PlainTable:
    """A first column that repeats itself from row to row holds groups, and the next one their members."""
    (name, *names), rows = table.names, [row for row in table.rows if bare(row.cells[0])]
    runs = [list(run) for _, run in groupby(rows, lambda row: row.thing)]
    if len(runs) == len(rows) or len({row.thing for row in rows}) < len(runs):
        return table._replace(rows=rows)
    if len(names) == 1:
        members = ("; ".join(dict.fromkeys(filter(None, (row.cells[1] for row in run)))) for run in runs)
        pairs = zip(runs, members, strict=True)
        return table._replace(
            rows=[first._replace(cells=[first.cells[0], text]) for (first, *_), text in pairs]
        )
    label = f"{markdown(name)}{colon_after(name)} ".lstrip()
    rows = [PlainRow(line, cells[1:], (*groups, label + markdown(cells[0]))) for line, cells, groups in rows]
    return _ungrouped(PlainTable(names, rows, table.title, (*table.grouped_by, name)))
