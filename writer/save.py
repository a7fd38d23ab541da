"""Saving an answer: the one route that sessions, scripts and `tracker-write` all take."""

from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date, datetime
from typing import NamedTuple

from weakspot.engine.days import study_day
from weakspot.engine.future_dates import future_dates
from weakspot.home.clock import At, local_time
from weakspot.home.errors import Refusal, disk_cause
from weakspot.home.messages import advising, arising_in, filled_in, strung
from weakspot.home.places import Subject, SubjectName, find_subject
from weakspot.trackers.markup import printable
from weakspot.trackers.model import SIGNS, Result, Tracker
from weakspot.trackers.read import read_tracker
from weakspot.writer import changes, history, pending
from weakspot.writer.disk import Unsynced
from weakspot.writer.drain import Drain
from weakspot.writer.future_dates import warning_of
from weakspot.writer.records import Record, Saved, new_id
from weakspot.writer.renumbered import wording_key
from weakspot.writer.tracker_file import tracker_lock


@dataclass(frozen=True)
class Receipt:
    """What became of an answer. `due` and `retest` are set when it was written."""

    point: str
    result: str | None
    saved: Saved
    reason: str = ""
    due: date | None = None
    retest: date | None = None


class Drained(NamedTuple):
    """What a pass over the pending answers came to."""

    finished: list[Record]
    queued: list[Record]
    damaged: list[str]  # a message for each pending file that can't be read


class Delivery(NamedTuple):
    """What became of a record, and of the others that were pending."""

    record: Record
    others: Drained
    tracker: Tracker | None = None  # the caller's after this save, if nothing else has changed it


def save_answer(
    subject: SubjectName,
    point: str,
    result: Result,
    *,
    at: At = None,
    note: str | None = None,
    probe: bool = False,
) -> Receipt:
    """Save one marked answer. Raises Refusal, keeping nothing, if the tracker or the row can't take it."""
    place = find_subject(subject)
    record = replace(new_record(place, point, checked(result), local_time(at)), note=tidy(note), probe=probe)
    tracker = read_tracker(place)
    changes.answer_edit(tracker, record)  # for its refusals
    record = replace(record, wording=wording_key(tracker.points[point]))
    receipt = _receipt(submit(place, record, tracker).record, or_refuse=True)
    found = future_dates(tracker, study_day(record.time, tracker.settings.day_starts), [point])
    if found and receipt.saved == "practice":
        return replace(receipt, reason=warning_of(found, place.argument))
    return receipt


def replay(subject: SubjectName) -> list[Receipt]:
    """Retry every pending answer, and say what became of each."""
    place = find_subject(subject)
    drained = drain(place)
    if drained.damaged:
        raise Refusal("damaged", strung("\n", drained.damaged))
    if not drained.finished and not drained.queued:
        read_tracker(place)  # a mistyped name must not pass for "nothing to do"
    return [_receipt(record) for record in drained.finished + drained.queued]


def undo_last(subject: SubjectName) -> Receipt:
    """Take back the latest answer that changed the tracker, unless its row has changed since."""
    place = find_subject(subject)
    tracker = read_tracker(place)
    answers = drain(place).queued or [answer for answer in history.marked_answers(place) if answer.change]
    if not (answers := [answer for answer in answers if answer.result]):
        raise Refusal(
            "nothing-to-undo", arising_in(place.path, "no answer is left to undo; nothing was changed", 1)
        )
    return _receipt(submit(place, undoing(answers[-1]), tracker).record, or_refuse=True)


def checked(result: Result) -> Result:
    if result not in SIGNS:
        raise Refusal("bad-result", f"{result!r} is not a result; give correct, easy, weak or missed")
    return result


def tidy(note: str | None) -> str | None:
    return printable(note or "").strip() or None


def new_record(subject: Subject, point: str, result: Result | None, at: datetime) -> Record:
    return Record(new_id(), point, at.isoformat(), result, history.size(subject))


def undoing(answer: Record) -> Record:
    """The record that undoes this answer. It has the answer's time, so it comes right after it in a queue."""
    undo = Record(new_id(), answer.point, answer.at, None, answer.history_from, undoes=answer.id)
    return replace(undo, wording=answer.wording)


def submit(subject: Subject, record: Record, tracker: Tracker | None = None) -> Delivery:
    """Put a record on disk and try to finish it. Submitting the same one again does no harm.

    A `tracker` that the caller has read spares reading it again, unless the file has changed since.
    """
    # In this order, because the history gains its line before the pending file goes. If these fail, an
    # earlier try may yet count, so that is no "not saved".
    if not pending.holds(subject, record) and not history.find(subject, record.id, record.history_from):
        _queue(subject, record)
    work = Drain(subject, tracker)
    drained = _run(work)
    for records in (drained.finished, drained.queued):
        if ours := next((one for one in records if one.id == record.id), None):
            records.remove(ours)
            is_only_change = ours.saved in ("written", "practice") and not (drained.finished or work.has_read)
            return Delivery(ours, drained, work.tracker if is_only_change else None)
    record = replace(record, reason=strung("\n", drained.damaged))
    with suppress(OSError):  # it is on disk, so it must not be reported as refused
        record = history.find(subject, record.id, record.history_from) or record  # saved by another process
    return Delivery(record, drained)


def _queue(subject: Subject, record: Record) -> None:
    try:
        with suppress(Unsynced):  # it will count, so it must not be given again
            pending.put(subject, record)
    except OSError as error:
        cause = filled_in("{} was not saved, nor queued ({})", record.point, disk_cause(error))
        fix = f"make {subject.state} writable, with room to spare, and try again"
        advice = advising(cause, fix, "see that the disk has room and can be written to")
        raise Refusal("not-saved", arising_in(subject.path, advice, 1)) from None


def drain(subject: Subject) -> Drained:
    """Finish what is pending. Whatever stands in the way, the answers stay queued with the reason."""
    return _run(Drain(subject))


def _run(work: Drain) -> Drained:
    subject, obstacle = work.subject, ""
    try:
        if pending.files(subject):
            with tracker_lock(subject):
                work.run()
    except Refusal as error:
        obstacle = error.in_both_forms
    except OSError as error:
        obstacle = arising_in(
            subject.path, filled_in("the disk refused ({}); mend that", disk_cause(error)), 1
        )
    waiting, damaged = pending.read(subject)
    queued = [replace(record, reason=work.held.get(record.point, obstacle)) for record in waiting]
    return Drained(work.finished, queued, damaged)


def _receipt(record: Record, *, or_refuse: bool = False) -> Receipt:
    if or_refuse and record.saved == "refused":
        raise Refusal("refused", record.reason)
    receipt = Receipt(record.point, record.result, record.saved, record.reason)
    if record.saved != "written" or not record.change:
        return receipt
    schedule, spot = changes.state_in(record.change.after)
    return replace(receipt, due=schedule.due, retest=spot.retest if spot else None)
