"""Where a subject stands: the figures behind a session's opening, its summary and the home screen."""

from collections import Counter
from collections.abc import Collection, Iterable
from datetime import date
from typing import NamedTuple

from weakspot.engine.days import Now
from weakspot.engine.exams import LAST_DAYS
from weakspot.engine.order import Plan
from weakspot.engine.waiting import Waiting, next_return, waiting, waiting_among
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


class DaysAhead(NamedTuple):
    waiting: Overview
    retests: Counter[int]  # that fall due so many days ahead; today's take in all that is overdue


def days_ahead(tracker: Tracker, now: Now) -> DaysAhead:
    left, retests = waiting(tracker, now), Counter[int]()
    returns = Counter(filter(None, (next_return(tracker, point, now) for point in left.later)))
    retests[0] = left.retests
    for when, count in returns.items():
        retests[max((now.day_of(when) - now.day).days, 0)] += count
    return DaysAhead(_counted(left, returns, now), retests)


def overview(tracker: Tracker, now: Now) -> Overview:
    return days_ahead(tracker, now).waiting


def overview_of(rows: Iterable[Point], tracker: Tracker, now: Now, without: Collection[str] = ()) -> Overview:
    left = waiting_among(rows, tracker, now, without)
    return _counted(left, _first_returns(left.later, tracker, now), now)


def _first_returns(rows: Collection[Point], tracker: Tracker, now: Now) -> set[date | None]:
    """Some days on which these rows return, with the soonest among them.

    Before an exam's last days, only a weak spot can return ahead of the earliest due date.
    """
    first, exam = _soonest({row.schedule.due for row in rows}, now), tracker.settings.exam
    if first and not (exam and (exam - now.day_of(first)).days <= LAST_DAYS):
        return {first, *(next_return(tracker, row, now) for row in rows if row.id in tracker.queue)}
    return {next_return(tracker, row, now) for row in rows}


def _counted(left: Waiting, returns: Iterable[date | None], now: Now) -> Overview:
    return Overview(
        left.retests, len(left.weak_spots), len(left.new), len(left.blocked), _soonest(returns, now)
    )


def _soonest(dates: Iterable[date | None], now: Now) -> date | None:
    return min(filter(None, dates), key=now.sort_key, default=None)
