"""Deleting points, and undoing that."""

import os
from collections.abc import Callable, Sequence
from typing import NamedTuple

from weakspot.app.subjects import load_library
from weakspot.home.errors import Refusal
from weakspot.home.places import Subject, find_subject, home_files, home_folder
from weakspot.points.cards import deleting, restoring
from weakspot.points.cards.deleting import DeletionPlan
from weakspot.points.coverage.block import refresh_coverage
from weakspot.points.selection import first_id
from weakspot.trackers.read import read_tracker
from weakspot.writer import deletions
from weakspot.writer.deletions import Deletion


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
    if not words or (len(words) == 1 and _is_subject(words[0])):
        raise NoIds
    subject, ids = _subject_and_ids(words)
    if agrees and not agrees(subject, deleting.plan_deletion(read_tracker(subject), ids)):
        return None
    rows = deleting.delete(subject, ids).rows
    refresh_coverage(subject)
    return Deleted(subject, [row.id for row in rows])


def undo_deletion(words: Sequence[str]) -> Deleted:
    """The deletion that was undone: the last, or the last of the subject and the IDs that the words name."""
    subject, deletion = last_deletion(words)
    ids = restoring.undo_deletion(subject, deletion)
    refresh_coverage(subject)
    return Deleted(subject, ids)


def last_deletion(words: Sequence[str]) -> tuple[Subject, Deletion]:
    """The words are a subject, IDs, both or neither. With IDs, it is the last deletion of any of them."""
    named = find_subject(words[0]) if words and _is_subject(words[0]) else None
    ids, found = {*(words[1:] if named else words)}, []
    ids |= {*map(first_id, ids)}
    for subject in [named] if named else home_files():
        for deletion in deletions.read(subject):
            if not ids or any(row.id in ids for row in deletion.rows):
                found.append((subject, deletion))
    for subject, deletion in sorted(found, key=lambda pair: pair[1].name, reverse=True):
        points = read_tracker(subject).points
        if any(row.id not in points for row in deletion.rows):
            return subject, deletion
    cause = f"no deletion{f' of {min(ids)}' if ids else ''} is on record"
    raise Refusal(
        "no-undo", f"{named.path if named else home_folder()}: {cause}, so there is nothing to undo"
    )


def _subject_and_ids(words: Sequence[str]) -> tuple[Subject, Sequence[str]]:
    """The first word is a subject, or else they are all IDs that one subject alone has."""
    if _is_subject(words[0]):
        return find_subject(words[0]), words[1:]
    first = {words[0], first_id(words[0])}
    holders = [subject for subject, tracker in load_library().subjects if first & tracker.points.keys()]
    if not holders:
        cause = f"{words[0]} is neither a subject nor the ID of a point"
        raise Refusal("unknown-point", f"{home_folder()}: {cause}; see `weakspot find`")
    if len(holders) > 1:
        cause = f"{words[0]} is in {' and '.join(subject.name for subject in holders)}"
        raise Refusal("bad-name", f"{home_folder()}: {cause}; put the subject before the ID")
    return holders[0], words


def _is_subject(word: str) -> bool:
    return os.path.isfile(find_subject(word).file)  # noqa: PTH113 - Path.is_file raises for a long name
