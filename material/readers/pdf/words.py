"""The words on each page, with their positions and styles."""

import ctypes
import re
import sys
import threading
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

import pypdfium2
from pypdfium2 import raw

from weakspot.material.limits import MOST_PAGES, CannotRead
from weakspot.material.readers.runs import Style, is_monospaced

PDFIUM = threading.Lock()  # held while a document is open, for PDFium crashes if two threads use it at once

_BOLD = re.compile(r"bold|black|heavy|demi|cmbx|sfbx|cmssbx|-medi", re.I)
_ITALIC = re.compile(r"ital|oblique|cmti|sfti|-it\b", re.I)
_EAST_ASIAN = re.compile("CJK|Gothic|Mincho|Sim|Song|Ming")  # such fonts have a fixed pitch, and are no code
_MOST_SHAPES, _TALLEST_SHAPE_POINTS = 300, 24  # a page with more is a chart
_FIXED_PITCH = 1
_BROKEN_WORD = "\x02\ufffe\u00ad"  # how PDFium reports a hyphen at the end of a line
# TeX draws an accent and its letter one after the other.
_ACCENTS = dict(zip("´¨ˆ˜¸ˇ˚", "\u0301\u0308\u0302\u0303\u0327\u030c\u030a", strict=True))
_ACCENTED = re.compile(f"([{''.join(_ACCENTS)}])([A-Za-zı])")


@dataclass(slots=True)
class Word:
    """Characters in one style, with no space between them. Lengths are in points, and y grows downward."""

    text: str
    left: float
    right: float
    baseline: float
    size: float
    style: Style
    spaced: bool  # there is a space before it


class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.left + self.width


class Page(NamedTuple):
    words: list[Word]
    width: float
    height: float
    picture_share: float
    shapes: list[Box]  # the small and the thin ones


def read_pages(file: Path, tick: Callable[[float], None]) -> Iterator[Page]:
    try:
        with PDFIUM, closing(pypdfium2.PdfDocument(file)) as document:
            if len(document) > MOST_PAGES:
                raise CannotRead(f"it has over {MOST_PAGES:,} pages, which is the limit")
            for number in range(len(document)):
                tick(number / len(document))
                with closing(document[number]) as page:
                    read = _page(page)
                yield read
    except pypdfium2.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise CannotRead("it is encrypted; save a copy without a password") from None
        raise CannotRead("it is corrupt, or not a PDF") from None


def _page(page: Any) -> Page:
    width, height = page.get_size()
    with closing(page.get_textpage()) as text:
        drawn = _words(_Characters(text.raw, page))
    # Beamer hides what a later step uncovers by drawing it off the page.
    words = [
        one for one in drawn if one.right > 0 and one.left < width and 0 < one.baseline < height + one.size
    ]
    share = _picture_area(page) / max(width * height, 1) if len(words) < 60 else 0
    return Page(words, width, height, share, list(islice(_shapes(page), _MOST_SHAPES)))


def _shapes(page: Any) -> Iterator[Box]:
    page_left, _, _, page_top = page.get_bbox()
    left, bottom, right, top = (ctypes.c_float() for _ in range(4))
    for index in range(0 if page.get_rotation() else raw.FPDFPage_CountObjects(page.raw)):
        drawn = raw.FPDFPage_GetObject(page.raw, index)
        is_text = raw.FPDFPageObj_GetType(drawn) == raw.FPDF_PAGEOBJ_TEXT
        if not is_text and raw.FPDFPageObj_GetBounds(drawn, left, bottom, right, top):
            width, height = right.value - left.value, top.value - bottom.value
            if height < _TALLEST_SHAPE_POINTS and width > 1:
                yield Box(left.value - page_left, page_top - top.value, width, height)


def _picture_area(page: Any) -> float:
    """The area that pictures cover on a page. A drawing of many strokes counts as the whole page."""
    objects = list(page.get_objects(filter=(raw.FPDF_PAGEOBJ_IMAGE, raw.FPDF_PAGEOBJ_PATH)))
    images = [one.get_bounds() for one in objects if one.type == raw.FPDF_PAGEOBJ_IMAGE]
    if len(objects) - len(images) > 60:
        images.append(page.get_bbox())
    return float(sum((right - left) * (top - bottom) for left, bottom, right, top in images))


class _Stroke(NamedTuple):
    """Characters that were drawn in one go, with no space between them."""

    characters: list[tuple[str, float, float]]  # each with its left and right edges
    baseline: float
    size: float
    style: Style
    spaced: bool  # there is a space before it


