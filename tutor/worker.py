"""The one process a subject that writes questions. It holds its own lock, and never the tracker's."""

import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from pathlib import Path

from weakspot.engine.ahead import next_sessions
from weakspot.engine.days import now_at
from weakspot.home.errors import Refusal
from weakspot.home.places import Subject, find_subject
from weakspot.home.settings import load_settings
from weakspot.trackers.markup import plain
from weakspot.trackers.model import Point, Tracker
from weakspot.trackers.read import read_tracker
from weakspot.tutor import orders, pool
from weakspot.tutor.briefs import Brief, brief_for
from weakspot.tutor.clients import ModelFailure
from weakspot.tutor.writing import write_question
from weakspot.tutor.written import Written, row_key

Report = Callable[[pool.Event], None]

_LOCK_WAIT_SECONDS = 0.5  # a turn holds it for an instant, to see whether a worker does


def refill(subject: Subject, at: datetime, report: Report) -> bool:
    """Write for the next sessions. False if another worker is running, which then takes the order over."""
    read_tracker(subject)
    pool.write_note(subject, "order", {"refill": at.isoformat(), "time": time.time()})
    return work(subject, report)


def work(subject: Subject, report: Report = lambda _: None) -> bool:
    """Until the latest order is filled. Raises ModelFailure if the model can't be used."""
    while True:
        try:
            with orders.worker_lock(subject, _LOCK_WAIT_SECONDS):
                while _write_one(subject, order := pool.read_note(subject, "order"), report):
                    pass
        except Refusal as refusal:
            if refusal.code == "locked":
                return False
            raise
        # An order placed while the lock was still held started no other worker.
        if pool.read_note(subject, "order") == order:
            return True


def _write_one(subject: Subject, order: dict[str, object], report: Report) -> bool:
    """Settings, tracker and order are read afresh each time, so that a withdrawn agreement stops it."""
    settings, tracker = load_settings(), read_tracker(subject)
    _drop_orphans(subject, tracker)
    for point in _ordered(tracker, order) if settings.has_model else ():
        spot, brief = tracker.spot(point.id), brief_for(subject, tracker, point)
        note = plain(spot.note) if spot else ""
        if note in [written.note for written in _still_good(subject, brief)] or pool.is_given_up(
            subject, point
        ):
            continue
        past = [event for event in pool.events(subject) if event.point == point.id]
        try:
            written, events = write_question(settings, brief, past, note)
        except ModelFailure as failure:
            if not failure.is_about_the_reply:
                pool.write_note(subject, "trouble", {"cause": str(failure), "time": time.time()})
                raise
            written, events = None, [pool.Event(f"failed: {failure}", point.id, "")]
        pool.write_note(subject, "trouble", {})
        if written:
            pool.put(subject, pool.Kept(written, brief.stamps))
            events.insert(0, pool.Event("written", point.id, written.asking.text))
        else:
            pool.count_failure(subject, point)
        for event in events:
            pool.log(subject, event)
            report(event)
        return True
    return False


def _ordered(tracker: Tracker, order: dict[str, object]) -> Iterator[Point]:
    point_ids = order.get("points")
    if isinstance(refill_at := order.get("refill"), str):
        # A nightly run may come before the study day turns, so tomorrow's session is written for too.
        days = (datetime.fromisoformat(refill_at) + timedelta(days) for days in (0, 1))
        point_ids = next_sessions(tracker, [now_at(day, tracker.settings.day_starts) for day in days])
    for point_id in point_ids if isinstance(point_ids, Sequence) else ():
        if (
            (point := tracker.points.get(point_id))
            and point.askable
            and point.answer
            and not point.is_exercise
        ):
            yield point


def _still_good(subject: Subject, brief: Brief) -> Iterator[Written]:
    """Drop the questions whose passages have changed. The others outlive a change elsewhere in the file."""
    for kept in list(pool.kept_for(subject, brief.point)):
        if not kept.written.name.startswith(brief.key):
            pool.remove(subject, kept.written.name)
            continue
        if kept.stamps != brief.stamps:
            pool.put(subject, kept._replace(stamps=brief.stamps))
        yield kept.written


def _drop_orphans(subject: Subject, tracker: Tracker) -> None:
    names = pool.names(subject)
    rows = {row_key(point) for point in tracker.points.values() if names and point.askable}
    for name in names:
        if name.partition("-")[0] not in rows:
            pool.remove(subject, name)


if __name__ == "__main__":
    with suppress(ModelFailure, Refusal):  # nobody is listening; a session reports the model's trouble
        work(find_subject(Path(sys.argv[1])))
