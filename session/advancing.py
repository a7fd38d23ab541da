"""Move a session from one question to the next."""

from dataclasses import replace

from weakspot.engine.order import Pick, first_tries, left_for, new_order, next_pick
from weakspot.engine.reach import within_reach
from weakspot.home.errors import Refusal
from weakspot.session import wording
from weakspot.session.overview import overview
from weakspot.session.questions import own_question
from weakspot.session.sitting import Sitting
from weakspot.session.state import Focus, Open
from weakspot.trackers.model import Tracker
from weakspot.trackers.window import window_on
from weakspot.tutor.written import row_key


def advance(sitting: Sitting) -> None:
    """Open the next question unless one is open, or end the session if none is left; then store it."""
    session, tracker, tutor = sitting.session, sitting.read(), sitting.tutor
    if not tracker or session.ended:
        sitting.store()
        return
    _follow_edits(sitting, tracker)
    drilled = {step.question.pick.point for step in session.steps if step.question.pick.kind == "drill"}
    without = sitting.queued_points() | drilled | {asked.pick.point for asked in session.held}
    if tracker.is_whole:
        session.focus = _focus(sitting, tracker, without)
        order, reach = new_order(tracker, sitting.now(tracker), session.plan), set(session.focus.reach)
        session.plan = session.plan._replace(new_order=[point for point in order if point in reach])
    if tutor and session.steps:
        tutor.use_up(session.steps[-1].question)
    if not (session.open or session.closing or session.is_marking):
        session.open = _next_question(sitting, tracker, without)
    if not session.open and session.held:
        _mark_held(sitting)
        advance(sitting)
        return
    if session.open and not session.open.opened_at:
        session.open.opened_at = sitting.at.isoformat()
    session.ended = not session.open
    if tutor and (trouble := tutor.trouble()):
        sitting.notes.append(trouble)
    sitting.store()
    if tutor:
        tutor.look_ahead(tracker, sitting.now(tracker), sitting.at, without)


def _next_question(sitting: Sitting, tracker: Tracker, without: set[str]) -> Open | None:
    session, tutor, now = sitting.session, sitting.tutor, sitting.now(tracker)
    if tutor and (probe := tutor.probe(tracker)):
        return probe
    if not (pick := next_pick(tracker, now, session.plan, session.asked, without)):
        return None
    pick = pick._replace(number=pick.number + len(session.held))
    if tracker.points[pick.point].is_exercise and (exercise := _exercise(sitting, tracker, pick)):
        return exercise
    return (tutor and tutor.question(tracker, now, pick)) or own_question(tracker, pick)


def _exercise(sitting: Sitting, tracker: Tracker, pick: Pick) -> Open | None:
    from weakspot.session.working import exercise_question  # here, so that other turns skip the solver

    try:
        return exercise_question(tracker, pick)
    except Refusal as refusal:
        sitting.notes.append(f"{pick.point} is asked without its figures: {refusal.message}")
        return None


def _mark_held(sitting: Sitting) -> None:
    """Save a mock's marks, up to the first answer that the learner must mark."""
    session = sitting.session
    if not session.is_marking:
        sitting.notes.append("That was the last question. Now for the marks.")
        session.is_marking = True
    while session.held and not session.open:
        session.open = asked = session.held.pop(0)
        if asked.held_result:
            sitting.save_mark(asked.held_result)
            sitting.notes += wording.held_mark(asked, session.steps[-1].result or asked.held_result)


def _follow_edits(sitting: Sitting, tracker: Tracker) -> None:
    """Let a question that has no answer yet follow the learner's edits to its row."""
    session, asked = sitting.session, sitting.session.open
    if not asked or asked.words is not None or asked.steps_so_far or asked.pick.is_aside:
        return
    point = tracker.points.get(asked.pick.point)
    if not point or not point.askable:
        sitting.notes.append(f"{asked.pick.point} can no longer be asked, so it was passed over.")
        session.open = None
    elif not asked.work and not (asked.pooled and asked.pooled.startswith(row_key(point))):
        fresh = own_question(tracker, asked.pick)
        if fresh.posed.text == asked.posed.text:
            fresh = replace(fresh, token=asked.token, hint=asked.hint, opened_at=asked.opened_at)
        session.open = fresh


def _focus(sitting: Sitting, tracker: Tracker, without: set[str]) -> Focus:
    session, plan, now = sitting.session, sitting.session.plan, sitting.now(tracker)
    asked = {pick.point for pick, _ in session.asked}
    left = left_for(tracker, now, plan, asked | without)
    shown = asked | {session.open.pick.point} if session.open else asked
    reach = within_reach(tracker, left, plan.length, shown.union(plan.points or ()))
    hidden = overview(tracker, now, plan.topics, reach | sitting.queued_points(), tag=plan.tag)
    length = plan.length
    if plan.points is None:
        askable = left.retests + (0 if plan.review else len(left.new) + len(left.blocked))
        length = min(length, len(first_tries(session.asked)) + askable)
    return Focus(window_on(tracker, reach), now.day.isoformat(), hidden, length, sorted(reach))
