"""Read a Word document. It has no fixed pages or lines, so a place is a paragraph's number."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import count
from pathlib import Path

import docx
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml import parse_xml
from lxml.etree import _Element as Element

from weakspot.material.blocks import Block, Document, Row, Zone
from weakspot.material.readers.office import FALLBACK, MATHS, equation, package
from weakspot.material.readers.outline import Numbering
from weakspot.material.readers.runs import PICTURE, Run, Style, as_written, is_code, is_monospaced, marked_up
from weakspot.material.text import bare, unwrapped, word_count

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"

Properties = dict[str, str]

_RUN, _RUN_PROPERTIES, _TEXT = W + "r", W + "rPr", W + "t"
_PICTURES = {W + "drawing", W + "pict", W + "object"}
_LOOKS = ("name", "b", "i", "highlight", "rFonts", "vertAlign", "vanish", "strike")
_CHARACTERS = {W + "tab": "\t", W + "br": "\n", W + "cr": "\n", W + "noBreakHyphen": "-"}
_NOT_SHOWN = {W + "del", W + "moveFrom", W + "pPr", FALLBACK}
_ASIDES = re.compile(r"toc|caption|author|date|subtitle|bibliography|index|header|footer")
_CODE_STYLES = re.compile(r"\b(?:code|verbatim|preformatted|listing)")
_OFF = ("0", "false", "off", "none")
_TYPED_HEADING_LEVEL = 7


def read_docx(file: Path, fallback_title: str) -> Document:
    with package(file, "Word"):
        document = docx.Document(str(file))
        links = document.part.rels.values()
        numbering = [link.target_part.blob for link in links if link.reltype == RELATIONSHIP_TYPE.NUMBERING]
        reader = _WordReader(document.styles.element, [*map(parse_xml, numbering)])
        reader.read(document.element.body)
    reader.out.check_has_text("it is empty")
    return reader.out.notes("L", reader.title, fallback_title)


class _WordReader:
    def __init__(self, styles: Element, numbering: list[Element]) -> None:
        self.out, self.title, self.places = Numbering(), "", count(1)
        self.styles = {style.get(W + "styleId", ""): style for style in styles.iter(W + "style")}
        self.inherited: dict[str, Properties] = {"": {}}
        self.formats = {key: name for part in numbering for key, name in _number_formats(part)}
        self.looks: dict[object, Style | None] = {}
        self.numbers = Counter[tuple[str, int]]()
        self.code: list[tuple[str, int]] = []

    def read(self, body: Element) -> None:
        for element in _inside(body, W + "p", W + "tbl"):
            if element.tag == W + "tbl":
                self._table(element)
                continue
            self._paragraph(element, place := next(self.places))
            has_boxes = next(element.iter(W + "txbxContent"), None) is not None
            for box in _inside(element, W + "txbxContent") if has_boxes else ():
                for paragraph in _inside(box, W + "p"):
                    self._paragraph(paragraph, place)
        self._end_code()

    def _paragraph(self, paragraph: Element, place: int) -> None:
        own = self._properties(paragraph.find(W + "pPr"), "pStyle")
        name, runs = own.get("name", "").lower(), self._runs(paragraph, own)
        if _CODE_STYLES.search(name) or (is_code(runs) and "numId" not in own) or (self.code and not runs):
            if "\n" in (text := as_written(runs)):  # one paragraph holds the whole example
                self._end_code()
                self.out.add(Block("code", 0, text.rstrip()), place)
            else:
                self.code.append((text, place))
            return
        self._end_code()
        text = marked_up(runs).strip()
        numbered = re.fullmatch(r"heading (\d)", name)
        level = int(numbered[1]) if numbered else int(own.get("outlineLvl") or 9) + 1
        if name == "title":
            self.title = self.title or bare(text)
        elif level < 10 or ("numId" not in own and "term" not in name and _is_typed_heading(runs)):
            self.out.add(Block("heading", 0, as_written(runs), min(level, _TYPED_HEADING_LEVEL)), place)
        elif name == "definition term":
            self.out.add(Block("term", 0, text), place)
        elif name == "definition":
            self.out.add(Block("text", 0, text, 1, ":"), place)
        elif own.get("numId", "0") != "0":
            self.out.add(self._item(text, own["numId"], int(own.get("ilvl") or 0), name), place)
        else:
            self.out.add(Block("text", 0, text, zone=Zone("aside" if _ASIDES.search(name) else "")), place)

    def _item(self, text: str, list_id: str, depth: int, style_name: str) -> Block:
        for deeper in range(depth + 1, 9):
            del self.numbers[list_id, deeper]
        self.numbers[list_id, depth] += 1
        number, form = self.numbers[list_id, depth], self.formats.get((list_id, depth), "bullet")
        level = int(style_name[-1]) if re.fullmatch(r"list \w+ [2-5]", style_name) else depth + 1
        if form.endswith("Letter") and number <= 26:
            return Block("text", 0, f"{chr(ord('a') + number - 1)}. {text}", max(level, 2))
        return Block("text", 0, text, level, "-" if form in ("bullet", "none") else str(number))

    def _end_code(self) -> None:
        if self.code:
            text = "\n".join(text for text, _ in self.code).rstrip()
            self.out.add(Block("code", 0, text), self.code[0][1], runs_on=True)
        self.code = []

    def _table(self, table: Element) -> None:
        self._end_code()
        grid = [list(_inside(row, W + "tc")) for row in _inside(table, W + "tr")]
        if all(len(row) < 2 for row in grid):  # a frame round some paragraphs
            for cell in (cell for row in grid for cell in row):
                self.read(cell)
            return
        rows: list[Row] = []
        for row in grid:
            cells: list[str] = []
            for cell in row:
                own = self._properties(cell.find(W + "tcPr"), "")
                text = unwrapped(" ".join(marked_up(self._runs(p, {})) for p in _inside(cell, W + "p")))
                if own.get("vMerge", "restart") != "restart" and rows:
                    text = rows[-1].cell(len(cells))
                cells += [text] * min(int(own.get("gridSpan") or 1), 50)
            rows.append(Row(next(self.places), cells))
        self.out.add(Block("table", 0, rows=[row for row in rows if row.cells]), 0)

    def _runs(self, paragraph: Element, around: Properties) -> list[Run]:
        runs, shared = [], tuple(around.get(name) for name in _LOOKS)
        for element in _inside(paragraph, _RUN, MATHS + "oMath"):
            if element.tag != _RUN:
                runs.append(equation(element))
                continue
            parts = element[:]
            own = parts[0] if parts and parts[0].tag == _RUN_PROPERTIES else None
            # A book has tens of thousands of runs, in a few dozen looks.
            key = (shared, *(() if own is None else ((one.tag, *one.values()) for one in own)))
            if key not in self.looks:
                self.looks[key] = _style(around | self._properties(own, "rStyle"))
            if style := self.looks[key]:
                for part in parts:
                    tag = part.tag
                    text = part.text if tag == _TEXT else _CHARACTERS.get(str(tag))
                    if text:
                        runs.append(Run(text, style))
                    elif tag in _PICTURES:
                        runs.append(PICTURE)
        return runs

    def _properties(self, element: Element | None, style_key: str) -> Properties:
        """An element's own settings, over those of the style that it names."""
        own = {} if element is None else _settings(element)
        return self._inherited(own.get(style_key, "")) | own

    def _inherited(self, style_id: str) -> Properties:
        if style_id not in self.inherited:
            self.inherited[style_id] = {}  # in case styles are based on each other
            own = _settings(self.styles[style_id]) if style_id in self.styles else {}
            self.inherited[style_id] = self._inherited(own.get("basedOn", "")) | own
        return self.inherited[style_id]


