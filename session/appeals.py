"""A learner's say over a marker: overrule its mark, or void a question that was unfair."""

from weakspot.home.clock import At
from weakspot.home.errors import Refusal
from weakspot.home.places import SubjectName
from weakspot.session import saving
from weakspot.session.actions import move_on, open_question, turn_at
from weakspot.session.events import Notice, Undone
from weakspot.session.next_question import advance
from weakspot.session.questions import own_question
from weakspot.session.reply import Reply
from weakspot.session.reply_builder import build_reply
from weakspot.session.state import SessionStep
from weakspot.session.turn import Turn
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
    with turn_at(subject, at) as (turn, _):
        token = _last_marked(turn, question).question.token
        if turn.session.steps[-1].result != result or note:
            _take_back(turn, token)
            saving.save_mark(turn, result, note)
        return move_on(turn)


def void(subject: SubjectName, *, last: bool = False, question: str | None = None, at: At = None) -> Reply:
    """Throw out the open question, or the one just marked. It leaves no mark, and is not asked again.

    The row's own question takes its place, unless the key has been shown.
    """
    with turn_at(subject, at) as (turn, _):
        session = turn.session
        if last or any(step.record and step.question.token == question for step in session.steps[-1:]):
            _take_back(turn, _last_marked(turn, question).question.token)
        asked = open_question(turn, question)
        if turn.tutor:
            turn.tutor.use_up(asked, "voided")
        tracker = turn.read()
        if asked.pooled and asked.words is None and tracker and asked.pick.point in tracker.points:
            session.open = own_question(tracker, asked.pick)
        else:
            saving.pass_over(turn)
        turn.events.append(Notice.VOIDED)
        advance(turn)
        return build_reply(turn)


def _last_marked(turn: Turn, token: str | None) -> SessionStep:
    steps = turn.session.steps
    if not steps or not steps[-1].record:
        raise Refusal(
            "no-mark", "the last step of this session was no mark; mark the open question with `mark`"
        )
    if token not in (None, steps[-1].question.token):
        raise Refusal("stale-question", "that is not the question last marked, so nothing was changed")
    return steps[-1]


def _take_back(turn: Turn, token: str) -> None:
    """Open the last question again under its old token. The undo is only a means, so it is no news."""
    saving.undo_step(turn)
    assert turn.session.open
    turn.session.open.token = token
    turn.events = [event for event in turn.events if not isinstance(event, Undone)]
