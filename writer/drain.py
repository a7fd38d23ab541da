"""Apply the pending answers so that each counts exactly once, whatever instant a process dies at.

For each, in this order: its before and after go into its pending file, the tracker is replaced, the
history gains a line, and the pending file is deleted. Recovery works out how far that got.
"""

from dataclasses import dataclass, field, replace

from weakspot.home.errors import Refusal
from weakspot.home.places import Subject
from weakspot.trackers.fields import schedule_cells
from weakspot.trackers.model import Tracker
from weakspot.trackers.problems import Unreadable
from weakspot.trackers.read import parse_tracker, read_tracker
from weakspot.trackers.window import Window, window_on
from weakspot.writer import changes, history, pending
from weakspot.writer.changes import Edit, Fixable
from weakspot.writer.disk import sync_file, sync_folder
from weakspot.writer.records import Change, Record
from weakspot.writer.splices import spliced
from weakspot.writer.tracker_file import TRIES, keep_copy, keeps_changing, swap


@dataclass(eq=False, repr=False)
class Drain:
    """One pass over the pending answers. The caller holds the tracker's lock."""

    subject: Subject
    window: Window | None = None  # kept in step with each save
    reread: bool = False  # the caller's window did not fit, and `window` is now another
    tracker: Tracker | None = None  # as the last save left it, seen through that window
    finished: list[Record] = field(default_factory=list)
    held: dict[str, str] = field(default_factory=dict)  # why each point's answers must wait

    def run(self) -> None:
        records, _ = pending.read(self.subject, or_raise=True)
        wanted = {record.point for record in records}
        for record in records:
            if record.point not in self.held:  # a row's answers must not overtake each other
                self._finish(record, wanted)

    def _finish(self, record: Record, wanted: set[str]) -> None:
        done = history.find(self.subject, record.id, record.history_from)
        if done:
            sync_file(self.subject.history)
        else:
            try:
                done = self._apply(record, wanted)
            except (Fixable, Unreadable) as error:
                self.held[record.point] = error.message
                return
            except Refusal as error:
                done = replace(record, saved="refused", reason=error.message, change=None)
            history.append(self.subject, done)
        pending.remove(self.subject, record)
        self.finished.append(done)

    def _apply(self, record: Record, wanted: set[str]) -> Record:
        undone = self._change_to_undo(record)
        if not undone and (record.practice or not record.result):
            return replace(record, saved="practice")
        for attempt in range(TRIES):
            self.window = None if undone else self.window
            tracker = self._read(record.point, wanted)
            if not attempt and _was_applied(tracker, record):
                sync_folder(self.subject.file.parent)
                keep_copy(self.subject, tracker.data, found=tracker.data)
                return replace(record, saved="written")
            if undone:
                edit: Edit | None = changes.undo_edit(tracker, record.point, undone)
            else:
                edit = changes.answer_edit(tracker, record)
            if not edit:
                return replace(record, saved="practice", change=None)
            data = spliced(tracker.data, edit.splices)
            # An undo may put a weak spot back among rows that the window passes over.
            window = self.window.moved(edit.splices, data) if self.window and not undone else None
            after = parse_tracker(data, tracker.path, window)
            record = replace(record, change=_checked_change(tracker, after, record.point, edit))
            pending.put(self.subject, record)
            if swap(self.subject, tracker.data, data, is_an_answer=True):
                self.window, self.tracker = window, after
                return replace(record, saved="written")
        raise Fixable("busy", keeps_changing(self.subject).message)

    def _read(self, point_id: str, wanted: set[str]) -> Tracker:
        tracker = read_tracker(self.subject, self.window)
        if not tracker.is_whole and point_id not in tracker.points:
            tracker = read_tracker(self.subject)
        if tracker.is_whole:
            self.window, self.reread = window_on(tracker, wanted), True
        return tracker

    def _change_to_undo(self, record: Record) -> Change | None:
        standing = history.marked_answers(self.subject, record.history_from) if record.undoes else []
        return next((answer.change for answer in standing if answer.id == record.undoes), None)


def _was_applied(tracker: Tracker, record: Record) -> bool:
    """Whether a process that died had already replaced the tracker."""
    if not record.change:
        return False
    now, after = changes.snapshot(tracker, changes.find_point(tracker, record.point)), record.change.after
    # The row may have been edited since, but the sign that this answer added still tells.
    added_sign = len(after.cells["Marks"]) > len(record.change.before.cells["Marks"])
    return now.cells == after.cells or (added_sign and now.cells["Marks"].startswith(after.cells["Marks"]))


def _checked_change(tracker: Tracker, after: Tracker, point_id: str, edit: Edit) -> Change:
    """The change, once the new bytes are seen to say what was meant."""
    point, (schedule, spot) = after.points.get(point_id), edit.expected
    if (
        not point
        or schedule_cells(point.schedule) != schedule_cells(schedule)
        or (spot and spot[:2] != (after.spot(point_id) or ())[:2])
    ):
        cause = f"the change to {point_id} would not read back as written"
        line = tracker.points[point_id].line.number
        raise Fixable("no-round-trip", f"{tracker.path}:{line}: {cause}; run `weakspot check`")
    before = changes.snapshot(tracker, tracker.points[point_id])
    return Change(before, changes.snapshot(after, point), edit.new_table, edit.place, edit.line_end)
