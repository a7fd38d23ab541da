"""Finding a point by its words, since a join may have given its ID to another point."""

from contextlib import suppress

from weakspot.home.digest import digest
from weakspot.home.errors import Refusal
from weakspot.home.messages import advising, arising_in
from weakspot.home.places import Subject
from weakspot.trackers.model import Point, Tracker
from weakspot.trackers.read import parse_tracker
from weakspot.writer.changes import Fixable


def wording_key(point: Point) -> str:
    """A short name for its question and answer."""
    return digest(point.cue) + digest(point.answer)


def id_now(tracker: Tracker, point_id: str, key: str) -> str | None:
    """This ID if its row still has this question, or else that of the row with these words, if any has."""
    if not key or ((own := tracker.points.get(point_id)) and key.startswith(digest(own.cue))):
        return point_id
    return next((row.id for row in tracker.points.values() if wording_key(row) == key), None)


def id_to_mark(subject: Subject, tracker: Tracker, point_id: str, key: str) -> str:
    """As `id_now`, but a reworded point keeps its ID. Raises Fixable if only a conflict copy has it."""
    if found := id_now(tracker, point_id, key):
        return found
    from weakspot.home.conflicts import conflict_copies  # here, so that a usual turn skips the import

    for copy in conflict_copies(subject.file):
        asked = None
        with suppress(Refusal, OSError):
            asked = parse_tracker(copy.read_bytes(), copy).points.get(point_id)
        if asked and wording_key(asked) == key:
            cause = f"the point that was asked as {point_id} is now only in {copy.name}"
            fix = advising(cause, f"join the two with `weakspot sync {subject.argument}`", "join the two")
            raise Fixable("in-a-copy", arising_in(subject.path, fix, 1))
    return point_id
