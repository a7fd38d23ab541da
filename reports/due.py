"""What is due now, what is coming up, and what is blocked."""

from datetime import date
from typing import NamedTuple

from weakspot.engine.days import Now
from weakspot.engine.exams import retest_day
from weakspot.engine.prerequisites import waits_on
from weakspot.engine.waiting import next_return, waiting
from weakspot.trackers.model import Point, Tracker


class DatedPoint(NamedTuple):
    point: Point
    due: date | None
    is_weak_spot: bool


class Agenda(NamedTuple):
    due: list[DatedPoint]
    coming: list[DatedPoint]
    blocked: list[tuple[Point, list[str]]]  # with what each waits on
    new: list[Point]


def agenda(tracker: Tracker, now: Now) -> Agenda:
    """Each list is by date, and then in file order."""
    left = waiting(tracker, now)
    due = [
        DatedPoint(point, None if day == date.min else day, retests is left.weak_spots)
        for retests in (left.cold, left.weak_spots)
        for day, point in retests
    ]

    def coming(point: Point) -> DatedPoint:
        when, spot = next_return(tracker, point, now), tracker.spot(point.id)
        return DatedPoint(point, when, bool(spot and when == retest_day(spot, tracker.settings.exam, now)))

    def by_date(one: DatedPoint) -> tuple[tuple[date, str], int]:
        return now.sort_key(one.due or date.min), one.point.line.number

    blocked = [(point, waits_on(point, tracker.points)) for point in left.blocked]
    return Agenda(sorted(due, key=by_date), sorted(map(coming, left.later), key=by_date), blocked, left.new)
