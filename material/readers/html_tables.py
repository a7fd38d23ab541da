"""Tables and term lists in HTML, whether a web page or a Markdown file holds them."""

import re

from weakspot.material.blocks import Block, Row

_ROW = re.compile(r"<tr\b[^>]*>(.*?)(?=<tr\b|</table>)", re.I | re.S)
_CELL = re.compile(r"<t[dh]\b([^>]*)>(.*?)(?=</?t[dhr]\b|\Z)", re.I | re.S)
_ENTRY = re.compile(r"<(d[dt])\b[^>]*>(.*?)(?=</?d[dlt]\b)", re.I | re.S)
_CAPTION = re.compile(r"<caption\b[^>]*>(.*?)</caption>", re.I | re.S)
_WIDEST = 50


def html_blocks(source: str, line: int) -> list[Block]:
    """The blocks of one `<table>` or `<dl>` that starts on this line."""

    def line_of(found: re.Match[str]) -> int:
        return line + source.count("\n", 0, found.start())

    if source[:3].lower() == "<dl":
        return [
            Block("term", line_of(entry), _text(entry[2]))
            if entry[1].lower() == "dt"
            else Block("text", line_of(entry), _text(entry[2]), level=1, marker=":")
            for entry in _ENTRY.finditer(source)
        ]
    rows = []
    caption = _text(found[1]) if (found := _CAPTION.search(source)) else ""
    carried: dict[int, tuple[str, int]] = {}  # by column: a cell from above, and how many rows it still spans
    for row in _ROW.finditer(source):
        cells: list[str] = []
        own = _CELL.findall(row[1])
        for attributes, content in own:
            _fill_from_above(cells, carried)
            for _ in range(_span("colspan", attributes)):
                carried[len(cells)] = (_text(content), _span("rowspan", attributes) - 1)
                cells.append(_text(content))
        _fill_from_above(cells, carried)
        if len(set(cells)) > 1 or len(own) > 1:
            rows.append(Row(line_of(row), cells))
        elif cells and not rows:  # one cell across the top
            caption = cells[0]
        elif own:  # a band across the table
            rows.append(Row(line_of(row), cells[:1]))
    return [Block("table", line, caption, rows=rows)] if rows else []


def _fill_from_above(cells: list[str], carried: dict[int, tuple[str, int]]) -> None:
    while (above := carried.get(len(cells))) and above[1] > 0:
        carried[len(cells)] = (above[0], above[1] - 1)
        cells.append(above[0])


def _span(name: str, attributes: str) -> int:
    found = re.search(rf"{name}\s*=\s*[\"']?([0-9]{{1,3}})", attributes, re.I)
    return min(max(int(found[1]), 1), _WIDEST) if found else 1


def _text(html: str) -> str:
    from weakspot.material.readers.inline import inline_text  # markdown-it is slow to import

    return inline_text(" ".join(html.split()))
