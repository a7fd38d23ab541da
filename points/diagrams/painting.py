"""Paint covers on a picture."""

from collections.abc import Sequence
from functools import lru_cache

from PIL import Image, ImageDraw, ImageFont

from weakspot.material.figures.model import Region, Spot

_ASKED, _NOT_ASKED, _INK = "#ffd84d", "#c9ccd1", "#1a1a1a"
_NUMBER_SHARE = 1 / 32  # of the longer side: as large as small print on a phone

_font = lru_cache(maxsize=64)(ImageFont.load_default)


def painted(
    image: Image.Image, boxes: Sequence[tuple[int, Region]], outlines: Sequence[Sequence[Spot]] = ()
) -> Image.Image:
    """A copy, with each box filled in and given its number. A box whose number is 0 is grey and bare.

    A box that has an outline, in shares of itself, is filled only within that.
    """
    image = image.copy()
    pen, wanted = ImageDraw.Draw(image), max(max(image.size) * _NUMBER_SHARE, 12)
    in_pixels = [(number, box.scaled(*image.size)) for number, box in boxes]
    shapes = zip(in_pixels, outlines or [()] * len(boxes), strict=True)
    for (number, box), outline in sorted(shapes, key=lambda shape: shape[0]):
        look = _ASKED if number else _NOT_ASKED, _INK if number else None, 1 + int(wanted / 30)
        if len(outline) > 2:
            pen.polygon([(box.left + x * box.width, box.top + y * box.height) for x, y in outline], *look)
        else:
            pen.rectangle(box, *look)
    for number, box in in_pixels:  # last, so that no cover hides another's number
        if number:
            font = _font(round(max(min(1.1 * box.height, 1.3 * wanted), 0.7 * wanted)))
            pen.text(box.centre, str(number), _INK, font, "mm", stroke_width=wanted / 12, stroke_fill=_ASKED)
            pen.text(box.centre, str(number), _INK, font, "mm", stroke_width=wanted / 60)
    return image
