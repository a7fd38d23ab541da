"""Text as words, folded only in ways that can't change its meaning."""

import re
import unicodedata
from functools import cache
from os.path import commonprefix

FILLERS = frozenset(
    {"a", "an", "and", "are", "as", "at", "be", "by", "for", "in", "is", "it", "its", "of", "on", "or"}
    | {"s", "that", "the", "to", "which", "with"}
)

_STEM_LETTERS = 4
_LOOKALIKES = str.maketrans("‘’“”−–‐‑µ", "''\"\"----μ")
# Full-width forms only: NFKC would also turn 10² into 102.
_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_FOLDS = _FULL_WIDTH | _LOOKALIKES


def fold(text: str) -> str:
    if text.isascii():
        return text
    return unicodedata.normalize("NFC", text).translate(_FOLDS)


def word_ranges(text: str) -> list[tuple[int, int]]:
    """Where each word starts and ends. Vowel and tone signs belong to it; a Chinese character is one."""
    return [found.span() for found in re.finditer("w+|u", "".join(map(_shape, text)))]


@cache
def _shape(char: str) -> str:
    return "u" if "\u3040" <= char <= "\u9fff" else "w" if unicodedata.category(char)[0] in "LMN" else " "


def words(text: str) -> list[str]:
    text = fold(text).casefold()
    if text.isascii():
        return re.findall("[a-z0-9]+", text)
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


def is_near(one: str, other: str) -> bool:
    """Another ending or a slip of the keys. A prefix is neither: it often reverses the meaning."""
    if one[0] != other[0] or not (one.isalpha() and other.isalpha()):
        return False
    shorter, longer = sorted((len(one), len(other)))
    start = len(commonprefix([one, other]))  # noqa: RUF071 - these are words, not paths
    end = len(commonprefix([one[::-1], other[::-1]]))  # noqa: RUF071
    if start >= max(_STEM_LETTERS, shorter * 0.7) or f"{one}s" == other or f"{other}s" == one:
        return True
    swapped = sorted(one) == sorted(other) and start + end >= longer - 2
    return shorter > _STEM_LETTERS and (start + end >= longer - 1 or swapped)
