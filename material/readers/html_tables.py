"""Tables and term lists in HTML, whether a web page or a Markdown file holds them."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from weakspot.material.blocks import Block, Row

_GROUP = re.compile(r"<t(?:head|body|foot)\b", re.I)
_ROW = re.compile(r"<tr\b[^>]*>(.*?)(?=<tr\b|</table>)", re.I | re.S)
_CELL = re.compile(r"<t[dh]\b([^>]*)>(.*?)(?=</?t[dhr]\b|\Z)", re.I | re.S)
_ENTRY = re.compile(r"<(d[dt])\b[^>]*>(.*?)(?=</?d[dlt]\b)", re.I | re.S)
_CAPTION = re.compile(r"<caption\b[^>]*>(.*?)</caption>", re.I | re.S)
_WIDEST, _TALLEST = 50, 1000


class WrittenCell(NamedTuple):
    text: str
    colspan: str = ""
    rowspan: str = ""


class WrittenRow(NamedTuple):
    line: int
    cells: Sequence[WrittenCell]
    opens_group: bool  # as the first row of a `<tbody>` does, which no cell from above reaches into


def table_blocks(written: Iterable[WrittenRow], caption: str, line: int) -> list[Block]:
    """The table, if it has rows. A cell is repeated in each place that it spans, unless it fills its row."""
    rows: list[Row] = []
    for row in _spread(written):
        if len(row.cells) == 1 and not rows:  # one cell across the top
            caption = row.cells[0] or caption
        elif any(row.cells) or not rows:
            rows.append(row)
    return [Block("table" if rows else "text", line, caption, rows=rows)] if rows or caption else []


def _spread(written: Iterable[WrittenRow]) -> Iterator[Row]:
    carried: dict[int, tuple[str, int]] = {}  # by column: a cell from above, and how many rows it still spans
    for row in written:
        here = {} if row.opens_group else {n: (text, left) for n, (text, left) in carried.items() if left}
        column = 0
        for cell in row.cells:
            while column in here:
                column += 1
            width, height = min(_span(cell.colspan) or 1, _WIDEST), _span(cell.rowspan) or _TALLEST
            width, height = (width, height) if column < _WIDEST else (1, 1)
            here.update(dict.fromkeys(range(column, column + width), (cell.text, height)))
        carried = {n: (text, left - 1) for n, (text, left) in here.items()}
        if row.cells:
            cells = [here[n][0] if n in here else "" for n in range(max(here) + 1)]
            yield Row(row.line, cells[:1] if len(row.cells) == len(set(cells)) == 1 else cells)


def _span(written: str) -> int:
    found = re.match(r"\s*([0-9]{1,3})", written)
    return int(found[1]) if found else 1


def html_blocks(source: str, line: int) -> list[Block]:
    """The blocks of one `<table>` or `<dl>` that starts on this line of a Markdown file."""

    def line_of(found: re.Match[str]) -> int:
        return line + source.count("\n", 0, found.start())

    if source[:3].lower() == "<dl":
        return [
            Block("term", line_of(entry), _text(entry[2]))
            if entry[1].lower() == "dt"
            else Block("text", line_of(entry), _text(entry[2]), level=1, marker=":")
            for entry in _ENTRY.finditer(source)
        ]
    rows, above = [], ""
    for row in _ROW.finditer(source):
        cells = [
            WrittenCell(_text(content), _value("colspan", attributes), _value("rowspan", attributes))
            for attributes, content in _CELL.findall(row[1])
        ]
        rows.append(WrittenRow(line_of(row), cells, bool(_GROUP.search(above))))
        above = row[1]
    return table_blocks(rows, _text(found[1]) if (found := _CAPTION.search(source)) else "", line)


def _value(name: str, attributes: str) -> str:
    found = re.search(rf"{name}\s*=\s*[\"']?(.*)", attributes, re.I)
    return found[1] if found else ""


def _text(html: str) -> str:
    from weakspot.material.readers.inline import inline_text  # markdown-it is slow to import

    return inline_text(" ".join(html.split()))
