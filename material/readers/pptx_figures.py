"""The figures on a slide: its pictures, with the shapes, lines and labels that were put on them."""

import cmath
import math
import textwrap
from collections.abc import Callable, Iterator
from typing import NamedTuple

from lxml.etree import _Element as Element
from pptx.slide import Slide

from weakspot.material.figures.layout import Canvas, figures_on
from weakspot.material.figures.model import Figure, Label, Layer, Region, union
from weakspot.material.readers.drawing_shapes import Palette, is_a_line, outlines_of
from weakspot.material.readers.drawing_text import A, paragraphs_of
from weakspot.material.readers.office import FALLBACK, R, crop_of, name_of
from weakspot.material.readers.pptx_shapes import P
from weakspot.material.readers.runs import as_heading

Placing = Callable[[complex], complex]  # takes a place to one on the slide, in points

_UNITS_A_POINT = 12_700
_ON = ("1", "true")
_USUAL_POINTS, _LETTER_EMS, _LINE_EMS, _INSET_POINTS = 18, 0.52, 1.2, 5
_CORNERS = (0j, 1 + 0j, 1 + 1j, 1j)
_BACKGROUND = 0.9  # of a slide
_MOSTLY = 0.6  # of a picture


class _Drawn(NamedTuple):
    kind: str  # "picture", "shape", "pointer", "text", "detail", or "unknown" for what can't be drawn
    layer: Layer


def slide_figures(slide: Slide, number: int, width: int, height: int, palette: Palette) -> Iterator[Figure]:
    """Titles and bodies are no part of a figure, and neither is anything of the slide's layout."""
    tree = slide.element.cSld.spTree
    if next(tree.iter(P + "pic", P + "cxnSp"), None) is None and len(tree.findall(f".//{P}sp")) < 5:
        return
    edges = Region(0, 0, width / _UNITS_A_POINT, height / _UNITS_A_POINT)
    every = _group(tree, lambda spot: spot / _UNITS_A_POINT, slide, palette)
    drawn = [one for one in every if one.layer.box.meets(edges)]

    # A picture that overhangs the slide is shown whole, since the slide's edge may run through a label.
    pictures = (one.layer.box for one in drawn if one.kind == "picture")
    shown = union([edges, *(box for box in pictures if box.cut_to(edges).area > _MOSTLY * box.area)])

    def boxes(*kinds: str) -> list[Region]:
        return [
            one.layer.box.cut_to(shown if one.kind == "picture" else edges)
            for one in drawn
            if one.kind in kinds
        ]

    texts = [
        Label(" ".join(layer.text.split()), layer.box, layer.text.count("\n") + 1)
        for kind, layer in drawn
        if kind == "text"
    ]
    shapes = [box for box in boxes("shape", "unknown") if box.area < _BACKGROUND * edges.area]
    paper = Layer(shown, outline=_spots([*map(_across(shown), _CORNERS)]), fill=palette.background(slide))
    for figure in figures_on(Canvas(shown, boxes("picture"), shapes, boxes("pointer"), texts), number):
        own = [one for one in drawn if one.layer.box.meets(figure.region)]
        is_whole = all(one.kind != "unknown" for one in own)
        yield figure._replace(layers=[paper, *(one.layer for one in own)], is_whole=is_whole)


def _group(group: Element, placing: Placing, slide: Slide, palette: Palette) -> Iterator[_Drawn]:
    for element in group:
        name, identity = name_of(element), element.find(f"*/{P}cNvPr")
        if element.tag == FALLBACK or (identity is not None and identity.get("hidden") in _ON):
            continue
        transform = element.find(f"*/{A}xfrm") if name != "graphicFrame" else element.find(P + "xfrm")
        placeholder = element.find(f"*/{P}nvPr/{P}ph")
        if name in ("AlternateContent", "Choice"):
            yield from _group(element, placing, slide, palette)
        elif name == "grpSp":
            yield from _group(element, _inside(transform, placing), slide, palette)
        elif name == "pic":
            if transform is None and placeholder is not None:
                transform = _inherited(placeholder, slide)
            if transform is not None:
                yield _picture(element, _frame(transform, placing), slide)
        elif transform is None:
            continue
        elif name == "graphicFrame":
            yield _Drawn("unknown", Layer(_around([*map(_frame(transform, placing), _CORNERS)])))
        elif placeholder is None:
            frame = _frame(transform, placing)
            yield from _shape(element, frame, slide, palette)
            yield from _text(element, frame)


def _pair(transform: Element, name: str) -> complex:
    own = {} if (part := transform.find(A + name)) is None else dict(part.attrib)
    return complex(float(own.get("x", own.get("cx", 0))), float(own.get("y", own.get("cy", 0))))


def _frame(transform: Element, placing: Placing) -> Placing:
    """From shares of a shape's own width and height."""
    corner, size = _pair(transform, "off"), _pair(transform, "ext")
    turn = cmath.rect(1, math.radians(float(transform.get("rot", 0)) / 60_000))
    across = -size.real if transform.get("flipH") in _ON else size.real
    down = -size.imag if transform.get("flipV") in _ON else size.imag
    middle = corner + size / 2
    return lambda spot: placing(middle + turn * complex((spot.real - 0.5) * across, (spot.imag - 0.5) * down))


