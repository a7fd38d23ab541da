"""The checks that a model's question must pass. Each reason for dropping one is counted under its words."""

import re
from collections.abc import Iterable, Sequence

from weakspot.engine.questions import gives_away, mentions
from weakspot.material.english import word_set
from weakspot.material.text import sentences
from weakspot.trackers.markup import MATHS, plain
from weakspot.tutor.briefs import Brief
from weakspot.tutor.drafts import QuestionDraft
from weakspot.tutor.working import FIGURE, evaluated, figures_in, unexplained
from weakspot.tutor.written import WrittenQuestion

_POINTS_AT_THE_BRIEF = re.compile(
    r"\bS\d+\b|\b(?:the|this|that|each) (?:given |provided |above )?(?:passage|text|excerpt"
    r"|study point)s?\b(?! (?:file|editor|of))|\b(?:to|in|on|from) the (?:given )?notes?\b(?! to| of)",
    re.I,
)
_POINTS_AT_CODE = re.compile(
    r"\b(?:this|the(?: \w+)?) (?:code|program|snippet)\b(?! (?:that|which|of|for))", re.I
)
_ASKS_WHY = re.compile(r"\b(?:why|explain|this code)\b|`", re.I)
_LISTS_OPTIONS = re.compile(r"(?:of|among|between) .*, (?:which|what|who)\b", re.I)
_OF_ANY_OUTPUT = "code prints shows displays returns gives output result"
_GIVES_AWAY = "gives its answer away"
_REPEAT, _RESTS_ON, _GROUNDED, _MUCH_CLOSER = 0.8, 0.7, 0.25, 0.3
_LONGEST_QUESTION, _LONGER = 700, 1.25


def fault_in(
    drafted: QuestionDraft, brief: Brief, earlier: Iterable[str], wrong_choices: Sequence[str] = ()
) -> str | None:
    question, answer = drafted.question, drafted.answer
    criteria = [criterion.says for criterion in drafted.criteria if criterion.says]
    is_whole = answer.strip("?.…_ ") and criteria and re.search(r"[?？؟.。:।]|___", question)
    lacks_choices = not wrong_choices and re.search(r"(?i)\b(?:which|what) of the(?:se| following)", question)
    if not is_whole or lacks_choices or len(question) > _LONGEST_QUESTION:
        return "is no whole question"
    if any(criterion.passage not in brief.passages for criterion in drafted.criteria):
        return "cites what it was not given"
    key_points_back = any(map(_POINTS_AT_THE_BRIEF.search, (answer, *wrong_choices)))
    if key_points_back or needs_its_page(question, has_code=bool(brief.code)):
        return "needs its page"
    if fault := _fault_in_grounds(question, " ".join([answer, *criteria]), drafted.working, brief):
        return fault
    if tells(question, answer):
        return _GIVES_AWAY
    if any(is_repeat(question, other) for other in earlier):
        return "repeats an earlier one"
    return _fault_in_choices(answer, wrong_choices) if wrong_choices else None


def _fault_in_grounds(question: str, key: str, working: Sequence[str], brief: Brief) -> str | None:
    """How it strays from its passages, or None. One of the key and the question may be in new words."""
    text = " ".join(cited.text for cited in brief.passages.values())
    given, asked, taught = word_set(text), word_set(question), word_set(key)
    for claimed in map(word_set, brief.claims):
        only_said = claimed - given
        is_used = only_said and (only_said & taught or only_said <= asked)
        if is_used and len(claimed & (asked | taught)) >= _RESTS_ON * len(claimed):
            return "rests on an unverified point"
    initials = word_set(" ".join(re.findall(r"\b[A-Z]{3,6}\b", re.sub(r"`[^`]*`", "", f"{question} {key}"))))
    is_adrift = all(len(words & given) < _GROUNDED * len(words) for words in (asked, taught))
    if initials - given or (is_adrift and not brief.code):  # code is explained in words that it lacks
        return "is not about its passages"
    known = f"{text} {question}"
    is_unproven = unexplained(key, known, evaluated(working, known))
    return "has a figure that the model worked out" if is_unproven else None


def has_new_figure(answer: str, given: str) -> bool:
    return not figures_in(answer) <= figures_in(given)


def fault_as_a_test(drafted: QuestionDraft, brief: Brief, kind: str, note: str) -> str | None:
    """Why the question tests neither the row nor its weak spot, or None if it does test one."""
    answer, ours = plain(brief.point.answer), word_set(f"{drafted.question} {drafted.answer}")

    def share(text: str) -> float:
        return len(word_set(text) & ours) / max(len(word_set(text)), 1)

    if kind == "code":  # which is shown with its output, and so answers nearly any question but why
        if word_set(drafted.answer) <= word_set(f"{plain(brief.code)} {drafted.question} {_OF_ANY_OUTPUT}"):
            return _GIVES_AWAY
        is_about = answer in drafted.question or bool(_ASKS_WHY.search(drafted.question))
    else:
        row, *others = (cited.text for cited in brief.passages.values())
        beside = (one for text in others for one, _ in sentences(text, 0) if len(word_set(one)) > 2)
        closest = max((share(one) for one in beside if not mentions(one, answer)), default=0)
        in_words = re.sub(MATHS, " ", row, flags=re.S)
        own = max(share(row), share(in_words), share(answer), share(note))
        is_about = own > 0 and (kind in ("why", "apply") or closest < own + _MUCH_CLOSER)
    return None if is_about else "is not about its point"


def told_by(before: Iterable[WrittenQuestion], probe: QuestionDraft) -> str | None:
    """The probe's fault if the keys and quotes that are shown before it hold its answer, or else None."""
    seen = "\n".join(text for one in before for text in (plain(one.answer), *(c.quote for c in one.criteria)))
    return "was just answered" if mentions(seen, probe.answer) else None


def needs_its_page(question: str, *, has_code: bool = False) -> bool:
    return (points_at_code(question) and not has_code) or bool(_POINTS_AT_THE_BRIEF.search(question))


def points_at_code(question: str) -> bool:
    """Whether the question speaks of code that it does not show."""
    return bool(_POINTS_AT_CODE.search(question)) and not re.search(r"[=(`]", question)


def is_repeat(one: str, other: str) -> bool:
    """Whether two questions share nearly all their words, small ones such as "why" included."""
    stem = re.split(r"\n(?:a\. |`)", other)[0]  # without its choices or its code
    ours, theirs = (set(re.findall(r"\w+", text.casefold())) for text in (one, stem))
    return 2 * len(ours & theirs) >= _REPEAT * (len(ours) + len(theirs))


def tells(question: str, answer: str) -> bool:
    """Whether the question gives its answer away. Code, maths and an either-or question may hold theirs."""
    prose = re.sub(rf"`[^`]*`|(?m:^>>>.*)|{MATHS}", " ", question)
    words, figures = word_set(answer), figures_in(answer)
    has_its_figures = figures <= figures_in(prose)
    is_spelt_out = has_its_figures and len(words) > 1 and len(words - word_set(prose)) * 5 <= len(words)
    has_the_figure = figures and has_its_figures and len(word_set(FIGURE.sub("", answer))) <= 1
    is_told = gives_away(prose, answer) or ((is_spelt_out or has_the_figure) and " or " not in prose)
    return bool(is_told) and not _LISTS_OPTIONS.match(prose)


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
