"""What could be asked now, each kind in the order that it would be."""

from collections.abc import Collection
from datetime import date
from typing import NamedTuple

from weakspot.engine.answers import is_retest_day, would_count
from weakspot.engine.days import Now
from weakspot.engine.prerequisites import waits_on
from weakspot.trackers.model import Point, Tracker


class Retest(NamedTuple):
    due: date
    point: Point


class Waiting(NamedTuple):
    cold: list[Retest]
    weak_spots: list[Retest]
    new: list[Point]
    blocked: list[Point]
    later: list[Point]

    @property
    def retests(self) -> int:
        return len(self.cold) + len(self.weak_spots)


def waiting(
    tracker: Tracker, now: Now, topics: Collection[str] = (), without: Collection[str] = ()
) -> Waiting:
    found = Waiting([], [], [], [], [])
    for point in tracker.points.values():
        if point.id in without or not point.askable:
            continue
        if topics and not any(topic in topics for topic in point.within.topics):
            continue
        schedule, spot = point.schedule, tracker.spot(point.id)
        if not would_count(schedule, now):
            found.later.append(point)
        elif spot and is_retest_day(spot, now):
            found.weak_spots.append(Retest(spot.retest or spot.since or date.min, point))
        elif not schedule.marks:
            blocked = point.needs and waits_on(point, tracker.points)
            (found.blocked if blocked else found.new).append(point)
        elif schedule.due is None or now.has_reached(schedule.due):  # with no date it would never return
            found.cold.append(Retest(now.day_of(schedule.due or schedule.last or date.min), point))
        else:
            found.later.append(point)
    # Sorting is stable, so ties stay in file order.
    found.weak_spots.sort(key=lambda retest: retest.due)
    found.cold.sort(key=lambda retest: (retest.point.schedule.streak > 0, retest.due))
    return found


def next_return(tracker: Tracker, point: Point, now: Now) -> date | None:
    """When a point is next asked: its own date or its weak spot's, whichever is sooner."""
    due, spot = point.schedule.due, tracker.spot(point.id)
    return min(filter(None, (due, spot.retest)), key=now.sort_key, default=None) if spot else due


def topics_matching(tracker: Tracker, wanted: str) -> list[str]:
    """The headings with this name or, failing that, with it in their name."""
    topics = dict.fromkeys(topic for table in tracker.tables for topic in table.topics)
    wanted = " ".join(wanted.casefold().split())
    exact = [topic for topic in topics if topic.casefold() == wanted]
    return exact or [topic for topic in topics if wanted in topic.casefold()]
