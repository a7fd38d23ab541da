"""Which words may not be what the picture shows.

The model's confidence is not enough: it is sure that 10⁹ is 109, and reads a struck word like any other.
"""

import re
from collections.abc import Sequence
from statistics import fmean, median_low

from weakspot.material.ocr.ink import Blot, Ink
from weakspot.material.ocr.model import Doubt, OcrWord
from weakspot.material.text import raised

_SURE_OF_A_WORD, _SURE_OF_A_FIGURE, _SURE_OF_A_LINE = 0.7, 0.9, 0.85
_SMALLEST_FIGURE_PIXELS = 14  # in a smaller font, a decimal point may be lost
_BULLETS = frozenset("•◦▪▫‣·●○■□►▶➢➤✓❖")
_FIGURE = re.compile(r"[-−–+]?[.,]?\d+(?:[.,:/]\d+)*")
_MATHS = re.compile(r"[=^_\\{}|√∛∑∏∫∂∇∞≈≠≡≤≥<>∝∈∪∩±÷¼½¾⁰¹²³⁴-⁹⁺⁻ⁿ]|\$\D")
_MISTAKEN_FOR_A_FIGURE = re.compile(
    r"\d[OoIl]+(?![^\W\d])|(?<![^\W\d])[OoIl]+[.,]?\d|[a-z][01][a-z]|^[a-z]{2,}\d|^\W*(?:l|[Il]l|lI+|IIl|IlI|lll|l[VX])\W*$"
)
_FLOATS, _HANGS = re.compile(r"['\"‘’“”°*%®™?!]"), re.compile(r"[gjpqyµμ,;]")
_SUBSCRIPT = re.compile(r"(?<=[A-Za-z)])[\d₀-₉]+")
_WORD_LETTERS, _LINE_LETTERS = 4, 14  # that show a hand: with thin strokes, and with any
_ON_THE_LINE, _LEAST_ON_THE_LINE, _PEN_EMS = 0.05, 0.72, 0.055


def need_a_second_reading(words: Sequence[OcrWord]) -> bool:
    return any(word.confidence < _SURE_OF_A_WORD or re.search(r"\d", word.text) for word in words)


def with_doubts(words: Sequence[OcrWord], again: Sequence[OcrWord], ink: Ink) -> list[OcrWord]:
    """The words with their true edges, strokes and doubts. `again` is a second reading of the same line."""
    words = [_confirmed(word, again, ink.size) for word in words]
    of_the_line = _doubt_of_line(words, ink)
    checked = []
    for word, blots in zip(words, ink.of_each(words), strict=True):
        left = round(min((one.left for one in blots), default=word.left - ink.size / 4), 1)
        right = round(max((one.right for one in blots), default=word.right + ink.size / 4), 1)
        word = word._replace(left=left, right=right, stroke=round(ink.stroke(left, right), 2))
        word = _with_subscripts(word, blots)
        checked.append(word._replace(doubt=of_the_line or _doubt(word, blots, ink)))
    return checked


def with_blanks(words: Sequence[OcrWord], wider: Ink, margin: float) -> list[OcrWord]:
    """With a word for each empty rule in or beside the line, since the model passes over a gap to be filled.

    `wider` is the line's ink with this margin at each end.
    """
    start, end = words[0].left + margin - wider.size, words[-1].right + margin + wider.size
    blanks = [
        OcrWord(
            "_", round(rule.left - margin, 1), round(rule.right - margin, 1), 0, "struck words and blanks"
        )
        for rule in filter(_is_an_underline, wider.rules)
        if start < rule.right and rule.left < end
        if sum(_overlap(rule, blot) for blot in wider.blots) < wider.size / 3
    ]
    return sorted([*words, *blanks], key=lambda word: word.left)


def _confirmed(word: OcrWord, again: Sequence[OcrWord], size: float) -> OcrWord:
    """A word that is read the same way twice has the better confidence. A figure that is not has none."""
    beside = [one for one in again if one.left < word.right + size / 4 and word.left < one.right + size / 4]
    if (figures := _FIGURE.findall(word.text)) and figures != _FIGURE.findall(
        " ".join(one.text for one in beside)
    ):
        return word._replace(confidence=0)
    return word._replace(confidence=max(one.confidence for one in (word, *beside) if one.text == word.text))


def _doubt_of_line(words: Sequence[OcrWord], ink: Ink) -> Doubt:
    is_thin = ink.stroke(words[0].left, words[-1].right) < _PEN_EMS * ink.size
    if _are_uneven(ink.blots, ink, _WORD_LETTERS if is_thin else _LINE_LETTERS):
        return "handwriting"
    spelt = [word for word in words if not _FIGURE.search(word.text)]
    is_unclear = (
        len(spelt) > 2
        and fmean([one.confidence for one in spelt], [len(one.text) for one in spelt]) < _SURE_OF_A_LINE
    )
    return "unclear words" if is_unclear else ""


def _are_uneven(blots: Sequence[Blot], ink: Ink, fewest: int) -> bool:
    """Printed letters stand on their line, but for those that hang well below it."""
    letters = [one for one in blots if one.height > 0.45]
    steps = [abs(one.bottom) for one in letters if abs(one.bottom) < 0.2]
    slack = max(_ON_THE_LINE, 1.3 / ink.size)  # about a pixel
    return len(letters) >= fewest and sum(step < slack for step in steps) < _LEAST_ON_THE_LINE * len(steps)


def _doubt(word: OcrWord, blots: Sequence[Blot], ink: Ink) -> Doubt:
    text = word.text
    if text in _BULLETS and word.left < ink.size:
        return ""
    rules = [one for one in ink.rules if _overlap(one, word) > ink.size / 2]
    if any(one.bottom > 0.15 and one.top < 0.7 for one in rules) and "—" not in text:
        return "struck words and blanks"
    is_fainter = word.stroke < 0.85 * ink.stroke(0, ink.width)
    if any(map(_is_an_underline, rules)) and (is_fainter or _are_uneven(blots, ink, _WORD_LETTERS)):
        return "handwriting"  # in a blank
    if _MATHS.search(text) or _floating(word, blots) > 0:
        return "formulas"
    if _MISTAKEN_FOR_A_FIGURE.search(text):
        return "unclear figures"
    if not re.search(r"\d", text):
        return "" if word.confidence >= _SURE_OF_A_WORD else "unclear words"
    towers = any(one.top > 1.25 and one.bottom < 1 for one in blots) and not re.search(r"[()\[\]/$]", text)
    if towers or (_lowered(word, blots) > 0 and not re.search("[₀-₉]", text)):
        return "formulas"
    is_clear = word.confidence >= _SURE_OF_A_FIGURE and ink.size >= _SMALLEST_FIGURE_PIXELS
    return "" if is_clear else "unclear figures"


def _is_an_underline(rule: Blot) -> bool:
    return rule.bottom > -0.45 and rule.top < 0.15


def _overlap(one: Blot, other: Blot | OcrWord) -> float:
    return max(min(one.right, other.right) - max(one.left, other.left), 0)


def _floating(word: OcrWord, blots: Sequence[Blot]) -> int:
    """How many more of its characters stand clear of the line than should."""
    is_long = len(blots) >= _WORD_LETTERS and word.text.rstrip(".,;:").isalpha()
    foot = max(median_low(one.bottom for one in blots), 0) if is_long else 0  # a page may curl
    return sum(one.bottom > foot + 0.25 and one.height > 0.4 for one in blots) - 2 * len(
        _FLOATS.findall(word.text)
    )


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