def _inside(transform: Element | None, placing: Placing) -> Placing:
    """From a group's own units."""
    if transform is None or not ((size := _pair(transform, "chExt")).real or size.imag):
        return placing
    frame, corner = _frame(transform, placing), _pair(transform, "chOff")
    width, height = size.real or 1, size.imag or 1
    return lambda spot: frame(complex((spot - corner).real / width, (spot - corner).imag / height))


def _across(box: Region) -> Placing:
    return lambda spot: complex(box.left + spot.real * box.width, box.top + spot.imag * box.height)


def _inherited(placeholder: Element, slide: Slide) -> Element | None:
    for page in (slide.slide_layout, slide.slide_layout.slide_master):
        for model in page.element.iter(P + "sp"):
            own, transform = model.find(f"*/{P}nvPr/{P}ph"), model.find(f"*/{A}xfrm")
            if own is None or transform is None:
                continue
            if (
                own.get("idx") == placeholder.get("idx")
                if page is slide.slide_layout
                else own.get("type") == "body"
            ):
                return transform  # type: ignore[no-any-return]
    return None


def _spots(spots: list[complex]) -> list[tuple[float, float]]:
    return [(round(spot.real, 1), round(spot.imag, 1)) for spot in spots]


def _around(spots: list[complex]) -> Region:
    return union(Region(x, y, x, y) for x, y in _spots(spots))


def _picture(element: Element, frame: Placing, slide: Slide) -> _Drawn:
    corners, blip = [*map(frame, _CORNERS)], element.find(f".//{A}blip")
    link = slide.part.rels.get("" if blip is None else blip.get(R + "embed", ""))
    name = "" if not link or link.is_external else link.target_part.partname.lstrip("/")
    if not name or name.lower().endswith((".emf", ".wmf", ".svg", ".pict", ".pdf")):
        return _Drawn("unknown", Layer(_around(corners)))
    along, down = corners[1] - corners[0], corners[3] - corners[0]
    is_mirrored = (along.conjugate() * down).imag < 0
    turn = round(math.degrees(cmath.phase(-along if is_mirrored else along)), 1)
    return _Drawn("picture", Layer(_around(corners), name, crop_of(element), turn, is_mirrored))


def _shape(element: Element, frame: Placing, slide: Slide, palette: Palette) -> Iterator[_Drawn]:
    fill, ink = palette.fill(element, slide), palette.ink(element, slide)
    outlines = outlines_of(element, abs(frame(1) - frame(0)), abs(frame(1j) - frame(0)))
    if (outlines is None and (fill or ink)) or element.find(f"{P}spPr/{A}blipFill") is not None:
        yield _Drawn("unknown", Layer(_around([*map(frame, _CORNERS)])))
        return
    for outline in outlines or () if fill or ink else ():
        spots, is_open = [*map(frame, outline)], outline[0] != outline[-1]
        if is_open and not ink:
            continue
        layer = Layer(_around(spots), outline=_spots(spots), fill="" if is_open else fill, ink=ink)
        yield _Drawn("pointer" if is_open or is_a_line(element) else "shape", layer)
        for end, tip, before in (("headEnd", spots[0], spots[1]), ("tailEnd", spots[-1], spots[-2])):
            head = element.find(f"{P}spPr/{A}ln/{A}{end}")
            if is_open and head is not None and head.get("type", "none") != "none" and tip != before:
                back = 9 * (before - tip) / abs(before - tip)
                barbs = [tip, tip + back * (1 + 0.45j), tip + back * (1 - 0.45j)]
                yield _Drawn("detail", Layer(_around(barbs), outline=_spots(barbs), fill=ink))


def _text(element: Element, frame: Placing) -> Iterator[_Drawn]:
    """Its box is as large as its letters are likely to be, and they are drawn to fit that."""
    if (body := element.find(P + "txBody")) is None:
        return
    written = [("• " if one.form else "") + as_heading(one.runs) for one in paragraphs_of(body) if one.runs]
    sizes = (int(run.get("sz", 0)) for run in body.iter(A + "rPr"))
    size = max(sizes, default=0) / 100 or _USUAL_POINTS
    room = _around([*map(frame, _CORNERS)])
    settings = {} if (own := body.find(A + "bodyPr")) is None else dict(own.attrib)
    letters = 200 if settings.get("wrap") == "none" else max(int(room.width / (0.48 * size)), 1)
    if not (
        lines := [line for one in written for line in textwrap.wrap(one, letters, break_long_words=False)]
    ):
        return
    width = max(sum(_LETTER_EMS if char < "\u2e80" else 1 for char in line) for line in lines) * size
    width = width if letters == 200 else min(width, max(room.width, width / 2))
    height = len(lines) * _LINE_EMS * size
    first = body.find(f"{A}p/{A}pPr")
    across = {"ctr": 0.5, "r": 1}.get("" if first is None else first.get("algn", ""), 0)
    down = {"ctr": 0.5, "b": 1}.get(str(settings.get("anchor")), 0)
    left = room.left + _INSET_POINTS + across * (room.width - 2 * _INSET_POINTS - width)
    top = room.top + _INSET_POINTS / 2 + down * (room.height - _INSET_POINTS - height)
    yield _Drawn(
        "text",
        Layer(_around([complex(left, top), complex(left + width, top + height)]), text="\n".join(lines)),
    )
