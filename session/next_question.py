"""Move a session from one question to the next."""

from dataclasses import replace

from weakspot.engine.order import Pick, next_pick
from weakspot.home.errors import Refusal
from weakspot.session import saving
from weakspot.session.events import AskedWithoutFigures, HeldMarkSaved, Notice, PassedOver
from weakspot.session.questions import own_question
from weakspot.session.state import OpenQuestion
from weakspot.session.turn import Turn
from weakspot.trackers.model import Tracker
from weakspot.tutor.written import row_key


def advance(turn: Turn) -> None:
    """Open the next question unless one is open, or end the session if none is left; then store it."""
    session, tracker, tutor = turn.session, turn.read(), turn.tutor
    if not tracker or session.ended:
        turn.store()
        return
    _follow_edits(turn, tracker)
    without = turn.queued_points() | session.set_aside
    if tutor and session.steps:
        tutor.use_up(session.steps[-1].question)
    if not (session.open or session.closing or session.is_marking):
        session.open = _next_question(turn, tracker, without)
    if not session.open and session.held:
        _mark_held(turn)
        advance(turn)
        return
    if session.open and not session.open.opened_at:
        session.open.opened_at = turn.at.isoformat()
    session.ended = not session.open
    if tutor and (trouble := tutor.trouble()):
        turn.events.append(trouble)
    turn.store()
    if tutor:
        tutor.look_ahead(tracker, turn.now(tracker), turn.at, without)


def _next_question(turn: Turn, tracker: Tracker, without: set[str]) -> OpenQuestion | None:
    session, tutor, now = turn.session, turn.tutor, turn.now(tracker)
    if tutor and (probe := tutor.probe(tracker)):
        return probe
    assert session.shortlist
    rows = session.shortlist.rows(tracker)
    if not (pick := next_pick(tracker, now, session.plan, session.asked, without, rows)):
        return None
    pick = pick._replace(number=pick.number + len(session.held))
    if tracker.points[pick.point].is_exercise and (exercise := _exercise(turn, tracker, pick)):
        return exercise
    return (tutor and tutor.question(tracker, now, pick)) or own_question(tracker, pick)


def _exercise(turn: Turn, tracker: Tracker, pick: Pick) -> OpenQuestion | None:
    from weakspot.session.exercises import exercise_question  # here, so that other turns skip the solver

    try:
        return exercise_question(tracker, pick)
    except Refusal as refusal:
        turn.events.append(AskedWithoutFigures(pick.point, refusal.message))
        return None


def _mark_held(turn: Turn) -> None:
    """Save a mock's marks, up to the first answer that the learner must mark."""
    session = turn.session
    if not session.is_marking:
        turn.events.append(Notice.MOCK_HANDED_IN)
        session.is_marking = True
    while session.held and not session.open:
        session.open = asked = session.held.pop(0)
        if asked.held_result:
            saving.save_mark(turn, asked.held_result)
            turn.events.append(HeldMarkSaved(asked, session.steps[-1].result or asked.held_result))


def _follow_edits(turn: Turn, tracker: Tracker) -> None:
    """Let a question that has no answer yet follow the learner's edits to its row."""
    session, asked = turn.session, turn.session.open
    if not asked or asked.words is not None or asked.steps_so_far or asked.pick.is_aside:
        return
    point = tracker.points.get(asked.pick.point)
    if not point or not point.askable:
        turn.events.append(PassedOver(asked.pick.point))
        session.open = None
    elif not asked.work and not (asked.pooled and asked.pooled.startswith(row_key(point))):
        fresh = own_question(tracker, asked.pick)
        if fresh.posed.text == asked.posed.text:
            fresh = replace(fresh, token=asked.token, hint=asked.hint, opened_at=asked.opened_at)
        session.open = fresh
