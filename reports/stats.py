"""How study has gone, in one subject or several. Marks come from the trackers, and days from the history."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta

from weakspot.engine.days import now_at
from weakspot.engine.waiting import askable_rows
from weakspot.home.places import Subject
from weakspot.reports.states import LEVELS, ahead, weak_spots
from weakspot.trackers.model import UNDER, Result, Tracker
from weakspot.trackers.sections import by_table, full_topic
from weakspot.writer import history_cache

MASTERY = ("new or tricky", *LEVELS[2:])  # by streak, from none to three or more
CHART_DAYS = 14

_TOPICS_SHOWN, _FEWEST_MARKS = 5, 3
_AGAIN_AND_AGAIN = 3


@dataclass
class DayTotals:
    day: date
    answers: int = 0
    right: int = 0
    seconds: int = 0


@dataclass
class DaysStudied:
    today: date
    days: dict[date, DayTotals]  # those up to today that have an answer in the history
    retests: dict[date, list[Result]]
    streak: int

    def last(self, count: int) -> list[DayTotals]:
        """So many days, of which the last is today."""
        days = (self.today - timedelta(ago) for ago in reversed(range(count)))
        return [self.days.get(day, DayTotals(day)) for day in days]


@dataclass
class TopicScore:
    subject: str
    topic: str
    marks: int
    right: float  # the share of those marks

    @property
    def with_subject(self) -> str:
        """The topic under its subject's name, unless it begins with that name already."""
        if self.topic.partition(UNDER)[0].casefold() == self.subject.casefold():
            return self.topic
        return UNDER.join(filter(None, [self.subject, self.topic]))


@dataclass
class OftenMissed:
    subject: str
    id: str
    point: str
    misses: int
    marks: str


@dataclass
class Stats:
    points: int  # that can be asked
    seen: int
    weak_spots: int
    answers: int
    due_today: int
    due_this_week: int  # today and the six days after
    retests: int
    retention: float | None  # the share of those that were not missed
    streak_days: int
    seconds: int
    days: list[DayTotals]
    mastery: dict[str, int]
    weakest_topics: list[TopicScore]
    missed_again: list[OftenMissed]


def stats(subjects: Sequence[tuple[Subject, Tracker]], at: datetime, done: DaysStudied) -> Stats:
    rows = [point for _, tracker in subjects for point in askable_rows(tracker)]
    marks = [point.schedule.marks for point in rows]
    retested = "".join(one[1:] for one in marks)
    due_in = due_by_day(subjects, at)
    levels = Counter(min(point.schedule.streak, len(MASTERY) - 1) for point in rows)
    return Stats(
        points=len(rows),
        seen=sum(map(bool, marks)),
        weak_spots=sum(len(weak_spots(tracker)) for _, tracker in subjects),
        answers=max(sum(day.answers for day in done.days.values()), sum(map(len, marks))),
        due_today=due_in[0],
        due_this_week=sum(due_in[days] for days in range(7)),
        retests=len(retested),
        retention=1 - retested.count("✗") / len(retested) if retested else None,
        streak_days=done.streak,
        seconds=sum(day.seconds for day in done.days.values()),
        days=done.last(CHART_DAYS),
        mastery={name: levels[level] for level, name in enumerate(MASTERY)},
        weakest_topics=_weakest_topics(subjects),
        missed_again=_missed_again(subjects),
    )


def due_by_day(subjects: Sequence[tuple[Subject, Tracker]], at: datetime) -> Counter[int]:
    """How many re-tests fall due so many days ahead. Today's take in all that is overdue."""
    each = (ahead(tracker, now_at(at, tracker.settings.day_starts)).retests for _, tracker in subjects)
    return sum(each, Counter[int]())


def days_studied(
    subjects: Sequence[tuple[Subject, Tracker]], at: datetime, retest_days: int = 0
) -> DaysStudied:
    """What the histories hold up to today, with the re-tests of so many of the last days."""
    today = now_at(at, subjects[0][1].settings.day_starts).day
    days: dict[date, DayTotals] = {}
    retests, lasts = defaultdict[date, list[Result]](list), set[date | None]()
    for subject, tracker in subjects:
        now, rows = now_at(at, tracker.settings.day_starts), askable_rows(tracker)
        asked = {point.id for point in rows}  # which the retention of `stats` counts too
        lasts.update(point.schedule.last for point in rows)
        for hour in history_cache.by_hour(subject, retests_from=today - timedelta(retest_days - 1)):
            if (when := now.day_of(hour.began)) <= now.day:
                day = days.setdefault(when, DayTotals(when))
                day.answers += hour.answers
                day.right += hour.right
                day.seconds += hour.seconds
                retests[when] += [result for point, result in hour.retests if point in asked]
    return DaysStudied(today, days, retests, _streak({*days, *filter(None, lasts)}, today))


def _streak(studied: set[date], today: date) -> int:
    """How many days running have had an answer. Today does not break the run until it is over."""
    last, length = today if today in studied else today - timedelta(1), 0
    while last - timedelta(length) in studied:
        length += 1
    return length


def _weakest_topics(subjects: Sequence[tuple[Subject, Tracker]]) -> list[TopicScore]:
    marks: dict[tuple[str, str], str] = {}
    for subject, tracker in subjects:
        for rows in by_table(point for point in askable_rows(tracker) if point.schedule.marks):
            topic = subject.name, full_topic(rows[0])
            marks[topic] = marks.get(topic, "") + "".join(point.schedule.marks for point in rows)
    topics = [
        TopicScore(name, topic, len(own), (own.count("✓") + own.count("★")) / len(own))
        for (name, topic), own in marks.items()
        if len(own) >= _FEWEST_MARKS
    ]
    weakest = sorted((one for one in topics if one.right < 1), key=lambda one: (one.right, -one.marks))
    return weakest[:_TOPICS_SHOWN]


def _missed_again(subjects: Sequence[tuple[Subject, Tracker]]) -> list[OftenMissed]:
    """The points missed three times or more, most first, unless their last three answers were right."""
    found = [
        OftenMissed(subject.name, point.id, point.cue, misses, point.schedule.marks)
        for subject, tracker in subjects
        for point in askable_rows(tracker)
        if (misses := point.schedule.marks.count("✗")) >= _AGAIN_AND_AGAIN > point.schedule.streak
    ]
    return sorted(found, key=lambda one: -one.misses)
