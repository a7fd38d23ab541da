"""How sources label their questions, choices and answers, and a quick way to look for a label."""

import re

from weakspot.material.text import END_STRESS, END_STRONG, STRESS, STRONG

QUESTIONS = re.compile(
    r"(?:[\w-]+ ){0,2}(?:questions?|exercises?|quiz|self[- ]test)|(?:practice )?problems|multiple choice"
    r"|free response|(?:test|check) your\w*(?: \w+)?"
    r"|(?:homework|problem set|worksheet|assignment|(?:exercise|problem|tutorial) sheet)(?: #?\d+)?",
    re.I,
)
_ANSWERS, _OF_A_KIND = "answers|solutions|(?:answer )?key", "(?:(?:model|sample|suggested|worked) )?"
# Headings over the answers in any course file, over one answer in a paper, and over a paper's whole scheme.
# Only a paper is known to have answers, so only there does a heading such as "Lösungen" mean them.
ANSWERS = re.compile(rf"(?:{_ANSWERS}|mark scheme)(?: to .*)?", re.I)
ONE_ANSWER = re.compile(rf"{_OF_A_KIND}(?:answer|solution)|mark scheme", re.I)
MARK_SCHEME = re.compile(
    rf"{_OF_A_KIND}(?:{_ANSWERS}|mark(?:ing)? (?:scheme|guide\w*)|rubric"
    r"|lösungen|corrigé|réponses|respuestas|soluciones|(?:参考)?答案)(?: (?:to|and|for) .{1,40})?:?",
    re.I,
)
OPTION = re.compile(r"\(?[A-Ha-h][.)]\s+|\[[ xX]\]\s+")

_END_OF_LABEL = rf"[{END_STRONG}{END_STRESS}]?[:.][{END_STRONG}{END_STRESS}]?\s*"
ASKS = re.compile(rf"{STRONG}?(?:Q ?\d*|(?:Question|Exercise|Problem)(?: [\d.]*\d)?){_END_OF_LABEL}")
TELLS = re.compile(
    rf"[{STRONG}{STRESS}]?(?:A ?\d*(?=\W?:)|(?i:ans|answer(?: \d+)?|correct answer)|Solution){_END_OF_LABEL}"
    rf"|{STRONG}?(?:正确|参考)?答案{END_STRONG}?[:：]{END_STRONG}?\s*"
)
NUMBER = re.compile(rf"{STRONG}?(\d{{1,3}})[.)]{END_STRONG}?\s+")


def mentions(text: str, *parts: str) -> bool:
    """Whether the text has any of these, in any letter case: a quick test to make before a slow pattern."""
    return any(map(text.casefold().__contains__, parts))
