"""Changing points in a way that a screen can tell of, and offer to undo."""

from collections.abc import Callable
from typing import Literal

from weakspot.app.arranging import move_points, tag_points
from weakspot.app.corrections import MarkInDoubt, WhichQuestion, bring_back_points, correct_point, drop_points
from weakspot.app.merge import merge_into
from weakspot.app.undoing import change_made_by, last_change, tell_session_of
from weakspot.home.clock import At
from weakspot.home.places import Subject, SubjectName
from weakspot.points.selection import Choice
from weakspot.points.undoing import PointChange

PointAction = Literal["drop", "bring-back", "tag", "untag", "move", "merge"]


def change_points(
    name: SubjectName, action: PointAction, choice: Choice, to: str = "", *, at: At = None
) -> PointChange | None:
    """`to` is the tag, the topic, or the ID of the point that stays, which may be among those chosen."""
    others = [one for one in choice.ids if one != to] or choice.ids
    work: dict[PointAction, Callable[[], object]] = {
        "drop": lambda: drop_points(name, choice, at=at),
        "bring-back": lambda: bring_back_points(name, choice),
        "tag": lambda: tag_points(name, choice, [to]),
        "untag": lambda: tag_points(name, choice, [to], remove=True),
        "move": lambda: move_points(name, choice, to),
        "merge": lambda: merge_into(name, choice._replace(ids=others), to),
    }
    return change_made_by(name, work[action])


def save_edit(
    subject: Subject, point_id: str, version: str, wording: str | None, answer: str | None, *, at: At = None
) -> tuple[PointChange | None, MarkInDoubt | None]:
    """Save what an editor has made of this version of a point. A side that is None stays as it is."""
    before = last_change(subject)
    corrected = correct_point(
        subject, point_id, WhichQuestion(), wording=wording, answer=answer, version=version, at=at
    )
    if not (change := last_change(subject)) or change == before:
        return None, corrected.mark_in_doubt
    tell_session_of(subject, change)
    return change, corrected.mark_in_doubt
