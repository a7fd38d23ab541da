"""Signs in a sentence's wording: that it is talk, that it leans on the one before, or that it gives a reason.

They are English, with the commonest ones of some other languages. In any other no sentence shows them, and a
paragraph is simply taken from its start.
"""

import re
from functools import lru_cache

from weakspot.material import context
from weakspot.material.english import NUMBER_WORDS
from weakspot.material.text import unemphasised

# The writer's own voice: plans, asides and tasks for the reader.
_TALK = re.compile(
    r"\b(?:(?:^|(?<=[,:(] )|(?:[Aa]nd|[Bb]ut|[Ii]f|[Ww]hen|that|[Ss]o|because|then|[Aa]s|what) )I(?![.)])"
    r"|[Mm]y|me|[Ll]et(?:['’]s| us)|Here|here(?:['’]s| is| are|(?=[.:]|$))"
    r"|(?:is|are) shown|[Cc]hapter \w+|[Ff]eel free|[Cc]heck out"
    r"|(?:[Ww]e|[Yy]ou)(?:['’]ll|['’]ve|['’]re \w+ing| will| shall| now| are going| might| saw| can see"
    r"| may (?:have|notice)|(?: have)? \w+ed)"
    r"|[Tt]h(?:is|ese) (?:\w+ )?(?:section|course|class|lecture|lesson|unit|book|topic|slide|note)s?)\b"
)
_OPENS_TALK = re.compile(
    r"(?:\w+ |.*, )?(?:[Ss]uppose|[Ii]magine|[Cc]onsider|[Tt]hink about|Look|Watch|Visit|Try|Now|So far)\b"
    r"|(?:Know|Be able|Remember(?! that)|Let \S+ be|Let(?= \S+ =)|Example|\d+\.\d+ [A-Z]\w*)\b|.*\(Ch\.? ?\d"
)
_OTHER_TALK = re.compile(
    r"(?i)\b(?:ich|nun|Kapitel|Abbildung|Skizze|nous allons|chapitre|vamos a|veremos|cap[ií]t[uo]lo"
    r"|рассмотрим)\b"
)
_CHINESE_TALK = re.compile(
    r"我们(?:来|将|下面|先|再|继续)|(?:本|下一?|上一?)(?:章|节|讲|周)|今天|(?<!自)我的|(?:^|[，；])我(?!们)|大家"
    r"|[上下如见](?:图|表(?![现示达明面扬]))"
)
_GERMAN_ORDER = re.compile(r"en Sie\b(?<=\wen Sie)")
# A pronoun near the start, or "this" and its like in the first clause, names something that came before.
_REFERS_BACK = re.compile(
    r"\W*(?:(?:\S+ ){0,3}?(?:[Tt]he(?:y|m|ir)|here"
    r"|[Ii]t(?!(?:['’]s| is| was| seems| turns)(?: \w+){1,2} (?:to|that)\b)"
    r"|[Ii]ts|[Hh]e|[Ss]he"
    r"|[Hh]is|[Hh]er)\b"
    r"|(?:[^,;:]{0,25}[,:])?[^,;:]*?\b(?:[Tt]h(?:is|ese)|[Tt]hose(?! (?:who|that|which|of|in|with))"
    r"|[Ss]uch(?! as| that)|the (?:latter|former|two|other)|that (?:kind|sort|idea|way|case)s?)\b"
    r"|(?:\w+,? )?(?:That|There,|that(?= is|['’]s))(?!\w)"
    r"|(?:(?:In|For|On|By|At|With) that|In other words|If (?:so|not)|A similar|Or|Then"
    r"|Instead|Otherwise|Rather|Again|Both|Either|Another|(?:Each|Neither|None)(?= (?:is|was|has|can)\b)"
    r"|Others?|Second|Third|Number \w+|For (?:example|instance)|After all"
    r"|The (?:other|same|first|second|third|last|idea|point|reason|answer|result|problem)\b(?! of| for))\b"
    r"|(?:\S+ ){0,4}?(?i:dies(?:e[mnrs]?)?|da(?:bei|mit|zu|durch|her|von)|cet(?:te)?|ces|cela|ceci"
    r"|est(?:o|os|as?)|es[ao]s?|quest[aeio]|isso|deze|эт\w{1,3})\b"
    r"|(?:Sie|Er|Ils?|Elles?)\b(?! y a| faut| existe)|[这那此其该它他她]|例如|比如|[こそ][のれ])"
)
# A paragraph that opens so adds to a series, and says itself what it adds.
ONE_MORE = re.compile(
    r"^(?:Another|An? (?:second|third|further|final)|The (?:other|first|second|third|last)) "
    r"(?!is |was |of |one |two )"
)
COUNTS_OFF = re.compile(r"^(?:(?:Second|Third|Fourth|Fifth)(?:ly)?|Number \w+), ")
_CONNECTS = re.compile(
    r"\W*(?:(?:And|But|So|Yet|However|Thus|Therefore|Hence|Likewise|Similarly|Moreover|Furthermore|Finally|First"
    r"|Next|Also|Additionally|Indeed|In (?:addition|contrast|turn)|By contrast"
    r"|On the other hand|As a result)\b"
    r"|[^.]{0,40}, however,|[但而也又]|因此|所以|然而)"
)
POINTS_BACK = re.compile(r"\b(?:this|these|those|such|also|too|again|same)\b")
_BEFORE_A_NAME = re.compile(r"(?:call(?:ed|s)?|known as|termed)(?: \w+){0,2} \W?$")
_BEFORE_A_MEANING = re.compile(
    r"\W*?(?: \([^)]*\))? ?(?:(?:is|are) (?:an?|the|when|that)\b|means|refers|occurs|describes|[:=–—-] "
    r"|, (?:which|an?|the|or)\b)"
)
_A_VIEW = re.compile(
    r"\b(?:view|belief|idea|explanation|claim|account|theory|assumption|notion)s?\b|观点|看法|说法|想法"
)
_REJECTED = re.compile(
    r"\b(?:refuted|disproved|discredited|rejected|mistaken|false|untrue|(?:is|was) wrong)\b"
    r"|错误的|不正确|不对"
)
_COUNT = re.compile(r"\b(two|three|four|five|six|seven)(?:-part| (?:\w+ )?\w+s\b)|([两三四五六])[种个类]")
CHATS = re.compile(r"\b(?:[Yy]ou(?:r|['’]\w+)?|[Ww]e|our|us)\b|!|n['’]t\b|\d{2,}")


