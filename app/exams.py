"""Set or clear a subject's exam, which changes one line of its tracker."""

import re
from contextlib import suppress
from datetime import date, datetime, timedelta

from weakspot.engine.days import now_at
from weakspot.home.errors import Refusal
from weakspot.home.places import Subject
from weakspot.points.ingest.settings import set_setting
from weakspot.session.planning import begin_plan
from weakspot.trackers.dates import day_of, read_date
from weakspot.trackers.model import Tracker
from weakspot.trackers.splice import Splice
from weakspot.writer import splices
from weakspot.writer.edit import edit_tracker

_NEAR = ("today", "tomorrow")


def set_exam(subject: Subject, written: str, at: datetime) -> Tracker:
    """`written` is a date in any unambiguous spelling, or `none`."""

    def change(tracker: Tracker) -> list[Splice]:
        today = now_at(at, tracker.settings.day_starts).day
        if (exam := _read(written, today)) and exam < today:
            raise Refusal("bad-date", f"{exam} is past; give a day that is still to come, or none")
        if exam:
            return set_setting(tracker, "exam", [exam.isoformat()])
        if not (setting := tracker.front.keys.get("exam")):
            return []
        if len(tracker.front.keys) == 1:  # an empty block would no longer be front matter
            return [splices.rewrite(setting.lines[0], "exam:")]
        return [splices.delete(tracker.data, line) for line in setting.lines]

    tracker = edit_tracker(subject, change)
    begin_plan(subject, tracker, now_at(at, tracker.settings.day_starts))
    return tracker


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
