"""The sheets of an Excel workbook. A formula is never worked out: its saved result is read."""

import posixpath
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import reduce
from typing import NamedTuple
from zipfile import ZipFile

from lxml.etree import _Element as Element

from weakspot.decks.struck import struck
from weakspot.decks.workbooks.number_formats import BUILT_IN, shown_number
from weakspot.decks.workbooks.runs import RunLook, shown_run
from weakspot.decks.workbooks.sheet import (
    FORMULA_ERROR,
    MOST_COLUMNS,
    PICTURE,
    Allowance,
    SheetCell,
    Worksheet,
    attribute,
    elements,
    parsed,
)
from weakspot.material.readers.office import name_of

_ON = ("1", "true")
_ESCAPED = re.compile(r"_x([0-9A-Fa-f]{4})_")
_SHIFTS = {"superscript": "sup", "subscript": "sub"}

Runs = list[tuple[str, RunLook | None]]  # a run with no look of its own has its cell's


class _CellStyle(NamedTuple):
    code: str | None  # of its number format, unless that is one of a region's own
    look: RunLook


def sheets_of_xlsx(archive: ZipFile) -> Iterator[Worksheet]:
    main = _parts_of_kind(archive, "", "officeDocument")[0]
    book, allowance = parsed(archive, main), Allowance()
    strings = [
        _runs(item)
        for part in _parts_of_kind(archive, main, "sharedStrings")
        for item in elements(archive, part, "si")
    ]
    styles = [
        one for part in _parts_of_kind(archive, main, "styles") for one in _styles(parsed(archive, part))
    ]
    from_1904 = any(one.get("date1904") in _ON for one in book.iter("{*}workbookPr"))
    reader = _CellReader(strings, styles or [_CellStyle("General", RunLook())], from_1904)
    parts = {key: part for key, _, part in _related(archive, main)}
    for entry in book.iter("{*}sheet"):
        sheet = Worksheet(entry.get("name", ""), allowance, entry.get("state", "visible") != "visible")
        if not sheet.is_hidden:
            _fill(sheet, archive, parts.pop(attribute(entry, "id")), reader)
        yield sheet


def _related(archive: ZipFile, part: str) -> Iterator[tuple[str, str, str]]:
    """The ID, kind and name of each part that this one refers to."""
    folder, name = posixpath.split(part)
    if (listing := posixpath.join(folder, "_rels", f"{name}.rels")) in archive.namelist():
        for one in parsed(archive, listing).iter("{*}Relationship"):
            target = posixpath.normpath(posixpath.join(folder, one.get("Target", ""))).lstrip("/")
            yield one.get("Id", ""), one.get("Type", "").rpartition("/")[2], target


def _parts_of_kind(archive: ZipFile, part: str, kind: str) -> list[str]:
    return list(dict.fromkeys(target for _, own, target in _related(archive, part) if own == kind))


def _styles(root: Element) -> Iterator[_CellStyle]:
    own = {
        int(one.get("numFmtId", 0)): one.get("formatCode") for one in root.iterfind("{*}numFmts/{*}numFmt")
    }
    looks = [_look(font) for font in root.iterfind("{*}fonts/{*}font")] or [RunLook()]
    for style in root.iterfind("{*}cellXfs/{*}xf"):
        number = int(style.get("numFmtId", 0))
        yield _CellStyle(own.get(number, BUILT_IN.get(number)), looks[int(style.get("fontId", 0))])


def _look(font: Element) -> RunLook:
    said = {name_of(one): one.get("val", "true") for one in font}
    name = said.get("name") or said.get("rFont", "")
    return RunLook(said.get("strike") in _ON, _SHIFTS.get(said.get("vertAlign", ""), ""), name)


def _runs(item: Element) -> Runs:
    """A string's text, without the phonetic guide that Japanese Excel stores beside it."""
    runs: Runs = []
    for one in item.iterchildren("{*}t", "{*}r"):
        font = one.find("{*}rPr")
        text = _unescaped(one.findtext("{*}t", "") if len(one) else one.text or "")
        runs.append((text, None if font is None else _look(font)))
    return runs


def _unescaped(text: str) -> str:
    return _ESCAPED.sub(lambda found: chr(int(found[1], 16)), text)


@dataclass
class _CellReader:
    strings: list[Runs]
    styles: list[_CellStyle]
    from_1904: bool

    def read(self, cell: Element) -> SheetCell:
        kind, value = cell.get("t", "n"), cell.findtext("{*}v")
        code, look = self.styles[int(cell.get("s", 0))]
        if kind == "e":
            return SheetCell(fault=PICTURE if cell.get("vm") else FORMULA_ERROR)
        if kind == "inlineStr":
            runs = [run for item in cell.iterchildren("{*}is") for run in _runs(item)]
        elif not value:
            is_unsaved = kind != "str" and cell.find("{*}f") is not None
            return SheetCell(fault="a formula with no saved result" if is_unsaved else "")
        elif kind == "s":
            runs = self.strings[int(value)]
        elif kind == "n":
            return self._number(value, code, look)
        else:
            runs = [(("TRUE" if value in _ON else "FALSE") if kind == "b" else _unescaped(value), None)]
        return SheetCell("".join(shown_run(text, own or look) for text, own in runs).strip())

    def _number(self, value: str, code: str | None, look: RunLook) -> SheetCell:
        with suppress(ValueError, ArithmeticError):
            if code is not None:
                text, time = shown_number(value, code, from_1904=self.from_1904)
                return SheetCell(struck(text) if look.is_struck else text, time.date() if time else None)
        return SheetCell(fault="a number in a format that is not read")


def _fill(sheet: Worksheet, archive: ZipFile, part: str, reader: _CellReader) -> None:
    sheet.allowance.check_rows(archive.read(part).count(b"</c></row>"))
    row = 0
    for element in elements(archive, part, "row", "col", "mergeCell"):
        is_hidden = element.get("hidden") in _ON
        if name_of(element) == "row":
            row, column = int(element.get("r", row + 1)), -1
            if is_hidden:
                sheet.hidden_rows.add(row)
            for cell in element.iterchildren("{*}c"):
                column = _place(address)[1] if (address := cell.get("r")) else column + 1
                if len(cell):
                    sheet.put(row, column, reader.read(cell))
        elif name_of(element) == "mergeCell":
            first, _, last = element.get("ref", "").partition(":")
            sheet.merge_down(*_place(first), _place(last or first)[0])
        elif is_hidden:
            end = min(int(element.get("max", 0)), MOST_COLUMNS)
            sheet.hidden_columns.update(range(max(int(element.get("min", 1)), 1) - 1, end))
    for drawing in _parts_of_kind(archive, part, "drawing"):
        for anchor in parsed(archive, drawing):
            if anchor.find(".//{*}pic") is not None and (top := anchor.findtext("{*}from/{*}row")):
                sheet.pictured_rows.add(int(top) + 1)


def _place(address: str) -> tuple[int, int]:
    """The row and column of an address such as B7."""
    letters = address.rstrip("0123456789")
    return int(address[len(letters) :]), reduce(
        lambda sum_, one: sum_ * 26 + int(one, 36) - 9, letters, 0
    ) - 1
