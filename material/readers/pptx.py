"""Read a PowerPoint deck, with its tables, diagrams' text and speaker notes."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import pptx
from lxml.etree import _Element as Element
from pptx.opc.constants import RELATIONSHIP_TYPE
from pptx.oxml import parse_xml
from pptx.slide import Slide

from weakspot.material.blocks import Block, Document, Row, Zone
from weakspot.material.limits import MOST_PAGES, CannotRead
from weakspot.material.readers.office import FALLBACK, MATHS, equation, name_of, package
from weakspot.material.readers.outline import Numbering
from weakspot.material.readers.runs import (
    Run,
    Style,
    as_written,
    is_code,
    is_monospaced,
    marked_up,
    usual_colour,
)
from weakspot.material.text import unwrapped, word_count

A = "{http://schemas.openxmlformats.org/drawingml/2006/main}"
P = "{http://schemas.openxmlformats.org/presentationml/2006/main}"

_ROLES = {"title": "title", "ctrTitle": "title", "subTitle": "", "": ""}  # any other placeholder is a body
_FURNITURE = ("ftr", "hdr", "dt", "sldNum", "sldImg")
_NEW_LINE = re.compile(r"\n(?=[A-Z][a-z])")  # any other break only wraps the line
_PICTURE_SHARE = 0.1  # of a slide: anything smaller is a logo
_MARGIN = 0.12


class _Shape(NamedTuple):
    role: str  # "title", "body" or "notes", or nothing for a box placed by hand
    top: float  # as a share of the slide's height
    left: int
    paragraphs: list[Element]
    table: Element | None = None

    @property
    def text(self) -> str:
        return unwrapped(" ".join(as_written(_runs(paragraph)) for paragraph in self.paragraphs))


def read_pptx(file: Path, fallback_title: str) -> Document:
    out, pictures = Numbering(), []
    with package(file, "PowerPoint"):
        deck = pptx.Presentation(str(file))
        if len(deck.slides) > MOST_PAGES:
            raise CannotRead(f"it has over {MOST_PAGES:,} slides, which is the limit")
        width, height = deck.slide_width or 1, deck.slide_height or 1
        shown = {
            n: slide
            for n, slide in enumerate(deck.slides, 1)
            if slide.element.get("show") not in ("0", "false")
        }
        slides = _without_footers({n: _shapes(slide, height) for n, slide in shown.items()})
        every = (shape for shapes in slides.values() for shape in shapes if shape.role != "notes")
        colour = usual_colour(run for shape in every for one in shape.paragraphs for run in _runs(one))
        for number, shapes in slides.items():
            for shape in _titled(shapes):
                for block in _blocks(shape, colour, number):
                    out.add(block, number)
            logo_area = _PICTURE_SHARE * width * height if shapes else 0
            if all(shape.role == "title" for shape in shapes) and _picture_area(shown[number]) > logo_area:
                pictures.append(number)
    if not out.blocks:
        raise CannotRead("pictures only" if pictures else "it is empty")
    return out.slides("slide", fallback_title)._replace(pictures=pictures)


def _shapes(slide: Slide, height: int) -> list[_Shape]:
    """A slide's shapes from the top down, and then the speaker's notes."""
    shapes = sorted(_shapes_in(slide.element, height), key=lambda shape: (round(shape.top * 30), shape.left))
    for link in slide.part.rels.values():
        if link.reltype == RELATIONSHIP_TYPE.DIAGRAM_DATA:
            shapes.append(_Shape("body", 0, 0, list(parse_xml(link.target_part.blob).iter(A + "p"))))
    if slide.has_notes_slide:
        shapes += [shape._replace(role="notes") for shape in _shapes_in(slide.notes_slide.element, height)]
    return [shape for shape in shapes if shape.table is not None or shape.text or _has_maths(shape)]


def _has_maths(shape: _Shape) -> bool:
    return any(paragraph.find(f".//{MATHS}oMath") is not None for paragraph in shape.paragraphs)


def _shapes_in(slide: Element, height: int) -> Iterator[_Shape]:
    for element in slide.iter(P + "sp", P + "graphicFrame"):
        placeholder, offset = element.find(f".//{P}ph"), element.find(f".//{A}off")
        kind = "" if placeholder is None else placeholder.get("type", "body")
        if kind in _FURNITURE or next(element.iterancestors(FALLBACK), None) is not None:
            continue
        role = _ROLES.get(kind, "body")
        top, left = (0, 0) if offset is None else (int(offset.get("y", "0")), int(offset.get("x", "0")))
        yield _Shape(role, top / height, left, element.findall(f"{P}txBody/{A}p"), element.find(f".//{A}tbl"))


def _without_footers(slides: dict[int, list[_Shape]]) -> dict[int, list[_Shape]]:
    """Each slide's shapes, without a footer that was copied to every slide as an ordinary box."""

    def footer(shape: _Shape) -> str:
        at_edge = not shape.role and not _MARGIN / 2 < shape.top < 1 - _MARGIN
        return re.sub(r"\d+", "0", shape.text) if at_edge else ""

    seen = Counter(text for shapes in slides.values() for text in set(map(footer, shapes)) if text)
    often = max(3, len(slides) / 2)
    return {n: [shape for shape in shapes if seen[footer(shape)] < often] for n, shapes in slides.items()}


