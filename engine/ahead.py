"""What the engine is likely to pick, so that questions can be written before they are wanted."""

from collections import ChainMap
from collections.abc import Collection, Iterator, Sequence

from weakspot.engine.days import Now
from weakspot.engine.order import USUAL_LENGTH, Asked, Pick, Plan, in_turn, next_pick
from weakspot.engine.pacing import day_plan
from weakspot.engine.waiting import waiting
from weakspot.trackers.model import RIGHT, Point, Result, Tracker


def picks_ahead(
    tracker: Tracker,
    now: Now,
    plan: Plan,
    asked: Sequence[Asked],
    without: Collection[str] = (),
    result: Result = "correct",
    among: Sequence[Point] | None = None,
) -> Iterator[Pick]:
    """The rest of a session, if every answer from here on had this result."""
    rows = in_turn(tracker, now, plan) if among is None else among
    answered: dict[str, Point] = {}
    points = ChainMap(answered, tracker.points)  # type: ignore[arg-type]  # only the first is written to
    imagined, asked = tracker.with_points(points), list(asked)
    while pick := next_pick(imagined, now, plan, asked, without, rows):
        yield pick
        asked.append(Asked(pick, result))
        if result in RIGHT:  # which may free the rows that need it
            point = tracker.points[pick.point]
            answered[point.id] = point._replace(schedule=point.schedule._replace(marks="✓"))


def next_sessions(tracker: Tracker, days: Sequence[Now]) -> list[str]:
    """The points of a session at each of these times, whether it goes well or badly, likeliest first."""
    points: list[str] = []
    for result in ("correct", "weak"):
        for now in days:
            for plan in _likely_plans(tracker, now):
                points += [pick.point for pick in picks_ahead(tracker, now, plan, [], result=result)]
    return list(dict.fromkeys(points))


def _likely_plans(tracker: Tracker, now: Now) -> Iterator[Plan]:
    """In the order that they are offered: an exam's, a review if there is a backlog, and the usual one."""
    usual, left = Plan(USUAL_LENGTH), waiting(tracker, now)
    if today := day_plan(tracker, now):
        yield today.next_session or usual
    if left.retests > usual.room_for_retests(len(left.new)):
        yield usual._replace(review=True)
    yield usual
