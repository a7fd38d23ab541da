"""Where each point stands today, in one word, and how well it is known."""

from datetime import date
from typing import Literal, NamedTuple

from weakspot.engine.days import Now
from weakspot.reports.due import agenda
from weakspot.reports.stats import MASTERY
from weakspot.trackers.model import Point, Tracker

StateName = Literal[
    "due", "new", "blocked", "scheduled", "unverified", "proposed", "retired", "merged", "incomplete"
]

LEVELS = ("new", "tricky", *MASTERY[1:])


class PointState(NamedTuple):
    name: StateName
    next: date | None = None
    waits_on: tuple[str, ...] = ()


def states(tracker: Tracker, now: Now) -> dict[str, PointState]:
    """Of every point. Those that are due come first and then those to come, each by date."""
    left = agenda(tracker, now)
    return {
        **{one.point.id: PointState("due", one.due) for one in left.due},
        **{one.point.id: PointState("scheduled", one.due) for one in left.coming},
        **{point.id: PointState("new") for point in left.new},
        **{point.id: PointState("blocked", waits_on=tuple(needs)) for point, needs in left.blocked},
        **{
            point.id: PointState(_why_not_asked(point))
            for point in tracker.points.values()
            if not point.askable
        },
    }


def level(point: Point) -> int:
    """An index into LEVELS."""
    return min(point.schedule.streak + 1, len(LEVELS) - 1) if point.schedule.marks else 0


def _why_not_asked(point: Point) -> StateName:
    if point.merged_into:
        return "merged"
    statuses: tuple[StateName, ...] = ("retired", "unverified", "proposed")
    return next((status for status in statuses if status in point.status), "incomplete")
