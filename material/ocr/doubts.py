"""Which words may not be what the picture shows.

The model's confidence is not enough: it is sure that 10⁹ is 109, and reads a struck word like any other.
"""

import re
from collections.abc import Iterator, Sequence

from weakspot.material.ocr.ink import Blot, Ink
from weakspot.material.ocr.model import Doubt, OcrWord
from weakspot.material.text import raised

_SURE_OF_A_WORD, _SURE_OF_A_FIGURE, _SURE_OF_A_LINE = 0.7, 0.9, 0.85
_SMALLEST_FIGURE_PIXELS = 14  # in a smaller font, a decimal point may be lost
_BULLETS = frozenset("•◦▪▫‣·●○■□►▶➢➤✓❖")
_FIGURE = re.compile(r"[-−–+]?[.,]?\d+(?:[.,:/]\d+)*")
_MATHS = re.compile(r"[=^_\\{}|√∛∑∏∫∂∇∞≈≠≡≤≥<>∝∈∪∩±÷¼½¾⁰¹²³⁴-⁹⁺⁻ⁿ]|\$\D")
_MISTAKEN_FOR_A_FIGURE = re.compile(r"\d[OoIl]+(?![^\W\d])|(?<![^\W\d])[OoIl]+[.,]?\d|[a-z][01][a-z]")
_FLOATS, _HANGS = re.compile(r"['\"‘’“”°*%®™?!]"), re.compile(r"[gjpqyµμ,;]")
_SUBSCRIPT = re.compile(r"(?<=[A-Za-z)])[\d₀-₉]+")
_FEWEST_LETTERS, _ON_THE_LINE, _LEAST_ON_THE_LINE = 6, 0.05, 0.5


def need_a_second_reading(words: Sequence[OcrWord]) -> bool:
    return any(word.confidence < _SURE_OF_A_WORD or re.search(r"\d", word.text) for word in words)


def with_doubts(words: list[OcrWord], again: Sequence[OcrWord], ink: Ink) -> list[OcrWord]:
    """The words with their true edges, strokes and doubts. `again` is a second reading of the same line."""
    words = [_confirmed(word, again, ink.size) for word in words]
    of_the_line = _doubt_of_line(words, ink)
    are_agreed = _figures(words) == _figures(again) and ink.size >= _SMALLEST_FIGURE_PIXELS
    checked = []
    for word, blots in zip(words, ink.of_each(words), strict=True):
        left = min((one.left for one in blots), default=word.left - ink.size / 4)
        right = max((one.right for one in blots), default=word.right + ink.size / 4)
        word = word._replace(
            left=round(left, 1), right=round(right, 1), stroke=round(ink.stroke(left, right), 2)
        )
        word = _with_subscripts(word, blots)
        checked.append(word._replace(doubt=of_the_line or _doubt(word, blots, ink, are_agreed=are_agreed)))
    return sorted([*checked, *_blanks(ink)], key=lambda word: word.left)


def _confirmed(word: OcrWord, again: Sequence[OcrWord], size: float) -> OcrWord:
    """A word that is read the same way twice has the confidence of its better reading."""
    same = (one for one in again if one.text == word.text and abs(one.left - word.left) < size)
    return word._replace(confidence=max(one.confidence for one in (word, *same)))


def _figures(words: Sequence[OcrWord]) -> list[str]:
    return _FIGURE.findall(" ".join(word.text for word in words))


def _doubt_of_line(words: Sequence[OcrWord], ink: Ink) -> Doubt:
    """Printed letters stand on their line, but for the few that hang below it."""
    letters = [one for one in ink.blots if one.height > 0.5 and abs(one.bottom) < 0.2]
    level = sum(abs(one.bottom) < _ON_THE_LINE for one in letters)
    if len(letters) >= _FEWEST_LETTERS and level < _LEAST_ON_THE_LINE * len(letters):
        return "handwriting"
    sureness = sum(word.confidence * len(word.text) for word in words) / sum(len(word.text) for word in words)
    return "unclear words" if sureness < _SURE_OF_A_LINE and len(words) > 2 else ""


def _doubt(word: OcrWord, blots: Sequence[Blot], ink: Ink, *, are_agreed: bool) -> Doubt:
    text = word.text
    if text in _BULLETS and word.left < ink.size:
        return ""
    through = (one for one in ink.rules if one.bottom > 0.15 and one.top < 0.7)
    if any(min(one.right, word.right) - max(one.left, word.left) > ink.size / 2 for one in through):
        return "" if "—" in text else "struck words and blanks"
    floating = sum(one.bottom > 0.25 and one.height > 0.4 for one in blots)
    if _MATHS.search(text) or floating > 2 * len(_FLOATS.findall(text)):
        return "formulas"
    if not re.search(r"\d", text):
        return "" if word.confidence >= _SURE_OF_A_WORD else "unclear words"
    towers = any(one.top > 1.25 and one.bottom < 1 for one in blots) and not re.search(r"[()\[\]/$]", text)
    if towers or (_lowered(word, blots) > 0 and not re.search("[₀-₉]", text)):
        return "formulas"
    is_clear = word.confidence >= _SURE_OF_A_FIGURE and not _MISTAKEN_FOR_A_FIGURE.search(text)
    return "" if is_clear and are_agreed else "unclear figures"


def _lowered(word: OcrWord, blots: Sequence[Blot]) -> int:
    """How many more of its characters hang below the line than should."""
    hanging = sum(one.bottom < -0.1 and one.top < 0.8 and one.height > 0.25 for one in blots)
    return hanging - len(_HANGS.findall(word.text))


def _with_subscripts(word: OcrWord, blots: Sequence[Blot]) -> OcrWord:
    """As in H₂O, where each figure follows a letter and hangs below the line."""
    figures = "".join(filter(str.isdigit, word.text))
    if not figures or figures != "".join(_SUBSCRIPT.findall(word.text)):
        return word
    if _lowered(word, blots) != len(figures):
        return word._replace(confidence=0) if not figures.isascii() else word
    return word._replace(text=re.sub("[0-9]", lambda found: raised("sub", found[0]), word.text))


def _blanks(ink: Ink) -> Iterator[OcrWord]:
    """A rule with nothing on it is a gap to be filled, which the model may pass over."""
    for rule in (one for one in ink.rules if one.bottom > -0.35 and one.top < 0.15):
        filled = sum(max(min(one.right, rule.right) - max(one.left, rule.left), 0) for one in ink.blots)
        if filled < (rule.right - rule.left) / 4:
            yield OcrWord("_", round(rule.left, 1), round(rule.right, 1), 0, "struck words and blanks")
