"""Where each point stands today, in one word, and how well it is known."""

from datetime import date
from typing import Literal, NamedTuple

from weakspot.engine.days import Now
from weakspot.reports.due import agenda
from weakspot.trackers.cache import TrackerCache
from weakspot.trackers.model import Point, Tracker

StateName = Literal[
    "due", "new", "blocked", "scheduled", "unverified", "proposed", "retired", "merged", "incomplete"
]

LEVELS = ("new", "tricky", "learning", "almost there", "review")


class PointStatus(NamedTuple):
    name: StateName
    next: date | None = None
    waits_on: tuple[str, ...] = ()


_states = TrackerCache[dict[str, PointStatus]]()


def states(tracker: Tracker, now: Now) -> dict[str, PointStatus]:
    """Every point's status by its ID. Those that are due come first and then those to come, each by date."""
    minute = now.time.replace(second=0, microsecond=0)  # nothing falls due between two minutes
    return _states.get(tracker, lambda: _worked_out(tracker, now), key=minute)


def weak_spots(tracker: Tracker) -> set[str]:
    """The IDs of the weak spots that can be asked."""
    return {one for one in tracker.queue if one in tracker.points and tracker.points[one].askable}


def _worked_out(tracker: Tracker, now: Now) -> dict[str, PointStatus]:
    left = agenda(tracker, now)
    return {
        **{one.point.id: PointStatus("due", one.due) for one in left.due},
        **{one.point.id: PointStatus("scheduled", one.due) for one in left.coming},
        **{point.id: PointStatus("new") for point in left.new},
        **{point.id: PointStatus("blocked", waits_on=tuple(needs)) for point, needs in left.blocked},
        **{
            point.id: PointStatus(_why_not_asked(point))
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
