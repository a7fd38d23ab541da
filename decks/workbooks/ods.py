"""The sheets of a LibreOffice workbook, which stores each cell's text as it is shown."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from datetime import date
from zipfile import ZipFile

from lxml.etree import _Element as Element

from weakspot.decks.workbooks.runs import RunLook, shown_run
from weakspot.decks.workbooks.sheet import (
    FORMULA_ERROR,
    MOST_COLUMNS,
    Allowance,
    SheetCell,
    Worksheet,
    attribute,
    parsed,
)
from weakspot.material.limits import CannotRead
from weakspot.material.readers.office import name_of

Styles = Mapping[str, Mapping[str, str]]  # each style's properties, by its name

_ERROR = re.compile(r"#[A-Z/0]+[!?]|#N/A|Err:\d+|#{3,}")
_STRIKES = ("text-line-through-style", "text-line-through-type")
_DEEPEST_STYLE = 20
_MOST_SPACES = 100


def sheets_of_ods(archive: ZipFile) -> Iterator[Worksheet]:
    if b"encryption-data" in archive.read("META-INF/manifest.xml"):
        raise CannotRead("it is encrypted; save a copy without a password")
    content, allowance = parsed(archive, "content.xml"), Allowance()
    shared = [parsed(archive, "styles.xml")] if "styles.xml" in archive.namelist() else []
    styles = _styles([*shared, content])
    for table in content.iterfind("{*}body/{*}spreadsheet/{*}table"):
        is_hidden = styles.get(attribute(table, "style-name"), {}).get("display") == "false"
        sheet = Worksheet(attribute(table, "name"), allowance, is_hidden)
        if not is_hidden:
            _fill(sheet, table, styles)
        yield sheet


def _styles(roots: list[Element]) -> Styles:
    elements = {attribute(one, "name"): one for root in roots for one in root.iterfind("*/{*}style")}

    def properties(name: str, depth: int = 0) -> dict[str, str]:
        if name not in elements or depth > _DEEPEST_STYLE:
            return {}
        own = {key.rpartition("}")[2]: value for group in elements[name] for key, value in group.items()}
        if lines := [own[key] for key in _STRIKES if key in own]:  # a style may state either alone
            own["strike"] = "none" if "none" in lines else "solid"
        return properties(attribute(elements[name], "parent-style-name"), depth + 1) | own

    return {name: properties(name) for name in elements}


def _fill(sheet: Worksheet, table: Element, styles: Styles) -> None:
    column_styles: list[str] = []
    for element in table.iter("{*}table-column"):
        for _ in range(min(_times(element, "columns-repeated"), MOST_COLUMNS - len(column_styles))):
            if attribute(element, "visibility", "visible") != "visible":
                sheet.hidden_columns.add(len(column_styles))
            column_styles.append(attribute(element, "default-cell-style-name"))
    rows = list(table.iter("{*}table-row"))
    sheet.allowance.check_rows(sum(_times(one, "rows-repeated") for one in rows if any(map(len, one))))
    row, merges = 1, []
    for element in rows:
        first, row = row, row + _times(element, "rows-repeated")
        if element.find(".//{*}frame/{*}image") is not None:
            sheet.pictured_rows.add(first)
        for column, cell, spanned in _cells(element, column_styles, styles):
            for own in range(first, row):
                sheet.put(own, column, cell)
            merges += [(first, column, first + spanned - 1)] if spanned > 1 else []
        if first in sheet.rows and attribute(element, "visibility", "visible") != "visible":
            sheet.hidden_rows.update(range(first, row))
    for merge in merges:
        sheet.merge_down(*merge)


def _times(element: Element, name: str) -> int:
    return int(attribute(element, f"number-{name}", "1"))


def _cells(row: Element, column_styles: list[str], styles: Styles) -> Iterator[tuple[int, SheetCell, int]]:
    """Each cell that holds anything, after its column and before the number of rows that it spans."""
    end = 0
    for element in row.iterchildren("{*}table-cell", "{*}covered-table-cell"):
        start, end = end, end + _times(element, "columns-repeated")
        if name_of(element) == "table-cell" and (len(element) or attribute(element, "formula")):
            for column in range(start, min(end, max(start, MOST_COLUMNS) + 1)):
                style = attribute(element, "style-name") or "".join(column_styles[column : column + 1])
                cell = _cell(element, _look(styles.get(style, {}), RunLook()), styles)
                if cell.text or cell.fault:
                    yield column, cell, _times(element, "rows-spanned")


def _cell(element: Element, look: RunLook, styles: Styles) -> SheetCell:
    paragraphs = ["".join(_runs(one, look, styles)) for one in element.iterchildren("{*}p")]
    text, day = "\n".join(paragraphs).strip(), None
    if attribute(element, "formula") and (not paragraphs or _ERROR.fullmatch(text)):
        return SheetCell(fault=FORMULA_ERROR if paragraphs else "a formula with no saved result")
    with suppress(ValueError):
        day = date.fromisoformat(attribute(element, "date-value")[:10])
    return SheetCell(text, day)


def _runs(element: Element, look: RunLook, styles: Styles) -> Iterator[str]:
    yield shown_run(element.text or "", look)
    for child in element.iterchildren("{*}*"):
        if name_of(child) == "s":
            yield " " * min(int(attribute(child, "c", "1")), _MOST_SPACES)
        elif name_of(child) in ("tab", "line-break"):
            yield "\t" if name_of(child) == "tab" else "\n"
        else:
            yield from _runs(child, _look(styles.get(attribute(child, "style-name"), {}), look), styles)
        yield shown_run(child.tail or "", look)


def _look(style: Mapping[str, str], outer: RunLook) -> RunLook:
    is_struck, shift, font = outer
    if line := style.get("strike"):
        is_struck = line != "none"
    if position := style.get("text-position"):
        shift = "sub" if position.startswith(("sub", "-")) else "" if position.startswith("0") else "sup"
    return RunLook(is_struck, shift, style.get("font-name", font))
