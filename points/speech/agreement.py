"""Whether written material says what a lecturer said.

Code accepts only the same words in the same order. Overlap proves nothing: it stays high when two nouns swap
places, a figure changes or a "not" goes in.
"""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from weakspot.material import context
from weakspot.material.english import NEGATIONS, content_words, word_set
from weakspot.material.passages import holds
from weakspot.material.reading import File
from weakspot.material.text import bare, markdown, sentences, unemphasised
from weakspot.points.speech.claims import cue_for
from weakspot.points.speech.wording import wording
from weakspot.trackers.markup import plain
from weakspot.trackers.sources import Source

_LEAST_LIKENESS, _LEAST_LOOSE_LIKENESS = 0.42, 0.25  # to show a learner, and a model
_COVERED, _LINES_OF_AN_ANSWER = 0.6, 20


class Written(NamedTuple):
    sentence: str  # as `text.py` describes
    file: File
    place: int

    @property
    def source(self) -> Source:
        return self.file.source(self.place)

    def may_be_at(self, source: Source) -> bool:
        """An answer of several sentences is cited by its first."""
        return source.file == self.file.name and 0 <= self.place - source.number <= _LINES_OF_AN_ANSWER

    def gave(self, cue: str, answer: str) -> bool:
        """Whether a point from its place asks about this very sentence."""
        sentence = bare(self.sentence)
        words = word_set(sentence)
        covers = len(words.intersection(content_words(f"{cue} {answer}"))) >= _COVERED * len(words)
        return covers and (holds(sentence, answer) or holds(plain(answer), markdown(self.sentence)))

    def question(self) -> tuple[str, str]:
        """A cue and an answer in the written words."""
        return cue_for(context.without_lead_in(unemphasised(self.sentence))), markdown(self.sentence)


def written_sentences(files: Iterable[File]) -> Iterator[Written]:
    """Slides first, and the deck before its PDF."""
    for file in sorted(files, key=lambda file: (file.reading.kind != "slides", file.reading.unit == "page")):
        for passage in file.reading.passages:
            if passage.teaches and passage.kind == "text":
                found = sentences(passage.text, passage.place)
                yield from (
                    Written(one, file, place) for one, place in found if not one.endswith(("?", "？"))
                )


class Likeness:
    """Finds the written sentence that is most like a claim, for the learner to judge."""

    def __init__(self, files: Sequence[File]) -> None:
        self.written = list(written_sentences(files))
        self.words = [word_set(bare(one.sentence)) for one in self.written]
        self.holders = defaultdict[str, list[int]](list)
        for number, words in enumerate(self.words):
            for word in words:
                self.holders[word].append(number)

    def closest(self, claim: str, most: int, *, loosely: bool = False) -> list[Written]:
        words, shared = word_set(claim), defaultdict[int, list[str]](list)
        for word in words:
            for number in self.holders.get(word, ()):
                shared[number].append(word)
        likeness = {
            number: 2 * self._weight(common) / (self._weight(words) + self._weight(self.words[number]))
            for number, common in sorted(shared.items())
            if len(common) > 1
        }
        least = _LEAST_LOOSE_LIKENESS if loosely else _LEAST_LIKENESS
        best = sorted((n for n in likeness if likeness[n] >= least), key=lambda n: -likeness[n])
        distinct = {bare(self.written[number].sentence): number for number in reversed(best)}
        return [self.written[number] for number in best if number in distinct.values()][:most]

    def _weight(self, words: Iterable[str]) -> float:
        """A rare word says more than one that the whole course is about."""
        return math.fsum(
            math.log(2 + len(self.written) / (1 + len(self.holders.get(word, ())))) for word in words
        )


def conflict(said: str, written: str) -> str:
    """A reason to look twice, if code can see one."""
    one, other = wording(said), wording(written)
    if NEGATIONS.isdisjoint(one) != NEGATIONS.isdisjoint(other):
        return "only one of the two is negative"
    figures = [{token for token in tokens if re.search(r"\d", token)} for tokens in (one, other)]
    if all(figures) and figures[0] != figures[1]:
        return "their figures differ"
    return "the same words come in another order" if one != other and sorted(one) == sorted(other) else ""
