"""What could be asked now, each kind in the order that it would be."""

from collections.abc import Collection, Iterable, Sequence
from datetime import date, timedelta
from typing import NamedTuple

from weakspot.engine.answers import PointState, is_retest_day, would_count
from weakspot.engine.days import Now
from weakspot.engine.exams import LAST_DAYS, coming_exam, is_stale_miss, pulled_in_on, retest_day
from weakspot.engine.prerequisites import waits_on
from weakspot.trackers.model import UNDER, Point, Tracker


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
    tracker: Tracker,
    now: Now,
    topics: Collection[str] = (),
    without: Collection[str] = (),
    *,
    on_the_plan: bool = False,
) -> Waiting:
    return waiting_among(askable_rows(tracker, topics), tracker, now, without, on_the_plan=on_the_plan)


def askable_rows(tracker: Tracker, topics: Collection[str] = (), tag: str = "") -> list[Point]:
    """The rows that may be asked, within these topics and this tag if any are given."""
    rows = [row for row in tracker.points.values() if row.askable]
    return [row for row in rows if is_within(row, topics, tag)] if topics or tag else rows


def waiting_among(
    rows: Iterable[Point], tracker: Tracker, now: Now, without: Collection[str], *, on_the_plan: bool = False
) -> Waiting:
    """These askable rows, sorted by kind. New ones keep the order that they are given in."""
    found, exam = Waiting([], [], [], [], []), coming_exam(tracker.settings.exam, now)
    is_exam_near = exam and (exam - now.day).days <= LAST_DAYS
    for point in rows:
        if point.id in without:
            continue
        schedule, spot = point.schedule, tracker.spot(point.id)
        if not would_count(schedule, now):
            found.later.append(point)
        elif spot and is_retest_day(spot, now, exam):
            found.weak_spots.append(Retest(retest_day(spot, exam, now) or spot.since or date.min, point))
        elif not schedule.marks:
            blocked = point.needs and waits_on(point, tracker.points)
            (found.blocked if blocked else found.new).append(point)
        elif schedule.due is None or now.has_reached(schedule.due):  # with no date it would never return
            found.cold.append(Retest(now.day_of(schedule.due or schedule.last or date.min), point))
        elif (is_exam_near and pulled_in_on(point.id, schedule, exam, now) == now.day) or (
            exam and on_the_plan and is_stale_miss(schedule, now)
        ):
            found.cold.append(Retest(now.day, point))
        else:
            found.later.append(point)
    found.weak_spots.sort(key=lambda retest: (retest.due, retest.point.line.number))
    found.cold.sort(
        key=lambda retest: (retest.point.schedule.streak > 0, retest.due, retest.point.line.number)
    )
    return found


def is_within(point: Point, topics: Collection[str], tag: str) -> bool:
    """A topic is a heading or, where only the material has that heading, the ID of one of its rows."""
    has_topic = (
        not topics or point.id in topics or any(_is_under(point.within.topics, topic) for topic in topics)
    )
    return has_topic and (not tag or point.has_tag(tag))


def _is_under(headings: Sequence[str], topic: str) -> bool:
    return topic in headings or (UNDER in topic and UNDER + topic + UNDER in UNDER.join(["", *headings, ""]))


def next_return(tracker: Tracker, point: Point, now: Now) -> date | None:
    exam, spot = tracker.settings.exam, tracker.spot(point.id)
    if not exam and not spot:
        return point.schedule.due
    return return_of(point.id, PointState(point.schedule, spot), exam, now)


def return_of(point_id: str, state: PointState, exam: date | None, now: Now) -> date | None:
    """When a point is next asked: the soonest of its own date, its weak spot's and the exam's."""
    schedule, spot = state
    retest = spot and retest_day(spot, exam, now)
    if retest and schedule.last and retest <= schedule.last:  # it is not asked twice in a day
        retest = schedule.last + timedelta(1)
    if pulled_in := pulled_in_on(point_id, schedule, exam, now):  # it is never after the row's own date
        return min(pulled_in, retest or pulled_in)
    if schedule.due and retest:
        return min(schedule.due, retest, key=now.sort_key)
    return schedule.due or retest


def topics_matching(tracker: Tracker, wanted: str) -> list[str]:
    """The headings with this name or, failing that, with it in their name. `A::B` is the B under A."""
    topics = dict.fromkeys(topic for table in tracker.tables for topic in table.topics)
    wanted = " ".join(wanted.casefold().split())
    names = [name.strip() for name in wanted.replace(UNDER.strip(), "::").split("::")]
    paths = dict.fromkeys(
        table.topics[start : start + len(names)]
        for table in tracker.tables
        for start in range(len(table.topics))
    )
    exact = [topic for topic in topics if topic.casefold() == wanted]
    exact = exact or [UNDER.join(path) for path in paths if [*map(str.casefold, path)] == names]
    return exact or [topic for topic in topics if wanted in topic.casefold()]
