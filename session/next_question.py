"""Move a session from one question to the next."""

from contextlib import suppress
from dataclasses import replace

from weakspot.engine.order import Pick, next_pick
from weakspot.home.errors import Refusal
from weakspot.session import saving
from weakspot.session.events import AskedWithoutFigures, HeldMarkSaved, Notice, PassedOver
from weakspot.session.probing import awaiting_a_probe, is_probe_due
from weakspot.session.questions import own_question, probe_after
from weakspot.session.state import OpenQuestion
from weakspot.session.turn import Turn
from weakspot.trackers.model import Tracker
from weakspot.tutor import orders
from weakspot.tutor.written import row_key
from weakspot.writer.records import new_id


def advance(turn: Turn) -> None:
    """Open the next question unless one is open, or end the session if none is left; then store it."""
    saving.pass_over_dropped(turn)
    session, tracker, tutor = turn.session, turn.read(), turn.tutor
    if not tracker or session.ended:
        _store(turn)
        return
    _follow_edits(turn, tracker)
    without = turn.queued_points() | session.set_aside
    if tutor and session.steps:
        tutor.use_up(session.steps[-1].question)
    if session.examiner:
        from weakspot.session.examiner import brief_ahead, take_drafts  # here, for it reads the course

        take_drafts(turn, tracker, session.examiner)
    if not (session.open or session.closing or session.is_marking):
        session.open = _next_question(turn, tracker, without)
    if not (session.open or turn.awaits) and session.held:
        _mark_held(turn)
        advance(turn)
        return
    if session.open and not session.open.opened_at:
        session.open.opened_at = turn.at.isoformat()
    session.ended = not (session.open or turn.awaits)
    if session.examiner:
        brief_ahead(turn, tracker, session.examiner, without)
    if tutor and (trouble := tutor.trouble()):
        turn.events.append(trouble)
    _store(turn)
    if tutor:
        tutor.look_ahead(tracker, turn.now(tracker), turn.at, without)


def _store(turn: Turn) -> None:
    """A mock's report goes first, so that a kill can't leave one that has ended without it."""
    if turn.session.ended and turn.session.report and turn.tracker:
        from weakspot.session.mock_report import keep_report  # here, so that other turns skip it

        keep_report(turn, turn.tracker)
    turn.store()


def _next_question(turn: Turn, tracker: Tracker, without: set[str]) -> OpenQuestion | None:
    session, now = turn.session, turn.now(tracker)
    if probe := _probe(turn, tracker):
        return probe
    assert session.shortlist
    rows = session.shortlist.rows(tracker)
    if not (pick := next_pick(tracker, now, session.plan, session.asked, without, rows)):
        turn.awaits = "wording" if turn.refused and awaiting_a_probe(session) else None
        return None
    pick, asked = pick._replace(number=pick.number + len(session.held)), None
    if session.examiner:
        from weakspot.session.examiner import question_for

        if not (asked := question_for(turn, tracker, session.examiner, pick)):
            return None
    if tracker.points[pick.point].is_exercise:
        return _exercise(turn, tracker, pick) or own_question(tracker, pick)
    return asked or _written(turn, tracker, pick) or own_question(tracker, pick)


def _probe(turn: Turn, tracker: Tracker) -> OpenQuestion | None:
    """The assistant's probe, or the model's on seeing the answer, or else one that was written ahead."""
    if not (answered := awaiting_a_probe(turn.session)):
        return None
    is_due = turn.tutor and is_probe_due(turn.session, answered, turn.settings)
    if is_due and not answered.live_probe and _may_wait_for_the_model(turn):
        from weakspot.session.live import probe_now  # here, for the model's clients are slow to import

        with suppress(Refusal):
            answered.live_probe = probe_now(turn, tracker, answered)
    if answered.live_probe:
        return probe_after(answered, [answered.live_probe])
    return turn.tutor.pooled_probe(tracker, answered) if turn.tutor and is_due else None


def _written(turn: Turn, tracker: Tracker, pick: Pick) -> OpenQuestion | None:
    """From the pool, or a drill card. The model is waited for if a re-test would otherwise be stale."""
    if not (tutor := turn.tutor):
        return None
    asked = tutor.question(tracker, turn.now(tracker), pick)
    is_special = turn.session.level or (turn.session.plan.is_mock and turn.subject.papers.is_dir())
    will_do = asked and not is_special and (asked.pick.is_aside or tutor.is_aimed(tracker, asked))
    if not will_do and turn.is_wording_due(pick) and _may_wait_for_the_model(turn):
        from weakspot.session.live import worded_now

        with suppress(Refusal):
            return worded_now(turn, tracker, pick)
    return asked


def _may_wait_for_the_model(turn: Turn) -> bool:
    """Not after a call that was cut short, which may be because the learner would not wait."""
    is_out_of_use = turn.session.is_model_slow or turn.recovered or orders.trouble(turn.subject)
    return turn.settings.has_model and not is_out_of_use


def _exercise(turn: Turn, tracker: Tracker, pick: Pick) -> OpenQuestion | None:
    from weakspot.session.exercises import exercise_question  # here, so that other turns skip the solver

    try:
        return exercise_question(tracker, pick)
    except Refusal as refusal:
        turn.events.append(AskedWithoutFigures(pick.point, refusal.in_both_forms))
        return None


def _mark_held(turn: Turn) -> None:
    """Save a mock's marks, up to the first answer that the learner must mark."""
    session = turn.session
    if not session.is_marking:
        turn.events.append(Notice.MOCK_HANDED_IN)
        session.is_marking, session.report = True, new_id()
    while session.held and not session.open:
        session.open = asked = session.held.pop(0)
        if not saving.pass_over_dropped(turn) and asked.held_result:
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
            fresh.is_eased = asked.is_eased
        session.open = fresh
