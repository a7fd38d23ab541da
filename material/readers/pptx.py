"""Read a PowerPoint deck, with its tables, diagrams' text and speaker notes."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path

import pptx
from pptx.slide import Slide

from weakspot.material.blocks import Block, Document, Row, Unread, Zone
from weakspot.material.figures.model import PicturesOnly
from weakspot.material.limits import MOST_PAGES, CannotRead
from weakspot.material.readers.drawing_shapes import Palette
from weakspot.material.readers.drawing_text import A
from weakspot.material.readers.office import OBJECTS, OLD_EQUATIONS, account_for_signs, list_item, package
from weakspot.material.readers.outline import Numbering
from weakspot.material.readers.pptx_figures import slide_figures
from weakspot.material.readers.pptx_order import in_reading_order, with_holes
from weakspot.material.readers.pptx_shapes import P, ShapeReader, SlideShape
from weakspot.material.readers.runs import UNREAD_RUN, Run, as_written, is_code, marked_up, usual_colour
from weakspot.material.readers.typed_notes import DOUBTFUL_MARKS, drop_note_marks
from weakspot.material.text import unwrapped, word_count

_NEW_LINE = re.compile(r"\n(?=[A-Z][a-z])")  # any other break only wraps the line
_PICTURE_SHARE = 0.1  # of a slide: anything smaller is a logo
_MARGIN, _FOOT = 0.12, 0.8
_ZONES = {"notes": Zone("box"), "footer": Zone("aside")}


def read_pptx(file: Path, fallback_title: str) -> Document:
    out, pictures = Numbering(), []
    with package(file, "PowerPoint"):
        deck = pptx.Presentation(str(file))
        if len(deck.slides) > MOST_PAGES:
            raise CannotRead(f"it has over {MOST_PAGES:,} slides, which is the limit")
        width, height = deck.slide_width or 9_144_000, deck.slide_height or 6_858_000
        reader = ShapeReader(width, height)
        shown = {
            n: slide
            for n, slide in enumerate(deck.slides, 1)
            if slide.element.get("show") not in ("0", "false")
        }
        out.unread += [Unread("hidden slides", n) for n in range(1, len(deck.slides) + 1) if n not in shown]
        slides = _without_footers({n: _read([*reader.shapes(one)], n, out) for n, one in shown.items()})
        every = (shape for shapes in slides.values() for shape in shapes if shape.role not in _ZONES)
        colour = usual_colour(run for shape in every for one in shape.paragraphs for run in one.runs)
        for number, shapes in slides.items():
            for shape in _titled(shapes):
                for block in _blocks(shape, colour, number):
                    out.add(block, number)
            roles = {shape.role for shape in shapes} - {"footer"}
            logo_area = _PICTURE_SHARE * width * height if roles else 0
            if roles <= {"title"} and _picture_area(shown[number]) > logo_area:
                pictures.append(number)
        palette = Palette()
        figures = [
            one for n, slide in shown.items() for one in slide_figures(slide, n, width, height, palette)
        ]
    if not out.blocks:
        raise (
            PicturesOnly(figures)
            if pictures
            else CannotRead("it is empty" if shown or not out.unread else "its slides are all hidden")
        )
    account_for_signs(out)
    return out.slides("slide", fallback_title)._replace(pictures=pictures, figures=figures)


def _read(shapes: Sequence[SlideShape], number: int, out: Numbering) -> list[SlideShape]:
    """Those that say something, in the order to read them. What could not be read is listed in `out`."""
    unread = [shape.unread for shape in shapes if shape.unread]
    lines = [paragraph.runs for shape in shapes for paragraph in shape.paragraphs]
    lines += {id(cell): cell for shape in shapes for row in shape.rows for cell in row}.values()
    if any(UNREAD_RUN in runs for runs in lines):
        unread.append("equations")
    foot = (shape for shape in shapes if shape.frame.top > _FOOT and shape.role != "notes")
    if drop_note_marks(lines, [paragraph.runs for shape in foot for paragraph in shape.paragraphs]):
        unread.append(DOUBTFUL_MARKS)
    out.unread += [Unread(what, number) for what in unread]
    objects = [shape.frame for shape in shapes if shape.unread in (OBJECTS, OLD_EQUATIONS)]
    said = [shape for shape in shapes if shape.rows or shape.text]
    on_slide = [with_holes(shape, objects) for shape in said if shape.role not in _ZONES]
    return in_reading_order(on_slide) + [shape for shape in said if shape.role in _ZONES]


def _without_footers(slides: dict[int, list[SlideShape]]) -> dict[int, list[SlideShape]]:
    """Each slide's shapes, without a footer that others share, be it a placeholder or an ordinary box."""

    def footer(shape: SlideShape) -> str:
        at_edge = not shape.role and not _MARGIN / 2 < shape.frame.top < 1 - _MARGIN
        return re.sub(r"\d+", "0", shape.text) if at_edge or shape.role == "footer" else ""

    def is_shared(shape: SlideShape) -> bool:
        return seen[footer(shape)] >= (2 if shape.role == "footer" else max(3, len(slides) / 2))

    seen = Counter(text for shapes in slides.values() for text in set(map(footer, shapes)) if text)
    return {n: [shape for shape in shapes if not is_shared(shape)] for n, shapes in slides.items()}


def _titled(shapes: Sequence[SlideShape]) -> list[SlideShape]:
    """The shapes with the title first. If there is none, a short line at the top serves."""
    titles = [shape for shape in shapes if shape.role == "title"] or [
        shape
        for shape in shapes[:1]
        if not shape.role
        and not any(other.role not in _ZONES and other.frame.top < 0.15 for other in shapes[1:])
        and shape.frame.top < 0.2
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


def _blocks(shape: SlideShape, colour: str, number: int) -> Iterator[Block]:
    if shape.rows:
        header, *body = shape.rows
        grid = [header, *(row[:1] if row[0] is row[-1] else row for row in body)]  # a band is one cell
        rows = [Row(number, [unwrapped(marked_up(cell)) for cell in row]) for row in grid]
        yield Block("table", 0, rows=rows)
        return
    if shape.role == "title":
        yield Block("heading", 0, shape.text, 1)
        return
    zone = _ZONES.get(shape.role, Zone())
    flags = _are_code([one.runs for one in shape.paragraphs], in_session=shape.text.startswith(">>>"))
    for as_code, pairs in groupby(zip(flags, shape.paragraphs, strict=True), key=lambda pair: pair[0]):
        group = [paragraph for _, paragraph in pairs]
        if as_code:
            least = min(paragraph.depth for paragraph in group)
            lines = [("    " * (one.depth - least) + as_written(one.runs)).rstrip() for one in group]
            yield Block("code", 0, "\n".join(lines).rstrip(), zone=zone)
            continue
        for runs, depth, form, count in group:
            first, *others = _NEW_LINE.split(marked_up(runs, "" if zone.role else colour))
            level = depth + bool(form or shape.role == "body")
            block = list_item(first.strip(), level, form, count) if form else Block("text", 0, first, level)
            yield block._replace(zone=zone)
            yield from (Block("text", 0, line, block.level, zone=zone) for line in others)


def _are_code(paragraphs: Sequence[list[Run]], *, in_session: bool) -> Iterator[bool]:
    """Whether each paragraph is code, which runs on over blank lines and to the end of a shell session."""
    in_code = False
    for runs in paragraphs:
        text = as_written(runs)
        runs_on = in_code and (in_session or not text.strip() or runs[0].style.mono)
        in_code = runs_on or is_code(runs) or text.startswith(">>>")
        yield in_code
