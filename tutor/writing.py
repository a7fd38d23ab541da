"""The task of writing a question with its probes. What passes the guards is kept."""

import random
from collections.abc import Sequence
from string import ascii_lowercase
from typing import NamedTuple

from weakspot.home.digest import digest
from weakspot.home.settings import Settings
from weakspot.trackers.markup import plain
from weakspot.tutor import pool
from weakspot.tutor.briefs import Brief
from weakspot.tutor.drafts import MOST_CRITERIA, FullDraft, QuestionDraft, criteria_for
from weakspot.tutor.guards import fault_as_a_test, fault_in, points_at_code, told_by
from weakspot.tutor.markup import as_cell
from weakspot.tutor.prompts import as_data, example_for, instructions_for
from weakspot.tutor.tasks import Task
from weakspot.tutor.working import evaluated, with_working
from weakspot.tutor.written import PooledQuestion, WrittenQuestion, row_key

MOST_PROBES = 2

_EARLIER_SHOWN, _WRONG_CHOICES = 8, 3


class CheckedDraft(NamedTuple):
    written: PooledQuestion | None
    dropped: list[pool.PoolEvent]


def question_task(
    settings: Settings, brief: Brief, past: Sequence[pool.PoolEvent], note: str
) -> Task[CheckedDraft]:
    """The task of writing a new question for the row, whose part of the pool's log is `past`."""
    earlier = [event.text for event in past if event.what == "written"]
    tries = sum(event.is_a_try for event in past)
    kind = _kind(brief, tries, note)
    probes = MOST_PROBES if settings.probes_another(0) else 0
    wrong = _WRONG_CHOICES if kind == "choice" else 0
    data = as_data({label: cited.text for label, cited in brief.passages.items()})
    if earlier:
        data["earlier_questions"] = earlier[-_EARLIER_SHOWN:]
    if note:
        data["last_mistake"] = note

    def accept(draft: FullDraft) -> CheckedDraft:
        draft.wrong_choices, draft.probes = draft.wrong_choices[:wrong], draft.probes[:probes]
        return accept_draft(draft, kind, brief, earlier, note)

    return Task(
        "writing",
        instructions_for(kind, data, with_probes=bool(probes)),
        data,
        FullDraft,
        accept,
        example=example_for(kind, with_probes=bool(probes)),
        sizes={"criteria": (1, MOST_CRITERIA), "wrong_choices": (wrong, wrong), "probes": (0, probes)},
        labels={"passage": list(brief.passages)},
    )


def accept_draft(
    draft: FullDraft, kind: str, brief: Brief, earlier: Sequence[str], note: str
) -> CheckedDraft:
    """The question if it passes the guards, without any probe that fails them. The cue counts as earlier."""
    point, wrong = brief.point, draft.wrong_choices
    asked = [*earlier, plain(point.cue)]
    if fault := fault_in(draft, brief, asked, wrong) or fault_as_a_test(draft, brief, kind, note):
        return CheckedDraft(None, [pool.PoolEvent("dropped", point.id, draft.question, fault)])
    asking = _asking(draft, brief, with_code=True)
    probes, dropped = list[WrittenQuestion](), list[pool.PoolEvent]()
    for probe in draft.probes:
        before = [asking, *probes]
        if fault := fault_in(probe, brief, [*asked, *(one.text for one in before)]) or told_by(before, probe):
            dropped.append(
                pool.PoolEvent("dropped", point.id, probe.question, f"probe that {fault}", is_of_a_probe=True)
            )
        else:
            probes.append(_asking(probe, brief, with_code=points_at_code(probe.question)))
    name = f"{brief.key}-{digest(draft.question)}"
    if wrong:
        options = [asking.answer, *map(as_cell, wrong)]
        random.Random(name).shuffle(options)
        listed = (f"{letter}. {option}" for letter, option in zip(ascii_lowercase, options, strict=False))
        asking = asking._replace(text="\n".join([asking.text, *listed]))
    elif kind == "choice":
        kind = "recall"
    return CheckedDraft(PooledQuestion(name, kind, asking, probes, note), dropped)


def _kind(brief: Brief, tries: int, note: str) -> str:
    """The kind of question to write: recall or choice at first, and why or apply once it is known."""
    point = brief.point
    if brief.code:  # a model's own example could have a wrong output
        return "code"
    is_known = point.schedule.marks or note
    kinds = ["why", "apply", "recall"] if is_known else ["recall", "choice"]
    return kinds[(int(row_key(point), 16) + tries) % len(kinds)]


def _asking(drafted: QuestionDraft, brief: Brief, *, with_code: bool) -> WrittenQuestion:
    text = "\n".join(filter(None, [as_cell(drafted.question), brief.code if with_code else ""]))
    given = " ".join([drafted.question, *(cited.text for cited in brief.passages.values())])
    answer = with_working(as_cell(drafted.answer), evaluated(drafted.working, given))
    return WrittenQuestion(text, answer, criteria_for(drafted, brief))
