"""What the reports want from a subject's histories, without reading years of answers each time.

Every result is the one that `history.read` would lead to. `history_database.py` keeps the cache up to date.
"""

import sqlite3
from collections import defaultdict
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import replace
from datetime import date, datetime
from typing import NamedTuple, TypeVar

from weakspot.home.places import Subject
from weakspot.trackers.model import Result, Tracker
from weakspot.writer import history
from weakspot.writer.catching_up import recent_histories
from weakspot.writer.history_database import HistoryDatabase, up_to_date
from weakspot.writer.owners import Owners
from weakspot.writer.records import Record

Found = TypeVar("Found")

FILE_NAME = "history-cache-1.sqlite"  # a change to what it holds takes the next number

_TOTALS = """
select hour, count(*), sum(is_right), sum(seconds) from records where hour > '' group by hour order by hour
"""
_RETESTS = "select hour, point, result from records where hour >= ? and is_retest order by hour, id"


class HourOfStudy(NamedTuple):
    """The marked answers of one hour. A study day begins on the hour, so whole hours make up any."""

    began: datetime  # on the learner's wall clock
    answers: int
    right: int
    seconds: int
    retests: list[tuple[str, Result]]  # the point and result of each counted answer to a row with a mark


def by_hour(subject: Subject, retests_from: date = date.max) -> list[HourOfStudy]:
    """The earliest comes first. Re-tests are listed only from this day's midnight on."""

    def find(database: HistoryDatabase) -> list[HourOfStudy]:
        retests = defaultdict(list)
        for hour, point, result in database.rows(_RETESTS, retests_from.isoformat()):
            retests[hour].append((point, result))
        return [
            HourOfStudy(datetime.fromisoformat(hour), answers, right, seconds, retests[hour])
            for hour, answers, right, seconds in database.rows(_TOTALS)
        ]

    return _ask(subject, find)


def answers_to(subject: Subject, points: Collection[str]) -> list[Record]:
    """Those of `history.marked_answers` that are to these points."""

    def find(database: HistoryDatabase) -> list[Record]:
        query = "select id from records where point = ?"
        return database.records({one for point in points for (one,) in database.rows(query, point)})

    return [answer for answer in history.standing(_ask(subject, find)) if answer.point in points]


def answers_to_rows(subject: Subject, tracker: Tracker, points: Collection[str]) -> list[Record]:
    """As `answers_to`, but right even if git has just renumbered a point, which no history says as yet."""
    histories = recent_histories(subject) if history.has_others(subject) else []
    moves = Owners(tracker, histories).moves
    earlier_ids = {one.point for one in history.united(histories) if moves.get(one.id) in points}
    answers = answers_to(subject, {*points, *earlier_ids})
    return [replace(one, point=point) for one in answers if (point := moves.get(one.id, one.point)) in points]


def points_named(subject: Subject, *, dry_run: bool = False) -> set[str]:
    """The point of every record, even of one that was undone or never marked. A dry run saves no cache."""
    rows = _ask(
        subject, lambda database: database.rows("select distinct point from records"), dry_run=dry_run
    )
    return {point for (point,) in rows}


def _ask(subject: Subject, question: Callable[[HistoryDatabase], Found], *, dry_run: bool = False) -> Found:
    """Put the question to the cache or, if that is damaged or can't be written, to one made in memory."""
    file = subject.local / FILE_NAME
    if history.files(subject) and (file.exists() or not dry_run):
        try:
            with up_to_date(subject, file, saves=not dry_run) as database:
                return question(database)
        except (sqlite3.Error, ValueError, OSError):  # the last two if a history was changed meanwhile
            with suppress(OSError):
                file.unlink()
    with up_to_date(subject, ":memory:", saves=False) as database:
        return question(database)
