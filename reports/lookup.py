"""What a subject's material says on a topic, in its own words, or that it says nothing."""

import math
import re
from collections import Counter
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from weakspot.material.course import Course
from weakspot.material.english import content_words
from weakspot.material.passages import Passage, holds
from weakspot.material.reading import File
from weakspot.material.text import word_count
from weakspot.trackers.markup import plain
from weakspot.trackers.model import NOT_READ, Tracker
from weakspot.trackers.sources import read_sources
from weakspot.tutor.briefs import statement

_LEAST_SHARE = 0.7  # of the topic's words, by their rarity: "list" alone says nothing on "linked list"
_MOST_LETTERS, _WORDS_OF_A_TERM = 900, 3
_DEFINING = re.compile(r"^(\w+)\n|\b(\w+),? (?:is an?|(?:is|are) like|(?:which )?means|refers to)\b")
_OF_ASKING = frozenset(content_words("mean meaning meant explain define definition tell please about"))


@dataclass
class Quote:
    text: str
    source: str


class _Piece(NamedTuple):
    quote: Quote
    heading: str
    is_row: bool = False


def quotes_on(topic: str, course: Course, tracker: Tracker) -> list[Quote]:
    """What the written material and the rows say on the topic, the best first."""
    exported = course.repeated_pages
    written = (file for file in course.readable if file.is_written and file.name not in exported)
    pieces = _with_rows([piece for file in written for piece in _pieces(file)], tracker)
    distinct: dict[frozenset[str], Quote] = {}
    for piece in _ranked(pieces, topic):
        distinct.setdefault(frozenset(content_words(piece.quote.text)), piece.quote)
    return list(distinct.values())


def captions_on(topic: str, course: Course) -> list[str]:
    """The files of captions that mention the topic, the best first."""
    spoken = [piece for file in course.readable if not file.is_written for piece in _pieces(file)]
    return list(dict.fromkeys(piece.quote.source.rpartition("#")[0] for piece in _ranked(spoken, topic)))


def _pieces(file: File) -> Iterator[_Piece]:
    for heading, group in _groups(file):
        parts = []
        for kind, run in groupby(group, lambda one: one.kind):
            text = "\n".join(one.shown for one in run)
            parts.append(f"```\n{text}\n```" if kind == "code" else text)
        yield _Piece(Quote("\n".join(parts), str(file.source(group[0].place))), heading)


def _groups(file: File) -> list[tuple[str, list[Passage]]]:
    """The passages that are quoted together, each group with its heading.

    A slide or a page makes a few groups. In running text, one is a paragraph with its term and its code.
    """
    heading, is_paged = "", file.reading.unit in ("page", "slide")
    groups: list[tuple[str, list[Passage]]] = []
    for passage in file.reading.passages:
        if is_paged and len(passage.shown) <= 2:  # a diagram's label
            continue
        last = groups[-1][1] if groups and groups[-1][0] == heading else []
        follows_a_term = len(last) == 1 and word_count(last[0].shown) <= _WORDS_OF_A_TERM
        goes_on = passage.kind == "code" or follows_a_term
        belongs = last and (passage.place == last[0].place if is_paged else goes_on)
        if passage.kind == "heading":
            heading = passage.shown
        elif belongs and sum(len(one.shown) for one in (*last, passage)) <= _MOST_LETTERS:
            if passage.teaches or passage.kind == "code":
                last.append(passage)
        elif passage.teaches or not file.is_written:
            groups.append((heading, [passage]))
    return groups


def _with_rows(pieces: Sequence[_Piece], tracker: Tracker) -> list[_Piece]:
    """The row is the truth, so one that the learner corrected takes the place of its passage."""
    rows = [
        point for point in tracker.points.values() if point.askable and point.answer and not point.is_exercise
    ]
    corrected = {
        str(source) for row in rows if "corrected" in row.status for source in read_sources(row.source)
    }
    kept = [piece for piece in pieces if piece.quote.source not in corrected]
    texts = {piece.quote.source: piece.quote.text for piece in kept}
    for row in rows:
        source = row.source.partition("; ")[0]
        if not holds(texts.get(source, ""), row.answer):
            named = ", ".join([source or row.id, *(status for status in row.status if status in NOT_READ)])
            kept.append(_Piece(Quote(statement(row), named), plain(row.topic), is_row=True))
    return kept


def _ranked(pieces: Sequence[_Piece], topic: str) -> list[_Piece]:
    wanted = [word for word in content_words(topic) if word not in _OF_ASKING] or content_words(topic)
    # A topic such as `in` or `%` has no content word, and is looked for to the letter.
    read = content_words if wanted else lambda text: text.casefold().replace("`", " ").split()
    wanted = wanted or read(topic)
    words = [(read(piece.quote.text), read(piece.heading)) for piece in pieces]
    holders = Counter(word for text, _ in words for word in set(text).intersection(wanted))
    weights = {word: math.log(2 + len(pieces) / (1 + holders[word])) for word in wanted}

    def share(found: Iterable[str]) -> float:
        return sum(map(weights.__getitem__, weights.keys() & set(found))) / sum(weights.values())

    def score(text: list[str], heading: list[str]) -> float:
        is_phrase = f" {' '.join(wanted)} " in f" {' '.join(text)} "
        opens_with_it = share(text[: len(wanted) + 2])
        return share(text) + is_phrase + share(heading) + opens_with_it + min(len(text), 30) / 30

    scored = [
        (score(text, heading) + _defines(piece.quote.text, weights) - piece.is_row, piece)
        for piece, (text, heading) in zip(pieces, words, strict=True)
        if wanted and share([*text, *heading]) >= _LEAST_SHARE
    ]
    return [piece for _, piece in sorted(scored, key=lambda pair: -pair[0])]


def _defines(text: str, wanted: Container[str]) -> bool:
    before = (content_words(found[1] or found[2])[-1:] for found in _DEFINING.finditer(text))
    return any(word in wanted for words in before for word in words)
