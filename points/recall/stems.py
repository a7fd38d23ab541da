"""Where a sentence turns from what it is about to what it says of that, so that its start asks for its end.

A sentence turns only at a word or a sign that says so. Its verb alone is no such place, since many endings
would be true.
"""

import re
from collections.abc import Iterator
from functools import lru_cache

from weakspot.material.text import word_count
from weakspot.points.recall.terms import parts_of

_LONGEST_STEM_WORDS, _LONGEST_CONDITIONAL_WORDS, _FEWEST_WORDS_AFTER = 30, 14, 4
_REASON = "because(?: of)?|(?<=, )since|in order to|weil|parce que|porque|ya que|perché|omdat|потому что"
_CONDITION = (
    "(?<!, )(?:only )?(?:if|when)(?<!even if)(?<!even when)(?<!as if)|unless|just in case|as long as"
    "|provided that|(?<=, )wenn|cuando|lorsque"
)
_RESULT = (
    "whereas|so that|and (?:so|therefore)|(?<=, )(?:so(?! dass)|while|which means|meaning)(?: that)?"
    "|so ?dass|mientras que"
)
_CONTENT = (
    "includes?|consists? of|(?:is|are) defined as|refers? to|(?:divided|classified) into|depends on"
    r"|leads to|results in|(?:is|was) to|means(?! that| of)|requires(?! that)|by(?= \w+ing )|namely|that is,"
    "|consiste en"
)
_VIEW = (
    "(?:is|was|means|h[eo]lds?|says|said|found|thought|(?:argu|claim|conclud|object|show|stat|rul|propos"
    "|believ|suggest|predict|assum|requir|maintain|insist|impli|deni|repli)(?:e|e?s|ed)?) that|dass"
)
_HINGE = re.compile(
    rf"\b(?:(?P<condition>{_CONDITION})|(?P<result>{_RESULT})|{_REASON}|{_CONTENT}|{_VIEW})(?= )"
    r"|(?P<sign>(?::| -+>| [→⇒])(?= )|：)|因为|由于|认为|指出|是指|包括|分为|在于|导致|とは"
)
_SUBORDINATE = re.compile(r"(?:If|When|Although|Though|Because|Since|Once|Unless)\b")
_CONCEDES = re.compile(r"(?:Even|While|In order)\b")  # such an opening does not say what comes next
_FIRST_CLAUSE = re.compile(r"[^,]+(?:,(?=[^,]+$)|.*?, then(?= ))")
_GIVES_AN_EXAMPLE = re.compile(r"(?i)(?:[^,]{1,30}, )?for (?:example|instance),")
# After a possessive, "claim that" is a noun, and the sentence goes on to say something else.
_DANGLES = re.compile(r"\b(?:and|but|or|that|which|to|may|can) $|^\w+['’]s $")


@lru_cache(maxsize=64)
def stems_of(sentence: str) -> tuple[str, ...]:
    """None for an example, which is not there to be learned by heart."""
    return tuple(
        sentence[:end]
        for kind, start, end in (() if _GIVES_AN_EXAMPLE.match(sentence) else _hinges(sentence))
        if _is_a_stem(sentence[:start], kind) and word_count(sentence[end:]) >= _FEWEST_WORDS_AFTER
    )


def _hinges(sentence: str) -> Iterator[tuple[str | None, int, int]]:
    """The kind of each, with where it starts and ends. A sentence that opens with "If" turns at its comma."""
    start = 0
    if _CONCEDES.match(sentence):
        return
    if _SUBORDINATE.match(sentence):
        if clause := _FIRST_CLAUSE.match(sentence):
            yield None, clause.end(), clause.end()
        start = len(sentence) - len(sentence.partition(", ")[2]) + 1
    for found in _HINGE.finditer(sentence, start):
        yield found.lastgroup, found.start(), found.end()


def _is_a_stem(before: str, kind: str | None) -> bool:
    """Whether these words say enough to have only one ending."""
    words = word_count(before)
    is_open = before.count("(") != before.count(")") or sum(map(before.count, '"“”')) % 2
    if is_open or not parts_of(before) or _DANGLES.search(before):
        return False
    most = _LONGEST_CONDITIONAL_WORDS if kind == "condition" else _LONGEST_STEM_WORDS
    return (2 if kind else 0) < words <= most
