"""Dates that a wrong clock has left in the future. No answer to such a row counts until that day comes."""

from collections.abc import Sequence
from datetime import date, timedelta
from typing import NamedTuple

from weakspot.engine.answers import RETEST_AFTER, PointState
from weakspot.trackers.model import Tracker

_ZONES_APART = timedelta(days=1)  # by which two clocks that are both right can differ


class FutureDates(NamedTuple):
    points: list[str]
    latest: date
    today: date


def is_future(day: date | None, today: date) -> bool:
    return day is not None and day > today + _ZONES_APART


def future_dates(tracker: Tracker, today: date, ids: Sequence[str] | None = None) -> FutureDates | None:
    """Which of these rows, or of all, have a Last or a weak spot's Since in the future. None if none has."""
    rows = tracker.points.values() if ids is None else filter(None, map(tracker.points.get, ids))
    ahead = {row.id: last for row in rows if (last := row.schedule.last) and is_future(last, today)}
    for point_id in tracker.queue if ids is None else ids:
        spot = tracker.spot(point_id)
        if spot and spot.since and is_future(spot.since, today) and point_id in tracker.points:
            ahead.setdefault(point_id, spot.since)
    return FutureDates([*ahead], max(ahead.values()), today) if ahead else None


def brought_back(state: PointState, today: date) -> PointState:
    """The row with its future dates moved back to today, and its gaps kept."""
    schedule, spot = state
    if schedule.last and is_future(schedule.last, today):
        due = schedule.due and schedule.due - (schedule.last - today)
        schedule = schedule._replace(last=today, due=due)
    elif not (spot and is_future(spot.since, today)):
        return state
    if spot:
        since, retest = (
            spot.since and min(spot.since, today),
            spot.retest and min(spot.retest, today + RETEST_AFTER),
        )
        spot = spot._replace(since=since, retest=retest)
    return PointState(schedule, spot)
