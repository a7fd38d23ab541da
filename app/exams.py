"""A subject's exam: setting its date, and seeing whether the learner will be ready."""

import re
from contextlib import suppress
from datetime import date, datetime, timedelta
from typing import NamedTuple

from weakspot.app.coverage import coverage
from weakspot.app.subjects import load_subject
from weakspot.engine.days import now_at
from weakspot.engine.pacing import DayPlan
from weakspot.engine.readiness import Readiness, readiness
from weakspot.home.clock import At, local_time
from weakspot.home.errors import Refusal
from weakspot.home.places import Subject, SubjectName, find_subject
from weakspot.points.coverage.gaps import Share
from weakspot.points.ingest.settings import set_setting
from weakspot.session.planning import begin_plan, todays_plan
from weakspot.trackers.cache import TrackerCache
from weakspot.trackers.dates import day_of, read_date
from weakspot.trackers.model import Tracker
from weakspot.trackers.splice import Splice
from weakspot.writer import splices
from weakspot.writer.edit import edit_tracker

_NEAR = ("today", "tomorrow")

_readiness = TrackerCache[Readiness]()  # playing the points forward takes a second in a large subject


class ExamForecast(NamedTuple):
    plan: DayPlan
    readiness: Readiness
    coverage: Share


class ExamOutlook(NamedTuple):
    subject: Subject
    tracker: Tracker
    forecast: ExamForecast | None  # None if no exam is ahead


def exam_outlook(name: SubjectName, *, at: At = None) -> ExamOutlook:
    subject, tracker = loaded = load_subject(name)
    now = loaded.now(at)
    if not (plan := todays_plan(subject, tracker, now)):
        return ExamOutlook(subject, tracker, None)
    ready = _readiness.get(tracker, lambda: readiness(tracker, now, plan), key=plan)
    covered = coverage(subject)
    return ExamOutlook(subject, tracker, ExamForecast(plan, ready, covered.share))


def set_exam(name: SubjectName, written: str, at: At = None) -> None:
    """`written` is a date in any unambiguous spelling, or `none`. One line of the tracker changes."""
    subject, time = find_subject(name), local_time(at)
    tracker = edit_tracker(subject, lambda tracker: _exam_line(tracker, written, time))
    begin_plan(subject, tracker, now_at(time, tracker.settings.day_starts))


def _exam_line(tracker: Tracker, written: str, time: datetime) -> list[Splice]:
    today = now_at(time, tracker.settings.day_starts).day
    if (exam := _read(written, today)) and exam < today:
        raise Refusal("bad-date", f"{exam} is past; give a day that is still to come, or none")
    if exam:
        return set_setting(tracker, "exam", [exam.isoformat()])
    if not (setting := tracker.front.keys.get("exam")):
        return []
    if len(tracker.front.keys) == 1:  # an empty block is not front matter
        return [splices.rewrite(setting.lines[0], "exam:")]
    return [splices.delete(tracker.data, line) for line in setting.lines]


def _read(written: str, today: date) -> date | None:
    if written.lower() in _NEAR:
        return today + timedelta(_NEAR.index(written.lower()))
    if re.search("[A-Za-z]{3}", written) and re.fullmatch(r"\D*\d\d?\D*", written):  # as in 20 April
        for year in (today.year, today.year + 1):
            with suppress(ValueError):
                if (when := read_date(f"{written} {year}")) and day_of(when) >= today:
                    return day_of(when)
    try:
        when = read_date(written)
    except ValueError as error:
        raise Refusal("bad-date", f"the exam date {error}; write it as YYYY-MM-DD") from None
    return when and day_of(when)