class _Characters:
    """What PDFium knows of a page's characters, by their indexes. Positions are as a `Word` has them."""

    def __init__(self, text: Any, page: Any) -> None:
        self.text, self.turn = text, page.get_rotation()
        self.left, self.bottom, self.right, self.top = page.get_bbox()
        self.box = raw.FS_RECTF()  # for PDFium to fill in

    def strokes(self) -> list[_Stroke]:
        strokes: list[_Stroke] = []
        last_object, look, spaced = None, None, False
        for index in range(raw.FPDFText_CountChars(self.text)):
            char = chr(min(raw.FPDFText_GetUnicode(self.text, index), sys.maxunicode))
            if char.isspace() or char == "\0":
                spaced = True
                continue
            text_object = bytes(raw.FPDFText_GetTextObject(self.text, index))
            if is_new := text_object != last_object:
                last_object, look = text_object, self._look(index, char)
            if not look:
                continue
            if is_new or spaced:
                strokes.append(_Stroke([], self._baseline(index), *look, spaced))
                spaced = False
            left, right = self._edges(index)
            strokes[-1].characters.append(("-" if char in _BROKEN_WORD else char, left, right))
        return strokes

    def _look(self, index: int, char: str) -> tuple[float, Style] | None:
        """The size and style, or None if it is set at an angle, as watermarks and axis labels are."""
        matrix, name, flags = raw.FS_MATRIX(), ctypes.create_string_buffer(256), ctypes.c_int()
        raw.FPDFText_GetMatrix(self.text, index, matrix)
        is_sideways = self.turn % 180
        along, across, scale = (
            (matrix.b, matrix.a, matrix.c) if is_sideways else (matrix.a, matrix.b, matrix.d)
        )
        size = round(abs(raw.FPDFText_GetFontSize(self.text, index) * scale), 1)
        if abs(across) > abs(along) / 5 or not size:
            return None
        raw.FPDFText_GetFontInfo(self.text, index, name, len(name), flags)
        red, green, blue, alpha = (ctypes.c_uint() for _ in range(4))
        raw.FPDFText_GetFillColor(self.text, index, red, green, blue, alpha)
        has_fixed_pitch = bool(flags.value & _FIXED_PITCH) and char.isascii()
        font = name.value.decode(errors="replace")
        return size, _style(font, (red.value, green.value, blue.value), has_fixed_pitch)

    def _edges(self, index: int) -> tuple[float, float]:
        box = self.box
        raw.FPDFText_GetLooseCharBox(self.text, index, box)
        if not self.turn:
            return box.left - self.left, box.right - self.left
        one, other = self._upright(box.left, box.top)[0], self._upright(box.right, box.bottom)[0]
        return min(one, other), max(one, other)

    def _baseline(self, index: int) -> float:
        x, y = ctypes.c_double(), ctypes.c_double()
        raw.FPDFText_GetCharOrigin(self.text, index, x, y)
        return self._upright(x.value, y.value)[1]

    def _upright(self, x: float, y: float) -> tuple[float, float]:
        """How far across and down a point is, once the page has been turned as a reader sees it."""
        match self.turn:
            case 90:
                return y - self.bottom, x - self.left
            case 180:
                return self.right - x, y - self.bottom
            case 270:
                return self.top - y, self.right - x
        return x - self.left, self.top - y


@lru_cache(maxsize=1024)
def _style(font: str, rgb: tuple[int, int, int], has_fixed_pitch: bool) -> Style:
    mono = is_monospaced(font) or (has_fixed_pitch and not _EAST_ASIAN.search(font))
    colour = str(rgb) if max(rgb) - min(rgb) > 40 else ""  # black, white and grey are all plain
    return Style(bool(_BOLD.search(font)), bool(_ITALIC.search(font)), mono, colour)


def _words(characters: _Characters) -> list[Word]:
    """A page's characters joined into words, wherever they touch and have the same style."""
    words: list[Word] = []
    for stroke in characters.strokes():
        word = words[-1] if words and _may_continue(words[-1], stroke) else None
        spaced, widest_gap = stroke.spaced, stroke.size / 3
        for char, left, right in stroke.characters:
            if word and left - word.right < widest_gap and word.left - right < widest_gap:
                word.text += char
                word.left, word.right = min(word.left, left), max(word.right, right)
            else:
                word, spaced = (
                    Word(char, left, right, stroke.baseline, stroke.size, stroke.style, spaced),
                    False,
                )
                words.append(word)
    return [*map(_composed, words)]


def _may_continue(word: Word, stroke: _Stroke) -> bool:
    looks_alike = not stroke.spaced and stroke.size == word.size and stroke.style == word.style
    return looks_alike and abs(stroke.baseline - word.baseline) < word.size / 10


def _composed(word: Word) -> Word:
    """The word with its surrogate pairs joined, and its accents on their letters."""
    if not word.text.isascii():
        text = word.text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        text = _ACCENTED.sub(lambda found: found[2].replace("ı", "i") + _ACCENTS[found[1]], text)
        word.text = unicodedata.normalize("NFC", text)
    return word
