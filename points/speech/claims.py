"""What a lecturer says that could be a point, if written material agreed."""

import math
import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from weakspot.material import context, english
from weakspot.material.reading import Reading
from weakspot.material.text import bare, markdown, word_count

_LEAD_IN = re.compile(
    r"^(?:(?:and|but|so|now|okay|ok|well|right|all right|alright|um+|uh+|yeah|again|also|basically|actually"
    r"|of course|in general|in fact|you know|as (?:I|we|you) (?:said|saw|know|mentioned|can see)|(?:we"
    r"|you) (?:know|see|can see) that|what (?:you need|I want you) to (?:know|remember) is(?: that)?"
    r"|(?:(?:please |just |it(?:'s| is) important to )?remember|recall|note|notice|keep in mind|it turns out"
    r"|the (?:key |main |important )?(?:point|thing|idea)(?: here| to remember)? is)(?: that)?)\b[,:]?\s+)+",
    re.I,
)
FILLERS = re.compile(r",? \b(?:u[hm]+|erm?|basically|you know(?=,)|(?<=, )like(?=,))\b,?", re.I)
_TAG = re.compile(r",? (?:(?<=, )right|okay|ok|you know|yeah|basically|as we (?:saw|said))[.?]?$")
_TALK = re.compile(
    r"\b(?:I|me|my|we|us|our|you|your|he|she|they|them|this|these|those|here|there|gonna"
    r"|going to|kind of|sort of"
    r"|things?|stuff|something|whatever|maybe|probably|pretty|really|like|that['’]s|it['’]s|yes|yeah|okay|so)\b"
    r"|^(?:chapter|lecture|slide) |\b(\w+ \w+), (?:\w+ )?\1\b|\b(\w+),? \2\b|[?!\"…]|\.\.|--",
    re.I,
)
_DEFINES = re.compile(r"\b(?:(?:is|are) (?:an?|the|called|known as|defined)|means|refers to|stands for)\b")
_GENERAL = re.compile(r"^(?:an?|each|every|all) |^(?!the )(?:\w+ )?\w+s (?:are|have|do|can)\b", re.I)
_NOT_IN_A_NAME = english.FUNCTION_WORDS - english.PREPOSITIONS - english.DETERMINERS
_SHORTEST_WORDS, _LONGEST_WORDS, _LONGEST_SUBJECT_WORDS = 4, 32, 6


class Claim(NamedTuple):
    sentence: str  # as it was said
    place: int
    worth: float | None  # None if it is no whole statement, and counts only where print has the same words

    @property
    def cue(self) -> str:
        return cue_for(_tidied(self.sentence))


def find_claims(reading: Reading) -> Iterator[Claim]:
    spoken = Counter(word for passage in reading.passages for word in english.content_words(passage.text))
    for passage in reading.passages:
        sentence = _TAG.sub(".", _LEAD_IN.sub("", passage.text))
        if _SHORTEST_WORDS <= word_count(sentence) <= _LONGEST_WORDS and not sentence.endswith(("?", "？")):
            tidied = _tidied(sentence)
            subject = _subject(tidied) if _is_whole(tidied) else ""
            yield Claim(sentence, passage.place, _worth(sentence, subject, spoken) if subject else None)


def cue_for(sentence: str) -> str:
    """By the sentence's subject or, where that can't be found, by its opening."""
    words = sentence.split()
    opening = " ".join(words[: len(words) // 3]) or bare(sentence)[: len(sentence) // 3]
    return f"Explain “{markdown(_subject(sentence) or f'{opening} …')}”."


def _is_whole(sentence: str) -> bool:
    """The captions end it themselves, and it is one plain statement with no talk in it."""
    words = english.keys(sentence.split())
    is_ended = sentence.endswith(".") and words[-1] not in english.FUNCTION_WORDS | english.CONJUNCTIONS
    is_plain = sentence.count(",") < 2 and words.count("and") < 2 and not _TALK.search(sentence)
    says_enough = is_ended and is_plain and len(english.word_set(sentence)) >= 3
    return says_enough and context.stands_alone(sentence, loosely=True)


def _subject(sentence: str) -> str:
    """What an English sentence is about, if it opens with a plain name for it."""
    words = sentence.split()
    keys = english.keys(words)
    verb = english.main_verb(keys) or 0
    start = 1 if keys[:1] in (["a"], ["an"], ["the"]) else 0
    if not start < verb <= _LONGEST_SUBJECT_WORDS or english.is_command(keys[0]):
        return ""
    name = " ".join(words[start:verb])
    is_a_name = _NOT_IN_A_NAME.isdisjoint(keys[start:verb]) and keys[start] not in english.PREPOSITIONS
    is_one_at_hand = keys[0] == "the" and verb == 2  # as "the loop" is
    return name if is_a_name and not is_one_at_hand and "," not in name else ""


def _tidied(sentence: str) -> str:
    words = FILLERS.sub("", sentence)
    return words[:1].upper() + words[1:]


def _worth(sentence: str, subject: str, spoken: Counter[str]) -> float:
    """Most for a general definition of what the lecture keeps coming back to."""
    mentions = max((spoken[word] for word in english.content_words(subject)), default=0)
    centrality = min(math.log(mentions or 1), 3)
    return centrality + bool(_DEFINES.search(sentence)) + 2 * bool(_GENERAL.search(sentence))
