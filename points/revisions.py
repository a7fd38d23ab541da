"""Edits to many rows' Status and Needs, each kept so that one step takes it back."""

import json
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from typing import Literal

import msgspec

from weakspot.home.errors import Refusal
from weakspot.home.messages import arising_in
from weakspot.home.places import Subject
from weakspot.points.loops import edit_without_loops
from weakspot.points.rows import status_and_needs, with_cells_fitted
from weakspot.trackers.cells import split_cells
from weakspot.trackers.formatting import can_be_rewound, read_alike
from weakspot.trackers.model import Point, Tracker
from weakspot.trackers.read import named_cells
from weakspot.trackers.splice import Splice
from weakspot.writer import splices
from weakspot.writer.disk import replace_file
from weakspot.writer.edit import EditStep
from weakspot.writer.tracker_file import tracker_lock

Kind = Literal["confirmation", "rebuild"]
Cells = dict[str, str]

_FORMAT, _MOST_KEPT = 1, 50


@dataclass
class Revision:
    kind: Kind
    rows: dict[str, tuple[Cells, Cells]]  # by ID, before and after
    lines: dict[str, tuple[str, str]] = field(default_factory=dict)  # of those rows, likewise


def remember(subject: Subject, kind: Kind, before: Tracker, after: Tracker) -> None:
    rows = ((row, after.points[one]) for one, row in before.points.items() if one in after.points)
    pairs = {old.id: (status_and_needs(old), status_and_needs(new)) for old, new in rows}
    if changed := {one: (old, new) for one, (old, new) in pairs.items() if old != new}:
        lines = {one: (before.points[one].line.text, after.points[one].line.text) for one in changed}
        with tracker_lock(subject):
            _store(subject, [*_load(subject), Revision(kind, changed, lines)])


def take_back(subject: Subject, kind: Kind, *checks: EditStep) -> list[str]:
    """Undo the last revision of this kind. Returns the rows put back: those not changed again since."""
    if not (last := next((one for one in reversed(_load(subject)) if one.kind == kind), None)):
        raise Refusal("nothing-to-undo", arising_in(subject.path, f"there is no {kind} to take back"))
    restored: list[str] = []

    def restore(tracker: Tracker) -> list[Splice]:
        rows = (row for row in tracker.points.values() if row.id in last.rows and _is_the_row(row, last))
        restored[:] = [row.id for row in rows if status_and_needs(row) == last.rows[row.id][1]]
        return [_row_back(tracker.points[one], last) for one in restored]

    edit_without_loops(subject, restore, *checks)
    with tracker_lock(subject):
        _store(subject, [one for one in _load(subject) if one != last])
    return restored


def _is_the_row(point: Point, revision: Revision) -> bool:
    """Not if it has neither its question nor its answer, as when a join has given its ID to another point."""
    then, now = (
        split_cells(revision.lines.get(point.id, ("", point.line.text))[1]),
        named_cells(point.line, point.within),
    )
    return any(read_alike(now[name], cell) for name in ("Point", "Answer") if now.get(name) for cell in then)


def _row_back(point: Point, revision: Revision) -> Splice:
    before, after = revision.lines.get(point.id, ("", ""))
    if can_be_rewound(point.line.text, point.within.table, before, after):
        return splices.rewrite(point.line, before)
    return with_cells_fitted(point, revision.rows[point.id][0])


def _load(subject: Subject) -> list[Revision]:
    with suppress(OSError, ValueError, KeyError, TypeError, AttributeError):
        stored = json.loads((subject.local / "revisions.json").read_bytes())
        if stored["format"] == _FORMAT:
            return msgspec.convert(stored["revisions"], list[Revision])
    return []


def _store(subject: Subject, revisions: list[Revision]) -> None:
    stored = {"format": _FORMAT, "revisions": [asdict(one) for one in revisions[-_MOST_KEPT:]]}
    replace_file(subject.local / "revisions.json", json.dumps(stored).encode())
