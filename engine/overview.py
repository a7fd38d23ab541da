"""Where a subject stands: the figures behind a session's opening, its summary and the home screen."""

from collections.abc import Collection, Sequence
from datetime import date
from typing import NamedTuple

from weakspot.engine.days import Now
from weakspot.engine.order import Plan
from weakspot.engine.waiting import next_return, waiting
from weakspot.trackers.model import Tracker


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


def overview(
    tracker: Tracker,
    now: Now,
    topics: Sequence[str] = (),
    without: Collection[str] = (),
    hidden: Overview | None = None,
    tag: str = "",
) -> Overview:
    """`hidden` is the overview of the rows that a window left unread."""
    left, hidden = waiting(tracker, now, topics, without, tag), hidden or Overview()
    dates = {hidden.next_due, *(next_return(tracker, point, now) for point in left.later)}
    return Overview(
        hidden.due + left.retests,
        hidden.weak_spots + len(left.weak_spots),
        hidden.new + len(left.new),
        hidden.blocked + len(left.blocked),
        min(filter(None, dates), key=now.sort_key, default=None),
    )
