"""The checks that a model's question must pass. Each reason for dropping one is counted under its words."""

import re
from collections.abc import Iterable, Sequence

from weakspot.engine.questions import gives_away, mentions
from weakspot.material.english import content_words
from weakspot.trackers.markup import plain
from weakspot.tutor.briefs import ROW, Brief
from weakspot.tutor.shapes import Drafted
from weakspot.tutor.written import Asking

_POINTS_AT_THE_BRIEF = re.compile(
    r"\bS\d+\b|\b(?:the|this|that|each) (?:given |provided |above )?(?:passage|text|excerpt"
    r"|study point)s?\b(?! (?:file|editor|of))|\b(?:to|in|on|from) the (?:given )?notes?\b(?! to| of)",
    re.I,
)
_POINTS_AT_CODE = re.compile(
    r"\b(?:this|the(?: \w+)?) (?:code|program|snippet)\b(?! (?:that|which|of|for))", re.I
)
_ASKS_WHY = re.compile(r"\b(?:why|explain|this code)\b|`", re.I)
_ASKS = re.compile(
    r"[?？]|___|^(?:\W*)(?:explain|describe|name|give|state|list|write|say|compare|define|complete"
    r"|calculate)\b|[.:] (?:explain|write)\b",
    re.I,
)
_OF_ANY_OUTPUT = "code prints shows displays returns gives output result"
_GIVES_AWAY = "gives its answer away"
_REPEAT, _RESTS_ON, _GROUNDED = 0.8, 0.7, 0.25
_LONGEST_QUESTION, _LONGER, _ENOUGH_WORDS = 700, 1.25, 2


def fault_in(
    drafted: Drafted, brief: Brief, earlier: Iterable[str], wrong_choices: Sequence[str] = ()
) -> str | None:
    question, answer = drafted.question, drafted.answer
    criteria = [criterion for criterion in drafted.criteria if criterion.says]
    is_whole = answer.strip("?.…_ ") and criteria and _ASKS.search(question)
    lacks_choices = not wrong_choices and re.search(r"(?i)\b(?:which|what) of the(?:se| following)", question)
    if not is_whole or lacks_choices or len(question) > _LONGEST_QUESTION:
        return "is no whole question"
    if any(criterion.passage not in brief.passages for criterion in drafted.criteria):
        return "cites what it was not given"
    given = set(content_words(" ".join(cited.text for cited in brief.passages.values())))
    taught = _words(" ".join([answer, *(criterion.says for criterion in criteria)]))
    if any(_rests_on(claim, taught | _words(question), given) for claim in brief.claims):
        return "rests on an unverified point"
    if any(len(words & given) < _GROUNDED * len(words) for words in (taught, taught | _words(question))):
        return "is not about its passages"
    if needs_its_page(question, has_code=bool(brief.code)) or any(
        map(_POINTS_AT_THE_BRIEF.search, (answer, *wrong_choices))
    ):
        return "needs its page"
    if _tells(question, answer):
        return _GIVES_AWAY
    if any(_is_repeat(question, other) for other in earlier):
        return "repeats an earlier one"
    return _fault_in_choices(answer, wrong_choices) if wrong_choices else None


def fault_as_a_test(drafted: Drafted, brief: Brief, kind: str) -> str | None:
    """The mark goes to the row, so a question must test the row, and not a passage beside it."""
    answer, ours = plain(brief.point.answer), f"{drafted.question} {drafted.answer}"
    telling = _words(answer) - _words(plain(brief.point.cue)) or _words(answer)
    if kind in ("why", "apply"):  # whose answer may rightly be in other words
        telling = _words(brief.passages[ROW].text)
    if kind == "code":  # which is shown with its output, and so answers nearly any question but why
        if _words(drafted.answer) <= _words(f"{plain(brief.code)} {drafted.question} {_OF_ANY_OUTPUT}"):
            return _GIVES_AWAY
        is_about = answer in drafted.question or bool(_ASKS_WHY.search(drafted.question))
    elif telling:
        is_about = len(telling & _words(ours)) >= min(len(telling), _ENOUGH_WORDS)
    else:
        is_about = answer in ours
    return None if is_about else "is not about its point"


def told_by(before: Iterable[Asking], probe: Drafted) -> str | None:
    """The learner will just have seen those keys, with the source's words."""
    seen = "\n".join(text for one in before for text in (plain(one.answer), *(c.quote for c in one.criteria)))
    return "was just answered" if mentions(seen, probe.answer) else None


def needs_its_page(question: str, *, has_code: bool = False) -> bool:
    return (points_at_code(question) and not has_code) or bool(_POINTS_AT_THE_BRIEF.search(question))


def points_at_code(question: str) -> bool:
    """At code that it does not show."""
    return bool(_POINTS_AT_CODE.search(question)) and not re.search(r"[=(`]", question)


def _is_repeat(one: str, other: str) -> bool:
    """Two questions with the same content words may still differ as "why" and "what" do."""
    ours, theirs = (
        set(re.findall(r"\w+", text.casefold())) for text in (one, re.split(r"\n(?:a\. |`)", other)[0])
    )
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
    if any(
        re.search(r"\b(?:all|none|both) of (?:the above|these)\b|\b[a-d] (?:and|or|nor) [a-d]$", choice)
        for choice in distinct
    ):
        return "has choices that can't be shuffled"
    lengths = [len(plain(choice)) for choice in wrong]
    is_odd_one = len(plain(answer)) > max(lengths) * _LONGER + 3 or len(plain(answer)) * 2 + 3 < min(lengths)
    return f"{_GIVES_AWAY} by its length" if is_odd_one else None


def _words(text: str) -> set[str]:
    return set(content_words(text))