def is_talk(text: str) -> bool:
    """A line that leads into a list may speak of "the following"."""
    words = unemphasised(text)
    pointing = re.sub(r"(?i)the following|as follows|below", "", text) if words.endswith(":") else text
    is_own_voice = _OPENS_TALK.match(words) or _TALK.search(words) or _OTHER_TALK.search(words)
    return bool(
        is_own_voice
        or _GERMAN_ORDER.search(words)
        or (not words.isascii() and _CHINESE_TALK.search(words))
        or "!!" in words
        or words.endswith(("...", "…"))
        or context.is_admin(words)
        or context.points_elsewhere(pointing)
    )


def defines(before: str, after: str) -> bool:
    """Whether a sentence defines the term that stands between these two parts of it."""
    return bool(_BEFORE_A_MEANING.match(after) or _BEFORE_A_NAME.search(before[-40:]))


def as_if_first(text: str) -> str:
    """Without the words that only place it in a series."""
    return context.as_an_opening(COUNTS_OFF.sub("", ONE_MORE.sub("A ", text)))


def refers_back(text: str) -> bool:
    return bool(_REFERS_BACK.match(unemphasised(text)))


@lru_cache(maxsize=256)
def promised_by(text: str) -> int:
    """3 for "there are three kinds", which makes an answer with fewer of them wrong. Otherwise 0."""
    if not (found := _COUNT.search(text)):
        return 0
    return NUMBER_WORDS[found[1]] if found[1] else "两三四五六".index(found[2]) + 2


def disowns(text: str) -> bool:
    """As "That view was refuted" does."""
    return bool(_REJECTED.search(text) and _A_VIEW.search(text))


def names_two_things(heading: str) -> bool:
    return bool(re.search(r"(?i) (?:and|&|vs\.?|versus|und|et|y) |[与和及]", heading))


def stops_at_the_first(text: str) -> bool:
    """As "for two reasons: first, …" does if no second follows."""
    return bool(re.search(r"(?s): first\b(?!.*\b[Ss]econd)", text))


@lru_cache(maxsize=256)
def connects(text: str) -> bool:
    return bool(_CONNECTS.match(unemphasised(text)))


def without_connective(text: str) -> str:
    """As a sentence would begin if nothing came before it."""
    rest = re.sub(
        r"^(?:And|But|So|Yet|Now)\b,? |^(?:\w+ ){0,2}\w+, (?=\S)" if connects(text) else "^$",
        "",
        COUNTS_OFF.sub("", text),
        count=1,
    )
    return context.as_an_opening(rest)
