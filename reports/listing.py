"""A point as plain data, for listings."""

from typing import Any

from weakspot.trackers.dates import write_date
from weakspot.trackers.model import TAGS, Point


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
    } | ({"tags": list(point.tags)} if TAGS in point.within.columns else {})
