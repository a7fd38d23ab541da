"""Undoing any change that the learner has made to points, but for a deletion or a confirmation."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from weakspot.app import turns
from weakspot.app.corrections import follow_change, todays_session
from weakspot.app.editing import put_card_back
from weakspot.app.subjects import load_subject
from weakspot.home.clock import At
from weakspot.home.errors import Refusal
from weakspot.home.places import Subject, SubjectName, find_subject
from weakspot.points.cards import deleting
from weakspot.points.coverage.block import refresh_coverage
from weakspot.points.undoing import PointChange, kept_changes, take_back_change
from weakspot.session import Reply, storage
from weakspot.session.state import ChangeMade, Session
from weakspot.session.turn import guarded


class UndoneChange(NamedTuple):
    change: PointChange
    left: list[str]  # the points that stay as they are, since they have changed again
    reopened: Reply | None  # if the session has gone back to a question that was dropped


def last_change(name: SubjectName) -> PointChange | None:
    return next(reversed(kept_changes(find_subject(name))), None)


def change_made_by(name: SubjectName, work: Callable[[], object]) -> PointChange | None:
    """Do the work, and return its change, for a screen to tell of and offer to undo. None if it made none."""
    subject = find_subject(name)
    earlier = {change.id for change in kept_changes(subject)}
    work()
    # The first, since another tab may have made one more while this work brought Coverage up to date.
    made = next((change for change in kept_changes(subject) if change.id not in earlier), None)
    if made:
        tell_session_of(subject, made)
    return made


def tell_session_of(subject: Subject, change: PointChange) -> None:
    """Give the change its place among the session's marks. The change stands even if that fails."""
    with suppress(Refusal), guarded(subject):
        if session := storage.load(subject):
            kept = {one.id for one in kept_changes(subject)}
            earlier = [one for one in session.changes if one.id in kept]
            session.changes = [*earlier, ChangeMade(change.id, session.place)]
            storage.store(subject, session)


def undo_last(
    name: SubjectName, *, question: str | None = None, last_mark: bool = False, at: At = None
) -> tuple[Reply, UndoneChange | None]:
    """Take back the last thing done in a session: a change to points, or else a mark, a skip or a step.

    `question` is as for `turns.undo`. After a change, `last_mark` is as for `turns.refresh`.
    """
    subject = find_subject(name)
    if not (change_id := _change_since_last_step(subject, question)):
        return turns.undo(subject, question=question, at=at), None
    undone = undo_change(subject, change_id, at=at)
    return undone.reopened or turns.refresh(subject, last_mark=last_mark, at=at), undone


def _change_since_last_step(subject: Subject, question: str | None) -> str | None:
    """The ID of the latest. None too if the caller's question is not the open one."""
    session = storage.load(subject)
    if not session or session.in_flight or question not in (None, session.open.token if session.open else ""):
        return None
    kept = {change.id for change in kept_changes(subject)}
    made_here = (one.id for one in reversed(session.changes) if one.place == session.place)
    return next((one for one in made_here if one in kept), None)


def undo_change(name: SubjectName, change_id: str | None = None, *, at: At = None) -> UndoneChange:
    """Undo this change, or else the last. Answers and other changes that came after it stay."""
    subject = load_subject(name).subject
    change = next((one for one in reversed(kept_changes(subject)) if change_id in (None, one.id)), None)
    if not change:
        cause = "that change has been undone already" if change_id else "no change to a point is on record"
        raise Refusal("no-undo", f"{cause}, so there is nothing to undo")
    before, after, restored, left = take_back_change(subject, change, partial(deleting.delete, subject))
    for old, new in ((before.points[one], after.points[one]) for one in restored if one in after.points):
        if (old.cue, old.answer) != (new.cue, new.answer):
            put_card_back(subject, after, old, new)
            follow_change(subject, old, new, at)
    refresh_coverage(subject)
    session = todays_session(subject, at)
    is_back = change.kind == "drop" and session and _just_passed_over(session) in restored
    return UndoneChange(change, left, turns.undo(subject, at=at) if is_back else None)


def _just_passed_over(session: Session) -> str | None:
    """The point of the last step, if that was a skip, and nothing has been answered since."""
    asked = session.open
    if session.holds_back and session.held:
        return None
    if (
        not session.steps
        or session.steps[-1].record
        or (asked and (asked.words is not None or asked.steps_so_far))
    ):
        return None
    return session.steps[-1].question.pick.point
