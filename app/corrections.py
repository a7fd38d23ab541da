"""Correcting and dropping points while a session may be open, so that it follows the change."""

from contextlib import suppress
from typing import NamedTuple

from weakspot.app import curate, turns
from weakspot.app.editing import edit_point, require_words_of_its_own
from weakspot.app.subjects import load_subject
from weakspot.engine.questions import pose
from weakspot.engine.recall import lines_to_tick
from weakspot.home.clock import At
from weakspot.home.errors import Refusal
from weakspot.home.places import Subject, SubjectName, find_subject
from weakspot.points.selection import Choice
from weakspot.session import Reply, storage
from weakspot.session.actions import carry_on, turn_at
from weakspot.session.spoilers import OpenSession, open_session
from weakspot.session.state import OpenQuestion, Session
from weakspot.trackers.markup import pictures
from weakspot.trackers.model import Point, Result
from weakspot.writer.changes import find_point


class WhichQuestion(NamedTuple):
    """Which of a session's questions is meant, where no point is named. By default, the one in hand."""

    token: str | None = None
    is_last: bool = False  # the one before the open one


class MarkInDoubt(NamedTuple):
    """The last mark, which was given against a key that has since been corrected."""

    token: str
    result: Result


class CorrectedPoint(NamedTuple):
    before: Point
    after: Point
    mark_in_doubt: MarkInDoubt | None


class DroppedPoints(NamedTuple):
    points: list[Point]  # whose rows changed
    moved_on: Reply | None  # if the open question was among them


def session_beside(subject: Subject, at: At = None) -> OpenSession | None:
    """The session, if a question is open. One that can't be read stops no other work."""
    with suppress(Refusal):
        return open_session(subject, at)
    return None


def correct_point(
    subject: Subject,
    point_id: str | None,
    which: WhichQuestion,
    *,
    wording: str | None = None,
    answer: str | None = None,
    version: str | None = None,
    at: At = None,
) -> CorrectedPoint:
    """Give a point a new question, a new key or both. Its ID and its marks stay.

    With the `version` that an editor opened, it is refused if the point has been edited since.
    """
    if wording is None and answer is None:
        raise Refusal("bad-options", "there is nothing to change; give a new `wording`, `answer` or both")
    session = todays_session(subject, at)
    point_id = point_id or _point_to_correct(session, which, wording is not None, answer is not None)
    before = find_point(load_subject(subject).tracker, point_id)
    require_words_of_its_own(before)
    after = edit_point(subject, before.id, wording, answer, version)
    if not session:
        return CorrectedPoint(before, after, None)
    return CorrectedPoint(before, after, _follow_correction(subject, before, after, at))


def follow_change(subject: Subject, before: Point, after: Point, at: At = None) -> None:
    """Have today's session, if there is one, follow a row that has been edited in another way."""
    if todays_session(subject, at):
        _follow_correction(subject, before, after, at)


def drop_points(
    name: SubjectName, choice: Choice, which: WhichQuestion | None = None, *, at: At = None
) -> DroppedPoints:
    """Retire the chosen points, or else the question's. One that is being asked is left with no mark."""
    subject = find_subject(name)
    ids = curate.drop(subject, _or_in_hand(subject, choice, which or WhichQuestion(), at))
    session, moved_on = session_beside(subject, at), None
    if session and (asked := session.reply.question) and asked.point in ids:
        moved_on = turns.skip(subject, question=asked.token, at=at)
    return DroppedPoints(_rows(subject, ids), moved_on)


def bring_back_points(name: SubjectName, choice: Choice) -> list[Point]:
    subject = find_subject(name)
    if choice == Choice():
        raise Refusal("bad-options", "name the points to bring back, by their IDs, a `file` or a `topic`")
    return _rows(subject, curate.bring_back(subject, choice))


def _rows(subject: Subject, ids: list[str]) -> list[Point]:
    points = load_subject(subject).tracker.points
    return [points[point_id] for point_id in ids]


