"""What a marked answer does to its row and to the weak-spot queue."""

from collections.abc import Iterable
from datetime import date, timedelta
from typing import NamedTuple

from weakspot.engine.days import Now
from weakspot.engine.exams import retest_day
from weakspot.engine.spacing import reschedule
from weakspot.trackers.model import RIGHT, Result, Schedule, WeakSpot

RETEST_AFTER = timedelta(days=7)


class PointState(NamedTuple):
    schedule: Schedule
    spot: WeakSpot | None


class Answer(NamedTuple):
    result: Result
    now: Now
    note: str | None = None
    probe: bool = False


def would_count(schedule: Schedule, now: Now) -> bool:
    """Only first tries count: not a second answer in a day unless it is due again, nor a back-dated one."""
    if schedule.last is None or schedule.last < now.day:
        return True
    return schedule.last == now.day and schedule.due is not None and now.has_reached(schedule.due)


def after_hint(result: Result) -> Result:
    return "weak" if result in RIGHT else result


def is_retest_day(spot: WeakSpot, now: Now, exam: date | None) -> bool:
    return (retest_day(spot, exam, now) or now.day) <= now.day


def apply_answer(
    before: PointState, answer: Answer, scheduler: str, exam: date | None = None
) -> PointState | None:
    """The row and its weak spot after this answer, or None if the answer is practice."""
    schedule, spot = before
    if answer.probe:
        is_late = max(schedule.last or date.min, (spot and spot.since) or date.min) > answer.now.day
        return None if answer.result in RIGHT or is_late else PointState(schedule, _renewed(spot, answer))
    return count_answer(before, answer, scheduler, exam) if would_count(schedule, answer.now) else None


def count_answer(before: PointState, answer: Answer, scheduler: str, exam: date | None = None) -> PointState:
    """The row and its weak spot after an answer that counts."""
    schedule, spot = before
    if answer.result not in RIGHT:
        spot = _renewed(spot, answer)
    elif spot and is_retest_day(spot, answer.now, exam):
        spot = None
    return PointState(reschedule(schedule, answer.result, answer.now, scheduler), spot)


def replay_answers(start: PointState, answers: Iterable[Answer], scheduler: str) -> PointState:
    """Where a row would stand had all these answers been given to it, which is how two rows merge."""
    for answer in sorted(answers, key=lambda answer: answer.now.time):
        start = apply_answer(start, answer, scheduler) or start
    return start


def _renewed(spot: WeakSpot | None, answer: Answer) -> WeakSpot:
    old = spot or WeakSpot(answer.now.day, None)
    return WeakSpot(old.since, answer.now.day + RETEST_AFTER, answer.note or old.note)
