"""The outlines and colours of Office's shapes. A place is a complex number, in shares of a shape's size."""

import cmath
import colorsys
import re
from collections.abc import Iterator
from functools import cache

from lxml.etree import XMLParser, fromstring
from lxml.etree import _Element as Element
from pptx.opc.constants import RELATIONSHIP_TYPE
from pptx.parts.slide import SlideMasterPart
from pptx.slide import Slide

from weakspot.material.readers.drawing_text import A
from weakspot.material.readers.office import name_of, percentage

Outline = list[complex]  # it is closed if it ends where it began

_BOX = [0j, 1 + 0j, 1 + 1j, 1j, 0j]
_OUTLINES: dict[str, Outline] = {  # by a pattern for the names that Office gives
    r"line|straightConnector1": [0j, 1 + 1j],
    r"(?:bent|curved)Connector2": [0j, 1 + 0j, 1 + 1j],
    r"(?:bent|curved)Connector3": [0j, 0.5 + 0j, 0.5 + 1j, 1 + 1j],
    r"rect|(?:round|snip)\w*Rect|flowChart(?:(?:Alternate|Predefined)?Process|Terminator|Document)": _BOX,
    r"ellipse|flowChartConnector": [0.5 + 0.5j + cmath.rect(0.5, n % 32 * cmath.pi / 16) for n in range(33)],
    r"diamond|flowChartDecision": [0.5 + 0j, 1 + 0.5j, 0.5 + 1j, 0.5j, 0.5 + 0j],
    r"triangle": [0.5 + 0j, 1 + 1j, 1j, 0.5 + 0j],
    r"rtTriangle": [0j, 1 + 1j, 1j, 0j],
    r"parallelogram|flowChartInputOutput": [0.2 + 0j, 1 + 0j, 0.8 + 1j, 1j, 0.2 + 0j],
    r"hexagon": [0.2 + 0j, 0.8 + 0j, 1 + 0.5j, 0.8 + 1j, 0.2 + 1j, 0.5j, 0.2 + 0j],
    r"homePlate|chevron": [0j, 0.85 + 0j, 1 + 0.5j, 0.85 + 1j, 1j, 0j],
    r"leftBrac(?:e|ket)": [1 + 0j, 0.5 + 0j, 0.5 + 0.5j, 0.5j, 0.5 + 0.5j, 0.5 + 1j, 1 + 1j],
    r"rightBrac(?:e|ket)": [0j, 0.5 + 0j, 0.5 + 0.5j, 1 + 0.5j, 0.5 + 0.5j, 0.5 + 1j, 1j],
}
_ARROWS = {"rightArrow": 1, "downArrow": 1j, "leftArrow": -1, "upArrow": -1j}
_FILLS = tuple(A + name for name in ("noFill", "solidFill", "gradFill", "pattFill", "grpFill"))
_COLOURS = tuple(A + name for name in ("srgbClr", "schemeClr", "sysClr", "prstClr"))
_STEPS = 8  # along a curve


def outlines_of(shape: Element, width: float, height: float) -> list[Outline] | None:
    """None for a shape that is not known here."""
    if (own := shape.find(f"*/{A}custGeom")) is not None:
        paths = list(own.iter(A + "path"))
        try:
            return [outline for path in paths for outline in _traced(path) if len(outline) > 1]
        except (KeyError, ValueError, IndexError, ZeroDivisionError):  # it has an arc, or a formula
            return None
    if way := _ARROWS.get(name := _preset(shape)):
        length, breadth = (height, width) if way in (1j, -1j) else (width, height)
        neck = 0.5 - min(breadth / 2 / max(length, 1), 1)
        half = [complex(-0.5, 0.25), complex(neck, 0.25), complex(neck, 0.5)]
        spots = [*half, 0.5, *(one.conjugate() for one in reversed(half)), half[0]]
        return [[0.5 + 0.5j + way * spot for spot in spots]]
    if (pointer := _callout_line(shape, name)) is not None:
        return [_BOX, pointer]
    return next(([outline] for pattern, outline in _OUTLINES.items() if re.fullmatch(pattern, name)), None)


