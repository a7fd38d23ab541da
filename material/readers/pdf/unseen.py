"""Text that is in a page and does not count: what can't be seen there, and what is struck out."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from contextlib import closing
from itertools import groupby
from typing import TYPE_CHECKING, Any

from pypdfium2 import raw

from weakspot.material.readers.pdf.artwork import Area, Artwork
from weakspot.material.readers.pdf.characters import FAINTEST, Colour, Stroke
from weakspot.material.readers.pdf.geometry import Box
from weakspot.material.text import UNREAD

if TYPE_CHECKING:
    from PIL.Image import Image

_PAPER: Colour = (255, 255, 255, 255)
_LONGER_SIDE_PIXELS = 900
# In ems. A line that is any higher is an overline, and one that is any longer is part of a drawing.
_LOWEST_STRIKE, _HIGHEST_STRIKE, _THICKEST_STRIKE, _LONGEST_OVERHANG = 0.15, 0.45, 0.3, 0.7


def centre(stroke: Stroke) -> tuple[float, float]:
    return (stroke.left + stroke.right) / 2, stroke.baseline - stroke.look.size / 3


def invisible(page: Any, strokes: Sequence[Stroke], artwork: Artwork) -> set[int]:
    """The indexes of strokes that have no ink or the colour of their ground, or are covered or cropped.

    Drawing a page is slow, so it only settles the cases that the page's shapes leave in doubt.
    """
    inkless, doubtful = set[int](), set[int]()
    for _, group in groupby(range(len(strokes)), key=lambda index: strokes[index].look.address):
        own = list(group)
        if not strokes[own[0]].look.has_ink:
            inkless.update(own)
        else:
            doubtful.update(_in_doubt(strokes, own, artwork))
    if not doubtful:
        return inkless
    from PIL import ImageChops  # slow to import, and most files leave no doubt

    scale = _LONGER_SIDE_PIXELS / max(*page.get_size(), 1)
    with_them = _drawn(page, scale)
    for index in doubtful:
        raw.FPDFTextObj_SetTextRenderMode(strokes[index].look.drawn, raw.FPDF_TEXTRENDERMODE_INVISIBLE)
    ink = ImageChops.difference(with_them, _drawn(page, scale))
    return inkless | {index for index in doubtful if not _shows(strokes[index], ink, scale)}


def _in_doubt(strokes: Sequence[Stroke], own: Sequence[int], artwork: Artwork) -> Iterator[int]:
    """Of the strokes of one text object."""
    look = strokes[own[0]].look
    order, (_, y) = artwork.text_order.get(look.address, artwork.drawn + 1), centre(strokes[own[0]])
    if window := artwork.windows.get(look.address):
        yield from (index for index in own if not window.holds(*centre(strokes[index])))
    level = [area for area in reversed(artwork.areas) if area.box.top <= y <= area.box.bottom]

    def may_hide(area: Area | None) -> bool:
        ground = area.colour if area else _PAPER
        return bool((area and area.order > order) or (ground and _are_alike(look.colour, ground)))

    for index in own if any(map(may_hide, (None, *level))) else ():
        x, _ = centre(strokes[index])
        if may_hide(next((area for area in level if area.box.left <= x <= area.box.right), None)):
            yield index


def _are_alike(one: Colour, other: Colour) -> bool:
    return abs(one[0] - other[0]) + abs(one[1] - other[1]) + abs(one[2] - other[2]) < 3 * FAINTEST


def _drawn(page: Any, scale: float) -> "Image":
    with closing(page.render(scale=scale, draw_annots=False, may_draw_forms=False)) as bitmap:
        picture: Image = bitmap.to_pil().convert("RGB")
    return picture


def _shows(stroke: Stroke, ink: "Image", scale: float) -> bool:
    size, (left, right) = stroke.look.size, sorted((stroke.left, stroke.right))
    inset = min(size / 8, (right - left) / 4)  # which keeps a neighbour's ink out
    edges = (left + inset, stroke.baseline - 0.8 * size, right - inset, stroke.baseline + 0.2 * size)
    left, top, right, bottom = (
        min(max(int(edge * scale), 0), most) for edge, most in zip(edges, ink.size * 2, strict=True)
    )
    return max(ink.crop((left, top, right + 1, bottom + 1)).tobytes()) >= FAINTEST


def without_hidden(strokes: Sequence[Stroke], hidden: set[int]) -> list[Stroke]:
    """With a hole wherever hidden text leaves a gap in a sentence, as a blank that is to be filled does."""
    seen = sorted((one for index, one in enumerate(strokes) if index not in hidden), key=_baseline)
    kept: list[Stroke] = []
    for is_hidden, group in groupby(range(len(strokes)), key=hidden.__contains__):
        own = [strokes[index] for index in group]
        if not is_hidden:
            kept += own
            continue
        for _, on_a_line in groupby(own, key=lambda one: round(one.baseline)):
            first, *others = on_a_line
            left, right, size = first.left, (others or [first])[-1].right, first.look.size
            start, end = (bisect_left(seen, first.baseline + n * size, key=_baseline) for n in (-0.5, 0.5))
            before = [one for one in seen[start:end] if -1 < left - one.right < 2 * size]
            is_followed = any(-1 < one.left - right < 2 * size for one in seen[start:end])
            if is_followed or (before and before[-1].characters[-1][0] not in ".!?。"):
                kept.append(first._replace(characters=[(UNREAD, left, right)]))
    return kept


def _baseline(stroke: Stroke) -> float:
    return stroke.baseline


def struck_by_lines(strokes: Sequence[Stroke], shapes: Sequence[Box]) -> list[Box]:
    """The lines that go through some text, and begin and end where its characters do."""
    if not (bars := _joined([shape for shape in shapes if shape.height < max(shape.width / 2, 2.5)])):
        return []
    ordered = sorted(strokes, key=_baseline)
    baselines, tallest = [one.baseline for one in ordered], max((one.look.size for one in strokes), default=0)
    strikes = []
    for bar in bars:
        start, end = (bisect_left(baselines, bar.middle + n * tallest) for n in (0, _HIGHEST_STRIKE))
        crossed = [one for one in ordered[start:end] if _is_through(bar, one)]
        edges = [char[1:] for one in crossed for char in one.characters if _share_under(bar, *char[1:]) > 0.5]
        if edges:
            overhang = max(min(edges)[0] - bar.left, bar.right - max(edges)[1])
            size = max(one.look.size for one in crossed)
            strikes += (
                [bar] if overhang < _LONGEST_OVERHANG * size and bar.height < _THICKEST_STRIKE * size else []
            )
    return strikes


def _joined(bars: Sequence[Box]) -> list[Box]:
    """TeX draws one line as many short ones."""
    joined: list[Box] = []
    for bar in sorted(bars, key=lambda bar: (round(bar.middle, 1), bar.left)):
        last = joined[-1] if joined else None
        if last and abs(last.middle - bar.middle) < 0.1 and last.left <= bar.left < last.right + 0.5:
            joined[-1] = last._replace(width=max(last.right, bar.right) - last.left)
        else:
            joined.append(bar)
    return joined


def _is_through(bar: Box, stroke: Stroke) -> bool:
    is_level = _LOWEST_STRIKE < (stroke.baseline - bar.middle) / stroke.look.size < _HIGHEST_STRIKE
    return is_level and stroke.left < bar.right and bar.left < stroke.right


def _share_under(bar: Box, left: float, right: float) -> float:
    return (min(right, bar.right) - max(left, bar.left) + 0.01) / (right - left + 0.01)


def without_struck(strokes: Sequence[Stroke], strikes: Sequence[Box], holes: Sequence[Box]) -> list[Stroke]:
    """Without the characters under `strikes`. Those under `holes`, or only half struck, become holes.

    What is struck keeps its width, with no text, so that the rest of its line still holds together.
    """

    def left_of(stroke: Stroke) -> Stroke:
        y, reach = centre(stroke)[1], stroke.look.size / 4
        struck, holed = ([b for b in own if b.top - reach < y < b.bottom + reach] for own in (strikes, holes))
        characters = []
        for char, left, right in stroke.characters if struck or holed else ():
            share = max((_share_under(box, left, right) for box in struck), default=0)
            is_gone = share >= 0.7 and not stroke.look.style.mono  # or a listing's columns would shift
            if share > 0.4 or any(_share_under(box, left, right) > 0.2 for box in holed):
                char = UNREAD
            characters.append(("" if is_gone else char, left, right))
        return stroke._replace(characters=characters) if characters else stroke

    return [*map(left_of, strokes)]
