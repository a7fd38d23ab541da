"""The words on each page, with their positions and styles."""

import ctypes
import re
import threading
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass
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
                with closing(document[number]) as page, closing(page.get_textpage()) as text:
                    width, height = page.get_size()
                    # Beamer hides what a later step uncovers by drawing it off the page.
                    words = [
                        w
                        for w in _words(text.raw, page)
                        if w.right > 0 and w.left < width and 0 < w.baseline < height + w.size
                    ]
                    shapes = list(islice(_shapes(page), _MOST_SHAPES))
                    share = _picture_area(page) / max(width * height, 1) if len(words) < 60 else 0
                yield Page(words, width, height, share, shapes)
    except pypdfium2.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise CannotRead("it is encrypted; save a copy without a password") from None
        raise CannotRead("it is corrupt, or not a PDF") from None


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


def _words(text: Any, page: Any) -> Iterator[Word]:
    """A page's characters joined into words, wherever they touch and have the same style."""
    turn, (page_left, page_bottom, page_right, page_top) = page.get_rotation(), page.get_bbox()

    def upright(x: float, y: float) -> tuple[float, float]:
        across, down = x - page_left, page_top - y
        if turn == 0:
            return across, down
        back, up = page_right - x, y - page_bottom
        return {90: (up, across), 180: (back, up), 270: (down, back)}[turn]

    box, x, y = raw.FS_RECTF(), ctypes.c_double(), ctypes.c_double()
    word, owner, spaced = None, None, False
    look: tuple[float, Style] | None = None
    for index in range(raw.FPDFText_CountChars(text)):
        char = chr(min(raw.FPDFText_GetUnicode(text, index), 0x10FFFF))
        if char.isspace() or char == "\0":
            spaced = True
            continue
        drawn_by = bytes(raw.FPDFText_GetTextObject(text, index))
        if is_new := drawn_by != owner:
            owner, look = drawn_by, _look(text, index, turn)
        if not look:
            continue
        raw.FPDFText_GetLooseCharBox(text, index, box)
        left, right = box.left - page_left, box.right - page_left
        if turn:
            left, right = sorted((upright(box.left, box.top)[0], upright(box.right, box.bottom)[0]))
        char = "-" if char in _BROKEN_WORD else char
        if is_new or spaced or not word:
            raw.FPDFText_GetCharOrigin(text, index, x, y)
            baseline = upright(x.value, y.value)[1]
        if (
            word
            and not spaced
            and look == (word.size, word.style)
            and abs(baseline - word.baseline) < word.size / 10
            and max(left - word.right, word.left - right) < word.size / 3
        ):
            word.text, word.left, word.right = word.text + char, min(word.left, left), max(word.right, right)
        else:
            if word:
                yield _composed(word)
            word, spaced = Word(char, left, right, baseline, *look, spaced), False
    if word:
        yield _composed(word)


def _look(text: Any, index: int, turn: int) -> tuple[float, Style] | None:
    """A character's size and style, or None if it is set at an angle, as watermarks and axis labels are."""
    matrix, name, flags = raw.FS_MATRIX(), ctypes.create_string_buffer(256), ctypes.c_int()
    raw.FPDFText_GetMatrix(text, index, matrix)
    along, across, scale = (matrix.b, matrix.a, matrix.c) if turn % 180 else (matrix.a, matrix.b, matrix.d)
    size = round(abs(raw.FPDFText_GetFontSize(text, index) * scale), 1)
    if abs(across) > abs(along) / 5 or not size:
        return None
    raw.FPDFText_GetFontInfo(text, index, name, len(name), flags)
    font = name.value.decode(errors="replace")
    channels = [ctypes.c_uint() for _ in range(4)]
    raw.FPDFText_GetFillColor(text, index, *channels)
    rgb = [channel.value for channel in channels[:3]]
    mono = is_monospaced(font) or bool(
        flags.value & _FIXED_PITCH
        and chr(raw.FPDFText_GetUnicode(text, index)).isascii()
        and not re.search("CJK|Gothic|Mincho|Sim|Song|Ming", font)
    )
    colour = str(rgb) if max(rgb) - min(rgb) > 40 else ""  # black, white and grey are all plain
    return size, Style(bool(_BOLD.search(font)), bool(_ITALIC.search(font)), mono, colour)


def _composed(word: Word) -> Word:
    if not word.text.isascii():
        text = word.text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        text = _ACCENTED.sub(lambda found: found[2].replace("ı", "i") + _ACCENTS[found[1]], text)
        word.text = unicodedata.normalize("NFC", text)
    return word
