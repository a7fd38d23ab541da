"""All the subjects on one screen: what each has for today and this week, and the streak."""

import zlib
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from weakspot.app.subjects import tracker_if_nameable
from weakspot.app.today import Today, today
from weakspot.home.clock import At, local_time
from weakspot.home.places import home_files, home_folder
from weakspot.reports.states import ahead
from weakspot.reports.stats import DayTotals, days_studied
from weakspot.trackers.model import Tracker
from weakspot.writer import pending

_WEEK_DAYS = 7


class SubjectWeek(NamedTuple):
    """What lies beyond today in one subject."""

    title: str
    blocked: int
    coming: int  # re-tests within a week
    next_in_days: int | None
    queued: int  # answers that wait to be saved


class HomeScreen(NamedTuple):
    folder: Path
    subjects: list[tuple[Today, SubjectWeek | None]]  # the most urgent first, with None if it can't be read
    streak_days: int
    last_week: list[DayTotals]


def home_screen(*, at: At = None) -> HomeScreen:
    time = local_time(at)
    days = today(at=time, read=tracker_if_nameable)
    subjects = [(day, _week_of(day, day.tracker) if day.tracker else None) for day in days]
    if not (readable := [(day.subject, day.tracker) for day in days if day.tracker]):
        return HomeScreen(home_folder(), subjects, 0, [])
    done = days_studied(readable, time)
    return HomeScreen(home_folder(), subjects, done.streak, done.last(_WEEK_DAYS))


def home_version() -> int:
    """A number that changes with any tracker, and with the hour, since a study day begins on one."""
    stamps = [f"{local_time():%Y-%m-%d %H}"]
    for subject in home_files():
        with suppress(OSError):
            status = subject.file.stat()
            stamps.append(f"{subject.name!a} {status.st_size} {status.st_mtime_ns}")
    return zlib.crc32("\n".join(stamps).encode())


def _week_of(day: Today, tracker: Tracker) -> SubjectWeek:
    now, next_due, retests = day.now, day.waiting.next_due, ahead(tracker, day.now).retests
    return SubjectWeek(
        tracker.settings.subject,
        blocked=day.waiting.blocked,
        coming=sum(retests[days] for days in range(_WEEK_DAYS + 1)) - day.waiting.due,
        next_in_days=(now.day_of(next_due) - now.day).days if next_due else None,
        queued=len(pending.read(day.subject)[0]),
    )
