"""Apply the pending answers so that each counts exactly once, whatever instant a process dies at.

For each, in this order: its before and after go into its pending file, the tracker is replaced, the
history gains a line, and the pending file is deleted. Recovery works out how far that got.
"""

from dataclasses import dataclass, field, replace

from weakspot.home.errors import Refusal
from weakspot.home.messages import about_file, advising
from weakspot.home.places import Subject
from weakspot.trackers.fields import schedule_cells
from weakspot.trackers.index import indexed, with_row_edited
from weakspot.trackers.model import Tracker
from weakspot.trackers.problems import Unreadable
from weakspot.trackers.read import read_tracker
from weakspot.writer import changes, history, pending
from weakspot.writer.changes import Edit, Fixable
from weakspot.writer.disk import sync_file, sync_folder
from weakspot.writer.records import Change, Record
from weakspot.writer.renumbered import id_to_mark
from weakspot.writer.tracker_file import TRIES, holds, keep_copy, keeps_changing, swap


@dataclass
class Drain:
    """One pass over the pending answers. The caller holds the tracker's lock."""

    subject: Subject
    tracker: Tracker | None = None  # as last read or saved; a caller that has read it may hand it in
    has_read: bool = False  # the file, for want of a tracker that was up to date
    points: set[str] = field(default_factory=set)  # that have answers pending
    finished: list[Record] = field(default_factory=list)
    held: dict[str, str] = field(default_factory=dict)  # why each point's answers must wait

    def run(self) -> None:
        records, _ = pending.read(self.subject, or_raise=True)
        self.points = {record.point for record in records}
        # The caller's tracker is quick for the caller's own answer alone.
        if self.tracker and (len(records) > 1 or not holds(self.subject.file, self.tracker.data)):
            self.tracker = None
        for record in records:
            if record.point not in self.held:  # a row's answers must not overtake each other
                self._finish(record)

    def _finish(self, record: Record) -> None:
        done = history.find(self.subject, record.id, record.history_from)
        if done:
            sync_file(self.subject.history)
        else:
            try:
                done = self._apply(record)
            except (Fixable, Unreadable) as error:
                self.held[record.point] = error.in_both_forms
                return
            except Refusal as error:
                done = replace(record, saved="refused", reason=error.message, change=None)
            history.append(self.subject, replace(done, wording=""))
        pending.remove(self.subject, record)
        self.finished.append(done)

    def _apply(self, record: Record) -> Record:
        """The record as it goes into the history, once the tracker has been changed if it is to be."""
        undone = self._change_to_undo(record)
        if not undone and (record.practice or not record.result):
            return replace(record, saved="practice")
        for attempt in range(TRIES):
            tracker = self._current_tracker()
            if not attempt and _was_applied(tracker, record):
                sync_folder(self.subject.file.parent)
                keep_copy(self.subject, tracker.data, found=tracker.data)
                return replace(record, saved="written")
            record = replace(record, point=id_to_mark(self.subject, tracker, record.point, record.wording))
            if undone:
                edit: Edit | None = changes.undo_edit(tracker, record.point, undone)
            else:
                edit = changes.answer_edit(tracker, record)
            if not edit:
                return replace(record, saved="practice", change=None)
            after = with_row_edited(tracker, record.point, edit.splices)
            record = replace(record, change=checked_change(tracker, after, record.point, edit))
            pending.put(self.subject, record)
            self.tracker = None
            if swap(self.subject, tracker.data, after.data, "answer"):
                self.tracker = after
                return replace(record, saved="written")
        raise Fixable("busy", keeps_changing(self.subject).in_both_forms)

    def _current_tracker(self) -> Tracker:
        if not self.tracker:
            self.has_read = True
            self.tracker = indexed(read_tracker(self.subject), self.points)
        return self.tracker

    def _change_to_undo(self, record: Record) -> Change | None:
        if not record.undoes:
            return None
        records = list(history.own_since(self.subject, record.history_from))
        if not any(one.id == record.undoes for one in records):  # it is from before this history began
            records = history.read(self.subject)
        return next((one.change for one in history.standing(records) if one.id == record.undoes), None)


def _was_applied(tracker: Tracker, record: Record) -> bool:
    """Whether a process that died had already replaced the tracker."""
    if not record.change:
        return False
    now, after = changes.snapshot(tracker, changes.find_point(tracker, record.point)), record.change.after
    # The row may have been edited since, but the sign that this answer added still tells.
    added_sign = len(after.cells["Marks"]) > len(record.change.before.cells["Marks"])
    return now.cells == after.cells or (added_sign and now.cells["Marks"].startswith(after.cells["Marks"]))


def checked_change(tracker: Tracker, after: Tracker, point_id: str, edit: Edit) -> Change:
    """The change, once the new bytes are seen to say what was meant."""
    point, (schedule, spot) = after.points.get(point_id), edit.expected
    if (
        not point
        or schedule_cells(point.schedule) != schedule_cells(schedule)
        or (spot and spot[:2] != (after.spot(point_id) or ())[:2])
    ):
        cause = f"the change to {point_id} would not read back as written"
        line = tracker.points[point_id].line.number
        raise Fixable(
            "no-round-trip", about_file(tracker.path, advising(cause, "run `weakspot check`"), line)
        )
    before = changes.snapshot(tracker, tracker.points[point_id])
    return Change(before, changes.snapshot(after, point), edit.new_table, edit.place, edit.line_end)
