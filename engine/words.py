"""Text as words, folded only in ways that can't change its meaning."""

import re
import unicodedata
from functools import cache

_LOOKALIKES = str.maketrans("‘’“”−–‐‑µ", "''\"\"----μ")
# Full-width forms only: NFKC would also turn 10² into 102.
_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}


def fold(text: str) -> str:
    if text.isascii():
        return text
    return unicodedata.normalize("NFC", text).translate(_FULL_WIDTH).translate(_LOOKALIKES)


def word_ranges(text: str) -> list[tuple[int, int]]:
    """Where each word starts and ends. Vowel and tone signs belong to it; a Chinese character is one."""
    return [found.span() for found in re.finditer("w+|u", "".join(map(_shape, text)))]


@cache
def _shape(char: str) -> str:
    return "u" if "\u3040" <= char <= "\u9fff" else "w" if unicodedata.category(char)[0] in "LMN" else " "


def words(text: str) -> list[str]:
    text = fold(text).casefold()
    return [text[start:end] for start, end in word_ranges(text)]


def find_phrase(phrase: str, text: str) -> list[tuple[int, int]]:
    """Each place where the text has the phrase's words in a row, whatever their case."""
    wanted, ranges = words(phrase), word_ranges(text)
    found = [fold(text[start:end]).casefold() for start, end in ranges]
    return [
        (ranges[at][0], ranges[at + len(wanted) - 1][1])
        for at in range(len(found))
        if wanted and found[at : at + len(wanted)] == wanted
    ]
