"""A learner's say over a marker: overrule its mark, or void a question that was unfair."""

from weakspot.home.clock import At
from weakspot.home.errors import Refusal
from weakspot.home.places import SubjectName
from weakspot.session.advancing import advance
from weakspot.session.questions import own_question
from weakspot.session.reply import Reply
from weakspot.session.report import reply
from weakspot.session.sitting import Sitting
from weakspot.session.state import Step
from weakspot.session.turns import move_on, open_question, sitting_at
from weakspot.trackers.model import Result
from weakspot.writer.save import checked


def overrule(
    subject: SubjectName,
    result: Result,
    *,
    note: str | None = None,
    question: str | None = None,
    at: At = None,
) -> Reply:
    """Replace the last mark, whoever gave it."""
    checked(result)
    with sitting_at(subject, at) as (sitting, _):
        token = _last_marked(sitting, question).question.token
        if sitting.session.steps[-1].result != result or note:
            _take_back(sitting, token)
            sitting.save_mark(result, note)
        return move_on(sitting)


def void(subject: SubjectName, *, last: bool = False, question: str | None = None, at: At = None) -> Reply:
    """Throw out the open question, or the one just marked. It leaves no mark, and is not asked again.

    The row's own question takes its place, unless the key has been shown.
    """
    with sitting_at(subject, at) as (sitting, _):
        session = sitting.session
        if last or any(step.record and step.question.token == question for step in session.steps[-1:]):
            _take_back(sitting, _last_marked(sitting, question).question.token)
        asked = open_question(sitting, question)
        if sitting.tutor:
            sitting.tutor.use_up(asked, "voided")
        tracker = sitting.read()
        if asked.pooled and asked.words is None and tracker and asked.pick.point in tracker.points:
            session.open = own_question(tracker, asked.pick)
        else:
            sitting.pass_over()
        sitting.notes.append("That question is void, and left no mark.")
        advance(sitting)
        return reply(sitting)


def _last_marked(sitting: Sitting, token: str | None) -> Step:
    steps = sitting.session.steps
    if not steps or not steps[-1].record:
        raise Refusal(
            "no-mark", "the last step of this session was no mark; mark the open question with `mark`"
        )
    if token not in (None, steps[-1].question.token):
        raise Refusal("stale-question", "that is not the question last marked, so nothing was changed")
    return steps[-1]


def _take_back(sitting: Sitting, token: str) -> None:
    sitting.keep_unmarked()
    sitting.undo_step()
    assert sitting.session.open
    sitting.session.open.token = token
    sitting.notes[:] = [note for note in sitting.notes if not note.startswith("Undone")]
