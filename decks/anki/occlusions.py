"""The masks of an image-occlusion note, as Anki draws them on one of its cards."""

import math
import re
from collections.abc import Mapping
from html import unescape

from weakspot.decks.anki.collection import NoteType
from weakspot.decks.html import from_html
from weakspot.decks.model import LeftOut, Mask, check_size
from weakspot.decks.pictures import LINK

_SHAPE = re.compile(r"\{\{c([0-9,]+)::image-occlusion:(\w*)(.*?)\}\}", re.S)
_PROPERTY = re.compile(r":(\w+)=((?:\\.|[^:\\])*)", re.S)
_PICTURE_FIELD = re.compile(r"image-occlusion-container[^{}]*\{\{([^{}]+)\}\}")
_STEPS_IN_A_TURN = 10_000
_USUAL_TEXT_HEIGHT = 0.04  # of the picture. The oldest notes give none
_SQUARE = ((0, 0), (1, 0), (1, 1), (0, 1))
_CIRCLE = [(1 + math.cos(step * math.tau / 36), 1 + math.sin(step * math.tau / 36)) for step in range(36)]
_UNREADABLE = "an image occlusion card whose masks can't be read"


def has_masks(fields: Mapping[str, str]) -> bool:
    return any(map(_SHAPE.search, fields.values()))


def masks_on(fields: Mapping[str, str], number: int) -> tuple[Mask, ...]:
    """What is drawn on a card, which counts from zero: its own masks, any others that stay, and text."""
    shapes = [shape for text in fields.values() for shape in _SHAPE.finditer(text)]
    check_size(gaps=len(shapes))
    masks = []
    for ordinals, kind, written in (shape.groups() for shape in shapes):
        own = {name: re.sub(r"\\([\\:])", r"\1", value) for name, value in _PROPERTY.findall(written)}
        if own.get("oi", "0") not in ("0", "1"):
            raise LeftOut(_UNREADABLE)
        is_own = str(number + 1) in ordinals.split(",")
        if is_own or own.get("oi") == "1" or "0" in ordinals.split(","):
            try:
                masks.append(_mask(kind, own, is_own))
            except (LookupError, ValueError):
                raise LeftOut(_UNREADABLE) from None
    if not any(mask.is_asked for mask in masks):
        raise LeftOut("an image occlusion card with no mask of its own")
    return tuple(masks)


def picture_and_rest(kind: NoteType, fields: Mapping[str, str]) -> tuple[str, dict[str, str]]:
    """The picture as Markdown, and the note's fields without it and its masks."""
    rest = {name: "" if _SHAPE.search(text) else text for name, text in fields.items()}
    named = _PICTURE_FIELD.search(kind.templates.get(0, ("", ""))[0])
    name = named[1].strip() if named else ""
    if not (
        picture := next((one for one in LINK.finditer(from_html(rest.get(name, ""))) if one["target"]), None)
    ):
        raise LeftOut("an image occlusion card with no picture")
    return picture[0], rest | {name: ""}


def _mask(kind: str, own: Mapping[str, str], is_own: bool) -> Mask:
    def number(name: str, usual: float | None = None) -> float:
        return _finite(own[name]) if name in own or usual is None else usual

    corner, turn = (number("left"), number("top")), number("angle", 0) / _STEPS_IN_A_TURN
    match kind:
        case "rect":
            outline = [(x * number("width"), y * number("height")) for x, y in _SQUARE]
        case "ellipse":
            outline = [(x * number("rx"), y * number("ry")) for x, y in _CIRCLE]
        case "polygon":  # its points keep the place where it was first drawn, and Anki never turns it
            spots = [(_finite(x), _finite(y)) for x, y in (spot.split(",") for spot in own["points"].split())]
            left, top = map(min, zip(*spots, strict=True))
            outline, turn = [(x - left, y - top) for x, y in spots], 0
        case "text":
            height = number("fs", _USUAL_TEXT_HEIGHT) * number("scale", 1)
            return Mask(corner, ((0, height),), turn, False, unescape(own["text"]) or " ")
        case _:
            raise ValueError(kind)
    return Mask(corner, tuple(outline), turn, is_own)


def _finite(written: str) -> float:
    if not math.isfinite(number := float(written)):
        raise ValueError(written)
    return number
