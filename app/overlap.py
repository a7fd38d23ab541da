"""Which words an answer shares with its key. This guides the eye and never marks anything."""

import re
from os.path import commonprefix
from typing import Literal, NamedTuple

from weakspot.engine.words import find_phrase, fold, word_ranges, words
from weakspot.trackers.markup import plain

Match = Literal["same", "near", "none"]

_FILLERS = frozenset(
    {"a", "an", "and", "are", "as", "at", "be", "by", "for", "in", "is", "it", "its", "of", "on", "or"}
    | {"s", "that", "the", "to", "which", "with"}
)
_STEM_LETTERS = 4
_SHORTEST_PHRASE = 3  # a shorter one would be found all over a passage


class Piece(NamedTuple):
    match: Match
    text: str


def highlight(text: str, other: str) -> list[Piece]:
    """The text in pieces, each word marked by whether the other text has it, or a form of it."""
    theirs = set(words(other))
    theirs = theirs - _FILLERS or theirs
    pieces, position = [], 0
    for start, end in word_ranges(text):
        word = fold(text[start:end]).casefold()
        if word in theirs or any(_is_near(word, their) for their in theirs):
            match: Match = "same" if word in theirs else "near"
            pieces += [Piece("none", text[position:start]), Piece(match, text[start:end])]
            position = end
    return [piece for piece in [*pieces, Piece("none", text[position:])] if piece.text]


def by_number(answer: str, count: int) -> list[tuple[int, str]]:
    """An answer to "Name 1 to 6" in parts, each with the number that it is for, or 0 where that is not clear.

    It goes by the learner's numbers or, if there is a line or an item for each, by their order.
    """
    lead, *parts = re.split(rf"(?<![^\s,;])(?=\(?[1-{count}](?:[.):=-]\D|\s))", answer)
    numbers = [int(part.lstrip("(")[0]) for part in parts]
    if parts and not lead.strip() and len(set(numbers)) == len(numbers):
        return [(0, lead), *zip(numbers, parts, strict=True)]
    for between in () if parts else (r"(?<=\n)(?!\n)", r"(?<=[,;])(?=.)"):
        if len(items := re.split(between, answer)) == count:
            return list(enumerate(items, 1))
    return [(0, answer)]


def answer_ranges(passage: str, answer: str) -> list[tuple[int, int]]:
    """The start and end of each place where the passage has a line of the answer, which is Markdown."""
    lines = [line for line in plain(answer).split("\n") if len(line.strip()) >= _SHORTEST_PHRASE]
    return sorted(place for line in lines for place in find_phrase(line, passage))


def _is_near(one: str, other: str) -> bool:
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
