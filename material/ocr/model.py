"""Text as OCR finds it on an image. Lengths are in the image's pixels, and y grows downward."""

import math
from collections.abc import Sequence
from typing import Literal, NamedTuple

from weakspot.material.figures.model import Figure, Label, Region

Corner = tuple[float, float]
# Why a word may not be what the picture shows. They are plurals, as Coverage names them.
Doubt = Literal["", "unclear words", "unclear figures", "formulas", "struck words and blanks", "handwriting"]


class OcrWord(NamedTuple):
    text: str
    left: float  # from the start of its line
    right: float
    confidence: float = 1  # in its least certain character, from 0 to 1
    doubt: Doubt = ""
    stroke: float = 0  # the thickness of its letters


class OcrLine(NamedTuple):
    words: Sequence[OcrWord]
    corners: Sequence[Corner]  # clockwise from its top left, as it is read
    baseline: float  # from its top
    size: float  # of its font

    @property
    def text(self) -> str:
        """With its doubtful words too, so show it only if `is_sure`."""
        return " ".join(word.text for word in self.words)

    @property
    def confidence(self) -> float:
        return min(word.confidence for word in self.words)

    @property
    def is_sure(self) -> bool:
        return not any(word.doubt for word in self.words)

    @property
    def box(self) -> tuple[float, float, float, float]:
        """Its left, top, right and bottom."""
        across, down = zip(*self.corners, strict=True)
        return min(across), min(down), max(across), max(down)

    @property
    def angle(self) -> float:
        """In degrees clockwise, from -180 to 180."""
        (x, y), (end_x, end_y) = self.corners[:2]
        return math.degrees(math.atan2(end_y - y, end_x - x))

    def within(self, part: Region, scale: float) -> "OcrLine":
        """As it lies on that part of its image, once the part is cut out and scaled."""
        words = [
            one._replace(left=one.left * scale, right=one.right * scale, stroke=one.stroke * scale)
            for one in self.words
        ]
        corners = [((x - part.left) * scale, (y - part.top) * scale) for x, y in self.corners]
        return OcrLine(words, corners, self.baseline * scale, self.size * scale)


class OcrText(NamedTuple):
    lines: list[OcrLine]
    width: int  # of the image
    height: int


class ReadPicture(NamedTuple):
    """A page or a figure that passages were read from, so that it can be shown beside them."""

    figure: Figure
    lines: Sequence[Label] = ()  # with their boxes as shares of the figure's image
    is_a_page: bool = True  # and so all the text at its place is by OCR
