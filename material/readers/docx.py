"""Read a Word document. It has no fixed pages or lines, so a place is a paragraph's number."""

import re
from collections.abc import Iterator
from itertools import count, repeat
from pathlib import Path

import docx
from docx.document import Document as WordFile
from docx.oxml import parse_xml
from lxml.etree import _Element as Element

from weakspot.material.blocks import Block, Document, Row, Unread, Zone
from weakspot.material.figures.model import Figure, Layer, PicturesOnly, Region
from weakspot.material.readers.docx_paragraph import WordParagraph
from weakspot.material.readers.docx_runs import CODE_STYLES, WordRuns, inside, is_prompt
from weakspot.material.readers.docx_styles import W, WordLists, WordStyles, is_on, settings
from weakspot.material.readers.drawing_text import A, lost_from_smartart, smartart
from weakspot.material.readers.office import R, account_for_signs, crop_of, list_item, name_of, package
from weakspot.material.readers.outline import Numbering
from weakspot.material.readers.runs import PICTURE, Run, as_heading, as_written, is_code, marked_up
from weakspot.material.readers.typed_notes import DOUBTFUL_MARKS, drop_note_marks
from weakspot.material.text import bare, unwrapped, word_count

_PARAGRAPH, _TABLE = W + "p", W + "tbl"
_ASIDES = re.compile(r"toc|caption|author|date|subtitle|bibliography|index|header|footer")
# A formula, a term with its meaning, or a sentence.
_STATES = re.compile(r"\w ?[=≈→] ?\S|\w(?::| [-–—]) [a-z]\S* \S+ \S|(?: [^\W\dA-Z]\S*){3}.*[.?!]$|。$")
_NOTICE = re.compile(r"©|copyright|rights reserved|licen[cs]e|https?:|www\.|\bpage \d|turn over", re.I)
_TYPED_HEADING_LEVEL = 7
_WIDEST = 50


def read_docx(file: Path, fallback_title: str) -> Document:
    with package(file, "Word"):
        document = docx.Document(str(file))
        reader = _WordReader(document)
        reader.read(document.element.body, count(1))
        reader.add_notes()
        reader.account_for_margins()
    if reader.figures and not any(bare(block.text) or block.rows for block in reader.out.blocks):
        raise PicturesOnly(reader.figures)
    reader.out.check_has_text("it is empty")
    account_for_signs(reader.out)
    return reader.out.notes("L", reader.title, fallback_title)._replace(figures=reader.figures)