def _or_in_hand(subject: Subject, choice: Choice, which: WhichQuestion, at: At) -> Choice:
    if choice != Choice():
        return choice
    return Choice([_question_meant(todays_session(subject, at), which).pick.point])


def todays_session(subject: Subject, at: At) -> Session | None:
    """The session, which may have ended, since its last mark can still be changed."""
    today = load_subject(subject).now(at).day
    with suppress(Refusal):  # it is damaged, which the next `start` explains
        session = storage.load(subject)
        return session if session and session.lasts_into(today) else None
    return None


def _last_question(session: Session) -> OpenQuestion | None:
    if session.holds_back and session.held:
        return session.held[-1]
    return session.steps[-1].question if session.steps else None


def _question_meant(session: Session | None, which: WhichQuestion) -> OpenQuestion:
    in_hand = [None if which.is_last else session.open, _last_question(session)] if session else []
    if meant := next((one for one in in_hand if one and which.token in (None, one.token)), None):
        return meant
    if which.token:
        cause = "that is neither the open question nor the last, so nothing was changed"
        raise Refusal("stale-question", f"{cause}; name the point by its ID")
    raise Refusal("no-question", "no question is in hand; name the point by its ID")


def _point_to_correct(
    session: Session | None, which: WhichQuestion, is_reworded: bool, is_rekeyed: bool
) -> str:
    """A new key is for the last question if the open one has no answer, since only that key has been seen."""
    meant = _question_meant(session, which)
    assert session
    last = _last_question(session)
    has_seen_last_key = last and last.words is not None and not session.holds_back
    if is_rekeyed and which == WhichQuestion() and meant.words is None and last and has_seen_last_key:
        if is_reworded and last.pick.point != meant.pick.point:
            cause = f"this could be for {meant.pick.point}, which is open, or {last.pick.point}, the last one"
            raise Refusal("bad-options", f"{cause}; name the point by its ID")
        meant = last
    if not _has_its_rows_key(meant):
        cause = f"that question was made from {meant.pick.point}, and has a wording and a key of its own"
        fix = "`void` throws it out. Name the ID only if the row itself is wrong"
        raise Refusal("bad-options", f"{cause}; {fix}")
    return meant.pick.point


def _has_its_rows_key(asked: OpenQuestion) -> bool:
    """A model's question has not, and nor has a gap that was cut in the row's answer."""
    return bool(asked.work) or (not asked.criteria and asked.posed.expected == asked.answer)


def _reword(answered: OpenQuestion, before: Point, after: Point) -> None:
    """Show the row's new question over an answer that was given to its old one."""
    if before.cue != after.cue and answered.posed.text == pose(before.cue, before.answer).text:
        answered.posed, answered.answer = pose(after.cue, after.answer), after.answer


def _follow_correction(subject: Subject, before: Point, after: Point, at: At) -> MarkInDoubt | None:
    """Put the new words in the questions that the session holds, so that the old are never shown again."""
    with turn_at(subject, at) as turn:
        session, is_rekeyed = turn.session, before.answer != after.answer
        for asked in (session.open, *session.held, *(step.question for step in session.steps[-1:])):
            if asked and asked.posed.text == before.cue and pictures(before.cue):  # the old one is not served
                asked.posed = asked.posed._replace(text=after.cue)
            if is_rekeyed and asked and asked.pick.point == after.id and _has_its_rows_key(asked):
                asked.answer, asked.posed = after.answer, asked.posed._replace(expected=after.answer)
                asked.lines, asked.verdict, asked.is_ticked = lines_to_tick(after), None, False
                asked.held_result = asked.held_result if not asked.words else None
            if asked and asked.words is not None and asked.pick.point == after.id:
                _reword(asked, before, after)
        if session.open:
            carry_on(turn)  # which words an unanswered question afresh
        else:
            turn.store()
    last = session.steps[-1] if session.steps else None
    if is_rekeyed and last and last.result and last.question.pick.point == after.id:
        return MarkInDoubt(last.question.token, last.result)
    return None
