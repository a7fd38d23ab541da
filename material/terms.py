"""The words of a search, each with the forms that it takes in a course."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from itertools import pairwise
from typing import NamedTuple

from Stemmer import Stemmer

from weakspot.engine.words import words
from weakspot.material.english import FUNCTION_WORDS
from weakspot.material.language import stop_words
from weakspot.material.text import SPACELESS

_SPACELESS_RUN = re.compile(f"([{SPACELESS}]+)")
_SIGNS = re.compile(r"(?<![^\s`])[^\w\s`]+(?![^\s`])")  # such as `%` or `$?`
_GREEK = re.compile(r"\b[α-ω]\b")
_OF_ASKING = re.compile(
    r"explain|define|definition|meaning|tell|please|describe|discuss|distinguish|compare|contrast|justify"
    r"|briefly|outline|summari[sz]e|overview|answer|examples?|purpose|role"
)
_DOES_IT_MEAN = re.compile(r"(\b(?:do|does|did)\b.*)\bmean\b", re.I)  # any other mean is an average
_PUNCTUATION = frozenset(".,;:?!-–—。，？")
_WORDS_OF_A_NAME = 3
_SHORTEST_ROOT, _LONGEST_ENDING, _SHORTEST_IN_A_COMPOUND = 4, 2, 6


class Term(NamedTuple):
    word: str  # as it was asked
    forms: frozenset[str]  # the course's words with the same stem
    relatives: frozenset[str]  # those that only look alike, as "nuclei" does for "nucleus"
    is_common: bool  # in the language at large, so it says little about the topic


def tokens(text: str) -> list[str]:
    """Its words in lower case. A script without spaces gives each pair of neighbouring characters."""
    found = []
    for n, part in enumerate(_SPACELESS_RUN.split(text)):
        found += (list(map("".join, pairwise(part))) or [part]) if n % 2 else words(part)
    return found + _SIGNS.findall(text)


def terms_of(question: str, vocabulary: Collection[str], languages: Collection[str]) -> list[Term]:
    """In the order asked. A question such as `in` or `%` has no telling word, and is taken to the letter."""
    asked = tokens(_DOES_IT_MEAN.sub(r"\1", question))
    common = frozenset[str]().union(*map(stop_words, languages))
    stemmers = [(stem, _by_stem(stem, vocabulary)) for stem in map(_stemmer, languages)]

    def term(word: str) -> Term:
        forms = {form for stem, index in stemmers for form in index.get(stem(word), ())}
        if _SPACELESS_RUN.match(word):
            if len(word) == 1:
                forms |= {pair for pair in vocabulary if word in pair}
            return Term(word, frozenset(forms), frozenset(), not common.isdisjoint([word, *word]))
        relatives = {
            form for stem, index in stemmers for other in _related(stem(word), index) for form in index[other]
        }
        return Term(word, frozenset(forms), frozenset(relatives - forms), word in common or word.isdigit())

    terms = [term(word) for word in dict.fromkeys([*filter(_is_telling, asked)] or asked)]
    known = {letter for one in terms if one.forms for letter in one.word}

    def is_no_word(one: Term) -> bool:
        """A pair of characters may be the end of one word and the start of the next."""
        is_unused = bool(_SPACELESS_RUN.match(one.word)) and not one.forms
        return is_unused and (one.is_common or known.issuperset(one.word))

    return list({one.forms or one.word: one for one in terms if not is_no_word(one)}.values())


def is_a_name(question: str, terms: Collection[Term]) -> bool:
    """Whether it asks only for one thing by name, as "What is a linked list?" does."""
    wanted = {one.word for one in terms}
    asked = tokens(question)
    if not (places := [at for at, word in enumerate(asked) if word in wanted]):
        return True
    return asked[0] not in ("how", "why") and places[-1] - places[0] < len(wanted) <= _WORDS_OF_A_NAME


def _is_telling(word: str) -> bool:
    return not (word in FUNCTION_WORDS or _OF_ASKING.fullmatch(word) or word in _PUNCTUATION)


def _stemmer(language: str) -> Callable[[str], str]:
    """It also drops accents, and spells out a lone Greek letter as TeX does."""
    try:
        stem = Stemmer(language).stemWord
    except KeyError:
        stem = str

    def plain_stem(word: str) -> str:
        if word.isascii():
            return str(stem(word))
        named = _GREEK.sub(lambda letter: unicodedata.name(letter[0]).split()[-1].lower(), word)
        spelt = stem(named.replace("lamda", "lambda"))
        return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", spelt))

    return plain_stem


def _by_stem(stem: Callable[[str], str], vocabulary: Iterable[str]) -> dict[str, list[str]]:
    index = defaultdict(list)
    for word in vocabulary:
        index[stem(word)].append(word)
    return index


def _related(stem: str, others: Iterable[str]) -> list[str]:
    """The stems that differ from this one only in a short ending, and the compounds that hold it."""
    if len(stem) < _SHORTEST_ROOT or not stem.isalpha():
        return []

    def is_related(other: str) -> bool:
        root = max(len(stem), len(other), _SHORTEST_ROOT + _LONGEST_ENDING) - _LONGEST_ENDING
        return stem[:root] == other[:root] or (len(stem) >= _SHORTEST_IN_A_COMPOUND and stem in other)

    return list(filter(is_related, others))
