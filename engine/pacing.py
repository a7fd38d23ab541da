"""Today's plan for an exam. It sets lengths and adds review sessions, and leaves the order's rules alone."""

import math
from datetime import date, timedelta
from typing import NamedTuple

from weakspot.engine.days import Now
from weakspot.engine.exams import coming_exam
from weakspot.engine.order import Plan
from weakspot.engine.waiting import waiting
from weakspot.trackers.model import Tracker

MOST_IN_A_SESSION = 20  # new points, or in a review, re-tests


class DayPlan(NamedTuple):
    """What is left of today's plan."""

    exam: date
    days_left: int
    new: int
    due: int
    new_until: date  # the last day with new points

    @property
    def next_session(self) -> Plan | None:
        """A review, until the re-tests that are left fit in a usual session. None once the plan is done."""
        usual = Plan(min(self.new, MOST_IN_A_SESSION) + self.due, on_the_plan=True)
        if self.new and self.due <= usual.third:
            return usual
        return Plan(min(self.due, MOST_IN_A_SESSION), review=True, on_the_plan=True) if self.due else None


def day_plan(tracker: Tracker, now: Now, began: date | None = None) -> DayPlan | None:
    """What is left of today's plan, or None if no exam is ahead.

    `began` is the plan's first day. Without it, the last quarter would shrink as fast as it came near.
    """
    if not (exam := coming_exam(tracker.settings.exam, now)):
        return None
    left = waiting(tracker, now, on_the_plan=True)
    until = last_day_for_new(exam, min(began or now.day, now.day))
    if until < now.day:
        until = last_day_for_new(exam, now.day)
    seen_today = sum(
        len(point.schedule.marks) == 1 and point.schedule.last == now.day for point in tracker.points.values()
    )
    unseen = len(left.new) + len(left.blocked)
    share = math.ceil((unseen + seen_today) / ((until - now.day).days + 1))
    new = max(share - seen_today, 0) if left.new else 0
    return DayPlan(exam, (exam - now.day).days, new, left.retests, until)


def last_day_for_new(exam: date, first_day: date) -> date:
    days = (exam - first_day).days
    return first_day + timedelta(max(days - math.ceil(days / 4), 1) - 1)
