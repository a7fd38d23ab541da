"""The characters that PDFium finds on a page, with their places and styles."""

import ctypes
import math
import re
import sys
from collections import defaultdict
from functools import lru_cache
from typing import Any, NamedTuple

from pypdfium2 import raw

from weakspot.material.readers.pdf.geometry import Box, View
from weakspot.material.readers.runs import Style, is_monospaced
from weakspot.material.readers.symbol_fonts import PRIVATE_CODE, as_drawn, is_symbol_font

UNMAPPED = "\ue000"  # for a glyph whose font does not say what it is, as for any private code
FAINTEST = 16  # of 255, as an opacity or a difference in colour that can be seen

_BOLD = re.compile(r"bold|black|heavy|demi|cmbx|sfbx|cmssbx|-medi", re.I)
_ITALIC = re.compile(r"ital|oblique|cmti|sfti|-it\b", re.I)
_EAST_ASIAN = re.compile("CJK|Gothic|Mincho|Sim|Song|Ming")  # such fonts have a fixed pitch, and are no code
_NOT_IN_SYMBOL = re.compile("(?![°±×÷¬®©µ·])[A-Za-z\xa1-\xff]")  # so each is the code of another sign
_STAND_IN = "OpenSymbol"  # LibreOffice's, which keeps the codes of Symbol or Wingdings and does not say which
_FIXED_PITCH = 1
_BROKEN_WORD = "\x02\ufffe\u00ad"  # how PDFium reports a hyphen at the end of a line
_MOST_SKEW_DEGREES = 11
_INKLESS = (raw.FPDF_TEXTRENDERMODE_INVISIBLE, raw.FPDF_TEXTRENDERMODE_CLIP)
_LOWERED = dict(zip("⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻", "0123456789+−", strict=True))
_MAY_BE_SCRIPTS = {*_LOWERED, *_LOWERED.values()}
_SCRIPT_SIZE, _SCRIPT_RISE = 0.7, 0.35  # in ems

Colour = tuple[int, int, int, int]  # red, green, blue and opacity, each up to 255


def _unchecked(function: Any, returns: Any = ctypes.c_int) -> Any:
    """A copy of PDFium's function that is twice as quick to call, and takes only integers and pointers."""
    copy = ctypes.cast(function, type(function))
    copy.restype = returns
    return copy


# These are asked of every character, or of every word.
_code_at = _unchecked(raw.FPDFText_GetUnicode, ctypes.c_uint)
_is_unmapped_at = _unchecked(raw.FPDFText_HasUnicodeMapError)
_object_at = _unchecked(raw.FPDFText_GetTextObject, ctypes.c_void_p)
_fill_box_at = _unchecked(raw.FPDFText_GetLooseCharBox)
_fill_origin_at = _unchecked(raw.FPDFText_GetCharOrigin)


class Look(NamedTuple):
    """What the characters of one of PDFium's text objects share."""

    drawn: Any  # the object
    address: bytes  # of the object
    size: float
    style: Style
    colour: Colour
    font: str
    has_ink: bool
    angle: int  # in degrees, which is the page's turn if it is upright


class Stroke(NamedTuple):
    """Characters that were drawn in one go, with no space between them."""

    characters: list[tuple[str, float, float]]  # each with its left and right edges
    baseline: float
    look: Look
    spaced: bool  # there is a space before it

    @property
    def left(self) -> float:
        return self.characters[0][1]

    @property
    def right(self) -> float:
        return self.characters[-1][2]


