"""The learner's changes to points, each kept so that it can be undone whatever has been studied since."""

import json
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import lru_cache, partial
from typing import Literal, NamedTuple

import msgspec

from weakspot.home.places import Subject
from weakspot.points.loops import edit_without_loops
from weakspot.points.moving import Destination, steps_to_move
from weakspot.trackers.cells import split_cells
from weakspot.trackers.formatting import can_be_rewound, fitted, read_alike
from weakspot.trackers.model import TAGS, NamedTable, Point, QueueEntry, Tracker
from weakspot.trackers.read import named_cells
from weakspot.trackers.sections import table_topic
from weakspot.trackers.splice import Splice
from weakspot.writer import changes, splices
from weakspot.writer.disk import replace_file
from weakspot.writer.edit import edit_tracker
from weakspot.writer.records import Snapshot, new_id
from weakspot.writer.tracker_file import tracker_lock

ChangeKind = Literal[
    "edit",
    "add",
    "cover",
    "drop",
    "bring-back",
    "tag",
    "untag",
    "move",
    "merge",
    "verify",
    "link",
    "unlink",
    "rename-file",
    "rename-topic",
]

_FORMAT, _MOST_KEPT = 1, 50
_WORDS, _LISTS = ("Point", "Answer", "Source"), ("Status", "Needs", TAGS)


class RowState(NamedTuple):
    cells: dict[str, str]  # of its words and its lists, as they are written
    standing: Snapshot  # its line, schedule and weak spot
    topic: str
    table: int  # how many tables of that topic come before its own
    below: str  # the ID of the nearest row above it that the change did not touch
    headings: tuple[str, ...] = ()  # the lines of those above its table


class PointChange(NamedTuple):
    id: str
    kind: ChangeKind
    ids: list[str]  # the points that it was about
    target: str  # the tags, the new name, the topic, or the points that they were merged into or linked to
    rows: dict[str, tuple[RowState | None, RowState]]  # before and after; a new row has no before
    new_topics: list[str]


class TakenBack(NamedTuple):
    before: Tracker
    after: Tracker
    restored: list[str]
    left: list[str]  # because their words, or a new point's marks, have changed since


@contextmanager
def recording(subject: Subject, kind: ChangeKind, target: str = "") -> Iterator[list[str]]:
    """Keep what the block does to the rows whose IDs it adds to the list, and to any that they merge into."""
    before = edit_tracker(subject)  # which saves any queued answers, so that they are no part of the change
    ids: list[str] = []
    yield ids
    if not ids:
        return
    after = edit_tracker(subject)
    touched = {*ids, *(after.points[one].merged_into or one for one in ids if kind == "merge")}
    was, now = _states(before, touched), _states(after, touched)
    rows = {one: (was.get(one), state) for one, state in now.items() if was.get(one) != state}
    new_topics = {*map(table_topic, after.tables)} - {*map(table_topic, before.tables)}
    new_topics = set() if kind == "rename-topic" else new_topics
    if rows:
        with tracker_lock(subject):
            change = PointChange(new_id(), kind, ids, target, rows, sorted(new_topics))
            _store(subject, [*kept_changes(subject), change])


def kept_changes(subject: Subject) -> list[PointChange]:
    """Those that can be undone, oldest first."""
    with suppress(OSError, ValueError, KeyError, TypeError):
        stored = json.loads((subject.local / "changes.json").read_bytes())
        if stored["format"] == _FORMAT:
            return msgspec.convert(stored["changes"], list[PointChange])
    return []


def take_back_change(
    subject: Subject, change: PointChange, remove: Callable[[Sequence[str]], object]
) -> TakenBack:
    """Put back what the change did, and leave whatever came after it. `remove` deletes rows that it added."""
    before = edit_tracker(subject)
    restored = [one for one in change.rows if _can_go_back(before, change, one)]
    if added := [one for one in restored if not change.rows[one][0]]:
        remove(added)
    rows = {one: (was, now) for one, (was, now) in change.rows.items() if was and one in restored}
    standings = (
        partial(_standing_back, one, was, now)
        for one, (was, now) in rows.items()
        if change.kind == "merge" and was.standing.cells != now.standing.cells
    )
    after = edit_without_loops(
        subject,
        lambda tracker: [
            _cells_back(tracker, change, one) for one in rows if _can_go_back(tracker, change, one)
        ],
        *standings,
        *steps_to_move(partial(_places_back, rows if change.kind == "move" else {})),
        partial(_headings_back, rows if change.kind == "rename-topic" else {}),
        partial(_padding_back, rows, before),
        partial(_without_empty_topics, change.new_topics),
    )
    with tracker_lock(subject):
        _store(subject, [one for one in kept_changes(subject) if one.id != change.id])
    return TakenBack(before, after, restored, [one for one in change.rows if one not in restored])


def _states(tracker: Tracker, ids: Collection[str]) -> dict[str, RowState]:
    states, above = {}, dict[int, str]()
    for point in tracker.points.values():
        header = point.within.table.header.number
        if point.id not in ids:
            above[header] = point.id
            continue
        topic = table_topic(point.within)
        number = [one.table.header.number for one in _tables(tracker, topic)].index(header)
        standing = changes.snapshot(tracker, point)
        states[point.id] = RowState(
            _cells(point), standing, topic, number, above.get(header, ""), _headings(point)
        )
    return states


def _tables(tracker: Tracker, topic: str) -> list[NamedTable]:
    return _tables_by_topic(tracker).get(topic, [])


@lru_cache(maxsize=1)  # it is asked of one tracker for every row of a change
def _tables_by_topic(tracker: Tracker) -> dict[str, list[NamedTable]]:
    tables: dict[str, list[NamedTable]] = {}
    for one in tracker.tables:
        tables.setdefault(table_topic(one), []).append(one)
    return tables


