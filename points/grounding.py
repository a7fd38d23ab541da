"""The checks that every point passes, whoever made it."""

import re
from collections.abc import Sequence
from functools import lru_cache

from weakspot.engine.questions import gives_away
from weakspot.material.english import word_set
from weakspot.material.passages import SPAN_JOINT
from weakspot.material.text import UNREAD, bare, sentences, unmask, word_count
from weakspot.trackers.markup import plain, spans

_CROSS_REFERENCE = re.compile(
    r"\W*(?:see|cf\.?|vgl\.|siehe|voir|véase|q\.v\.|参见|见)(?:(?![\w-])|(?<=见)).{0,80}", re.I | re.S
)
_LABEL = (
    r"(?:fig(?:ure|s?\.?)|tab(?:le|\.)|slide|abb(?:ildung|\.)|eq(?:uation|\.)|图|表)"
    r"(?: ?\(?| \(?[A-Z]\.?)\d[\d.–-]*\w?\)?"
)
_CREDIT = r"(?:image|photo|picture|figure) (?:credit|source)s?"
_ONLY_A_LABEL = re.compile(
    rf"\W*{_LABEL}(?:\W*$|\s*[:.：–—]\s| from\b)|\W*(?:{_CREDIT}|source|credit|image|photo)s?:", re.I
)
_ASKS_FOR_A_LABEL = re.compile(rf"“(?:{_LABEL}|{_CREDIT})\W*”", re.I)
_UNREAD_SIGN = re.compile("[\ufffd\ue000-\uf8ff]")
_ONLY_AN_ADDRESS = re.compile(r"\W*(?:https?:|www\.|doi:)\S+\W*")
_BROKEN_OFF = re.compile(r"\w ?[=,]$|, (?:and|or|but)$")
YEAR = re.compile(r"\W*(?:c\. ?)?(?:1\d{3}|20\d\d)s?(?: ?[-–] ?\d{2,4})?\W*")


@lru_cache(maxsize=64)  # a paragraph is tested, and then its sentences, of which it may be the only one
def is_debris(text: str) -> bool:
    """A cross-reference, a figure's label or credit, a bare address, a blank, or signs that were not read."""
    return bool(
        _CROSS_REFERENCE.fullmatch(text)
        or _ONLY_A_LABEL.match(text)
        or _ONLY_AN_ADDRESS.fullmatch(text)
        or (not text.isascii() and _UNREAD_SIGN.search(text))
        or "_____" in text
    )


def fault_in(cue: str, answer: str) -> str | None:
    """Why this can't be a point, in words that its maker can act on. Both are Markdown."""
    prose = "".join(span.text for span in spans(answer) if span.kind != "code")
    if not plain(cue).strip() or not plain(answer).strip():
        return "its question or its answer is empty"
    if _BROKEN_OFF.search(answer):
        return "its answer breaks off"
    if is_debris(prose) or UNREAD in answer or _UNREAD_SIGN.search(cue) or _ASKS_FOR_A_LABEL.search(cue):
        return "it holds a cross-reference, a figure's label, a blank or signs that could not be read"
    could_hold_it = word_count(plain(answer)) <= 2 * word_count(plain(cue))
    return "its question gives its answer away" if could_hold_it and gives_away(cue, answer) else None


def rests_on_a_hole(cue: str, answer: str, sources: Sequence[str]) -> bool:
    """Whether some part of the answer is most like a sentence of `sources` that was not read whole.

    What is left of such a sentence may be false without the rest.
    """
    if not any(UNREAD in unmask(text) for text in sources):
        return False
    said = [bare(sentence) for text in sources for sentence, _ in sentences(text, 0)]
    asked = word_set(plain(cue))

    def is_from_a_hole(part: str) -> bool:
        words = word_set(part)
        closest = max(
            said, key=lambda one: (len(words & word_set(one)), len(asked & word_set(one)), UNREAD not in one)
        )
        return UNREAD in closest

    lines = plain(answer).replace(SPAN_JOINT, "\n").split("\n")
    return any(is_from_a_hole(part) for line in lines for part, _ in sentences(line, 0))
