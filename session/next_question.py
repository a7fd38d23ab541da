"""Move a session from one question to the next."""

from dataclasses import replace

from weakspot.engine.order import Pick, first_tries, left_for, new_order, next_pick
from weakspot.engine.overview import overview
from weakspot.engine.reach import within_reach
from weakspot.home.errors import Refusal
from weakspot.session import wording
from weakspot.session.questions import own_question
from weakspot.session.state import Focus, OpenQuestion
from weakspot.session.turn import Turn
from weakspot.trackers.model import Tracker
from weakspot.trackers.window import window_on
from weakspot.tutor.written import row_key


def advance(turn: Turn) -> None:
    """Open the next question unless one is open, or end the session if none is left; then store it."""
    session, tracker, tutor = turn.session, turn.read(), turn.tutor
    if not tracker or session.ended:
        turn.store()
        return
    _follow_edits(turn, tracker)
    drilled = {step.question.pick.point for step in session.steps if step.question.pick.kind == "drill"}
    without = turn.queued_points() | drilled | {asked.pick.point for asked in session.held}
    if tracker.is_whole:
        session.focus = _focus(turn, tracker, without)
        order, reach = new_order(tracker, turn.now(tracker), session.plan), set(session.focus.reach)
        session.plan = session.plan._replace(new_order=[point for point in order if point in reach])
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
        turn.notes.append(trouble)
    turn.store()
    if tutor:
        tutor.look_ahead(tracker, turn.now(tracker), turn.at, without)


def _next_question(turn: Turn, tracker: Tracker, without: set[str]) -> OpenQuestion | None:
    session, tutor, now = turn.session, turn.tutor, turn.now(tracker)
    if tutor and (probe := tutor.probe(tracker)):
        return probe
    if not (pick := next_pick(tracker, now, session.plan, session.asked, without)):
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
        turn.notes.append(f"{pick.point} is asked without its figures: {refusal.message}")
        return None


def _mark_held(turn: Turn) -> None:
    """Save a mock's marks, up to the first answer that the learner must mark."""
    session = turn.session
    if not session.is_marking:
        turn.notes.append("That was the last question. Now for the marks.")
        session.is_marking = True
    while session.held and not session.open:
        session.open = asked = session.held.pop(0)
        if asked.held_result:
            turn.save_mark(asked.held_result)
            turn.notes += wording.held_mark(asked, session.steps[-1].result or asked.held_result)


def _follow_edits(turn: Turn, tracker: Tracker) -> None:
    """Let a question that has no answer yet follow the learner's edits to its row."""
    session, asked = turn.session, turn.session.open
    if not asked or asked.words is not None or asked.steps_so_far or asked.pick.is_aside:
        return
    point = tracker.points.get(asked.pick.point)
    if not point or not point.askable:
        turn.notes.append(f"{asked.pick.point} can no longer be asked, so it was passed over.")
        session.open = None
    elif not asked.work and not (asked.pooled and asked.pooled.startswith(row_key(point))):
        fresh = own_question(tracker, asked.pick)
        if fresh.posed.text == asked.posed.text:
            fresh = replace(fresh, token=asked.token, hint=asked.hint, opened_at=asked.opened_at)
        session.open = fresh


def _focus(turn: Turn, tracker: Tracker, without: set[str]) -> Focus:
    session, plan, now = turn.session, turn.session.plan, turn.now(tracker)
    asked = {pick.point for pick, _ in session.asked}
    left = left_for(tracker, now, plan, asked | without)
    shown = asked | {session.open.pick.point} if session.open else asked
    reach = within_reach(tracker, left, plan.length, shown.union(plan.points or ()))
    hidden = overview(tracker, now, plan.topics, reach | turn.queued_points(), tag=plan.tag)
    length = plan.length
    if plan.points is None:
        askable = left.retests + (0 if plan.review else len(left.new) + len(left.blocked))
        length = min(length, len(first_tries(session.asked)) + askable)
    return Focus(window_on(tracker, reach), now.day.isoformat(), hidden, length, sorted(reach))
