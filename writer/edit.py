"""Edits other than answers. They take the same lock and the same atomic replace."""

from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from weakspot.home.clock import local_time
from weakspot.home.errors import Refusal
from weakspot.home.messages import advising, arising_in
from weakspot.home.places import Subject
from weakspot.trackers.model import Tracker
from weakspot.trackers.read import parse_tracker, read_tracker
from weakspot.trackers.splice import Splice, spliced
from weakspot.writer import deletions, history
from weakspot.writer.drain import Drain
from weakspot.writer.records import EVERY_POINT, RESET, Record, new_id
from weakspot.writer.shared_records import record_files, store_record
from weakspot.writer.tracker_file import (
    TRIES,
    holds,
    keep_copy,
    keeps_changing,
    spare_name,
    swap,
    tracker_lock,
)
from weakspot.writer.versions import keep_version

EditStep = Callable[[Tracker], Sequence[Splice]]


def edit_tracker(subject: Subject, *steps: EditStep, removing: Collection[str] = ()) -> Tracker:
    """Run each step on the tracker as the one before left it, and save them all at once.

    An edit that loses a row is refused, unless `removing` names it.
    """
    if not subject.file.is_file():
        read_tracker(subject)  # refuses before the lock makes a state folder for a mistyped name
    with tracker_lock(subject):
        Drain(subject).run()
        for _ in range(TRIES):
            before = read_tracker(subject)
            after = after_steps(before, *steps, removing=removing)
            if after.data == before.data or swap(subject, before.data, after.data):
                return after
    raise keeps_changing(subject)


def after_steps(before: Tracker, *steps: EditStep, removing: Collection[str] = ()) -> Tracker:
    """The tracker as these steps would leave it. Nothing is written."""
    after = before
    for step in steps:
        if splices := step(after):
            after = parse_tracker(spliced(after.data, splices), before.path)
    if lost := before.points.keys() - after.points.keys() - set(removing):
        line = before.points[min(lost)].line.number
        cause = f"this edit would leave {min(lost)} unreadable, so nothing was written"
        raise Refusal("no-round-trip", arising_in(before.path, advising(cause, "run `weakspot check`"), line))
    return after


def create_tracker(subject: Subject, text: str) -> bool:
    """Write a new tracker, unless there is one by now."""
    parse_tracker(text.encode(), subject.path)
    with tracker_lock(subject):
        if subject.file.exists():
            return False
        if subject.last_good.exists():  # all that is left of an earlier tracker with this name
            subject.last_good.replace(spare_name(subject))
        if deletions.folder(subject).exists():
            deletions.folder(subject).replace(spare_name(subject))
        for stale in ("revisions.json", "changes.json"):  # which name rows that are no more
            (subject.local / stale).unlink(missing_ok=True)
        if record_files(subject, "built"):
            store_record(subject, "built", {})
        if history.files(subject):
            afresh = Record(new_id(), EVERY_POINT, local_time().isoformat(), None, 0, kind=RESET)
            history.append(subject, replace(afresh, saved="practice"))
        return swap(subject, None, text.encode())


def remember_as_good(subject: Subject, tracker: Tracker) -> Path | None:
    """Refresh the last good copy with the learner's own edits, if the lock is free.

    Returns where the earlier copy is kept, if it was much longer.
    """
    with suppress(Refusal, OSError):
        if not holds(subject.last_good, tracker.data):
            with tracker_lock(subject, wait_seconds=0):
                if holds(subject.file, tracker.data):
                    keep_version(subject, tracker.data)
                    return keep_copy(subject, tracker.data, found=tracker.data)
    return None
