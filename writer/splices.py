"""Edits to a tracker's bytes that leave every other byte, and the style of line ends, as it was."""

import re
from collections.abc import Mapping, Sequence

from weakspot.trackers.cells import add_cells, margin, new_row, set_cells
from weakspot.trackers.model import NamedTable
from weakspot.trackers.scan import Line
from weakspot.trackers.splice import Splice

_LINE_END = re.compile(rb"\r\n?|\n|\Z")


def rewrite(line: Line, text: str) -> Splice:
    return Splice(line.start, line.end, text.encode())


def fill(line: Line, within: NamedTable, cells: Mapping[str, str]) -> str:
    """The row with these cells set, as far as its table has the columns."""
    known = {within.columns[name]: value for name, value in cells.items() if name in within.columns}
    return set_cells(line.text, known)


def row_for(within: NamedTable, cells: Mapping[str, str]) -> str:
    by_column = {column: cells.get(name, "") for name, column in within.columns.items()}
    return margin(within.table.delimiter.text) + new_row([by_column.get(n, "") for n in range(within.width)])


def with_columns(within: NamedTable, names: Sequence[str]) -> list[Splice]:
    """Every row grows too, so that one with a cell too many does not come to look right."""
    table = within.table
    grown = [(table.header, names), (table.delimiter, ["---"] * len(names))]
    grown += [(row, [""] * len(names)) for row in table.rows if "|" in row.text]
    return [rewrite(line, add_cells(line.text, within.width, cells)) for line, cells in grown]


def last_line(within: NamedTable) -> Line:
    return within.table.rows[-1] if within.table.rows else within.table.delimiter


def line_end(data: bytes, position: int) -> str:
    """How the line at this byte ends or, for a last line with no end, how the one before it does."""
    found = _LINE_END.search(data, position)
    if found and found[0]:
        return found[0].decode()
    last = max(data.rfind(b"\n"), data.rfind(b"\r"))
    return "\r\n" if data[last - 1 : last + 1] == b"\r\n" else chr(data[last]) if last >= 0 else "\n"


def insert_below(data: bytes, position: int, lines: Sequence[str], end: str = "") -> Splice:
    """Add lines under the one at this byte. A file with no final newline still has none."""
    end = end or line_end(data, position)
    found = _LINE_END.search(data, position)
    assert found  # \Z always matches
    text = "".join(line + end if found[0] else end + line for line in lines)
    return Splice(found.end(), found.end(), text.encode())


def insert_after_text(data: bytes, limit: int, lines: Sequence[str]) -> Splice:
    """Add a block under the last text before this byte, with a blank line between."""
    position = len(data[:limit].rstrip())
    splice = insert_below(data, position, ["", *lines])
    if splice.end == limit < len(data):  # what follows must not run into the block
        return insert_below(data, position, ["", *lines, ""])
    return splice


def delete(data: bytes, line: Line) -> Splice:
    if line.end < line.stop:
        return Splice(line.start, line.stop, b"")
    return Splice(line.start - len(line_end(data, line.start)), line.stop, b"")
