"""Where a subject stands: the figures behind a session's opening, its summary and the home screen."""

from collections.abc import Collection, Iterable
from datetime import date
from typing import NamedTuple

from weakspot.engine.days import Now
from weakspot.engine.order import Plan
from weakspot.engine.waiting import askable_rows, next_return, waiting_among
from weakspot.trackers.model import Point, Tracker


class Overview(NamedTuple):
    """How many points wait, of each kind."""

    due: int = 0
    weak_spots: int = 0  # of those due
    new: int = 0
    blocked: int = 0
    next_due: date | None = None

    def is_backlog(self, plan: Plan) -> bool:
        """Whether more re-tests are due than this session has room for."""
        return plan.points is None and self.due > plan.room_for_retests(self.new)

    def plus(self, other: "Overview", now: Now) -> "Overview":
        return Overview(
            self.due + other.due,
            self.weak_spots + other.weak_spots,
            self.new + other.new,
            self.blocked + other.blocked,
            _soonest([self.next_due, other.next_due], now),
        )


def overview(tracker: Tracker, now: Now) -> Overview:
    return overview_of(askable_rows(tracker), tracker, now)


def overview_of(rows: Iterable[Point], tracker: Tracker, now: Now, without: Collection[str] = ()) -> Overview:
    left = waiting_among(rows, tracker, now, without)
    next_due = _soonest({next_return(tracker, point, now) for point in left.later}, now)
    return Overview(left.retests, len(left.weak_spots), len(left.new), len(left.blocked), next_due)


def _soonest(dates: Iterable[date | None], now: Now) -> date | None:
    return min(filter(None, dates), key=now.sort_key, default=None)
