"""Rank sections for a question by BM25, and say how much of the question each one speaks of."""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from weakspot.material.excerpts import Statement
from weakspot.material.language import language_of
from weakspot.material.terms import Term, is_a_name, terms_of, tokens

_SATURATION, _BY_LENGTH = 1.2, 0.6  # BM25's k1 and b
_COMMON, _RELATIVE, _PHRASE, _SET_APART = 0.4, 0.7, 0.4, 0.5  # each against a plain match of a rare word
_AFTER, _BEFORE, _PARAGRAPH = 0.4, 0.25, 0.3  # what a statement gains from the matches around it
_REACH = 8  # statements


class Searchable(NamedTuple):
    heading: str
    statements: Sequence[Statement]
    file: str = ""  # the sections of one file are taken to be in one language


class Hit(NamedTuple):
    number: int  # of the section, among those searched
    score: float
    scores: list[float]  # of its statements
    share: float  # of the question, by the rarity of its words, that its best stretch has


class Ranking(NamedTuple):
    hits: list[Hit]  # the best first
    terms: list[Term]
    is_a_name: bool  # the question asks only for one thing, by its name

    @property
    def near_it(self) -> float:
        """The share that a hit needs to be near the question. "List" alone is not near "linked list"."""
        return 0.55 if self.is_a_name else min(0.55, 1 / len(self.terms))

    @property
    def on_it(self) -> float:
        """The share that it needs to be on the question, much of which may be the examiner's own wording."""
        return 0.75 if self.is_a_name else min(0.75, max(0.45, 1.5 / len(self.terms)))


class _Matches(NamedTuple):
    """How well one text matches each term, by the term's index."""

    strengths: dict[int, float]
    phrases: set[int]  # the terms that the next term follows there
    length: int


def search(question: str, sections: Sequence[Searchable]) -> Ranking:
    """The sections that have any of the question's words, in any form."""
    texts = [[tokens(one.heading), *(tokens(s.text) for s in one.statements)] for one in sections]
    vocabulary = {word for section in texts for text in section for word in text}
    terms = terms_of(question, vocabulary, _languages(sections))
    # Where the course has the word itself, one that only looks like it is probably another word.
    forms = {
        form: (n, _RELATIVE / 2 if term.forms else _RELATIVE)
        for n, term in enumerate(terms)
        for form in term.relatives
    }
    forms |= {form: (n, 1.0) for n, term in enumerate(terms) for form in term.forms}
    matches = [[_matches(text, forms) for text in section] for section in texts]
    weights = _weights(terms, matches)
    usual_length = sum(one.length for section in matches for one in section) / max(len(sections), 1)

    def hit(number: int) -> Hit:
        heading, *body = matches[number]
        statements = sections[number].statements
        stressed = [_matches(tokens(one.stressed), forms) for one in statements]
        own = [
            _worth(text, weights) + _SET_APART * _worth(apart, weights) * _density(apart)
            for text, apart in zip(body, stressed, strict=True)
        ]
        stretch = max((_together([heading, *body[n : n + 3]], weights) for n in range(len(body))), default=0)
        score = _bm25([heading, heading, *body], weights, usual_length) + (stretch + max(own, default=0)) / 2
        score += _SET_APART * _worth(heading, weights) * _density(heading)
        return Hit(number, score, _in_context(own, statements), stretch / sum(weights))

    hits = [hit(n) for n, section in enumerate(matches) if any(one.strengths for one in section)]
    return Ranking(sorted(hits, key=lambda one: -one.score), terms, is_a_name(question, terms))


def _languages(sections: Sequence[Searchable]) -> set[str]:
    by_file: dict[str, list[str]] = {}
    for section in sections:
        by_file.setdefault(section.file, []).extend(one.text for one in section.statements)
    return {language_of(" ".join(texts)) for texts in by_file.values()}


def _matches(text: Sequence[str], forms: dict[str, tuple[int, float]]) -> _Matches:
    found = [(at, *forms[word]) for at, word in enumerate(text) if word in forms]
    strengths = {n: strength for _, n, strength in sorted(found, key=lambda one: one[2])}
    phrases = {n for (at, n, _), (later, m, _) in pairwise(found) if m == n + 1 and later - at <= 2}
    return _Matches(strengths, phrases, len(text))


def _weights(terms: Sequence[Term], matches: Sequence[Sequence[_Matches]]) -> list[float]:
    """By rarity. A word that the course never uses weighs as much as its rarest, unless it is common."""
    holders = Counter(n for section in matches for n in {n for one in section for n in one.strengths})
    return [
        math.log(1 + (len(matches) + 1) / max(holders[n], 1))
        * ((_COMMON if holders[n] else _COMMON / 4) if term.is_common else 1)
        for n, term in enumerate(terms)
    ]


def _worth(text: _Matches, weights: Sequence[float]) -> float:
    words = sum(weights[n] * strength for n, strength in text.strengths.items())
    return words + _PHRASE * sum(min(weights[n : n + 2]) for n in text.phrases)


def _density(text: _Matches) -> float:
    """How nearly a heading or a stressed phrase is made of the question's words alone."""
    return min(2 * len(text.strengths) / max(text.length, 1), 2)


def _together(texts: Sequence[_Matches], weights: Sequence[float]) -> float:
    held = {n for one in texts for n in one.strengths}
    return sum(weights[n] * max(one.strengths.get(n, 0) for one in texts) for n in held)


def _bm25(texts: Sequence[_Matches], weights: Sequence[float], usual_length: float) -> float:
    length = sum(one.length for one in texts) / usual_length
    damping = _SATURATION * (1 - _BY_LENGTH + _BY_LENGTH * length)
    held = {n for one in texts for n in one.strengths}
    counts = {n: sum(one.strengths.get(n, 0) for one in texts) for n in held}
    return sum(weights[n] * count * (_SATURATION + 1) / (count + damping) for n, count in counts.items())


def _in_context(own: Sequence[float], statements: Sequence[Statement]) -> list[float]:
    """An answer often stands beside the sentence that has the question's words."""
    paragraphs: dict[int, float] = {}
    for score, statement in zip(own, statements, strict=True):
        paragraphs[statement.paragraph] = max(score, paragraphs.get(statement.paragraph, 0))

    def nearby(index: int) -> float:
        others = (n for n in range(max(index - _REACH, 0), min(index + _REACH + 1, len(own))) if n != index)
        return max((own[n] * (_AFTER if n < index else _BEFORE) / abs(index - n) for n in others), default=0)

    return [own[n] + nearby(n) + _PARAGRAPH * paragraphs[one.paragraph] for n, one in enumerate(statements)]
