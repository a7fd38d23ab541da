"""A scanned page as the PDF reader has a typed one: level, in points, with sizes and bold words."""

import math
import re
from bisect import bisect
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median, median_low

from weakspot.material.ocr.model import OcrLine, OcrWord
from weakspot.material.ocr.order import Piece, in_reading_order
from weakspot.material.ocr.upright import UprightText
from weakspot.material.readers.pdf.pages import Page
from weakspot.material.readers.pdf.words import Word
from weakspot.material.readers.runs import Style
from weakspot.material.text import UNREAD

_PAGE_POINTS = 842
# Measured sizes waver, and the reader takes any change for a new paragraph. So there are only these few.
_STEPS, _SIZES = (0.55, 0.8, 1.1, 1.37, 1.8), (0.5, 0.75, 1, 1.25, 1.55, 2)
_SMALL_LETTERS = re.compile(r"[acegmnopqrsuvwxyz\W]+")
_SMALL_LETTER_HEIGHT = 0.7  # of a capital's
_LONG_LINE_WORDS, _NEAR_LINES = 8, 7
_BOLD, _BOLD_CAPITALS, _PALE_BOLD = 1.3, 1.6, 1.18  # times the usual stroke
_SPACE_EMS, _COLUMN_GAP_EMS, _CLEAR_GAP_EMS = 0.25, 0.75, 1.5
_MARKER = re.compile(r"[•◦▪●■]|\d{1,2}[.)]|\(?[A-Ha-h]\)")
_MOST_SLIDE_WORDS = 150


def pages_of(numbered: Sequence[tuple[int, UprightText]]) -> list[Page]:
    """Pages whose type is of much the same size get the very same."""
    sizes = [_body_size(sheet.lines) * _scale(sheet) for _, sheet in numbered]
    usual = median(sizes)
    return [
        _page(number, sheet, usual if 0.75 < size / usual < 1.3 else size)
        for (number, sheet), size in zip(numbered, sizes, strict=True)
    ]


def _scale(sheet: UprightText) -> float:
    return _PAGE_POINTS / max(sheet.width, sheet.height)


def _size(line: OcrLine) -> float:
    return line.size / _SMALL_LETTER_HEIGHT if _SMALL_LETTERS.fullmatch(line.text) else line.size


def _body_size(lines: Sequence[OcrLine]) -> float:
    return median([_size(line) for line in lines for word in line.words if not word.doubt] or [1])


def _page(number: int, sheet: UprightText, body_points: float) -> Page:
    body = _body_size(sheet.lines)
    scale = body_points / body
    stroke = median([word.stroke for line in sheet.lines for word in line.words if not word.doubt] or [1])
    pieces: list[Piece] = []
    for line in sheet.lines:
        ratio = _size(line) / body
        is_body = UNREAD in line.text[:2] or (len(line.words) >= _LONG_LINE_WORDS and 0.75 < ratio < 1.25)
        weight = median(word.stroke for word in line.words) / stroke
        is_light = weight < _BOLD
        times = 1 if is_body or (is_light and 1 < ratio < 1.17) else _SIZES[bisect(_STEPS, ratio)]
        own = _with_marker_apart(line.words, line.size)
        # A coloured heading comes out pale, so that neither its size nor its weight alone tells it.
        is_pale_bold = times == 1 and not is_body and weight > _PALE_BOLD and weight * ratio > _BOLD
        start, baseline = _straightened(line, sheet)
        words = [
            Word(
                word.text,
                (start + word.left) * scale,
                (start + word.right) * scale,
                baseline * scale,
                round(times * body_points, 1),
                Style(bold=is_bold or (is_pale_bold and not line.text.isupper())),
                spaced=True,
            )
            for word, is_bold in zip(own, _are_bold(own, stroke * times), strict=True)
        ]
        pieces += _pieces(words)
    _set_apart(pieces)
    words = [word for piece in in_reading_order(pieces) for word in piece]
    width, height = sheet.width * scale, sheet.height * scale
    if len(words) > _MOST_SLIDE_WORDS:  # the reader takes a wide page for a slide
        width = min(width, height)
    # Uneven letters are all that tells a hand, and poor print has them too.
    unread = ["handwriting or unclear print" if one == "handwriting" else one for one in sorted(sheet.doubts)]
    return Page(number, words, width, height, unread=unread)


