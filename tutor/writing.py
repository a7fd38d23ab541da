"""Have a model write a question with its probes, and keep what passes the guards."""

import random
import re
from collections.abc import Sequence
from string import ascii_lowercase
from typing import NamedTuple

from weakspot.engine.questions import choices
from weakspot.home.settings import Settings
from weakspot.material.english import content_words
from weakspot.material.text import sentences
from weakspot.trackers.markup import code_lines, plain
from weakspot.tutor import pool
from weakspot.tutor.briefs import Brief, Cited
from weakspot.tutor.guards import fault_in
from weakspot.tutor.model import ask
from weakspot.tutor.shapes import Draft, Drafted
from weakspot.tutor.written import Asking, Criterion, Written, digest, row_key

MOST_PROBES = 2

_KINDS = {
    "recall": "Ask the student to recall the fact in S1.",
    "choice": "Ask about the fact in S1, and give three wrong_choices of the same form and length as the "
    "answer. Do not list the choices in the question.",
    "why": "Ask the student to explain why the fact in S1 is so. Begin the question with Why.",
    "apply": "Describe a small new case, and ask what the fact in S1 implies for it.",
}
_INSTRUCTIONS = """You write one exam question for a student, from the passages of their course. {kind}
- question: one question, clear on its own. The student can't see the passages, so never mention them, and \
include any code that it needs between backticks. It must not contain its own answer.
- answer: the short right answer. Use only what the passages say.
- criteria: the one to three facts that a right answer must state, and nothing that the question does not \
ask for. Give each the label of the passage that supports it."""
_PROBES = """
- probes: two harder follow-up questions of the same form, for a student who answered rightly: on a limit, \
an exception or a consequence that the passages state. Leave out any that they do not support."""
_EARLIER = "\nWord it differently from each of the earlier_questions."
_NOTE = "\nThe student's last mistake is in last_mistake. Aim the question at it."
_EARLIER_SHOWN, _MOST_CRITERIA = 4, 3


class Outcome(NamedTuple):
    written: Written | None
    dropped: list[pool.Event]


def write_question(settings: Settings, brief: Brief, earlier: Sequence[str], note: str) -> Outcome:
    """Raises ModelFailure. `earlier` is every question that was written for the row, dropped ones too."""
    kind, probes = _kind(brief, len(earlier), note), MOST_PROBES * settings.probes_another(0)
    data: dict[str, object] = {"passages": {label: cited.text for label, cited in brief.passages.items()}}
    data |= {"earlier_questions": earlier[-_EARLIER_SHOWN:]} if earlier else {}
    data |= {"last_mistake": note} if note else {}
    draft = ask(
        settings,
        "writing",
        _INSTRUCTIONS.format(kind=_KINDS[kind])
        + _PROBES * bool(probes)
        + _EARLIER * bool(earlier)
        + _NOTE * bool(note),
        data,
        Draft,
        sizes={
            "criteria": (1, _MOST_CRITERIA),
            "wrong_choices": (3, 3) if kind == "choice" else (0, 0),
            "probes": (0, probes),
        },
        labels={"passage": list(brief.passages)},
    )
    draft = draft if kind == "choice" else draft.model_copy(update={"wrong_choices": []})
    return accept_draft(
        draft.model_copy(update={"probes": draft.probes[:probes]}), kind, brief, earlier, note
    )


def accept_draft(draft: Draft, kind: str, brief: Brief, earlier: Sequence[str], note: str) -> Outcome:
    """A probe that fails is dropped alone. The row's own cue counts as an earlier question."""
    point, wrong = brief.point, draft.wrong_choices[:3]
    asked = [*earlier, plain(point.cue)]
    if fault := fault_in(draft, brief, asked, wrong):
        return Outcome(None, [pool.Event(fault, point.id, draft.question)])
    probes, dropped = list[Asking](), list[pool.Event]()
    for probe in draft.probes:
        asked += [draft.question, *(other.text for other in probes)]
        if fault := fault_in(probe, brief, asked) or "repeats an earlier one" * (
            probe.answer == draft.answer
        ):
            dropped.append(pool.Event(f"probe that {fault}", point.id, probe.question))
        else:
            probes.append(_asking(probe, brief))
    name = f"{brief.key}-{digest(draft.question)}"
    asking = _asking(draft, brief)
    if wrong:
        options = [asking.answer, *map(_markdown, wrong)]
        random.Random(name).shuffle(options)
        listed = (f"{letter}. {option}" for letter, option in zip(ascii_lowercase, options, strict=False))
        asking = asking._replace(text="\n".join([asking.text, *listed]))
    return Outcome(
        Written(name, kind if wrong or kind != "choice" else "recall", asking, probes, note), dropped
    )


def _kind(brief: Brief, earlier: int, note: str) -> str:
    """A point is recalled or picked out first, and explained or applied when it comes back."""
    point = brief.point
    if point.answer.startswith("`") and "\n`" in point.cue:  # a model's own example could have a wrong output
        return "why"
    is_known = point.schedule.marks or note
    kinds = (
        ["why", "apply", "recall"] if is_known else ["recall"] * (1 + bool(choices(point.cue))) + ["choice"]
    )
    return kinds[(int(row_key(point), 16) + earlier) % len(kinds)]


def _asking(drafted: Drafted, brief: Brief) -> Asking:
    criteria = [
        Criterion(
            one.says,
            _quote(brief.passages[one.passage], f"{one.says} {drafted.answer}"),
            brief.passages[one.passage].source,
        )
        for one in drafted.criteria[:_MOST_CRITERIA]
        if one.says
    ]
    return Asking(_markdown(drafted.question), _markdown(drafted.answer), criteria)


def _quote(cited: Cited, about: str) -> str:
    """The sentence of the passage that has most to do with it."""
    if cited.is_code or "\n" in cited.text:
        return cited.text
    words = set(content_words(about))
    return max(
        (one for one, _ in sentences(cited.text, 0)),
        key=lambda one: len(words.intersection(content_words(one))),
    )


def _markdown(text: str) -> str:
    """Code and maths stay as they are, with a fenced block as a span a line. Links and HTML are only text."""
    parts = re.split(r"```[\w+-]*\n(.*?)\n?```", text, flags=re.S)
    prose = (
        re.sub(r"(`[^`\n]+`)|<(?=[A-Za-z/!])|\](?=\()", lambda found: found[1] or f"\\{found[0]}", part)
        for part in parts[::2]
    )
    blocks = [*map(code_lines, parts[1::2]), ""]
    return "\n".join(
        filter(None, (piece.strip("\n") for pair in zip(prose, blocks, strict=True) for piece in pair))
    )
