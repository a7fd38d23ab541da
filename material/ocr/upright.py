"""Turn what was read the right way up, and put holes for what is in doubt."""

import re
from collections.abc import Sequence
from itertools import groupby
from statistics import median, mode
from typing import NamedTuple

from weakspot.material.figures.model import Label, Region
from weakspot.material.ocr.model import Corner, OcrLine, OcrWord
from weakspot.material.text import UNREAD, clean, word_count

_MOST_SKEW_DEGREES = 20
_PRINTED_LINES, _FEW = 2, 0.15
_SHORTEST_PRINT, _TELLING_LETTERS = 8, 25
_PLAIN_WORD = re.compile(r"\W?(?:[^\W\d]?[a-zà-ÿ]{3,}|i[fnst]|o[fnr]|a[nst]|b[ey]|to|so|we)\W*")
_PROSE_WORDS, _FEWEST_WORDS = 5, 12


class UprightText(NamedTuple):
    """An image's text, turned upright. It may still be skewed."""

    lines: list[OcrLine]  # whose doubtful words have become holes
    width: float
    height: float
    turn: int  # the degrees clockwise by which it lay turned
    doubts: set[str]

    @property
    def labels(self) -> list[Label]:
        return [
            Label(one.text, Region(*one.box).within(Region(0, 0, self.width, self.height)))
            for one in self.lines
        ]

    @property
    def is_prose(self) -> bool:
        """Whether it has sentences or notes, and not just the labels of a diagram."""
        counts = [word_count(line.text) for line in self.lines]
        return sum(count for count in counts if count >= _PROSE_WORDS) >= max(_FEWEST_WORDS, sum(counts) / 4)


def sheet_of(lines: Sequence[OcrLine], width: float, height: float) -> UprightText:
    turn = mode([round(line.angle / 90) % 4 * 90 for line in lines for _ in line.words] or [0])

    def upright(corner: Corner) -> Corner:
        x, y = corner
        return {0: (x, y), 90: (y, width - x), 180: (width - x, height - y), 270: (height - y, x)}[turn]

    turned = [line._replace(corners=[*map(upright, line.corners)]) for line in _with_all_handwriting(lines)]
    level = [line for line in turned if abs(line.angle) < _MOST_SKEW_DEGREES]
    doubts: set[str] = {
        word.doubt for line in level if len(line.text) > 2 for word in line.words if word.doubt
    }
    if any(len(line.text) > 2 and line.is_sure for line in turned if line not in level):
        doubts.add("lines set at an angle")
    size = (height, width) if turn % 180 else (width, height)
    return UprightText([line._replace(words=_with_holes(line.words)) for line in level], *size, turn, doubts)


def _with_all_handwriting(lines: Sequence[OcrLine]) -> Sequence[OcrLine]:
    """A short line shows too little to tell. Among handwriting, it is print only if it is like the print."""
    by_hand = [line for line in lines if all(word.doubt == "handwriting" for word in line.words)]
    if len(by_hand) < min(2, len(lines) / 2):
        return lines
    printed = [
        line
        for line in lines
        if sum(len(one.text) for one in line.words if not one.doubt) >= _TELLING_LETTERS
    ]
    if len(printed) < _PRINTED_LINES and len(by_hand) < _FEW * len(lines):  # such as a diagram's bent labels
        return lines
    if len(printed) <= len(by_hand) / 4:  # they are only its neatest lines
        printed = []

    def is_printed(line: OcrLine) -> bool:
        return len(line.text) >= _SHORTEST_PRINT and any(
            abs(line.size / one.size - 1) < 0.08 and abs(_stroke(line) - _stroke(one)) < 0.2 * _stroke(one)
            for one in printed
        )

    return [
        line
        if is_printed(line)
        else line._replace(words=[one._replace(doubt="handwriting") for one in line.words])
        for line in lines
    ]


def _stroke(line: OcrLine) -> float:
    return median(word.stroke for word in line.words)


def _with_holes(words: Sequence[OcrWord]) -> list[OcrWord]:
    """One hole for each run of doubtful words. A formula goes whole, as far as the plain words around it."""
    spread = []
    for is_plain, group in groupby(
        words, key=lambda word: not word.doubt and bool(_PLAIN_WORD.fullmatch(word.text))
    ):
        run = list(group)
        is_a_formula = not is_plain and any(word.doubt == "formulas" for word in run)
        spread += [word._replace(doubt="formulas") for word in run] if is_a_formula else run
    kept = []
    for is_doubted, group in groupby(spread, key=lambda word: bool(word.doubt)):
        run = list(group)
        if is_doubted:
            stop = "." if run[-1].text.endswith(".") else ""
            kept.append(run[0]._replace(text=UNREAD + stop, right=run[-1].right))
        else:
            kept += [word._replace(text=clean(word.text) or UNREAD) for word in run]
    return kept
