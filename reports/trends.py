"""The series behind the charts: the days gone by, the days ahead, and each topic."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta

from weakspot.engine.waiting import askable_rows
from weakspot.home.places import Subject
from weakspot.reports.states import LEVELS, level
from weakspot.reports.stats import DaysStudied, due_by_day
from weakspot.trackers.model import Tracker
from weakspot.trackers.sections import by_table, topic_path

DAYS, WEEKS = 28, 8


@dataclass
class DayActivity:
    day: date
    right: int = 0
    not_right: int = 0


@dataclass
class WeekRetention:
    first_day: date
    retests: int = 0
    recalled: int = 0  # those that were not missed


@dataclass
class DayLoad:
    day: date
    due: int  # today's takes in all that is overdue


@dataclass
class TopicMastery:
    subject: str
    topics: tuple[str, ...]  # outermost first
    levels: list[int] = field(default_factory=lambda: [0] * len(LEVELS))


@dataclass
class Trends:
    activity: list[DayActivity]
    retention: list[WeekRetention]
    load: list[DayLoad]
    mastery: list[TopicMastery]
    levels: tuple[str, ...] = LEVELS  # the names of those that `mastery` counts


def trends(subjects: Sequence[tuple[Subject, Tracker]], at: datetime, done: DaysStudied) -> Trends:
    """`done` must have the re-tests of the last WEEKS."""
    today = done.today
    days = [DayActivity(one.day, one.right, one.answers - one.right) for one in done.last(DAYS)]
    weeks = [WeekRetention(today - timedelta(7 * ago + 6)) for ago in range(WEEKS)]
    for ago in range(7 * WEEKS):
        results = done.retests.get(today - timedelta(ago), [])
        weeks[ago // 7].retests += len(results)
        weeks[ago // 7].recalled += len(results) - results.count("missed")
    due_in = due_by_day(subjects, at)
    load = [DayLoad(today + timedelta(ahead), due_in[ahead]) for ahead in range(DAYS)]
    return Trends(days, weeks[::-1], load, _mastery(subjects))


def _mastery(subjects: Sequence[tuple[Subject, Tracker]]) -> list[TopicMastery]:
    topics: dict[tuple[str, tuple[str, ...]], TopicMastery] = {}
    for subject, tracker in subjects:
        for rows in by_table(askable_rows(tracker)):
            key = subject.name, topic_path(rows[0])
            levels = topics.setdefault(key, TopicMastery(*key)).levels
            for point in rows:
                levels[level(point)] += 1
    return list(topics.values())
