"""A page's characters joined into words."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass

from weakspot.material.readers.pdf.characters import Stroke
from weakspot.material.readers.runs import Style
from weakspot.material.readers.symbol_fonts import is_symbol_font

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
    is_symbol: bool = False  # it begins in a font of signs


def words_of(strokes: Iterable[Stroke]) -> list[Word]:
    """The characters joined wherever they touch and have the same style."""
    words: list[Word] = []
    for stroke in strokes:
        word = words[-1] if words and _may_continue(words[-1], stroke) else None
        look, spaced = stroke.look, stroke.spaced
        widest_gap, is_symbol = look.size / 3, is_symbol_font(look.font)
        for char, left, right in stroke.characters:
            if word and left - word.right < widest_gap and word.left - right < widest_gap:
                word.text += char
                if left < word.left:
                    word.left = left
                if right > word.right:
                    word.right = right
            else:
                word = Word(char, left, right, stroke.baseline, look.size, look.style, spaced, is_symbol)
                words.append(word)
                spaced = False
    return [*map(_composed, words)]


def _may_continue(word: Word, stroke: Stroke) -> bool:
    looks_alike = not stroke.spaced and stroke.look.size == word.size and stroke.look.style == word.style
    return looks_alike and abs(stroke.baseline - word.baseline) < word.size / 10


def _composed(word: Word) -> Word:
    """The word with its surrogate pairs joined, and its accents on their letters."""
    if not word.text.isascii():
        text = word.text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        text = _ACCENTED.sub(lambda found: found[2].replace("ı", "i") + _ACCENTS[found[1]], text)
        word.text = unicodedata.normalize("NFC", text)
    return word