def _cells(point: Point) -> dict[str, str]:
    cells = named_cells(point.line, point.within)
    return {name: cells.get(name, "") for name in (*_WORDS, *_LISTS)}


@lru_cache(maxsize=1)
def _questions(tracker: Tracker) -> set[str]:
    return {_cells(point)["Point"] for point in tracker.points.values()}


def _headings(point: Point) -> tuple[str, ...]:
    return tuple(heading.line.text for heading in point.within.table.headings)


def _can_go_back(tracker: Tracker, change: PointChange, point_id: str) -> bool:
    """Not if that would overwrite newer words, delete a point that has been studied, or link to none."""
    if not (point := tracker.points.get(point_id)):
        return False
    (was, now), cells = change.rows[point_id], _cells(point)
    reworded = [name for name in _WORDS if not read_alike(cells[name], now.cells[name])]
    if "Point" in reworded and now.cells["Point"] in _questions(tracker):
        return False  # a join has given its ID to another point
    if not was:
        is_joined = any(one.merged_into == point_id for one in tracker.points.values())
        return not (point.schedule.marks or is_joined or reworded)
    if change.kind == "move":
        return table_topic(point.within) == now.topic and bool(_tables(tracker, was.topic))
    if change.kind == "rename-topic":
        return _headings(point) == now.headings
    if change.kind == "unlink":
        unlinked = {*_items(was.cells["Needs"])} - {*_items(now.cells["Needs"])}
        return all(need.removesuffix("?") in tracker.points for need in unlinked)
    return all(was.cells[name] == now.cells[name] for name in reworded)


def _cells_back(tracker: Tracker, change: PointChange, point_id: str) -> Splice:
    (was, now), point = change.rows[point_id], tracker.points[point_id]
    assert was
    cells = _cells(point)
    back = {name: value for name, value in was.cells.items() if value != now.cells[name]}
    for name in (name for name in _LISTS if name in back and cells[name] != now.cells[name]):
        old, new, present = (_items(one[name]) for one in (was.cells, now.cells, cells))
        items = [one for one in present if one in old or one not in new] + [
            one for one in old if one not in new
        ]
        back[name] = ", ".join(dict.fromkeys(items))
    return splices.rewrite(point.line, splices.fill(point.line, point.within, back))


def _items(cell: str) -> list[str]:
    return [item.strip() for item in cell.split(",") if item.strip()]


def _standing_back(point_id: str, was: RowState, now: RowState, tracker: Tracker) -> list[Splice]:
    """A point that has been answered since keeps its schedule."""
    point = tracker.points.get(point_id)
    if not point or not changes.stands_as(tracker, point, now.standing):
        return []
    return changes.edit_to(tracker, point, changes.state_in(was.standing)).splices


def _places_back(rows: dict[str, tuple[RowState, RowState]], tracker: Tracker) -> dict[str, Destination]:
    places = {}
    for point_id, (was, _) in rows.items():
        if point_id in tracker.points and (tables := _tables(tracker, was.topic)):
            within, above = tables[min(was.table, len(tables) - 1)], tracker.points.get(was.below)
            is_there = above and above.within.table.header == within.table.header
            places[point_id] = Destination(
                within, above.line if above and is_there else within.table.delimiter
            )
    return places


def _headings_back(rows: dict[str, tuple[RowState, RowState]], tracker: Tracker) -> list[Splice]:
    renamed = {
        heading.line: old
        for one, (was, now) in rows.items()
        if one in tracker.points and _headings(tracker.points[one]) == now.headings
        for heading, old in zip(tracker.points[one].within.table.headings, was.headings, strict=False)
        if heading.line.text != old
    }
    return [splices.rewrite(line, old) for line, old in renamed.items()]


def _padding_back(
    rows: dict[str, tuple[RowState, RowState]], found: Tracker, tracker: Tracker
) -> list[Splice]:
    """A row that was `found` untouched gets its very lines back. Any other is padded as its table is."""
    edits = []
    for point_id in rows.keys() & tracker.points.keys() & found.points.keys():
        (was, now), met = rows[point_id], found.points[point_id]
        is_untouched = can_be_rewound(met.line.text, met.within.table, was.standing.row, now.standing.row)
        lines: list[tuple[Point | QueueEntry, str]] = [(tracker.points[point_id], was.standing.row)]
        if was.standing.entry != now.standing.entry and point_id in tracker.queue:
            lines.append((tracker.queue[point_id], was.standing.entry or ""))
        for one, old in lines:
            is_back = is_untouched and split_cells(one.line.text) == split_cells(old)
            text = old if is_back else fitted(one.line.text, one.within.table)
            edits.append(splices.rewrite(one.line, text))
    return edits


def _without_empty_topics(topics: Sequence[str], tracker: Tracker) -> list[Splice]:
    """Take out the headings and tables that the change made, if nothing has been written there since."""
    edits = []
    for within in tracker.tables if len(tracker.tables) > len(topics) else ():
        table = within.table
        if table_topic(within) in topics and not table.rows and table.headings:
            heading = table.headings[-1].line
            if not tracker.data[heading.stop : table.header.start].strip():
                start = len(tracker.data[: heading.start].rstrip(b"\r\n"))
                edits.append(Splice(start, table.delimiter.end, b""))
    return edits


def _store(subject: Subject, kept: list[PointChange]) -> None:
    stored = {"format": _FORMAT, "changes": kept[-_MOST_KEPT:]}
    replace_file(subject.local / "changes.json", msgspec.json.encode(stored))
