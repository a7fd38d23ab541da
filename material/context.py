"""Whether a sentence can be understood away from its page, and whether a heading names a topic."""

import re
from collections.abc import Sequence

from weakspot.material.blocks import Block
from weakspot.material.text import REFERENCE, unemphasised

_LEAD_IN = re.compile(
    r"(?:(?:However|Thus|Therefore|Hence|Also|Typically|Generally|Formally|Finally|Additionally|Similarly"
    r"|Alternatively|Intuitively|Fortunately|Importantly|Furthermore|Moreover|Of course|In (?:general|short"
    r"|fact|addition|particular|other words)|For (?:example|instance|now)),|(?:Note|Notice|Recall"
    r"|Remember) that|(?:Note|Definition|Remember):)\s+"
)
_LINK_SIGNS = (REFERENCE, "http:", "https:", "www.")
_POINTS_ELSEWHERE = re.compile(
    r"\b(?:the (?:above|following|latter|former)|as follows"
    r"|the (?:previous|preceding) (?:section|chapter|example|exercise|lecture|step|paragraph|page)s?"
    r"|(?:above|below|earlier|later|shortly)(?=[,.:;)]|$)|(?:as|shown|discussed|described"
    r"|mentioned) (?:above|below)|(?:figure|fig\.|table|chapter|section|exercise|page|slide|lecture"
    r"|equation) \(?\d|(?:the|this|next|last) (?:figure|diagram|picture|image|chapter|lecture|lesson"
    r"|episode|video)s?|this question)(?!\w)"
)
_LEANS = re.compile(
    r"\b(?:[Tt]h(?:is|ese|ose)|^(?:\S+ ){0,2}[Ii]t|[Hh]ere|[Nn]ow|[Oo]ur|I|[Mm]y|[Ll]et['’]s|[Ss]uppose"
    r"|[Ii]magine|[Cc]onsider|[Ww]e(?: (?:will|have|had|saw|see|want|did|\w+ed)|['’]\w+)|[Yy]ou(?: might"
    r"| should)|again|it (?:appears|seems)|same way|such an?|similar \w+s"
    r"|[Tt]he (?:(?:first|second|third|last"
    r"|next) )?(?:statement|program|example|code|error|result|script|loop|reason|problem|output"
    r"|documentation|others?)\b(?! of))\b"
)
_LEANS_A_LITTLE = re.compile(
    r"\b(?:[Ii]t|us|[Ww]e(?! (?:call|say|define|denote|refer))|[Yy]ou(?: will|['’]ll))\b"
)
_ADMIN = re.compile(
    r"\b(?:homework|problem sets?|office hours|midterms?|(?:the|final) exam|examinable|quiz(?:zes)?|(?:next"
    r"|last) (?:week|time)|(?:is|are) due (?:on|by|in|next)|the (?:course|class|slides|syllabus)\b(?! of)"
    r"|textbooks?|please|click|welcome|thanks?|attendance|today)\b"
)
_EXAMPLE_LINE = re.compile(r"\W*(?:Examples?|Proof|Let)\b(?! of )|\W*Examples of .*:$")
_EXAMPLE = re.compile(
    r"\bexample\b|\bexamples\b(?! of)|^(?:demo|activity|exercise|try it|your turn|poll)\b",
    re.I,
)
_SAYS_NOTHING = re.compile(
    r"(?:(?:a )?\w+ )?(?:summary|recap|conclusions?|introduction|overview|outline|agenda"
    r"|review|notes?|today|basics"
    r"|questions\W*|key (?:points|ideas|takeaways)|takeaways|thank you\W*)|summing up|take[ -]home.*"
    r"|misc\.?|miscellaneous|überblick|einleitung|zusammenfassung|introducción|resumen|résumé|概述|小结|总结"
    r"|绪论|引言|结论|(?:the )?big picture"
    r"|definition|(?:lecture|week|chapter|slide)\W*\d*",
    re.I,
)
_LEANING_START = re.compile(
    r"(?:And|But|So|Or|Then|Instead|Otherwise|Yet|Still|Also|Another|Other|Such|Both|Either|Each time|That"
    r"|Since|Because|While|Unlike|Like|As|First|Second|Third|Next|Again|One (?:possibility|way|such)|Some of"
    r"|An? (?:second|third|further)|The typical case|An? (?:more|better|simpler))\b|(?:\S+ ){0,4}?(?:[Hh]e"
    r"|[Ss]he|[Tt]hey|[Tt]hem)\b|(?:(?:In|On|At|By|For|With|After|Before|During|Of|If|When) )?(?:[Hh]is"
    r"|[Hh]er|[Tt]heir|[Ii]ts)\b"
)


def without_lead_in(sentence: str) -> str:
    if not (lead_in := _LEAD_IN.match(sentence)):
        return sentence
    return as_an_opening(sentence[lead_in.end() :])


def as_an_opening(rest: str) -> str:
    """With a capital, unless its first word is a name such as `pH`."""
    return rest[:1].upper() + rest[1:] if re.match(r"[a-z]+\b", rest) else rest


def points_elsewhere(text: str) -> bool:
    """Whether it refers to a link, a figure or another part of its document."""
    words = " ".join(text.lower().split())
    return any(sign in words for sign in _LINK_SIGNS) or bool(_POINTS_ELSEWHERE.search(words))


def stands_alone(sentence: str, *, loosely: bool = False) -> bool:
    """`loosely` lets a sentence say "we can", or "it" once it has named something."""
    words = unemphasised(sentence)
    leans = _LEANS.search(words) or (not loosely and _LEANS_A_LITTLE.search(words))
    return not (points_elsewhere(sentence) or leans or _LEANING_START.match(words) or is_admin(words))


def is_example(blocks: Sequence[Block], index: int) -> bool:
    """What a worked example says is true of its own figures only."""
    block = blocks[index]
    parents = (
        above
        for above in reversed(blocks[max(index - 10, 0) : index])
        if above.level < block.level and above.kind == "text"
    )
    parent = next(parents, block) if block.level > 1 else block
    return bool(
        _EXAMPLE.search(block.heading) or any(_EXAMPLE_LINE.match(one.text) for one in (block, parent))
    )


def is_admin(text: str) -> bool:
    """Whether it is about running the course: homework, exams or thanks."""
    return bool(_ADMIN.search(text.lower()))


def names_a_topic(heading: str) -> bool:
    return bool(heading) and not (_SAYS_NOTHING.fullmatch(heading) or _EXAMPLE.search(heading))


def heads_an_example(heading: str) -> bool:
    return bool(_EXAMPLE.search(heading))
