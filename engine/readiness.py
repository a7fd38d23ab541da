"""Will the learner be ready? Each point is played forward under the plan, and forgets as FSRS expects."""

import math
from collections import Counter
from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from typing import NamedTuple

from weakspot.engine.answers import Answer, PointState, apply_answer
from weakspot.engine.chance import chance
from weakspot.engine.days import Now
from weakspot.engine.pacing import DayPlan
from weakspot.engine.spacing import first_answer_after_a_gap, recall_on
from weakspot.engine.waiting import return_of
from weakspot.trackers.model import Point, Result, Tracker

MOST_PLAYED = 2_000  # in a larger subject, each of so many rows stands for several

_USUAL_FIRST_TRY, _ENOUGH_FIRST_TRIES = 0.6, 20


class Readiness(NamedTuple):
    unseen: int
    seen: int
    recalled: int  # of those seen, the ones last answered rightly after a gap
    recall_now: float  # on the day, with no more study
    recall_planned: float
    questions_a_day: int
    heaviest_day: int


def readiness(tracker: Tracker, now: Now, plan: DayPlan) -> Readiness:
    rows = [point for point in tracker.points.values() if point.askable]
    seen = [point for point in rows if point.schedule.marks]
    unseen = [point for point in rows if not point.schedule.marks]
    right_at_once = sum(point.schedule.marks[0] != "✗" for point in seen)
    first_try = right_at_once / len(seen) if len(seen) >= _ENOUGH_FIRST_TRIES else _USUAL_FIRST_TRY
    starts = {point.id: _days_to_wait(n, len(unseen), plan, now) for n, point in enumerate(unseen)}
    load, recall, sample = Counter[date](), 0.0, _sample(rows, tracker, now)
    for point in sample:
        state = PointState(point.schedule, tracker.spot(point.id))
        first_day = now.day + timedelta(starts.get(point.id, 0))
        played = dict(_played(point, state, first_day, first_try, tracker, plan.exam))
        load.update(played.keys())
        recall += recall_on([state, *played.values()][-1].schedule, plan.exam)
    rows_each = len(rows) / len(sample) if sample else 1
    after_a_gap = first_answer_after_a_gap(tracker.settings.scheduler)
    return Readiness(
        unseen=len(unseen),
        seen=len(seen),
        recalled=sum(one.schedule.streak > 0 and len(one.schedule.marks) >= after_a_gap for one in seen),
        recall_now=sum(recall_on(point.schedule, plan.exam) for point in seen) / max(len(rows), 1),
        recall_planned=recall / max(len(sample), 1),
        questions_a_day=math.ceil(load.total() * rows_each / max(plan.days_left, 1)),
        heaviest_day=round(max(load.values(), default=0) * rows_each),
    )


def _sample(rows: list[Point], tracker: Tracker, now: Now) -> list[Point]:
    """The rows to play forward: all, or else as many as may be, evenly spaced by when they are next asked."""
    if len(rows) <= MOST_PLAYED:
        return rows

    def next_day(point: Point) -> date:
        state = PointState(point.schedule, tracker.spot(point.id))
        return now.day_of(return_of(point.id, state, None, now) or date.max)

    in_turn = sorted(rows, key=next_day)
    return [in_turn[(2 * n + 1) * len(rows) // (2 * MOST_PLAYED)] for n in range(MOST_PLAYED)]


def _days_to_wait(place: int, unseen: int, plan: DayPlan, now: Now) -> int:
    """For the unseen point at this place. Today's share comes first, and the rest evenly after."""
    later_days = (plan.new_until - now.day).days
    if place < plan.new or not later_days:
        return 0
    return 1 + (place - plan.new) * later_days // (unseen - plan.new)


def _noon(day: date) -> Now:
    return Now(datetime.combine(day, time(12)), day, 0)


def _played(
    point: Point, state: PointState, day: date, first_try: float, tracker: Tracker, exam: date
) -> Iterator[tuple[date, PointState]]:
    """Each day before the exam that it is asked, at most once, with where that leaves it."""
    while True:
        noon = _noon(day)
        if state.schedule.marks:
            due = noon.day_of(return_of(point.id, state, exam, noon) or day)
            day = max(day, due, (state.schedule.last or date.min) + timedelta(1))
        if day >= exam:
            return
        odds = recall_on(state.schedule, day) if state.schedule.marks else first_try
        result: Result = "correct" if chance(point.id, day, "recall") < odds else "missed"
        answer = Answer(result, _noon(day))
        state = apply_answer(state, answer, tracker.settings.scheduler, exam) or state
        yield day, state
        day += timedelta(1)
