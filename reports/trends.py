"""The series behind the charts: the days gone by, the days ahead, and each topic."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta

from weakspot.engine.days import now_at, study_day
from weakspot.engine.waiting import askable_rows
from weakspot.home.places import Subject
from weakspot.reports.states import LEVELS, level
from weakspot.reports.stats import due_by_day
from weakspot.trackers.model import RIGHT, Tracker
from weakspot.trackers.sections import topic_path
from weakspot.writer import history
from weakspot.writer.changes import state_in
from weakspot.writer.records import Record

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
        asked = {point.id for point in askable_rows(tracker)}  # which the retention of `stats` counts too
        for record in history.marked_answers(subject):
            ago = (today - study_day(record.time, tracker.settings.day_starts)).days
            if 0 <= ago < DAYS:
                days[ago].right += record.result in RIGHT
                days[ago].not_right += record.result not in RIGHT
            if 0 <= ago < 7 * WEEKS and record.point in asked and _is_retest(record):
                weeks[ago // 7].retests += 1
                weeks[ago // 7].recalled += record.result != "missed"
    due_in = due_by_day(subjects, at)
    load = [DayLoad(today + timedelta(ahead), due_in[ahead]) for ahead in range(DAYS)]
    return Trends(days[::-1], weeks[::-1], load, _mastery(subjects))


def _is_retest(record: Record) -> bool:
    """A counted answer to a row that had a mark already."""
    return bool(record.change and not record.probe and state_in(record.change.before).schedule.marks)


def _mastery(subjects: Sequence[tuple[Subject, Tracker]]) -> list[TopicMastery]:
    topics: dict[tuple[str, tuple[str, ...]], TopicMastery] = {}
    for subject, tracker in subjects:
        for point in askable_rows(tracker):
            key = subject.name, topic_path(point)
            topics.setdefault(key, TopicMastery(*key)).levels[level(point)] += 1
    return list(topics.values())
