"""The phrases of a text that could name something: runs of words between the small ones."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from weakspot.material import english
from weakspot.material.language import language_of, stop_words
from weakspot.material.text import CODE, MATHS, SPACELESS, unemphasised

Key = tuple[str, ...]  # the same for a phrase's singular and plural

_LETTER = rf"[^\W\d_{SPACELESS}]"
_TOKEN = re.compile(
    rf"[{SPACELESS}]+|\bv\.|{_LETTER}(?:{_LETTER}|[\d\u0300-\u036f\u0900-\u0dff]|[-'’](?={_LETTER}))*|\S"
)
_SPACELESS_RUN = re.compile(f"[{SPACELESS}]+")
_LINKS = ("of", "v.")  # within a name
_PARTICLES = re.compile("[的了是和与或及\u3040-\u309f]")  # which part the names of Chinese and Japanese
_LONGEST_WORDS, _LONGEST_SPACELESS = 6, 8
_SMALL_WORDS = english.FUNCTION_WORDS | english.CONJUNCTIONS | english.NUMBER_WORDS.keys()
_LEAD_ELSEWHERE = english.PREPOSITIONS | english.CONJUNCTIONS | {"we", "you"}
_LEAD_TO_A_NOUN = english.DETERMINERS | english.PREPOSITIONS - {"to"} | {"this", "these", "called"}


class Phrase(NamedTuple):
    key: Key
    shown: str
    length: float  # in words
    opens: bool = False  # its sentence
    is_proper: bool = False
    is_general: bool = True  # unlike "the program", which may be any


@lru_cache(maxsize=50_000)
def key_of(phrase: str) -> Key:
    return tuple(english.stem(word) for word in phrase.casefold().split())


def parts_of(text: str) -> set[str]:
    """Its words or, where it has no spaces, its pairs of characters."""
    pairs = re.findall(f"(?=([{SPACELESS}]{{2}}))", text)
    return {*pairs, *english.word_set(_SPACELESS_RUN.sub(" ", text))}


class Phrases:
    """Reads a whole document first, to learn which runs stand as nouns somewhere in it."""

    def __init__(self, sentences: Sequence[str]) -> None:
        self.language = language_of(" ".join(sentences))
        self.common = stop_words(self.language)
        self.is_a_word = lru_cache(maxsize=None)(self._is_a_word)
        self.runs_in = lru_cache(maxsize=None)(lambda text: list(self._runs(text)))
        self.nouns: set[Key] = set()
        neighbours = defaultdict[str, tuple[set[object], set[object]]](lambda: (set(), set()))
        for number, text in enumerate(sentences):
            for run, before, is_first in self.runs_in(text):
                if not _SPACELESS_RUN.match(run[0]):
                    self.nouns.add(key_of(" ".join(self._noun_in(run, before, is_first=is_first))))
                    continue
                # With no spaces to go by, a name is what comes back between different neighbours.
                for first, last in self._substrings(run[0]):
                    left, right = neighbours[run[0][first:last]]
                    left.add(run[0][first - 1] if first else (number, len(left)))
                    right.add(run[0][last : last + 1] or (number, len(right)))
        self.nouns.update((part,) for part, sides in neighbours.items() if min(map(len, sides)) > 1)

    def found_in(self, text: str) -> Iterator[Phrase]:
        for run, before, is_first in self.runs_in(text):
            if _SPACELESS_RUN.match(run[0]):
                parts = ((run[0][first:last], first) for first, last in self._substrings(run[0]))
                yield from (
                    Phrase((part,), part, len(part) / 2, is_first and not at)
                    for part, at in parts
                    if (part,) in self.nouns
                )
                continue
            keys = key_of(" ".join(run))
            for first in range(len(run)):
                for last in range(first + 1, min(first + _LONGEST_WORDS, len(run)) + 1):
                    words = run[first:last]
                    if keys[first:last] in self.nouns and not self.common.issuperset(
                        map(str.casefold, words)
                    ):
                        is_proper = words[0][0].isupper() and words[-1][0].isupper()
                        yield Phrase(
                            keys[first:last],
                            " ".join(words),
                            len(words),
                            is_first and not first,
                            is_proper,
                            before != "the",
                        )

    def _runs(self, text: str) -> Iterator[tuple[list[str], str, bool]]:
        """Each with the token before it, and whether it is the first of its sentence."""
        tokens = _TOKEN.findall(_PARTICLES.sub("§", unemphasised(re.sub(f"{CODE}|{MATHS}", "§", text))))
        start = opening = 0
        for end, token in enumerate([*tokens, "."]):
            links = (
                token in _LINKS
                and start < end < len(tokens) - 1
                and (tokens[end - 1][0] + tokens[end + 1][0]).isupper()
            )
            if links or self.is_a_word(token):
                continue
            if start < end:
                yield (
                    tokens[start:end],
                    "".join(tokens[start - 1 : start]).casefold(),
                    _is_an_opening(tokens[opening:start]),
                )
            if _SPACELESS_RUN.match(token):
                yield [token], "", end == opening
            start = end + 1
            opening = start if token in ".。:" else opening

    def _is_a_word(self, token: str) -> bool:
        """The list of English stop words has nouns such as "state" too, which may be part of a name."""
        word = token.casefold()
        if not token[0].isalpha() or token in _LINKS or _SPACELESS_RUN.match(token):
            return False
        if self.language != "en":
            return word not in self.common and len(word) > 2
        has_a_plural = word.removesuffix("s") in self.common and f"{word.removesuffix('s')}s" in self.common
        is_small = word in _SMALL_WORDS or word.endswith("ly") or re.search("['’](?!s$)", word)
        return not is_small and (
            word not in self.common or (has_a_plural and len(word) > 4) or token.isupper()
        )

    def _noun_in(self, run: Sequence[str], before: str, *, is_first: bool) -> Sequence[str]:
        """In English, the words that follow an article or a preposition or open a sentence, up to a verb."""
        if self.language != "en":
            return run
        words = english.keys(run)
        end = next((n for n in range(1, len(run)) if _is_a_verb(words, n) and not run[n].istitle()), len(run))
        is_led = (
            before in _LEAD_TO_A_NOUN
            or (is_first and not english.is_verb(words[0]))
            or run[end - 1].istitle()
        )
        takes_an_object = (
            words[0].endswith("ing") and english.is_verb(words[0]) and before not in english.DETERMINERS
        )
        is_unfinished = re.search(r"(?:ed|['’]s|ous|able|ful)$", words[end - 1])
        return run[:end] if is_led and not takes_an_object and not is_unfinished else ()

    def _substrings(self, run: str) -> Iterator[tuple[int, int]]:
        for first in range(len(run) - 1):
            for last in range(first + 2, min(first + _LONGEST_SPACELESS, len(run)) + 1):
                has_an_odd_edge = (last - first) % 2 and not self.common.isdisjoint(
                    (run[first], run[last - 1])
                )
                if not has_an_odd_edge and self.common.isdisjoint(
                    (run[first : first + 2], run[last - 2 : last])
                ):
                    yield first, last


def _is_an_opening(before: Sequence[str]) -> bool:
    """Whether what follows these tokens of a sentence is its subject."""
    return len(before) < 2 and _LEAD_ELSEWHERE.isdisjoint(english.keys(before))


def _is_a_verb(words: Sequence[str], at: int) -> bool:
    """By its ending, or because a plural before it ends the noun."""
    word, is_last = words[at], at == len(words) - 1
    if re.search("[^su'’]s$", words[at - 1]) or (word.endswith("ed") and is_last):
        return True
    # As the second of two words, "rates" is more likely a noun, and so is the bare "rate" anywhere.
    may_be_a_noun = english.is_command(word) or (word.endswith("s") and is_last and at == 1)
    return english.is_verb(word) and not may_be_a_noun