def _titled(shapes: Sequence[_Shape]) -> list[_Shape]:
    """The shapes with the title first. If there is none, a short line at the top serves."""
    titles = [shape for shape in shapes if shape.role == "title"] or [
        shape
        for shape in shapes[:1]
        if not shape.role
        and not any(other.role != "notes" and other.top < 0.15 for other in shapes[1:])
        and shape.top < 0.2
        and len(shape.paragraphs) == 1
        and re.fullmatch(r"(?!yes$|no$)[^:=>]+[^.。]", shape.text, re.I)
        and word_count(shape.text) <= 8
    ]
    rest = [shape for shape in shapes if not titles or shape is not titles[0]]
    return [title._replace(role="title") for title in titles[:1]] + rest


def _picture_area(slide: Slide) -> int:
    frames = slide.element.iter(P + "pic", P + "graphicFrame")
    sizes = [frame.find(f".//{A}ext[@cx]") for frame in frames]  # one with no size fills its placeholder
    return sum(
        2**62 if size is None else int(size.get("cx", "0")) * int(size.get("cy", "0")) for size in sizes
    )


def _blocks(shape: _Shape, colour: str, number: int) -> Iterator[Block]:
    if shape.table is not None:
        if rows := list(_rows(shape.table, number)):
            yield Block("table", 0, rows=rows)
        return
    if shape.role == "title":
        yield Block("heading", 0, shape.text, 1)
        return
    zone = Zone("box" if shape.role == "notes" else "")
    paragraphs = [(paragraph, _runs(paragraph)) for paragraph in shape.paragraphs]
    flags = _are_code([runs for _, runs in paragraphs], in_session=shape.text.startswith(">>>"))
    for as_code, pairs in groupby(zip(flags, paragraphs, strict=True), key=lambda pair: pair[0]):
        group = [paragraph for _, paragraph in pairs]
        if as_code:
            least = min(_depth(paragraph) for paragraph, _ in group)
            lines = [("    " * (_depth(one) - least) + as_written(runs)).rstrip() for one, runs in group]
            yield Block("code", 0, "\n".join(lines).rstrip(), zone=zone)
            continue
        numbers = Counter[int]()
        for paragraph, runs in group:
            depth, marker = _depth(paragraph), _marker(paragraph, shape.role)
            if marker == "1":
                numbers[depth] += 1
                marker = str(numbers[depth])
            text = marked_up(runs, "" if zone.role else colour)
            level = depth + bool(marker or shape.role == "body")
            for part, line in enumerate(_NEW_LINE.split(text)):
                yield Block("text", 0, line, level, "" if part else marker, zone=zone)


def _are_code(paragraphs: Sequence[list[Run]], *, in_session: bool) -> Iterator[bool]:
    """Whether each paragraph is code, which runs on over blank lines and to the end of a shell session."""
    in_code = False
    for runs in paragraphs:
        text = as_written(runs)
        runs_on = in_code and (in_session or not text.strip() or runs[0].style.mono)
        in_code = runs_on or is_code(runs) or text.startswith(">>>")
        yield in_code


def _rows(table: Element, number: int) -> Iterator[Row]:
    above = Row(number, [])
    for row in table.iter(A + "tr"):
        cells: list[str] = []
        for column, cell in enumerate(row.iter(A + "tc")):
            text = unwrapped(" ".join(marked_up(_runs(paragraph)) for paragraph in cell.iter(A + "p")))
            if not text and cell.get("hMerge"):
                text = cells[-1] if cells else ""
            elif not text and cell.get("vMerge"):
                text = above.cell(column)
            cells.append(text)
        above = Row(number, cells)
        if cells:
            yield above


def _depth(paragraph: Element) -> int:
    settings = paragraph.find(A + "pPr")
    return 0 if settings is None else int(settings.get("lvl", "0"))


def _marker(paragraph: Element, role: str) -> str:
    names = {name_of(setting) for setting in paragraph.iterfind(f"{A}pPr/*")}
    if "buAutoNum" in names:
        return "1"
    return "-" if "buNone" not in names and (role == "body" or names & {"buChar", "buBlip"}) else ""


def _runs(paragraph: Element) -> list[Run]:
    runs = []
    for element in paragraph:
        if element.tag == A + "br":
            runs.append(Run("\n"))
        elif element.tag == A + "r":
            text = re.sub("\v|_x000B_", "\n", element.findtext(A + "t") or "")
            runs.append(Run(text, _style(element, paragraph)))
        else:
            runs += map(equation, element.iter(MATHS + "oMath"))
    return runs


def _style(run: Element, paragraph: Element) -> Style:
    own = run.find(A + "rPr")
    own = run if own is None else own
    fonts = [*own.iterfind(A + "latin"), *paragraph.iterfind(f"{A}pPr/{A}defRPr/{A}latin")]
    fonts = fonts or paragraph.findall(f"../{A}lstStyle/{A}lvl1pPr/{A}defRPr/{A}latin")
    fill = None if own.find(A + "hlinkClick") is not None else own.find(f"{A}solidFill/*")
    colour, shift = "" if fill is None else fill.get("val", ""), float(own.get("baseline", "0").rstrip("%"))
    return Style(
        bold=own.get("b") in ("1", "true") or own.find(A + "highlight") is not None,
        italic=own.get("i") in ("1", "true"),
        mono=bool(fonts) and is_monospaced(fonts[0].get("typeface", "")),
        colour="" if re.fullmatch(r"(?:tx|bg|lt|dk)\d|(\w\w)\1\1|black|white", colour) else colour,  # greys
        shift="sup" if shift > 0 else "sub" if shift < 0 else "",
    )
