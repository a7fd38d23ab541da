"""One line of a GFM table: its cells read, and set without disturbing the rest."""

import re
from collections.abc import Mapping, Sequence

# In GFM a backslash always escapes the pipe after it, even when another backslash stands before.
_PIPE = re.compile(r"(?<!\\)\|")
_MARGIN = " \t>"


def margin(line: str) -> str:
    """The indentation and quote signs before a row."""
    return line[: len(line) - len(line.lstrip(_MARGIN))]


def take_apart(line: str) -> tuple[str, list[str], str]:
    """What precedes the first cell, the cells with their padding, and what follows the last."""
    before = margin(line)
    body = line[len(before) :]
    if body.startswith("|"):
        before, body = before + "|", body[1:]
    cells = _PIPE.split(body) if "\\|" in body else body.split("|")
    after = "|" + cells.pop() if len(cells) > 1 and not cells[-1].strip() else ""
    return before, cells, after


def split_cells(line: str) -> list[str]:
    """The cells without their padding, and with their escapes."""
    is_usual = line[:1] == line[1:][-1:] == "|" and "\\" not in line  # as nearly every row is
    return [*map(str.strip, line[1:-1].split("|") if is_usual else take_apart(line)[1])]


def set_cells(line: str, values: Mapping[int, str]) -> str:
    """The line with these cells set. A short row grows as far as it must."""
    before, cells, after = take_apart(line)
    for column, value in sorted(values.items()):
        if value == (cells[column].strip() if column < len(cells) else ""):
            continue
        if column >= len(cells) and not after:
            after = "|"
            if cells[-1].endswith("\\"):
                cells[-1] += " "
        cells += [" "] * (column + 1 - len(cells))
        cells[column] = _refill(cells[column], value)
    if not before.endswith("|") and not cells[0].strip():
        before += "|"  # or the empty first cell would be read as the outer pipe
    return before + "|".join(cells) + after


def _refill(cell: str, value: str) -> str:
    """The cell with a new value, at its old width if that has room, so that a table stays aligned."""
    old = cell.strip()
    left = cell[: cell.index(old)] if old else cell[:1]
    right = cell[len(left) + len(old) :] if old else cell
    if not right and not value.endswith("\\"):  # which would escape the pipe after it
        return left + value
    if not value:
        return " " * len(cell)
    return f"{left}{value} ".ljust(len(cell) if len(right) > 1 else 0)


def add_cells(line: str, width: int, values: Sequence[str]) -> str:
    """The line with more cells, after its own and after those that a table of this width implies."""
    before, cells, after = take_apart(line)
    if cells[-1].endswith("\\"):
        cells[-1] += " "
    cells += [" "] * (width - len(cells)) + [f" {value} " if value else " " for value in values]
    return before + "|".join(cells) + (after or "|")


def new_row(cells: Sequence[str]) -> str:
    return "|" + "".join(f" {cell} |" if cell else " |" for cell in cells)


def new_header(names: Sequence[str]) -> list[str]:
    return [new_row(names), "|" + "---|" * len(names)]
