"""Which rows still lack a question in the pool, and the task of writing each."""

from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta
from functools import partial
from typing import NamedTuple

from weakspot.engine.ahead import next_sessions
from weakspot.engine.days import now_at
from weakspot.engine.recall import lines_to_tick
from weakspot.home.places import Subject
from weakspot.home.settings import Settings
from weakspot.trackers.markup import plain
from weakspot.trackers.model import Tracker
from weakspot.tutor import pool
from weakspot.tutor.briefs import Brief, brief_for
from weakspot.tutor.tasks import Task
from weakspot.tutor.writing import CheckedDraft, question_task
from weakspot.tutor.written import PooledQuestion, row_key


class QuestionJob(NamedTuple):
    brief: Brief
    task: Task[list[pool.PoolEvent]]  # which stocks the pool, and logs what became of the draft


def for_a_refill(tracker: Tracker, at: datetime) -> list[str]:
    """The IDs for today's and tomorrow's sessions, since a nightly run may come before the day turns."""
    days = (now_at(at + timedelta(days), tracker.settings.day_starts) for days in (0, 1))
    return next_sessions(tracker, list(days))


def wanted(
    subject: Subject, tracker: Tracker, settings: Settings, ids: Iterable[str]
) -> Iterator[QuestionJob]:
    for point in filter(None, map(tracker.points.get, ids)):
        if (
            not point.askable
            or not point.answer
            or point.is_exercise
            or point.shows_picture
            or lines_to_tick(point)
        ):
            continue
        spot, brief = tracker.spot(point.id), brief_for(subject, tracker, point)
        note = plain(spot.note) if spot else ""
        is_stocked = note in [written.note for written in _still_good(subject, brief)]
        if not is_stocked and not pool.is_given_up(subject, point):
            past = [event for event in pool.events(subject) if event.point == point.id]
            task = question_task(settings, brief, past, note)
            yield QuestionJob(brief, task.then(partial(stock, subject, brief)))


def drop_orphans(subject: Subject, tracker: Tracker) -> None:
    names = pool.names(subject)
    rows = {row_key(point) for point in tracker.points.values() if names and point.askable}
    for name in names:
        if name.partition("-")[0] not in rows:
            pool.remove(subject, name)


def stock(subject: Subject, brief: Brief, outcome: CheckedDraft) -> list[pool.PoolEvent]:
    """Put the question in the pool, or count a failure if there is none. Returns the events, as logged."""
    written, events = outcome
    if written:
        pool.put(subject, pool.PoolEntry(written, brief.stamps))
        events = [pool.PoolEvent("written", brief.point.id, written.asking.text), *events]
    else:
        pool.count_failure(subject, brief.point)
    for event in events:
        pool.log(subject, event)
    return events


def _still_good(subject: Subject, brief: Brief) -> Iterator[PooledQuestion]:
    """Drop the questions whose passages have changed. The others outlive a change elsewhere in the file."""
    for kept in list(pool.kept_for(subject, brief.point)):
        if not kept.written.name.startswith(brief.key):
            pool.remove(subject, kept.written.name)
            continue
        if kept.stamps != brief.stamps:
            pool.put(subject, kept._replace(stamps=brief.stamps))
        yield kept.written