def _callout_line(shape: Element, name: str) -> Outline | None:
    """From its box to what it points at. None if it is no callout."""
    formulas = (one.get("fmla", "") for one in shape.iterfind(f"*/{A}prstGeom/{A}avLst/{A}gd"))
    shares = [percentage(found[1]) for one in formulas if (found := re.fullmatch(r"val (-?\d+)", one))]
    if re.fullmatch(r"wedge\w+Callout", name):
        tip = complex(*shares[:2]) if len(shares) > 1 else -0.21 + 0.63j
        return [0.5 + 0.5j + tip / max(2 * abs(tip.real), 2 * abs(tip.imag), 1), 0.5 + 0.5j + tip]
    if re.fullmatch(r"(?:(?:accent|border|accentBorder)C|c)allout[123]", name) and len(shares) > 3:
        return [*map(complex, shares[1::2], shares[::2])]
    return None


def is_a_line(shape: Element) -> bool:
    """Whether it is a broad arrow, which points as a line does."""
    return _preset(shape) in _ARROWS


def _preset(shape: Element) -> str:
    preset = shape.find(f"*/{A}prstGeom")
    return "rect" if preset is None else preset.get("prst", "")


def _traced(path: Element) -> Iterator[Outline]:
    width, height = float(path.attrib["w"]), float(path.attrib["h"])
    outline: Outline = []
    for step in path:
        spots = [complex(float(one.attrib["x"]) / width, float(one.attrib["y"]) / height) for one in step]
        if name_of(step) == "moveTo":
            yield outline
            outline = spots
        elif name_of(step) == "close":
            outline.append(outline[0])
        elif len(spots) > 1:
            controls = [outline[-1], *spots]
            outline += [_on_curve(controls, n / _STEPS) for n in range(1, _STEPS + 1)]
        else:
            outline.append(spots[0])
    yield outline


def _on_curve(controls: Outline, share: float) -> complex:
    while len(controls) > 1:
        controls = [one + share * (other - one) for one, other in zip(controls, controls[1:], strict=False)]  # noqa: RUF007
    return controls[0]


class Palette:
    """The colours of one deck, as "#rrggbbaa". Where nothing is painted, the colour is empty."""

    def __init__(self) -> None:
        self.theme_of = cache(_theme)

    def fill(self, shape: Element, slide: Slide) -> str:
        return self._paint(shape.find("{*}spPr"), shape.find(f"{{*}}style/{A}fillRef"), slide)

    def ink(self, shape: Element, slide: Slide) -> str:
        return self._paint(shape.find(f"{{*}}spPr/{A}ln"), shape.find(f"{{*}}style/{A}lnRef"), slide)

    def background(self, slide: Slide) -> str:
        pages = (slide, slide.slide_layout, slide.slide_layout.slide_master)
        own = next((one for page in pages for one in page.element.iterfind("{*}cSld/{*}bg")), None)
        return self._colour(own, slide) or "#ffffffff"

    def _paint(self, settings: Element | None, style: Element | None, slide: Slide) -> str:
        own = None if settings is None else next(settings.iterchildren(*_FILLS), None)
        if own is None and style is not None and style.get("idx") != "0":
            own = style
        return self._colour(own, slide)

    def _colour(self, holder: Element | None, slide: Slide) -> str:
        if holder is None or (colour := next(holder.iter(*_COLOURS), None)) is None:
            return ""
        value = colour.get("lastClr") or colour.get("val", "")
        value = self.theme_of(slide.slide_layout.slide_master.part).get(value, value)
        parts = bytes.fromhex(value if re.fullmatch("[0-9A-Fa-f]{6}", value) else "808080")
        changes = {name_of(change): percentage(change.get("val", "0")) for change in colour}
        hue, light, strength = colorsys.rgb_to_hls(*(part / 255 for part in parts))
        light = light * changes.get("lumMod", changes.get("shade", 1)) + changes.get("lumOff", 0)
        shares = (*colorsys.hls_to_rgb(hue, min(max(light, 0), 1), strength), changes.get("alpha", 1))
        return "#" + bytes(round(255 * min(max(share, 0), 1)) for share in shares).hex()


def _theme(master: SlideMasterPart) -> dict[str, str]:
    links = (link for link in master.rels.values() if link.reltype == RELATIONSHIP_TYPE.THEME)
    themes = (fromstring(link.target_part.blob, XMLParser(resolve_entities=False)) for link in links)
    colours = {"black": "000000", "white": "ffffff"} | {
        name_of(entry): colour.get("lastClr") or colour.get("val", "")
        for theme in themes
        for entry in theme.iterfind(f"{A}themeElements/{A}clrScheme/*")
        for colour in entry[:1]
    }
    roles = (pair for one in master.slide_master.element.iterfind("{*}clrMap") for pair in one.items())
    return colours | {role: colours.get(name, "") for role, name in roles}
