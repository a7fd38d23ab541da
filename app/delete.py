"""Deleting points, and undoing that."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from weakspot.home.errors import Refusal
from weakspot.home.places import Subject
from weakspot.points.cards import deleting, restoring
from weakspot.points.cards.deleting import DeletionPlan
from weakspot.points.cards.places import subject_and_ids
from weakspot.points.coverage.block import refresh_coverage
from weakspot.trackers.read import read_tracker


class NoIds(Refusal):
    def __init__(self) -> None:
        super().__init__("usage", "name the IDs to delete; `weakspot find` shows them")


class Deleted(NamedTuple):
    subject: Subject
    ids: list[str]


def delete(
    words: Sequence[str], agrees: Callable[[Subject, DeletionPlan], bool] | None = None
) -> Deleted | None:
    """The words are IDs, after their subject unless only one subject has the first.

    `agrees` is shown all that would go. If it says no, nothing is deleted and the result is None.
    """
    if not words:
        raise NoIds
    subject, ids = subject_and_ids(words)
    if not ids:
        raise NoIds
    if agrees and not agrees(subject, deleting.plan_deletion(read_tracker(subject), ids)):
        return None
    rows = deleting.delete(subject, ids).rows
    refresh_coverage(subject)
    return Deleted(subject, [row.id for row in rows])


def undo_deletion(words: Sequence[str]) -> Deleted:
    """The deletion that was undone: the last, or the last of the subject and the IDs that the words name."""
    subject, deletion = restoring.last_deletion(words)
    ids = restoring.undo_deletion(subject, deletion)
    refresh_coverage(subject)
    return Deleted(subject, ids)
