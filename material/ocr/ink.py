"""The ink of one line of text, which shows what its characters do not: what is raised, struck or bold."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import cv2
import numpy

from weakspot.material.ocr.model import OcrWord

_ROWS = 64  # to which a line is scaled
_NEAR = 17  # letters
_TALL_EMS = 0.7  # the height of a capital
_RULE_ROWS = 60  # the length of a stroke that is part of no letter


class Blot(NamedTuple):
    """Ink that hangs together. Its top and bottom are over the baseline, in heights of a capital."""

    left: float
    right: float
    top: float
    bottom: float

    @property
    def height(self) -> float:
        return self.top - self.bottom


class Ink:
    """Its lengths are in the pixels of the line's own image."""

    def __init__(self, crop: Any) -> None:
        self.scale, self.width = _ROWS / len(crop), crop.shape[1]
        grey = cv2.cvtColor(numpy.ascontiguousarray(crop), cv2.COLOR_BGR2GRAY)
        grey = cv2.resize(
            grey, (max(round(grey.shape[1] * self.scale), 1), _ROWS), interpolation=cv2.INTER_CUBIC
        )
        self.darkness = _darkness(grey)
        _, dark = cv2.threshold(self.darkness, 0, 1, cv2.THRESH_BINARY + cv2.THRESH_OTSU)
        rules = cv2.morphologyEx(dark, cv2.MORPH_OPEN, numpy.ones((1, _RULE_ROWS + 1), numpy.uint8))
        bridged = cv2.morphologyEx(dark - rules, cv2.MORPH_CLOSE, numpy.ones((9, 1), numpy.uint8))
        self.letters = dark & bridged  # without the rules, but for where one crosses a letter
        # What lies wholly by an edge belongs to the next line, and what runs from edge to edge, to a table.
        boxes = [box for box in _boxes(self.letters) if box[1] < 0.72 * _ROWS and box[3] > 0.28 * _ROWS]
        boxes = [box for box in boxes if box[3] - box[1] < _ROWS - 3 or box[2] - box[0] > _ROWS / 6]
        large = [box for box in boxes if box[3] - box[1] > _ROWS / 5] or [(0, 12, 1, 52)]
        self.middles = [(left + right) / 2 for left, _, right, _ in large]
        self.feet = _feet(numpy.array(self.middles), numpy.array([bottom for *_, bottom in large]))
        rises = [(self._foot_at(left) - top, self._foot_at(left) - bottom) for left, top, _, bottom in large]
        standing = [top for top, bottom in rises if abs(bottom) < _ROWS / 16] or [_ROWS / 2]
        tallest = numpy.percentile(standing, 95, method="nearest")
        self.tall = max(float(numpy.median([top for top in standing if top >= 0.85 * tallest] or [1])), 1)
        self.blots, self.rules = ([*map(self._blot, own)] for own in (boxes, _boxes(rules)))
        self.baseline = float(numpy.median(self.feet)) / self.scale
        self.size = self.tall / _TALL_EMS / self.scale

    def _foot_at(self, x: float) -> float:
        return float(numpy.interp(x, self.middles, self.feet))

    def _blot(self, box: tuple[int, int, int, int]) -> Blot:
        left, top, right, bottom = box
        foot = self._foot_at((left + right) / 2)
        return Blot(
            left / self.scale, right / self.scale, (foot - top) / self.tall, (foot - bottom) / self.tall
        )

    def of_each(self, words: Sequence[OcrWord]) -> list[list[Blot]]:
        """The blots of each word. Two words part at the widest space between their characters."""
        cuts = [self._space_between(before.right, word.left) for before, word in pairwise(words)]
        spans = pairwise([0, *cuts, float("inf")])
        return [
            [one for one in self.blots if start <= (one.left + one.right) / 2 < end] for start, end in spans
        ]

    def _space_between(self, start: float, end: float) -> float:
        slack = self.size / 5
        spaces = ((one.right, following.left) for one, following in pairwise(self.blots))
        near = [space for space in spaces if start - slack < space[1] and space[0] < end + slack]
        return sum(max(near, key=lambda space: space[1] - space[0], default=(start, end))) / 2

    def stroke(self, left: float, right: float) -> float:
        """How thick the letters are there. Blurring spreads their ink but does not add to it."""
        part = slice(int(left * self.scale), int(right * self.scale) + 1)
        foot = self._foot_at(part.start)
        rows = slice(max(int(foot - 0.55 * self.tall), 0), max(int(foot - 0.15 * self.tall), 1))
        letters = self.letters[rows, part].astype(numpy.int8)
        crossings = numpy.count_nonzero(numpy.diff(letters, axis=1, prepend=0) == 1)
        return float(self.darkness[rows, part].sum()) / 255 / max(int(crossings), 1) / self.scale


def _darkness(grey: Any) -> Any:
    """From 0 for the paper, however it is lit, to 255 for black. Light letters on a dark ground count too."""
    if numpy.median(grey) < grey.mean():
        grey = 255 - grey
    paper = cv2.blur(cv2.morphologyEx(grey, cv2.MORPH_CLOSE, numpy.ones((31, 31), numpy.uint8)), (31, 31))
    return 255 - cv2.divide(grey, paper, scale=255)


def _boxes(mask: Any) -> list[tuple[int, int, int, int]]:
    """The left, top, right and bottom of each piece that is no speck, from left to right."""
    _, _, pieces, _ = cv2.connectedComponentsWithStats(mask)
    return sorted(
        (x, y, x + width, y + height) for x, y, width, height, area in pieces[1:].tolist() if area > 9
    )


def _feet(middles: Any, bottoms: Any) -> list[float]:
    """The baseline under each letter, by its neighbours, since a line may slope or bend."""
    across, down = middles[:, None] - middles, bottoms[:, None] - bottoms
    is_apart = across > 2 * _ROWS
    rise = middles * (numpy.median(down[is_apart] / across[is_apart]) if is_apart.sum() > 5 else 0)
    starts = (max(min(n - _NEAR // 2, len(bottoms) - _NEAR), 0) for n in range(len(bottoms)))
    level = [
        numpy.percentile((bottoms - rise)[start : start + _NEAR], 40, method="lower") for start in starts
    ]
    return [*map(float, level + rise)]
