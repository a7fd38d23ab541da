"""A session's side of an assistant that examines: it takes the drafts, gives the briefs, and waits.

The assistant works one question ahead. It is given a point's key before that point is asked, so it can send
the learner's words and their mark together, and no reply needs to carry the open question's key.
"""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from weakspot.engine.order import Pick
from weakspot.home.errors import Refusal
from weakspot.session import questions
from weakspot.session.grounds import brief_of, grounds_of, remember, spoils_a_retest
from weakspot.session.probing import awaiting_a_probe, run_up_to
from weakspot.session.state import Examiner, OpenQuestion
from weakspot.session.turn import Drafts, Turn
from weakspot.session.tutoring import picks_to_come
from weakspot.trackers.model import Point, Tracker
from weakspot.tutor.live import LiveDraft, checked_probe, checked_wording
from weakspot.tutor.tasks import in_shape
from weakspot.tutor.written import PooledQuestion, row_key


def take_drafts(turn: Turn, tracker: Tracker, examiner: Examiner) -> None:
    """Keep those that pass their checks. A probe is wanted only after a right answer, and is else ignored."""
    (probe, wordings), turn.drafts = turn.drafts, Drafts()
    session = turn.session
    if probe and not session.open and (answered := awaiting_a_probe(session)):
        with _noting_a_refusal(turn, "The probe"):
            _take_probe(turn, tracker, answered, probe)
    for point_id, draft in wordings.items():
        if draft and not (session.open and session.open.pick.point == point_id):
            with _noting_a_refusal(turn, f"The wording of {point_id}"):
                _take_wording(turn, tracker, examiner, _row(tracker, point_id), draft)


def question_for(turn: Turn, tracker: Tracker, examiner: Examiner, pick: Pick) -> OpenQuestion | None:
    """The question as the assistant worded it, or None while the session waits for someone."""
    session, point = turn.session, tracker.points[pick.point]
    worded = _wording_of(examiner, point)
    is_lacking = not worded and turn.is_wording_due(pick) and not turn.is_going_on
    if session.is_being_taught and session.steps[-1].question.token != examiner.moved_past:
        turn.awaits = "learner"
    elif turn.refused or not (point.is_exercise or row_key(point) in examiner.briefed) or is_lacking:
        turn.awaits = "wording"
    if turn.awaits:
        turn.coming = pick
        return None
    examiner.briefed = [other for other in examiner.briefed if other != row_key(point)]
    examiner.worded = [other for other in examiner.worded if other is not worded]
    asked = (
        questions.written_question(tracker, pick, worded) if worded else questions.own_question(tracker, pick)
    )
    asked.is_eased, examiner.eased = examiner.eased == point.id, ""
    return asked


def brief_ahead(turn: Turn, tracker: Tracker, examiner: Examiner, without: set[str]) -> None:
    """Give the brief of the question that is to come, unless the assistant has it."""
    session = turn.session
    if session.open and not (session.closing or session.is_marking):
        turn.coming = next(picks_to_come(session, tracker, turn.now(tracker), without), None)
    examiner.to_word, examiner.is_wording_due = "", False
    if not (pick := turn.coming):
        return
    point = tracker.points[pick.point]
    is_wanted = row_key(point) not in examiner.briefed or (turn.awaits == "wording" and not turn.refused)
    if is_wanted and not point.is_exercise and (brief := brief_of(turn, tracker, pick)):
        turn.briefs.append(brief)
        examiner.briefed = [*dict.fromkeys([*examiner.briefed, row_key(point)])]
    if (
        row_key(point) in examiner.briefed
        and point.answer
        and not (point.shows_picture or _wording_of(examiner, point))
    ):
        examiner.to_word, examiner.is_wording_due = point.id, turn.is_wording_due(pick)


def _take_probe(turn: Turn, tracker: Tracker, answered: OpenQuestion, draft: Mapping[str, Any]) -> None:
    point, keys = (
        _row(tracker, answered.pick.point),
        [one.answer for one in run_up_to(turn.session, answered)],
    )
    probe = checked_probe(in_shape(LiveDraft, draft), grounds_of(turn, tracker, point), keys)
    if spoils_a_retest(turn, tracker, point.id, f"{probe.text}\n{probe.answer}"):
        raise Refusal("bad-reply", "it would answer a re-test that is still to come; ask something else")
    answered.live_probe = probe
    remember(turn, point.id, probe, is_a_probe=True)


def _take_wording(turn: Turn, tracker: Tracker, examiner: Examiner, point: Point, draft: Any) -> None:
    if point.shows_picture or _wording_of(examiner, point):  # the latter, so that a repeated call is harmless
        return
    asking = checked_wording(in_shape(LiveDraft, draft), grounds_of(turn, tracker, point))
    examiner.worded.append(questions.as_pooled(point, asking))
    examiner.briefed = [*dict.fromkeys([*examiner.briefed, row_key(point)])]
    remember(turn, point.id, asking)


def _wording_of(examiner: Examiner, point: Point) -> PooledQuestion | None:
    return next((one for one in examiner.worded if one.name.startswith(row_key(point))), None)


def _row(tracker: Tracker, point_id: str) -> Point:
    if not (point := tracker.points.get(point_id)) or point.is_exercise or not point.answer:
        raise Refusal("bad-reply", "there is no such point to word; use the `point` of a brief")
    return point


@contextmanager
def _noting_a_refusal(turn: Turn, what: str) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        turn.refused.append(f"{what} was refused: {refusal.message}.")
