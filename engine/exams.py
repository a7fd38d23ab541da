"""What an exam does to the dates. It is worked out on reading, and nothing of it is written to a row."""

from datetime import date, timedelta
from functools import cache, lru_cache

from weakspot.engine.chance import chance
from weakspot.engine.days import Now
from weakspot.trackers.model import Schedule, WeakSpot

LAST_DAYS = 7
_MISS_WAITS_DAYS = 2


def coming_exam(exam: date | None, now: Now) -> date | None:
    return exam if exam and exam >= now.day else None


def retest_day(spot: WeakSpot, exam: date | None, now: Now) -> date | None:
    """The day of a weak spot's re-test, which is no later than the eve of a coming exam."""
    exam = coming_exam(exam, now)
    return min(spot.retest, exam - timedelta(1)) if exam and spot.retest else spot.retest


def is_stale_miss(schedule: Schedule, now: Now) -> bool:
    """FSRS may leave a well-known point three days or more after a miss, which the plan does not wait for."""
    return schedule.marks.endswith("✗") and (now.day - (schedule.last or now.day)).days >= _MISS_WAITS_DAYS


def pulled_in_on(point_id: str, schedule: Schedule, exam: date | None, now: Now) -> date | None:
    """The next day, from today on, that takes a row which would otherwise go unasked in the last days."""
    if not (exam := coming_exam(exam, now)) or not (schedule.marks and schedule.due):
        return None
    if now.day_of(schedule.due) < exam or (schedule.last and (exam - schedule.last).days <= LAST_DAYS):
        return None
    return _drawn_day(point_id, exam, min((exam - now.day).days, LAST_DAYS))


@lru_cache(maxsize=2**15)  # every report asks it of most rows, more than once
def _drawn_day(point_id: str, exam: date, days: int) -> date:
    """One of so many days before the exam, each as likely as the next. With none, the exam's own."""
    for days_left, day, written in _last_days(exam, days):
        if chance(point_id, written) * days_left < 1:
            return day
    return exam


@cache  # writing a date takes longer than a draw does
def _last_days(exam: date, days: int) -> list[tuple[int, date, str]]:
    return [(left, day := exam - timedelta(left), str(day)) for left in range(days, 0, -1)]
