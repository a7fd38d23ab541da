"""Find points by a few words, quickly enough to do it at every keystroke."""

import re
import threading
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from weakspot.home.places import Subject
from weakspot.trackers.markup import plain
from weakspot.trackers.model import Point

Costs = dict[int, int]  # by the index of each row that has a word; the lower, the better the match

_WIDEST_GAP = 5  # with no limit, a long answer would hold the letters of any word
_WORDS_KEPT = 64
_ACCENTS = re.compile("[\u0300-\u036f]")
_STARTS_A_WORD, _IN_QUESTION, _IN_ANSWER, _SCATTERED = 0, 1, 3, 4
_PHRASE_BONUS, _ID_BONUS = 2, 1000


class Entry(NamedTuple):
    subject: Subject
    point: Point


class Search:
    """Every word must match, in any order. Scattered letters count only when whole words find nothing."""

    def __init__(self, entries: Iterable[Entry]) -> None:
        self.entries = list(entries)
        # Of two matches that are as good, the shorter question is more nearly what was typed.
        entries = self._ranked = sorted(self.entries, key=lambda entry: len(entry.point.cue))
        questions = [" " + " ".join(folded(plain(entry.point.cue)).split()) for entry in entries]
        answers = (" ".join(folded(plain(entry.point.answer)).split()) for entry in entries)
        self._texts = [f"{question}\n{answer}" for question, answer in zip(questions, answers, strict=True)]
        self._ends = [len(question) for question in questions]
        self._by_id: dict[str, list[int]] = {}
        for index, entry in enumerate(entries):
            self._by_id.setdefault(folded(entry.point.id), []).append(index)
        self._kept: dict[tuple[str, bool], Costs] = {}
        self._searching = threading.Lock()  # each search builds on what the one before has kept

    def matches(self, query: str) -> list[Entry]:
        """The entries that match, best first. With no words, all of them in the order of the trackers."""
        if not (words := folded(query).split()):
            return list(self.entries)
        phrase, texts = " ".join(words), self._texts
        named = dict.fromkeys(self._by_id.get(phrase, ()), -_ID_BONUS)
        with self._searching:
            costs = (self._with_all(words, is_fuzzy=False) | named) or self._with_all(words, is_fuzzy=True)
        if len(words) > 1:
            costs = {n: cost - _PHRASE_BONUS if phrase in texts[n] else cost for n, cost in costs.items()}
        return [self._ranked[index] for index in sorted(costs, key=costs.__getitem__)]

    def _with_all(self, words: Sequence[str], *, is_fuzzy: bool) -> Costs:
        total = self._with_word(words[0], is_fuzzy)
        for word in words[1:]:
            own = self._with_word(word, is_fuzzy) if total else {}
            total = {index: cost + own[index] for index, cost in total.items() if index in own}
        return total

    def _with_word(self, word: str, is_fuzzy: bool) -> Costs:
        """Only the rows that had the word before its last letter was typed can have it now."""
        if (costs := self._kept.pop((word, is_fuzzy), None)) is None:
            among = self._kept.get((word[:-1], is_fuzzy), range(len(self._texts)))
            costs = self._scattered(word, among) if is_fuzzy else self._whole(word, among)
        self._kept[word, is_fuzzy] = costs
        if len(self._kept) > _WORDS_KEPT:
            del self._kept[next(iter(self._kept))]
        return costs

    def _whole(self, word: str, among: Iterable[int]) -> Costs:
        costs, opening = Costs(), f" {word}"
        for n in among:
            text, end = self._texts[n], self._ends[n]
            if (at := text.find(word)) > end:
                costs[n] = _IN_ANSWER
            elif at >= 0:
                costs[n] = _STARTS_A_WORD if opening in text[:end] else _IN_QUESTION
        return costs

    def _scattered(self, word: str, among: Iterable[int]) -> Costs:
        """The fewer letters lie between, the better."""
        texts, ends, search = self._texts, self._ends, scattered_search(word)
        whole, base = self._with_word(word, False), _SCATTERED - len(word)
        return {
            n: whole[n] if n in whole else base + len(found[0]) + _IN_ANSWER * (found.end() > ends[n])
            for n in among
            if (found := search(texts[n]))
        }


@lru_cache(maxsize=_WORDS_KEPT)
def scattered_search(word: str) -> Callable[[str], re.Match[str] | None]:
    """A search for the word's letters in order, with short gaps. It never backtracks."""
    first, *rest = map(re.escape, word)
    return re.compile(first + "".join(f"[^{letter}]{{0,{_WIDEST_GAP}}}+{letter}" for letter in rest)).search


def folded(text: str) -> str:
    """The text in lower case, without accents."""
    if text.isascii():
        return text.lower()
    return _ACCENTS.sub("", unicodedata.normalize("NFKD", text.casefold()))
