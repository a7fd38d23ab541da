"""A subject's points as plain data."""

from typing import Any

from weakspot.home.places import SubjectName, find_subject
from weakspot.trackers.dates import write_date
from weakspot.trackers.model import Point
from weakspot.trackers.read import read_tracker


def list_points(subject: SubjectName) -> list[dict[str, Any]]:
    """Every row that can be read, in file order, as `weakspot list --json` gives it."""
    return [point_fields(point) for point in read_tracker(find_subject(subject)).points.values()]


def point_fields(point: Point) -> dict[str, Any]:
    return {
        "id": point.id,
        "point": point.cue,
        "answer": point.answer,
        "source": point.source,
        "status": list(point.status),
        "needs": list(point.needs),
        "marks": point.schedule.marks,
        "last": write_date(point.schedule.last) or None,
        "due": write_date(point.schedule.due) or None,
    }
