"""A file's telling words, and the terms that it marks."""

import re
from collections.abc import Iterator, Sequence

from weakspot.material import english
from weakspot.material.language import language_of, stop_words
from weakspot.material.text import EMPHASISED, SPACELESS, STRONG, unemphasised

_SPACELESS_RUN = re.compile(f"[{SPACELESS}]+")
_PAIRS = re.compile(f"(?=([{SPACELESS}]{{2}}))")
_MARKED = re.compile(rf"{EMPHASISED}|(?<=[\"“])\w[^\"“”]{{2,40}}(?=[\"”])")
_BRACKETED = re.compile(r"\([^()]*\)")


def parts_of(text: str) -> set[str]:
    """Its words or, where it has no spaces, its pairs of characters."""
    if text.isascii() or not _SPACELESS_RUN.search(text):
        return english.word_set(text)
    return {*_PAIRS.findall(text), *english.word_set(_SPACELESS_RUN.sub(" ", text))}


class Vocabulary:
    def __init__(self, sentences: Sequence[str]) -> None:
        whole = " ".join(map(unemphasised, sentences))
        self.language = language_of(whole)
        self._folded, self._common = whole.casefold(), stop_words(self.language)
        self._telling: dict[str, set[str]] = {}

    def telling(self, text: str) -> set[str]:
        """Its parts, without its language's stop words."""
        if text not in self._telling:
            words = unemphasised(text).split()
            rare = (word for word in words if word.strip(".,;:").casefold() not in self._common)
            self._telling[text] = parts_of(" ".join(rare))
        return self._telling[text]

    def marked_in(self, sentence: str) -> Iterator[str]:
        """What it emphasises, or quotes and uses again. Some books set any opening words in bold."""
        for found in _MARKED.findall(_BRACKETED.sub("", sentence).removeprefix(STRONG)):
            term = unemphasised(found).rstrip(".,:")
            if term != found or self._folded.count(term.casefold()) > 1:
                yield term
