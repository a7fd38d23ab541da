"""What a stretch is about, and what it names. Both are found by counting, and so in any language."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from weakspot.material.english import is_command
from weakspot.material.text import EMPHASISED, END_STRONG, SPACELESS, STRONG, bare
from weakspot.points.recall.phrases import Phrase, Phrases, key_of

_QUOTED = re.compile(rf"[“「《]([{SPACELESS}]{{2,10}})[”」》]")
_NAMED = re.compile(r"\b(?:called|known as|termed) (?:an? |the )?([\w -]+)(?=[,.;:]| \()")
_LONG_WORD_LETTERS, _USES_OF_A_SHORT_NAME = 8, 8


class Names(NamedTuple):
    subject: str  # what the first sentence and the stretch are about, or empty if that is not plain
    by_line: Sequence[Sequence[str]]  # what each line names, the most telling first


class Terms:
    """The phrases of one document, with how often it uses each."""

    def __init__(self, sentences: Sequence[str]) -> None:
        phrases = Phrases(sentences)
        self.found_in = cache(lambda text: list(phrases.found_in(text)))
        self.sentences = len(sentences)
        self.uses = Counter(phrase.key for text in sentences for phrase in self.found_in(text))
        text = "\n".join(sentences)
        self.stressed = {key_of(bare(one)) for one in [*re.findall(EMPHASISED, text), *_QUOTED.findall(text)]}

    def recurrence_in(self, texts: Sequence[str]) -> float:
        """How many of their phrases the document comes back to. One that it uses four times counts whole."""
        keys = {phrase.key for text in texts for phrase in self.found_in(text)}
        return sum(min(self.uses[key] - 1, 3) / 3 for key in keys if self.uses[key])

    def names_in(self, texts: Sequence[str]) -> Names:
        found = [(number, phrase) for number, text in enumerate(texts) for phrase in self.found_in(text)]
        here = Counter(phrase.key for _, phrase in found)
        opening = [phrase for number, phrase in found if not number]
        # The subject is stressed or named in the first sentence, or opens it and comes back later.
        later = {phrase.key for number, phrase in found if number}
        stressed = {key_of(bare(one)) for one in re.findall(f"{STRONG}[^{END_STRONG}]+", "".join(texts[:1]))}
        stressed |= {key_of(one) for one in _NAMED.findall(bare("".join(texts[:1])))}
        subjects = [
            phrase
            for phrase in opening
            if phrase.key in stressed
            or (phrase.opens and (self._is_a_term(phrase) or (phrase.key in later and phrase.is_general)))
        ]
        subject = max(
            subjects,
            key=lambda phrase: (phrase.key in stressed, phrase.opens, phrase.length),
            default=None,
        )
        ranked = sorted(found, key=lambda pair: -self._telling(pair[1], here[pair[1].key]))
        by_line = [
            [one.shown for number, one in ranked if number == line and self._is_a_name(one)]
            for line in range(len(texts))
        ]
        return Names(subject.shown if subject else "", by_line)

    def _is_a_name(self, phrase: Phrase) -> bool:
        """A single short word that the document seldom uses is most likely an everyday one."""
        is_rare = self.uses[phrase.key] < 3 and len(phrase.shown) < _LONG_WORD_LETTERS
        is_everyday = (
            is_rare or is_command(phrase.shown.lower()) or (phrase.shown.islower() and len(phrase.shown) < 5)
        )
        if re.match(f"[{SPACELESS}]", phrase.shown):  # with no spaces, two letters often meet by chance
            is_everyday = self.uses[phrase.key] < _USES_OF_A_SHORT_NAME
        return phrase.length > 1 or self._is_marked(phrase) or not is_everyday

    def _is_a_term(self, phrase: Phrase) -> bool:
        return self._is_marked(phrase) or (phrase.length > 1 and self.uses[phrase.key] > 1)

    def _is_marked(self, phrase: Phrase) -> bool:
        return (phrase.key in self.stressed and self.uses[phrase.key] > 1) or (
            phrase.is_proper and phrase.length > 1
        )

    def _telling(self, phrase: Phrase, uses_here: int) -> float:
        """Most for a long name that is used often here, and little elsewhere."""
        rarity = math.log(1 + self.sentences / (1 + self.uses[phrase.key]))
        signs = 1 + self._is_marked(phrase) + self._is_a_term(phrase) + phrase.opens
        return signs * rarity * math.sqrt(uses_here * phrase.length)
