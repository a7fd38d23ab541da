"""What a stretch is about, and what it names. Both are found by counting, and so in any language."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from weakspot.material.english import is_command
from weakspot.material.text import EMPHASISED, END_STRONG, SPACELESS, STRONG, bare
from weakspot.points.recall.phrases import Key, Phrase, Phrases, key_of

_QUOTED = re.compile(rf"[“「《]([{SPACELESS}]{{2,10}})[”」》]")
_LONG_WORD_LETTERS, _USES_OF_A_SHORT_NAME = 8, 8
_RARE = 3  # paragraphs, for a proper name to say which of them is meant


class Names(NamedTuple):
    subject: str  # what the first sentence and the stretch are about, or empty if that is not plain
    proper: str  # a person, a case or the like that the first sentence names
    by_line: Sequence[Sequence[str]]  # what each line names, the most telling first


class Terms:
    """The phrases of one document, with how often and how widely it uses each."""

    def __init__(self, paragraphs: Sequence[str]) -> None:
        self.phrases, self.paragraphs = Phrases(paragraphs), len(paragraphs)
        self.uses, self.spread = Counter[Key](), Counter[Key]()
        self.stressed: set[Key] = set()
        for text in paragraphs:
            keys = [phrase.key for phrase in self.phrases.found_in(text)]
            self.uses.update(keys)
            self.spread.update(set(keys))
            self.stressed.update(
                key_of(bare(one)) for one in [*re.findall(EMPHASISED, text), *_QUOTED.findall(text)]
            )

    def names_in(self, texts: Sequence[str]) -> Names:
        found = [
            (number, phrase) for number, text in enumerate(texts) for phrase in self.phrases.found_in(text)
        ]
        here = Counter(phrase.key for _, phrase in found)
        opening = [phrase for number, phrase in found if not number]
        # The subject opens the first sentence or is stressed there, and the stretch keeps coming back to it.
        later = {phrase.key for number, phrase in found if number}
        stressed = {key_of(bare(one)) for one in re.findall(f"{STRONG}[^{END_STRONG}]+", "".join(texts[:1]))}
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
        proper = max(
            (
                one.shown
                for one in opening
                if one.is_proper and one.length > 1 and self.spread[one.key] <= _RARE
            ),
            key=len,
            default="",
        )
        return Names(subject.shown if subject else "", proper, by_line)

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
        rarity = math.log(1 + self.paragraphs / (1 + self.spread[phrase.key]))
        signs = 1 + self._is_marked(phrase) + self._is_a_term(phrase) + phrase.opens
        return signs * rarity * math.sqrt(uses_here * phrase.length)
