"""The exact edit that an answer, or its undoing, makes to one row and its queue entry."""

from collections.abc import Mapping
from typing import NamedTuple

from weakspot.engine.answers import Answer, PointState, apply_answer
from weakspot.engine.days import now_at
from weakspot.home.errors import Refusal
from weakspot.home.messages import advising, arising_in
from weakspot.trackers.cells import new_header, new_row, split_cells
from weakspot.trackers.fields import read_schedule, read_spot, schedule_cells, spot_cells
from weakspot.trackers.formatting import can_be_rewound, fitted, have_same_cells
from weakspot.trackers.model import QUEUE_COLUMNS, Point, QueueEntry, Tracker, WeakSpot
from weakspot.trackers.read import lacking_columns, named_cells
from weakspot.trackers.sections import WEAK_SPOTS, find_section, section_end
from weakspot.trackers.splice import Splice
from weakspot.writer import splices
from weakspot.writer.records import Change, Record, Snapshot


class Fixable(Refusal):
    """The answer can be saved once the learner has mended the tracker, so it stays pending."""


class Edit(NamedTuple):
    splices: list[Splice]
    expected: PointState
    new_table: str = ""
    place: int = 0
    line_end: str = ""


def find_point(tracker: Tracker, point_id: str) -> Point:
    if point := tracker.points.get(point_id):
        return point
    if problem := tracker.left_out.get(point_id):
        raise Fixable("unreadable-row", problem.describe(tracker.path))
    at = tracker.tables[0].table.header.number
    raise Refusal(
        "unknown-point",
        arising_in(tracker.path, advising(f"no row has the ID {point_id}", "see `weakspot list`"), at),
    )


def askable_point(tracker: Tracker, point_id: str) -> Point:
    point = find_point(tracker, point_id)
    if point.set_aside:
        cause = f"{point.id} is {point.set_aside}, so it is never asked"
        raise Refusal(
            "unaskable",
            arising_in(tracker.path, advising(cause, "change its Status first"), point.line.number),
        )
    if point.within.lacks:
        problem = lacking_columns(point.within.table, point.within.lacks)
        raise Fixable("missing-column", problem.describe(tracker.path))
    return point


def state_of(tracker: Tracker, point: Point) -> PointState:
    return PointState(point.schedule, tracker.spot(point.id))


def snapshot(tracker: Tracker, point: Point) -> Snapshot:
    entry = tracker.queue.get(point.id)
    cells = schedule_cells(point.schedule) | (spot_cells(entry.spot) if entry else {})
    return Snapshot(point.line.text, entry.line.text if entry else None, cells)


def state_in(taken: Snapshot) -> PointState:
    return PointState(read_schedule(taken.cells), read_spot(taken.cells) if taken.entry else None)


def answer_in(record: Record, tracker: Tracker) -> Answer:
    assert record.result
    return Answer(record.result, now_at(record.time, tracker.settings.day_starts), record.note, record.probe)


def answer_edit(tracker: Tracker, record: Record) -> Edit | None:
    """The edit that saves this answer, or None if it is only practice."""
    point = askable_point(tracker, record.point)
    answer, settings = answer_in(record, tracker), tracker.settings
    after = apply_answer(state_of(tracker, point), answer, settings.scheduler, settings.exam)
    return after and edit_to(tracker, point, after)


def edit_to(tracker: Tracker, point: Point, after: PointState) -> Edit:
    cells = _changed(schedule_cells(point.schedule), schedule_cells(after.schedule))
    if "Marks" in cells and after.schedule.marks.startswith(point.schedule.marks):
        # Whatever else the learner keeps in the cell stays.
        added = after.schedule.marks.removeprefix(point.schedule.marks)
        cells["Marks"] = named_cells(point.line, point.within)["Marks"] + added
    row = splices.rewrite(point.line, splices.fill(point.line, point.within, cells))
    entry = tracker.queue.get(point.id)
    if after.spot == tracker.spot(point.id):
        return Edit([row], after)
    if not after.spot:
        assert entry
        place = entry.line.number - tracker.queues[0].table.header.number
        end = splices.line_end(tracker.data, entry.line.start)
        return Edit([row, splices.delete(tracker.data, entry.line)], after, place=place, line_end=end)
    queue = _set_entry(tracker, point.id, after.spot)
    return Edit([row, queue], after, new_table="" if tracker.queues else queue.text.decode())


