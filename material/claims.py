"""What a lecturer says that could be a point, if written material agreed."""

import math
import re
from collections import Counter
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from weakspot.material import english
from weakspot.material.blocks import Document
from weakspot.material.finders import cues, joints
from weakspot.material.text import HOLE, markdown, word_count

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
_NEXT_CLAUSE = re.compile(r", (?:and|so|okay|right) |; ")
_TALK = re.compile(
    r"\b(?:I|me|gonna|going to|kind of|sort of|things?|stuff|guys?|something|whatever|maybe|probably|pretty"
    r"|really|like|that['’]s|sorry|example|lecture|talk\w*|super|little|we|you|your|going|same|first|oh"
    r"|yesterday|kinda|wanna)\b",
    re.I,
)
_POINTING = re.compile(
    r"(?:that|there|then|which|wh[aey]\w*|how|you|we|just|like|even|one|hello|hi|go|see|look)\b", re.I
)
_DEFINES = re.compile(r"\b(?:(?:is|are) (?:an?|the|called|known as|defined)|means|refers to|stands for)\b")
_RULE = re.compile(r"\b(?:always|never|must|only|cannot|can't|no|not|every|because|returns|\d+)\b|n't")
_GENERAL = re.compile(
    r"^(?:an?|each|every|all) |^(?!the )(?:\w+ )?\w+s (?:are|have|do|can|\w+ (?:the|an?|us))\b", re.I
)
# The signs of a worked example.
_READ_ALOUD = re.compile(r"\b(?:\d+|sub|dot|equals|two|three|four|five|(?<!['’])[b-hj-z])\b", re.I)
_SHORTEST_WORDS, _LONGEST_WORDS = 4, 32
_LEAST_WORTH = -1


class Claim(NamedTuple):
    cue: str
    sentence: str  # as it was said
    place: int
    worth: float


def find_claims(document: Document) -> Iterator[Claim]:
    spoken = Counter(word for block in document.blocks for word in english.content_words(block.text))
    topic = english.word_set(document.title)
    for block in document.blocks:
        for sentence in _candidates(block.text):
            statement = joints.split(_tidied(sentence))
            cue = statement.cue if statement else _opening(sentence)
            worth = _worth(sentence, spoken, topic) + 3 * bool(statement)
            if worth > _LEAST_WORTH:
                yield Claim(cue, sentence, document.place(block.line), round(worth, 3))


def _candidates(said: str) -> list[str]:
    """The sentence or, as a speaker runs on, those of its clauses that rest on no condition."""
    whole = _TAG.sub("", _LEAD_IN.sub("", said))
    if _is_claim(whole) and (word_count(whole) <= _LONGEST_WORDS / 2 or not _TALK.search(whole)):
        return [whole]
    clauses = [_LEAD_IN.sub("", clause) for clause in _NEXT_CLAUSE.split(whole)]
    free = takewhile(lambda clause: not re.search(r"(?i)\b(?:if|say|think|suppose)\b", clause), clauses)
    return list(filter(_is_claim, free)) or ([whole] if _is_claim(whole) else [])


def _is_claim(sentence: str) -> bool:
    if not _SHORTEST_WORDS <= word_count(sentence) <= _LONGEST_WORDS or re.search(r"[?？\"]", sentence):
        return False
    stands_alone = cues.stands_alone(_tidied(sentence), loosely=True)
    return stands_alone and not _POINTING.match(sentence) and len(english.content_words(sentence)) >= 3


def _tidied(sentence: str) -> str:
    words = FILLERS.sub("", sentence)
    return words[:1].upper() + words[1:]


def _opening(sentence: str) -> str:
    words = sentence.split()
    half = " ".join(words[: len(words) // 2]) if len(words) > 3 else sentence[: len(sentence) // 2]
    return markdown(f"{half} {HOLE}")


def _worth(sentence: str, spoken: Counter[str], topic: set[str]) -> float:
    """A general definition or rule about what the lecture keeps coming back to, said without chatter."""
    words, subject = english.content_words(sentence), english.content_words(" ".join(sentence.split()[:3]))
    centrality = max((min(math.log(spoken[word] or 1), 3) + (word in topic) for word in subject), default=0)
    form = sum(weight for sign, weight in ((_DEFINES, 1), (_RULE, 1), (_GENERAL, 2)) if sign.search(sentence))
    chatter = len(_TALK.findall(sentence)) + english.is_opinion(sentence) + (len(words) - len(set(words))) / 3
    working = max(len(_READ_ALOUD.findall(sentence)) - 1, 0)
    return centrality + form - 1.5 * chatter - working - len(words) / 15
