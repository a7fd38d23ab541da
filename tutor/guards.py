"""The checks that a model's question must pass. Each reason for dropping one is counted under its words."""

import re
from collections.abc import Iterable, Sequence

from weakspot.engine.questions import gives_away
from weakspot.material.english import content_words
from weakspot.trackers.markup import plain
from weakspot.tutor.briefs import Brief
from weakspot.tutor.shapes import Drafted

_POINTS_AT_THE_BRIEF = re.compile(
    r"\bS\d+\b|\b(?:the|this|that|each) (?:given |provided |above )?(?:passage|text|excerpt"
    r"|study point)s?\b(?! (?:file|editor|of))",
    re.I,
)
_POINTS_AT_CODE = re.compile(
    r"\b(?:this|the(?: \w+)?) (?:code|program|snippet)\b(?! (?:that|which|of|for))", re.I
)
_ASKS = re.compile(
    r"[?？]|___|^(?:\W*)(?:explain|describe|name|give|state|list|write|say|compare|define|complete"
    r"|calculate)\b|[.:] (?:explain|write)\b",
    re.I,
)
_REPEAT, _RESTS_ON, _GROUNDED = 0.8, 0.7, 0.25
_LONGEST_QUESTION, _LONGER = 700, 1.25


def fault_in(
    drafted: Drafted, brief: Brief, earlier: Iterable[str], wrong_choices: Sequence[str] = ()
) -> str | None:
    question, answer = drafted.question, drafted.answer
    criteria = [criterion for criterion in drafted.criteria if criterion.says]
    if not answer or not criteria or len(question) > _LONGEST_QUESTION or not _ASKS.search(question):
        return "is no whole question"
    if any(criterion.passage not in brief.passages for criterion in drafted.criteria):
        return "cites what it was not given"
    given = set(content_words(" ".join(cited.text for cited in brief.passages.values())))
    taught = _words(" ".join([answer, *(criterion.says for criterion in criteria)]))
    if any(_rests_on(claim, taught | _words(question), given) for claim in brief.claims):
        return "rests on an unverified point"
    if any(len(words & given) < _GROUNDED * len(words) for words in (taught, taught | _words(question))):
        return "is not about its passages"
    if needs_its_page(question) or _POINTS_AT_THE_BRIEF.search(answer):
        return "needs its page"
    if _tells(question, answer):
        return "gives its answer away"
    if any(_is_repeat(question, other) for other in earlier):
        return "repeats an earlier one"
    return _fault_in_choices(answer, wrong_choices) if wrong_choices else None


def needs_its_page(question: str) -> bool:
    lacks_code = _POINTS_AT_CODE.search(question) and not re.search(r"[=(`]", question)
    return bool(lacks_code or _POINTS_AT_THE_BRIEF.search(question))


def _is_repeat(one: str, other: str) -> bool:
    """Two questions with the same content words may still differ as "why" and "what" do."""
    ours, theirs = (set(re.findall(r"\w+", text.casefold())) for text in (one, other.partition("\na. ")[0]))
    return 2 * len(ours & theirs) >= _REPEAT * (len(ours) + len(theirs))


def _tells(question: str, answer: str) -> bool:
    """Code may hold its own output, and an either-or question its answer."""
    prose = re.sub(r"`[^`]*`|(?m:^>>>.*)", " ", question)
    words = _words(answer)
    is_spelt_out = len(words) > 1 and len(words - _words(prose)) * 5 <= len(words) and " or " not in prose
    return gives_away(prose, answer) or is_spelt_out


def _rests_on(claim: str, words: set[str], given: set[str]) -> bool:
    claimed = _words(claim)
    return bool((claimed & words) - given) and len(claimed & words) >= _RESTS_ON * len(claimed)


def _fault_in_choices(answer: str, wrong: Sequence[str]) -> str | None:
    distinct = {" ".join(choice.casefold().rstrip(".").split()) for choice in (answer, *wrong)}
    if (
        len(wrong) < 2
        or len(distinct) <= len(wrong)
        or "" in distinct
        or any("\n" in choice for choice in (answer, *wrong))
    ):
        return "has choices that are too few or alike"
    if any(re.search(r"\b(?:all|none|both) of (?:the above|these)\b", choice) for choice in distinct):
        return "has choices that can't be shuffled"
    lengths = [len(plain(choice)) for choice in wrong]
    is_odd_one = len(plain(answer)) > max(lengths) * _LONGER + 3 or len(plain(answer)) * 2 + 3 < min(lengths)
    return "gives its answer away by its length" if is_odd_one else None


def _words(text: str) -> set[str]:
    return set(content_words(text))