def _straightened(line: OcrLine, sheet: UprightText) -> tuple[float, float]:
    """Where its baseline would start if the page were level. In a photo, the slope changes down the page."""
    (left, top), (right, _) = line.corners[:2]
    long_ones = [one for one in sheet.lines if one.words[-1].right > 8 * one.size] or [line]
    near = sorted(long_ones, key=lambda one: abs(one.corners[0][1] - top))[:_NEAR_LINES]
    slope, lean = (math.tan(math.radians(median(one.angle for one in own))) for own in (near, long_ones))
    middle, foot = (left + right) / 2, (top + line.corners[1][1]) / 2 + line.baseline
    return left + (top - sheet.height / 2) * lean, foot - (middle - sheet.width / 2) * slope


def _are_bold(words: Sequence[OcrWord], usual_stroke: float) -> list[bool]:
    """A word that is too short to measure is bold if those around it are."""

    def measured(word: OcrWord) -> bool | None:
        if not re.search(r"[^\W\d]{3}", word.text):
            return None
        return word.stroke > usual_stroke * (_BOLD_CAPITALS if word.text.isupper() else _BOLD)

    found = [*map(measured, words)]
    known = [(at, is_bold) for at, is_bold in enumerate(found) if is_bold is not None]

    def by_neighbours(index: int) -> bool:
        around = [one for at, one in known if at < index][-1:] + [one for at, one in known if at > index][:1]
        return len(around) == 2 and all(around)

    if known and sum(is_bold for _, is_bold in known) >= 0.75 * len(known):
        return [True] * len(words)
    return [by_neighbours(at) if is_bold is None else is_bold for at, is_bold in enumerate(found)]


def _pieces(words: Sequence[Word]) -> Iterator[Piece]:
    """The line, cut at the gaps between columns. Its other spaces are all made alike."""
    gaps = [word.left - before.right for before, word in pairwise(words)]
    widest = max(_COLUMN_GAP_EMS * words[0].size, 2.2 * median_low(gaps) if len(gaps) > 1 else 0)
    piece = [words[0]]
    for gap, word in zip(gaps, words[1:], strict=True):
        if gap > min(widest, _CLEAR_GAP_EMS * word.size) and not _MARKER.fullmatch(piece[-1].text):
            yield piece
            piece = []
        else:
            word.left = piece[-1].right + _SPACE_EMS * word.size
            word.right = max(word.right, word.left + word.size / 10)
        piece.append(word)
    yield piece


def _set_apart(pieces: Sequence[Piece]) -> None:
    """Widen the gap between two cells of a table, which the reader would take for a space."""
    for piece in pieces:
        last = piece[-1]
        level = (one[0].left for one in pieces if abs(one[0].baseline - last.baseline) < last.size / 2)
        following = min((left for left in level if left > last.left), default=math.inf)
        if following - last.right > _COLUMN_GAP_EMS * last.size and not _MARKER.fullmatch(last.text):
            last.right = max(min(last.right, following - _CLEAR_GAP_EMS * last.size), last.left)


def _with_marker_apart(words: Sequence[OcrWord], size: float) -> Sequence[OcrWord]:
    """The model often misses the space after an item's number."""
    first = words[0]
    if not (found := re.match(rf"({_MARKER.pattern})(?=[^\W\d]{{2}})", first.text)):
        return words
    seam = min(first.left + size, first.right)
    return [
        first._replace(text=found[1], right=seam),
        first._replace(text=first.text[found.end() :], left=seam),
        *words[1:],
    ]
