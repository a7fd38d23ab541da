"""Rows that a Markdown formatter has been over. It pads cells and escapes signs, and changes no word."""

import unicodedata
from itertools import groupby, zip_longest

from weakspot.trackers.cells import split_cells, take_apart
from weakspot.trackers.markup import from_cell, spans
from weakspot.trackers.scan import Table


def read_alike(cell: str, other: str) -> bool:
    """Whether the two cells show the same, however their emphasis and their signs are spelt."""
    return cell == other or _shown(cell) == _shown(other)


def have_same_cells(row: str, other: str) -> bool:
    pairs = zip_longest(split_cells(row), split_cells(other), fillvalue="")
    return all(read_alike(*pair) for pair in pairs)


def can_be_rewound(row: str, table: Table, before: str, after: str) -> bool:
    """Whether a row that went from `before` to `after` can have its old line back, with no later work lost.

    A formatter may leave the row alone, and widen the rest of the table to fit it.
    """
    return row == after and (_is_aligned(before, table) or not _is_aligned(after, table))


def fitted(row: str, table: Table) -> str:
    """The row with its cells as wide as the table's columns, if the table is padded."""
    if not _is_aligned(table.header.text, table):
        return row
    opening, cells, closing = take_apart(row)
    for column, (cell, width) in enumerate(zip(cells, _widths(table.delimiter.text), strict=False)):
        if _width(cell) != width:
            words = f" {cell.strip()} "
            cells[column] = words + " " * (width - _width(words))
    return opening + "|".join(cells) + closing


def _shown(cell: str) -> list[tuple[str, str]]:
    # A link is broken in two, so that its address is compared as well as its label.
    runs = (span for span in spans(from_cell(cell).replace("](", "] (")) if span.text)
    return [(kind, "".join(one.text for one in own)) for kind, own in groupby(runs, lambda one: one.kind)]


def _is_aligned(row: str, table: Table) -> bool:
    return _widths(row) == _widths(table.delimiter.text)


def _widths(row: str) -> list[int]:
    return [_width(cell) for cell in take_apart(row)[1]]


def _width(text: str) -> int:
    """How many columns of a screen it takes."""
    letters = (one for one in text if not unicodedata.combining(one))
    return sum(2 if unicodedata.east_asian_width(one) in "WF" else 1 for one in letters)
