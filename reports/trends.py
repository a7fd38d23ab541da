"""The series behind the charts: the days gone by, the days ahead, and each topic."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta

from weakspot.engine.days import now_at, study_day
from weakspot.engine.waiting import askable_rows
from weakspot.home.places import Subject
from weakspot.reports.states import LEVELS, level
from weakspot.reports.stats import due_by_day
from weakspot.trackers.model import Tracker
from weakspot.trackers.sections import by_table, topic_path
from weakspot.writer import history_cache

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


def trends(subjects: Sequence[tuple[Subject, Tracker]], at: datetime) -> Trends:
    today = now_at(at, subjects[0][1].settings.day_starts).day
    days = [DayActivity(today - timedelta(ago)) for ago in range(DAYS)]
    weeks = [WeekRetention(today - timedelta(7 * ago + 6)) for ago in range(WEEKS)]
    for subject, tracker in subjects:
        day_starts = tracker.settings.day_starts
        for totals in history_cache.hourly_totals(subject):
            if 0 <= (ago := (today - study_day(totals.hour, day_starts)).days) < DAYS:
                days[ago].right += totals.right
                days[ago].not_right += totals.answers - totals.right
        asked = {point.id for point in askable_rows(tracker)}  # which the retention of `stats` counts too
        for hour, retests in history_cache.retests_since(subject, weeks[-1].first_day).items():
            if 0 <= (ago := (today - study_day(hour, day_starts)).days) < 7 * WEEKS:
                results = [result for point, result in retests if point in asked]
                weeks[ago // 7].retests += len(results)
                weeks[ago // 7].recalled += len(results) - results.count("missed")
    due_in = due_by_day(subjects, at)
    load = [DayLoad(today + timedelta(ahead), due_in[ahead]) for ahead in range(DAYS)]
    return Trends(days[::-1], weeks[::-1], load, _mastery(subjects))


def _mastery(subjects: Sequence[tuple[Subject, Tracker]]) -> list[TopicMastery]:
    topics: dict[tuple[str, tuple[str, ...]], TopicMastery] = {}
    for subject, tracker in subjects:
        for rows in by_table(askable_rows(tracker)):
            key = subject.name, topic_path(rows[0])
            levels = topics.setdefault(key, TopicMastery(*key)).levels
            for point in rows:
                levels[level(point)] += 1
    return list(topics.values())