def undo_edit(tracker: Tracker, point_id: str, change: Change) -> Edit:
    """The edit that gives back the row and its weak spot as they were before this change.

    Whatever has been done since to the row's other cells, or to its padding, stays.
    """
    point = find_point(tracker, point_id)
    if not stands_as(tracker, point, change.after):
        cause = f"{point_id} has changed since that answer, so it can't be undone"
        raise Refusal(
            "row-changed", arising_in(tracker.path, f"{cause}; edit its cells by hand", point.line.number)
        )
    edits = [splices.rewrite(point.line, _row_before(point, change))]
    return Edit(edits + _entry_back(tracker, point, change), state_in(change.before))


def stands_as(tracker: Tracker, point: Point, saved: Snapshot) -> bool:
    """Whether the row's schedule and its weak spot say what they did then."""
    now = snapshot(tracker, point)
    return state_in(now).schedule == state_in(saved).schedule and have_same_cells(
        now.entry or "", saved.entry or ""
    )


def _row_before(point: Point, change: Change) -> str:
    line, within, (before, after) = point.line, point.within, (change.before, change.after)
    if can_be_rewound(line.text, within.table, before.row, after.row):
        return before.row
    cells = _changed(schedule_cells(point.schedule), schedule_cells(state_in(before).schedule))
    now, old, new = (
        named_cells(line._replace(text=row), within) for row in (line.text, before.row, after.row)
    )
    if all(now.get(name) == new.get(name) for name in cells):  # no column has moved
        cells = {name: old.get(name, "") for name in cells}  # as the learner had written them
    return fitted(splices.fill(line, within, cells), within.table)


def _entry_back(tracker: Tracker, point: Point, change: Change) -> list[Splice]:
    data, entry, old = tracker.data, tracker.queue.get(point.id), change.before.entry
    if entry and old:
        is_untouched = can_be_rewound(entry.line.text, entry.within.table, old, change.after.entry or "")
        return [splices.rewrite(entry.line, old if is_untouched else fitted(old, entry.within.table))]
    if entry:
        return [_without_new_table(data, entry, change.new_table) or splices.delete(data, entry.line)]
    if old and tracker.queues:
        number = tracker.queues[0].table.header.number + change.place
        tables = (queue.table for queue in tracker.queues)
        lines = [(line, table) for table in tables for line in (table.delimiter, *table.rows)]
        above, table = [pair for pair in lines if pair[0].number < number][-1]
        if not can_be_rewound(point.line.text, point.within.table, change.before.row, change.after.row):
            old = fitted(old, table)
        return [splices.insert_below(data, above.start, [old], change.line_end)]
    spot = state_in(change.before).spot
    return [_set_entry(tracker, point.id, spot)] if spot else []


def _without_new_table(data: bytes, entry: QueueEntry, added: str) -> Splice | None:
    """Take out all that was added with the queue's first entry, if it is there still and holds no other."""
    table = entry.within.table
    if not added or len(table.rows) > 1 or tuple(split_cells(table.header.text)) != QUEUE_COLUMNS:
        return None
    lines = data[table.header.start : entry.line.end].decode()  # which may have been padded since
    text = (added[: added.index("|")] + lines + added[added.rindex("|") + 1 :]).encode()
    start = data.find(text, max(table.header.start - len(text), 0), entry.line.stop + len(text))
    return Splice(start, start + len(text), b"") if start >= 0 else None


def _changed(old: Mapping[str, str], new: Mapping[str, str]) -> dict[str, str]:
    return {name: value for name, value in new.items() if value != old.get(name, "")}


def _set_entry(tracker: Tracker, point_id: str, spot: WeakSpot) -> Splice:
    entry = tracker.queue.get(point_id)
    cells = _changed(spot_cells(entry.spot) if entry else {}, spot_cells(spot))
    if not entry:
        cells["ID"] = named_cells(tracker.points[point_id].line, tracker.points[point_id].within)["ID"]
    if not tracker.queues:
        table = [*new_header(QUEUE_COLUMNS), new_row([cells.get(name, "") for name in QUEUE_COLUMNS])]
        heading = find_section(tracker, WEAK_SPOTS)
        block = table if heading else [f"## {WEAK_SPOTS}", "", *table]
        return splices.insert_after_text(tracker.data, section_end(tracker, heading), block)
    queue = entry.within if entry else tracker.queues[0]
    if lacks := tuple(name for name in queue.lacks if name in cells):
        raise Fixable("missing-column", lacking_columns(queue.table, lacks).describe(tracker.path))
    if entry:
        return splices.rewrite(entry.line, splices.fill(entry.line, queue, cells))
    return splices.insert_below(tracker.data, splices.last_line(queue).start, [splices.row_for(queue, cells)])