def _inside(element: Element, *tags: str) -> Iterator[Element]:
    """The outermost elements with these tags, whatever links, fields and revisions wrap them."""
    for child in element:
        if child.tag in tags:
            yield child
        elif child.tag not in _NOT_SHOWN and len(child):
            yield from _inside(child, *tags)


def _settings(element: Element) -> Properties:
    settings: Properties = {}
    for child in element:
        name = str(child.tag).removeprefix(W)
        if name in ("numPr", "pPr") or (name == "rPr" and element.tag == W + "style"):
            settings |= _settings(child)
        else:
            settings[name] = child.get(W + "val") or child.get(W + "ascii", "")
    return settings


def _style(own: Properties) -> Style | None:
    """The style of a run, or None if it is hidden or struck out."""
    if own.get("vanish", "0") not in _OFF or own.get("strike", "0") not in _OFF:
        return None
    shift = own.get("vertAlign")
    return Style(
        bold=own.get("b", "0") not in _OFF or own.get("highlight", "none") != "none",
        italic=own.get("i", "0") not in _OFF,
        mono=is_monospaced(own.get("rFonts", "")) or bool(_CODE_STYLES.search(own.get("name", "").lower())),
        shift="sup" if shift == "superscript" else "sub" if shift == "subscript" else "",
    )


def _is_typed_heading(runs: list[Run]) -> bool:
    """Whether it is a short line in bold, which is how many people make a heading."""
    if not all(style.bold for text, style in runs if text.strip()):
        return False
    text = as_written(runs).strip()
    return 0 < word_count(text) <= 10 and not re.search(r"[.:=]$|: | = |\n", text)


def _number_formats(numbering: Element) -> Iterator[tuple[tuple[str, int], str]]:
    """For each list and depth, whether it has bullets, numbers or letters."""
    abstract = {one.get(W + "abstractNumId"): one for one in numbering.iter(W + "abstractNum")}
    for one in numbering.iter(W + "num"):
        for level in abstract.get(_settings(one).get("abstractNumId"), one).iter(W + "lvl"):
            list_id, depth = one.get(W + "numId", ""), int(level.get(W + "ilvl", "0"))
            yield (list_id, depth), _settings(level).get("numFmt", "bullet")
