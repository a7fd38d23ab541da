"""Saving a session's marks and taking them back, so that a kill at any instant loses and repeats nothing."""

from contextlib import suppress
from dataclasses import replace

from weakspot.engine.answers import after_hint
from weakspot.home.clock import local_time
from weakspot.home.errors import Refusal
from weakspot.session import wording
from weakspot.session.events import Obstacle, PassedOver, Undone
from weakspot.session.questions import new_token
from weakspot.session.state import OpenQuestion, SessionStep
from weakspot.session.turn import Turn
from weakspot.trackers.index import IndexedTracker
from weakspot.trackers.model import RIGHT, Result
from weakspot.writer.records import Record
from weakspot.writer.save import new_record, submit, tidy, undoing

_MOST_SECONDS_A_STEP = 300


def save_mark(turn: Turn, result: Result, note: str | None = None) -> None:
    """Save the open question's mark, and close the question."""
    question = turn.session.open
    assert question
    counted, kind = after_hint(result) if question.had_help else result, question.pick.kind
    # The schedule runs from when the learner answered, however late the mark comes.
    record = replace(
        new_record(turn.subject, question.pick.point, counted, local_time(question.answered_at)),
        note=tidy(note or ("" if result in RIGHT else wording.weak_spot_note(question))),
        words=question.words,
        kind=kind,
        seconds=question.seconds + _seconds_on(turn, question),
        practice=kind in ("comeback", "drill"),
        probe=kind == "probe",
        wording=question.wording,
    )
    _send(turn, record)


def _seconds_on(turn: Turn, question: OpenQuestion) -> int:
    """How long the question has been open. Past a few minutes a step, the learner has surely been away."""
    seconds = (turn.at - local_time(question.opened_at or turn.at)).total_seconds()
    steps = len(question.work.asks) if question.work else 1
    return round(min(max(seconds, 0), _MOST_SECONDS_A_STEP * steps))


def pass_over(turn: Turn) -> None:
    """Close the open question with no mark."""
    assert turn.session.open
    keep_unmarked(turn)
    turn.session.steps.append(SessionStep(turn.session.open, None))
    turn.session.open = None
    turn.forget_tracker()


def pass_over_dropped(turn: Turn) -> bool:
    """Close an answered question whose point has been dropped or merged since. Its words are kept."""
    asked = turn.session.open
    if not asked or asked.pick.kind == "drill" or (asked.words is None and not asked.steps_so_far):
        return False
    point = tracker.points.get(asked.pick.point) if (tracker := turn.read()) else None
    if not point or point.is_live:
        return False
    keep_unmarked(turn)
    turn.events.append(PassedOver(point.id))
    turn.session.open = None
    return True


def keep_unmarked(turn: Turn) -> None:
    """Put the open question's words in the history, though they will get no mark."""
    question = turn.session.open
    if question and (words := question.words or question.steps_so_far) and not question.undone:
        record = new_record(turn.subject, question.pick.point, None, local_time(question.answered_at))
        submit(turn.subject, replace(record, words=words, kind=question.pick.kind))
        turn.tracker = None  # queued answers may have gone in with it


def undo_step(turn: Turn) -> None:
    """Take back the last mark or skip, and open its question again."""
    keep_unmarked(turn)
    if record := turn.session.steps[-1].record:
        _send(turn, undoing(record))
    else:
        _reopen(turn)


def hold(turn: Turn, result: Result | None) -> None:
    """Put a mock's open question by until the end, with its mark if one is to be had without the learner."""
    session = turn.session
    assert session.open
    session.open.held_result, session.open.seconds = result, _seconds_on(turn, session.open)
    session.open.opened_at = None
    session.held.append(session.open)
    session.open = None
    turn.store()


def take_back_held(turn: Turn) -> None:
    """Open a mock's last question again without its answer, since no key has been shown."""
    session = turn.session
    session.open = asked = session.held.pop()
    asked.token, asked.words, asked.verdict, asked.held_result = new_token(), None, None, None
    if asked.work:
        asked.work.answers, asked.work.marks = asked.work.answers[: len(asked.work.asks) - 1], []
    turn.events.append(Undone(asked.pick))


def _send(turn: Turn, record: Record) -> None:
    turn.session.in_flight = record
    turn.store()
    settle(turn)


def settle(turn: Turn) -> None:
    """See the record in flight through, whether this call made it or one that was killed."""
    session = turn.session
    record, session.in_flight = session.in_flight, None
    assert record
    try:
        record, others, tracker = submit(turn.subject, record, turn.read_if_unchanged())
        if record.undoes and record.saved == "refused":
            raise Refusal("row-changed", record.reason)
    except Refusal:
        with suppress(OSError):
            turn.store()  # with the learner's words, ready to be marked again
        raise
    if others.finished or others.queued or others.damaged:
        turn.events.append(others)
    if session.shortlist and isinstance(tracker, IndexedTracker):
        turn.tracker, session.shortlist.index = tracker, tracker.index
    else:
        turn.forget_tracker()

    if record.undoes:
        _reopen(turn)
        if record.saved == "queued":
            turn.events.append(Obstacle("undo now", record.reason))
    else:
        assert session.open
        session.steps.append(SessionStep(session.open, replace(record, change=None)))
        session.open = None


def _reopen(turn: Turn) -> None:
    session = turn.session
    step = session.steps.pop()
    seconds = step.record.seconds if step.record else 0
    if session.is_marking and session.open:  # a mock's next answer goes back to wait its turn
        session.held.insert(0, session.open)
    session.open = replace(step.question, token=new_token(), undone=True, opened_at=None, seconds=seconds)
    session.ended = False
    turn.forget_tracker()
    turn.events.append(Undone(session.open.pick))
