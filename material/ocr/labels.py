"""What OCR found on a figure, where the strokes of the drawing run up to its labels and through them."""

import re
from collections.abc import Sequence

from weakspot.material.ocr.model import OcrLine, OcrWord

SURE_OF_A_NAME = 0.85  # it has no sentence around it to show up a wrong letter

_MOST_LABEL_WORDS = 3  # on one line
_CERTAIN = 0.98
_WITH_A_POINTER = re.compile(r"[\\/|_—–←→<>]*([^\W\d_]{4,})[\\/|_—–←→<>]*")  # which is read as a sign
_PLAIN_WORD = re.compile(r"\W?[^\W\d_]{4,}(?:-[^\W\d_]+)*\W?")


def without_strokes(lines: Sequence[OcrLine]) -> list[OcrLine]:
    """A stroke is no word. A plain word that is read with certainty is not in doubt for a stroke beside it.

    In a sentence, such ink may well be a blank or a word that is struck out, so that stays as it is.
    """
    worded = [line for line in lines if any(map(str.isalpha, line.text))]
    is_printed = 2 * sum(line.words[0].doubt == "handwriting" for line in worded) <= len(worded)

    def cleared(word: OcrWord, *, is_a_label: bool) -> OcrWord:
        found = (
            _WITH_A_POINTER.fullmatch(word.text) if is_a_label and word.confidence > SURE_OF_A_NAME else None
        )
        if found and found[1] != word.text and word.doubt in ("", "formulas"):
            return word._replace(text=found[1], doubt="")
        is_plain = is_a_label and _PLAIN_WORD.fullmatch(word.text)
        is_certain = is_printed and word.confidence > _CERTAIN
        return word._replace(doubt="") if is_certain and (is_plain or word.doubt == "handwriting") else word

    kept = []
    for line in lines:
        own = [one for one in line.words if not one.doubt or any(map(str.isalnum, one.text))]
        is_a_label = len(own) <= _MOST_LABEL_WORDS
        words = [cleared(one, is_a_label=is_a_label) for one in (own if is_a_label else line.words)]
        kept += [line._replace(words=words)] if words else []
    return kept