class Characters:
    """Those of one page. The upright ones are in `strokes`, and the others' text is in `angled`."""

    def __init__(self, text: Any, view: View) -> None:
        self.text, self.view = text, view
        self.strokes: list[Stroke] = []
        self.angled = defaultdict[int, str](str)  # by their angle
        self.sideways: dict[bytes, Box] = {}  # where each text object lies that is written up or down
        # For PDFium to fill in.
        self.box, self.matrix = raw.FS_RECTF(), raw.FS_MATRIX()
        self.x, self.y = ctypes.c_double(), ctypes.c_double()
        self.to_box, self.to_x, self.to_y = map(ctypes.byref, (self.box, self.x, self.y))
        self.ink = [ctypes.c_double() for _ in range(4)]
        self.font, self.flags = ctypes.create_string_buffer(256), ctypes.c_int()
        self.colour = [ctypes.c_uint() for _ in range(4)]
        self._read()

    def _read(self) -> None:
        text, look, spaced, has_symbols, rise = self.text, None, False, False, 0.0
        last_drawn, turn = None, self.view.turn
        for index in range(raw.FPDFText_CountChars(text)):
            char = chr(code if (code := _code_at(text, index)) < sys.maxunicode else sys.maxunicode)
            is_unmapped = char != " " and _is_unmapped_at(text, index)
            if char.isspace() and not is_unmapped:
                spaced = True
                continue
            drawn = _object_at(text, index)
            if is_new := not look or drawn != last_drawn:
                look, last_drawn = self._look(index, char), drawn
                has_symbols = is_symbol_font(look.font) or look.font == _STAND_IN
            if not look or not look.size:
                continue
            if look.angle != turn:
                self.angled[look.angle] += char
                if (look.angle - turn) % 180 == 90:
                    self._note_sideways(index, look)
                continue
            if is_unmapped or has_symbols or not char.isprintable():
                char = _meant(char, look.font, is_unmapped=is_unmapped)
            last_rise, rise = rise, self._rise(index, char, look) if char in _MAY_BE_SCRIPTS else 0
            if is_new or spaced or rise != last_rise:
                own = look._replace(size=round(look.size * _SCRIPT_SIZE, 1)) if rise else look
                self.strokes.append(Stroke([], self._baseline(index) - rise, own, spaced))
                spaced = False
            left, right = self._edges(index)
            self.strokes[-1].characters.append((_LOWERED.get(char, char) if rise else char, left, right))

    def _note_sideways(self, index: int, look: Look) -> None:
        raw.FPDFText_GetLooseCharBox(self.text, index, edges := self.box)
        box = self.view.box(edges.left, edges.bottom, edges.right, edges.top)
        known = self.sideways.get(look.address, box)
        left, top = min(box.left, known.left), min(box.top, known.top)
        right, bottom = max(box.right, known.right), max(box.bottom, known.bottom)
        self.sideways[look.address] = Box(left, top, right - left, bottom - top)

    def _rise(self, index: int, char: str, look: Look) -> float:
        """How far up a figure is drawn by its font, which may have raised and lowered forms of each."""
        if look.style.mono or not look.font:
            return 0
        if char in _LOWERED:
            return _SCRIPT_RISE * look.size
        raw.FPDFText_GetCharBox(self.text, index, *self.ink)
        left, right, bottom, top = (edge.value for edge in self.ink)
        ink = self.view.box(left, bottom, right, top)
        if not 0.2 < ink.height / look.size < 0.5:
            return 0
        baseline = self._baseline(index)
        if baseline - ink.bottom > 0.2 * look.size:
            return _SCRIPT_RISE * look.size
        return (
            -_SCRIPT_RISE / 2 * look.size if char.isdigit() and baseline - ink.top < 0.35 * look.size else 0
        )

    def _baseline(self, index: int) -> float:
        _fill_origin_at(self.text, index, self.to_x, self.to_y)
        return self.view.point(self.x.value, self.y.value)[1]

    def _look(self, index: int, char: str) -> Look:
        drawn = raw.FPDFText_GetTextObject(self.text, index)
        matrix, (red, green, blue, alpha) = self.matrix, self.colour
        raw.FPDFText_GetMatrix(self.text, index, matrix)
        size = raw.FPDFText_GetFontSize(self.text, index)
        angle = round(math.degrees(math.atan2(matrix.b * size, matrix.a * size)))
        if abs(angle - (square := round(angle / 90) * 90)) <= _MOST_SKEW_DEGREES:
            angle = square
        size = round(abs(size * (matrix.c if angle % 180 else matrix.d)), 1)
        self.font.value = b""
        raw.FPDFText_GetFontInfo(self.text, index, self.font, len(self.font), self.flags)
        raw.FPDFText_GetFillColor(self.text, index, red, green, blue, alpha)
        colour = (red.value, green.value, blue.value, alpha.value)
        has_fixed_pitch = bool(self.flags.value & _FIXED_PITCH) and char.isascii()
        font, style = _font(self.font.value, colour[:3], has_fixed_pitch)
        has_ink = alpha.value >= FAINTEST and raw.FPDFTextObj_GetTextRenderMode(drawn) not in _INKLESS
        return Look(drawn, bytes(drawn), size, style, colour, font, has_ink, angle % 360)

    def _edges(self, index: int) -> tuple[float, float]:
        box, view = self.box, self.view
        _fill_box_at(self.text, index, self.to_box)
        if not view.turn:
            return box.left - view.left, box.right - view.left
        seen = view.box(box.left, box.bottom, box.right, box.top)
        return seen.left, seen.right


@lru_cache(maxsize=1024)
def _font(name: bytes, rgb: tuple[int, int, int], has_fixed_pitch: bool) -> tuple[str, Style]:
    """The font's name, without the tag of its subset, and the style of what it draws."""
    font = name.decode(errors="replace").rpartition("+")[2].partition(",")[0]
    whole = name.decode(errors="replace")
    mono = is_monospaced(whole) or (has_fixed_pitch and not _EAST_ASIAN.search(whole))
    colour = str(rgb) if max(rgb) - min(rgb) > 40 else ""  # black, white and grey are all plain
    return font, Style(bool(_BOLD.search(whole)), bool(_ITALIC.search(whole)), mono, colour)


def _meant(char: str, font: str, *, is_unmapped: bool) -> str:
    """The character that a glyph shows. For an unmapped one PDFium gives its code, which may be anything."""
    if is_unmapped:
        # The bitmap fonts of older TeX have no names and no maps, and keep their text where ASCII has it.
        return char if not font and char.isascii() and char.isprintable() else UNMAPPED
    if char in _BROKEN_WORD:
        return "-"
    is_a_code = _NOT_IN_SYMBOL.match(char) if "symbol" in font.lower() else char <= "\xff"
    if is_a_code and font == _STAND_IN:
        return UNMAPPED
    if is_a_code or PRIVATE_CODE.match(char):
        char = as_drawn(char, font)
    return UNMAPPED if char < " " or "\x7f" <= char < "\xa0" or char == "\ufffd" else char