class _WordReader:
    def __init__(self, document: WordFile) -> None:
        self.out, self.title, self.links = Numbering(), "", document.part.rels
        styles = WordStyles(document.styles.element)
        self.lists = WordLists(self._linked("/numbering"), styles)
        self.notes = {
            (f"{name_of(note)}Reference", note.get(W + "id")): note
            for part in self._linked("/footnotes", "/endnotes")
            for note in part
            if note.get(W + "type", "normal") == "normal"
        }
        self.waiting_notes: list[Element] = []
        self.runs = WordRuns(styles, has_notes=bool(self.notes))
        self.code: list[tuple[str, int]] = []
        self.zone = Zone()
        self.figures: list[Figure] = []
        self.read_ahead = self._with_raised_text(document.element.body)

    def _linked(self, *kinds: str) -> list[Element]:
        links = (link for link in self.links.values() if link.reltype.endswith(kinds))
        return [parse_xml(link.target_part.blob) for link in links]

    def account_for_margins(self) -> None:
        """Name the headers and footers if one says more than a title, a page's number or a notice."""
        paragraphs = (one for part in self._linked("/header", "/footer") for one in part.iter(_PARAGRAPH))
        lines = (as_written(self.runs.read(one).runs) for one in paragraphs)
        pieces = (piece.strip() for line in lines for piece in re.split(r"[\t\n|·•]", line))
        if any(_STATES.search(piece) and not _NOTICE.search(piece) for piece in pieces):
            self.out.unread.append(Unread("headers and footers", 1))

    def _with_raised_text(self, body: Element) -> dict[Element, WordParagraph]:
        """These paragraphs are read first, since only a later note shows that a raised figure is its mark."""
        raised = (one for one in body.iter(W + "vertAlign") if one.get(W + "val") == "superscript")
        elements = dict.fromkeys(element for one in raised for element in one.iterancestors(_PARAGRAPH))
        paragraphs = [self.runs.read(element) for element in elements]
        for index in drop_note_marks([paragraph.runs for paragraph in paragraphs]):
            paragraphs[index].unread.append(DOUBTFUL_MARKS)
        return dict(zip(elements, paragraphs, strict=True))

    def read(self, body: Element, places: Iterator[int]) -> None:
        for part, place in self._parts(body, places):
            if isinstance(part, WordParagraph):
                self._paragraph(part, place)
                self._attachments(part, place)
            else:
                self._table(part, places)
        self._end_code()

    def _parts(self, body: Element, places: Iterator[int]) -> Iterator[tuple[WordParagraph | Element, int]]:
        """Each paragraph as it is shown, with its place, and each table, whose rows have their own."""
        begun, start = WordParagraph({}), 0
        for element in inside(body, _PARAGRAPH, _TABLE, W + "altChunk"):
            if element.tag == _TABLE:
                if begun.runs:
                    yield begun, start
                    begun = WordParagraph({})
                yield element, 0
            elif element.tag != _PARAGRAPH:
                self.out.unread.append(Unread("embedded documents", max(self.out.places, default=1)))
            else:
                paragraph, place = self.read_ahead.get(element) or self.runs.read(element), next(places)
                if any(map(is_prompt, element.iterancestors(W + "sdt"))):
                    paragraph = WordParagraph(paragraph.properties)
                start = start if begun.runs else place
                paragraph.runs[:0], paragraph.unread[:0] = begun.runs, begun.unread
                paragraph.attached[:0] = begun.attached
                if self.runs.runs_on(element, paragraph.properties):
                    begun = paragraph
                else:
                    yield paragraph, start
                    begun = WordParagraph({})
        if begun.runs or begun.attached:
            yield begun, start

    def _paragraph(self, paragraph: WordParagraph, place: int) -> None:
        own, runs, item = paragraph.properties, paragraph.runs, self.lists.count(paragraph.properties)
        name = own.get("name", "").lower()
        if CODE_STYLES.search(name) or (is_code(runs) and "numId" not in own) or (self.code and not runs):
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
        if self.zone.role:
            self.out.add(Block("text", 0, text, zone=self.zone), place)
        elif name == "title" and not self.title:
            self.title = bare(text)
        elif name == "title":
            self.out.add(Block("text", 0, text, zone=Zone("aside")), place)
        elif level < 10 or ("numId" not in own and "term" not in name and _is_typed_heading(runs)):
            if level < 10:  # a bold line may be a choice, which must stay beside the others
                self.add_notes()
            self.out.add(Block("heading", 0, as_heading(runs), min(level, _TYPED_HEADING_LEVEL)), place)
        elif name == "definition term":
            self.out.add(Block("term", 0, text), place)
        elif name == "definition":
            self.out.add(Block("text", 0, text, 1, ":"), place)
        elif item:
            depth, form, number = item
            level = int(name[-1]) if re.fullmatch(r"list \w+ [2-5]", name) else depth + 1
            self.out.add(list_item(text, level, form, number), place)
        else:
            self.out.add(Block("text", 0, text, zone=Zone("aside" if _ASIDES.search(name) else "")), place)

    def _attachments(self, paragraph: WordParagraph, place: int) -> None:
        self.out.unread += [Unread(what, place) for what in paragraph.unread]
        for element in paragraph.attached:
            name = name_of(element)
            if name == "txbxContent":
                self.read(element, repeat(place))
            elif name == "tbl":
                self._table(element, repeat(place))
            elif name == "pic":
                self._picture(element, place)
            elif name == "relIds":
                self._diagram(element, place)
            elif (note := self.notes.get((name, element.get(W + "id")))) is None:
                self.out.unread.append(Unread("footnotes", place))
            elif note not in self.waiting_notes and not self.zone.role:
                self.waiting_notes.append(note)

    def add_notes(self) -> None:
        """Notes are read where their section ends, so that none comes between a question and its answer."""
        notes, self.waiting_notes, self.zone = self.waiting_notes, [], Zone("box")
        for note in notes:
            self.read(note, repeat(self.out.places[-1] if self.out.places else 1))
        self.zone = Zone()

    def _picture(self, picture: Element, place: int) -> None:
        blip = picture.find(f".//{A}blip")
        link = self.links.get("" if blip is None else blip.get(R + "embed"))
        if link and not link.is_external:
            layer = Layer(Region(), link.target_part.partname.lstrip("/"), crop_of(picture))
            self.figures.append(Figure(place, layers=[layer]))

    def _diagram(self, reference: Element, place: int) -> None:
        self._end_code()
        link = self.links.get(reference.get(R + "dm"))
        data = link.target_part.blob if link and not self.zone.role else None
        paragraphs = smartart(data) if data else None
        if lost := lost_from_smartart(data, paragraphs):
            self.out.unread.append(Unread(lost, place))
        for runs, depth, form, number in paragraphs or ():
            self.out.add(list_item(marked_up(runs), depth + 1, form, number), place)

    def _end_code(self) -> None:
        if self.code:
            text = "\n".join(text for text, _ in self.code).rstrip()
            self.out.add(Block("code", 0, text), self.code[0][1], runs_on=True)
        self.code = []

    def _table(self, table: Element, places: Iterator[int]) -> None:
        self._end_code()
        grid = {row: list(inside(row, W + "tc")) for row in inside(table, W + "tr")}
        shown = {row for row in grid if not is_on(settings(row.find(W + "trPr")), "del", "hidden")}
        if all(len(cells) < 2 for cells in grid.values()):  # a frame round some paragraphs
            for cell in (cell for row, cells in grid.items() for cell in cells if row in shown):
                self.read(cell, places)
            return
        rows: list[Row] = []
        within: list[tuple[WordParagraph, int]] = []
        for (row, cells), place in zip(grid.items(), places, strict=False):
            if row not in shown:
                continue
            edges = settings(row.find(W + "trPr"))
            texts = [""] * min(int(edges.get("gridBefore") or 0), _WIDEST)
            for cell in cells:
                own, paragraphs = settings(cell.find(W + "tcPr")), self._in_cell(cell)
                text = unwrapped(" ".join(marked_up(paragraph.runs) for paragraph in paragraphs))
                within += [(paragraph, place) for paragraph in paragraphs]
                if own.get("vMerge", "restart") != "restart" and rows:
                    text = rows[-1].cell(len(texts))
                elif own.get("hMerge", "restart") != "restart" and texts:
                    text = texts[-1]
                texts += ["" if "cellDel" in own else text] * min(int(own.get("gridSpan") or 1), _WIDEST)
            if len(cells) == 1 and rows and all(texts) and len(texts) == len(rows[0].cells):  # a band
                rows.append(Row(place, texts[:1]))
            elif texts:
                rows.append(Row(place, texts + [""] * min(int(edges.get("gridAfter") or 0), _WIDEST)))
        if rows:
            self.out.add(Block("table", 0, rows=rows, zone=self.zone), 0)
        for paragraph, place in within:
            self._attachments(paragraph, place)

    def _in_cell(self, cell: Element) -> list[WordParagraph]:
        """A table in a cell is read after the table that holds it."""
        parts = (part for part, _ in self._parts(cell, repeat(0)))
        paragraphs = [
            part if isinstance(part, WordParagraph) else WordParagraph({}, [PICTURE], attached=[part])
            for part in parts
        ]
        for paragraph in paragraphs:
            self.lists.count(paragraph.properties)
        return paragraphs


def _is_typed_heading(runs: list[Run]) -> bool:
    """Whether it is a short line in bold, which is how many people make a heading."""
    if not all(style.bold for text, style in runs if text.strip()):
        return False
    text = as_written(runs).strip()
    return 0 < word_count(text) <= 10 and not re.search(r"[.:=]$|: | = |\n", text)
