"""The three schedulers: when a point comes back after a counted answer."""

import math
from datetime import UTC, date, datetime, time, timedelta
from functools import cache
from typing import TYPE_CHECKING

from weakspot.engine.days import Now
from weakspot.trackers.model import RIGHT, SIGNS, Memory, Result, Schedule

if TYPE_CHECKING:
    from fsrs import Card, Scheduler

_DOUBLING_DAYS = (1, 2, 4, 8, 16, 32, 60)
_SM2_SHORT_WAIT = timedelta(minutes=10)
_SM2_LONGEST_DAYS = 180
_FSRS_LONGEST_DAYS = 36_500  # the library holds a gap to this, but not a stability
_MIDDLING_DIFFICULTY = 5.0


def reschedule(schedule: Schedule, result: Result, now: Now, scheduler: str) -> Schedule:
    # Only FSRS keeps Memory true. The others clear it, so that a return to FSRS estimates it afresh.
    marked = Schedule(schedule.marks + SIGNS[result], now.day)
    if scheduler == "doubling":
        days = _DOUBLING_DAYS[min(max(marked.streak, 1), len(_DOUBLING_DAYS)) - 1]
        return marked._replace(due=now.day + timedelta(days))
    if scheduler == "sm2":
        days = _sm2_days(result, marked.streak, _last_gap_days(schedule))
        soon = (now.time + _SM2_SHORT_WAIT).replace(second=0, microsecond=0)
        return marked._replace(due=now.day + timedelta(days) if days else soon)
    due, memory = _fsrs(schedule, result, now.day)
    return marked._replace(due=due, memory=memory)


def first_answer_after_a_gap(scheduler: str) -> int:
    """Which of a new point's right answers is the first to come on a later day, counting from 1."""
    now = Now(datetime(2000, 1, 1, 12), date(2000, 1, 1), 0)  # any day would do
    is_asked_again_soon = isinstance(reschedule(Schedule(), "correct", now, scheduler).due, datetime)
    return 3 if is_asked_again_soon else 2


def _last_gap_days(schedule: Schedule) -> int:
    if not (schedule.marks and schedule.last and schedule.due) or isinstance(schedule.due, datetime):
        return 0
    return max((schedule.due - schedule.last).days, 0)


def _sm2_days(result: Result, streak: int, last_gap_days: int) -> int:
    """Zero stands for the short wait."""
    if result not in RIGHT:
        return 0
    first_steps, factor = ((4, 7), 4.0) if result == "easy" else ((0, 1), 2.5)
    days = first_steps[streak - 1] if streak <= 2 else math.floor(max(last_gap_days, 1) * factor + 0.5)
    return min(max(days, last_gap_days), _SM2_LONGEST_DAYS)


def recall_on(schedule: Schedule, day: date) -> float:
    """The chance of recalling a point on this day, as FSRS has it. For an unseen point, none."""
    return _scheduler().get_card_retrievability(_card(schedule, day), _midnight(day))


def _fsrs(schedule: Schedule, result: Result, day: date) -> tuple[date, Memory]:
    from fsrs import Rating

    rating = {"missed": Rating.Again, "weak": Rating.Hard, "correct": Rating.Good, "easy": Rating.Easy}
    card, _ = _scheduler().review_card(_card(schedule, day), rating[result], _midnight(day))
    assert card.stability is not None and card.difficulty is not None
    stability_days = min(card.stability, _FSRS_LONGEST_DAYS)
    return card.due.date(), Memory(round(stability_days, 4), round(card.difficulty, 4))


@cache
def _scheduler() -> "Scheduler":
    from fsrs import Scheduler  # here, so that only a counted answer pays for it

    return Scheduler(desired_retention=0.9, learning_steps=(), relearning_steps=(), enable_fuzzing=False)


def _card(schedule: Schedule, day: date) -> "Card":
    from fsrs import Card, State

    card = Card(card_id=1, due=_midnight(day))  # without these two it reads the clock
    if memory := _memory(schedule):
        card.state, card.step = State.Review, None
        card.stability, card.difficulty = memory
        gap = timedelta(min(math.ceil(memory.stability_days), _FSRS_LONGEST_DAYS))
        card.last_review = _midnight(schedule.last or day - gap)
    return card


@cache
def _midnight(day: date) -> datetime:
    """The library counts 24-hour days, so each study day is given to it as one midnight."""
    return datetime.combine(day, time(), UTC)


def _memory(schedule: Schedule) -> Memory | None:
    """At a retention of 0.9 a gap equals its stability, so the last gap stands in for a missing Memory."""
    if not schedule.marks:
        return None
    if schedule.memory or not (schedule.last and schedule.due):
        return schedule.memory
    return Memory(max(_last_gap_days(schedule), 1), _MIDDLING_DIFFICULTY)
