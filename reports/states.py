"""Where each point stands today, in one word, and how well it is known."""

from collections.abc import Collection, Sequence
from datetime import date, datetime
from typing import Literal, NamedTuple

from weakspot.engine.days import Now
from weakspot.engine.exams import retest_day
from weakspot.engine.overview import DaysAhead, days_ahead
from weakspot.engine.prerequisites import waits_on
from weakspot.engine.waiting import next_return, waiting_among
from weakspot.trackers.cache import TrackerCache
from weakspot.trackers.model import Point, Tracker

StateName = Literal[
    "due", "new", "blocked", "scheduled", "unverified", "proposed", "retired", "merged", "incomplete"
]

LEVELS = ("new", "tricky", "learning", "almost there", "review")


class PointStatus(NamedTuple):
    point: Point
    name: StateName
    next: date | None = None
    is_weak_spot: bool = False  # it is as a weak spot that the point comes next
    waits_on: Sequence[str] = ()


_states = TrackerCache[dict[str, PointStatus]]()
_ahead = TrackerCache[DaysAhead]()


def states(tracker: Tracker, now: Now) -> dict[str, PointStatus]:
    """Every point's status by its ID. Those that are due come first and then those to come, each by date."""
    return _states.get(tracker, lambda: _worked_out(tracker.points.values(), tracker, now), key=_minute(now))


def status_of(point: Point, tracker: Tracker, now: Now) -> PointStatus:
    return _worked_out([point], tracker, now)[point.id]


def ahead(tracker: Tracker, now: Now) -> DaysAhead:
    """The engine's `days_ahead`, which several parts of one page may want."""
    return _ahead.get(tracker, lambda: days_ahead(tracker, now), key=_minute(now))


def weak_spots(tracker: Tracker) -> set[str]:
    """The IDs of the weak spots that can be asked."""
    return {one for one in tracker.queue if one in tracker.points and tracker.points[one].askable}


def level(point: Point) -> int:
    """An index into LEVELS."""
    return min(point.schedule.streak + 1, len(LEVELS) - 1) if point.schedule.marks else 0


def _minute(now: Now) -> datetime:
    """A key for a cache, since nothing falls due between two minutes."""
    return now.time.replace(second=0, microsecond=0)


def _worked_out(rows: Collection[Point], tracker: Tracker, now: Now) -> dict[str, PointStatus]:
    def by_date(one: PointStatus) -> tuple[tuple[date, str], int]:
        return now.sort_key(one.next or date.min), one.point.line.number

    left = waiting_among((point for point in rows if point.askable), tracker, now, without=())
    due = (
        PointStatus(point, "due", None if day == date.min else day, retests is left.weak_spots)
        for retests in (left.cold, left.weak_spots)
        for day, point in retests
    )
    statuses = [
        *sorted(due, key=by_date),
        *sorted((_scheduled(tracker, point, now) for point in left.later), key=by_date),
        *(PointStatus(point, "new") for point in left.new),
        *(PointStatus(point, "blocked", waits_on=waits_on(point, tracker.points)) for point in left.blocked),
        *(PointStatus(point, _why_not_asked(point)) for point in rows if not point.askable),
    ]
    return {one.point.id: one for one in statuses}


def _scheduled(tracker: Tracker, point: Point, now: Now) -> PointStatus:
    when, spot = next_return(tracker, point, now), tracker.spot(point.id)
    is_weak_spot = bool(spot and when == retest_day(spot, tracker.settings.exam, now))
    return PointStatus(point, "scheduled", when, is_weak_spot)


def _why_not_asked(point: Point) -> StateName:
    if point.merged_into:
        return "merged"
    statuses: tuple[StateName, ...] = ("retired", "unverified", "proposed")
    return next((status for status in statuses if status in point.status), "incomplete")
