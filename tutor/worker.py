"""The one process a subject that writes questions. It holds its own lock, and never the tracker's."""

import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from weakspot.home.errors import Refusal
from weakspot.home.places import Subject, find_subject
from weakspot.home.settings import load_settings
from weakspot.trackers.model import Tracker
from weakspot.trackers.read import read_tracker
from weakspot.tutor import orders, pool, question_jobs
from weakspot.tutor.failures import ModelFailure
from weakspot.tutor.model import ask
from weakspot.tutor.writing import CheckedDraft

Report = Callable[[pool.PoolEvent], None]

_LOCK_WAIT_SECONDS = 0.5  # a turn holds it for an instant, to see whether a worker does


def refill(subject: Subject, at: datetime, report: Report) -> bool:
    """Write for the next sessions. False if another worker is running, which then takes the order over."""
    read_tracker(subject)
    pool.write_note(subject, "order", {"refill": at.isoformat(), "time": time.time()})
    return work(subject, report)


def work(subject: Subject, report: Report = lambda _: None) -> bool:
    """Write until the latest order is filled, or return False if another worker is running.

    Raises ModelFailure if the model can't be used.
    """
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
    """Whether there was a question to write. Settings are read afresh, so a withdrawn agreement stops it."""
    settings, tracker = load_settings(), read_tracker(subject)
    question_jobs.drop_orphans(subject, tracker)
    ordered = _ordered(tracker, order) if settings.has_model else []
    if not (job := next(question_jobs.wanted(subject, tracker, settings, ordered), None)):
        return False
    try:
        events = ask(settings, job.task)
    except ModelFailure as failure:
        if not failure.is_about_the_reply:
            pool.write_note(subject, "trouble", {"cause": str(failure), "time": time.time()})
            raise
        failed = pool.PoolEvent("dropped", job.brief.point.id, "", f"failed: {failure}")
        events = question_jobs.stock(subject, job.brief, CheckedDraft(None, [failed]))
    pool.write_note(subject, "trouble", {})
    for event in events:
        report(event)
    return True


def _ordered(tracker: Tracker, order: dict[str, object]) -> Sequence[str]:
    if isinstance(refill_at := order.get("refill"), str):
        return question_jobs.for_a_refill(tracker, datetime.fromisoformat(refill_at))
    return point_ids if isinstance(point_ids := order.get("points"), list) else []


if __name__ == "__main__":
    with suppress(ModelFailure, Refusal):  # nobody is listening; a session reports the model's trouble
        work(find_subject(Path(sys.argv[1])))
