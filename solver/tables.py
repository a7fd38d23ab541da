"""Markdown tables with their columns lined up, since a terminal shows a table as it is written."""

import re
from collections.abc import Sequence
from itertools import groupby

from weakspot.home.words import cells_in
from weakspot.trackers.markup import plain

_RULE = re.compile(r":?-+:?")


def aligned_table(header: Sequence[str], rows: Sequence[Sequence[str]], text_columns: int) -> str:
    """A Markdown table. The columns after the first `text_columns` are figures, and go to the right."""
    rule = ["---" if column < text_columns else "--:" for column in range(len(header))]
    return _aligned([header, rule, *rows])


def with_tables_aligned(text: str) -> str:
    parts = []
    for has_pipes, group in groupby(text.split("\n"), key=lambda line: line.lstrip().startswith("|")):
        lines = list(group)
        rows = [[cell.strip() for cell in re.split(r"(?<!\\)\|", line.strip())[1:-1]] for line in lines]
        is_table = has_pipes and lines[0].rstrip().endswith("|") and _is_regular(rows)
        parts += [_aligned(rows)] if is_table else lines
    return "\n".join(parts)


def _is_regular(rows: Sequence[Sequence[str]]) -> bool:
    return len(rows) > 1 and len(set(map(len, rows))) == 1 and all(map(_RULE.fullmatch, rows[1]))


def _aligned(rows: Sequence[Sequence[str]]) -> str:
    columns = [_column(*cells) for cells in zip(*rows, strict=True)]
    return "\n".join(f"| {' | '.join(row)} |" for row in zip(*columns, strict=True))


def _column(title: str, rule: str, *body: str) -> list[str]:
    """The cells at one width, on the side that their rule asks for."""
    cells = [title, *body]
    width = max(3, *map(_width, cells))
    if rule.endswith(":"):
        rule, padded = ":".rjust(width, "-"), [" " * (width - _width(cell)) + cell for cell in cells]
    else:
        rule, padded = "-" * width, [cell + " " * (width - _width(cell)) for cell in cells]
    return [padded[0], rule, *padded[1:]]


def _width(cell: str) -> int:
    return cells_in(plain(cell))
