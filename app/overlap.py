"""Which words an answer shares with its key. This guides the eye and never marks anything."""

from typing import Literal, NamedTuple

from weakspot.engine.words import FILLERS, find_phrase, fold, is_near, word_ranges, words
from weakspot.trackers.markup import plain

Match = Literal["same", "near", "none"]

_SHORTEST_PHRASE = 3  # a shorter one would be found all over a passage


class Piece(NamedTuple):
    match: Match
    text: str


def highlight(text: str, other: str) -> list[Piece]:
    """The text in pieces, each word marked by whether the other text has it, or a form of it."""
    theirs = set(words(other))
    theirs = theirs - FILLERS or theirs
    pieces, position = [], 0
    for start, end in word_ranges(text):
        word = fold(text[start:end]).casefold()
        if word in theirs or any(is_near(word, their) for their in theirs):
            match: Match = "same" if word in theirs else "near"
            pieces += [Piece("none", text[position:start]), Piece(match, text[start:end])]
            position = end
    return [piece for piece in [*pieces, Piece("none", text[position:])] if piece.text]


def answer_ranges(passage: str, answer: str) -> list[tuple[int, int]]:
    """The start and end of each place where the passage has a line of the answer, which is Markdown."""
    lines = [line for line in plain(answer).split("\n") if len(line.strip()) >= _SHORTEST_PHRASE]
    return sorted(place for line in lines for place in find_phrase(line, passage))
