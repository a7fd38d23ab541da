"""Where a subject stands: the figures behind a session's opening, its summary and the home screen."""

from collections.abc import Collection
from datetime import date
from typing import NamedTuple

from weakspot.engine.days import Now
from weakspot.engine.order import Plan, retests_held
from weakspot.engine.waiting import next_return, waiting
from weakspot.trackers.model import Tracker


class Overview(NamedTuple):
    due: int
    weak_spots: int  # of those due
    new: int
    blocked: int
    room: int  # how many re-tests a session on this plan holds
    next_due: date | None

    @property
    def backlog(self) -> bool:
        return self.due > self.room


def overview(tracker: Tracker, now: Now, plan: Plan, without: Collection[str] = ()) -> Overview:
    left = waiting(tracker, now, plan.topics, without)
    dates = filter(None, (next_return(tracker, point, now) for point in left.later))
    return Overview(
        left.retests,
        len(left.weak_spots),
        len(left.new),
        len(left.blocked),
        retests_held(plan, left),
        min(dates, key=now.day_of, default=None),
    )
