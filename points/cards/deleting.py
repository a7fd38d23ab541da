"""Delete points, with their cards, their weak spots and the links to them."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from weakspot.engine.prerequisites import merge_chain, survivor
from weakspot.home.places import Subject
from weakspot.points.cards.files import card_file
from weakspot.points.rows import with_cells
from weakspot.points.selection import ids_meant
from weakspot.trackers.fields import read_id
from weakspot.trackers.model import NamedTable, Point, QueueEntry, Tracker
from weakspot.trackers.read import named_cells
from weakspot.trackers.splice import Splice
from weakspot.writer import deletions
from weakspot.writer.changes import find_point
from weakspot.writer.deletions import Deletion, Removed, Unlinked
from weakspot.writer.edit import edit_tracker
from weakspot.writer.records import new_id

_NEIGHBOURS_KEPT = 20


class DeletionPlan(NamedTuple):
    rows: list[Point]  # those named, and those that were merged into them
    cards: list[Path]
    needing: list[Point]


def plan_deletion(tracker: Tracker, ids: Sequence[str]) -> DeletionPlan:
    named = {find_point(tracker, point_id).id for point_id in ids_meant(tracker, ids)}
    rows = {
        point.id: point
        for point in tracker.points.values()
        if any(one.id in named for one in merge_chain(point.id, tracker.points))
    }
    cards = [own.path for point in rows.values() if (own := card_file(tracker, point))]
    needing = [
        point
        for point in tracker.points.values()
        if point.id not in rows and any(need.removesuffix("?") in rows for need in point.needs)
    ]
    return DeletionPlan(list(rows.values()), cards, needing)


def delete(subject: Subject, ids: Sequence[str]) -> DeletionPlan:
    """All that an undo needs is on disk before anything is taken away."""
    name, removing, plans = new_id(), set[str](), list[DeletionPlan]()

    def remove(tracker: Tracker) -> list[Splice]:
        plans.append(plan := plan_deletion(tracker, ids))
        removing.update(point.id for point in plan.rows)
        rows = {point.id: point for point in plan.rows}
        spots = {point_id: entry for point_id, entry in tracker.queue.items() if point_id in rows}
        unlinked = [(point, _without_links(tracker, point, rows)) for point in plan.needing]
        deletion = Deletion(
            name,
            [_removed(tracker, point_id, one, tracker.tables) for point_id, one in rows.items()],
            [_removed(tracker, point_id, one, tracker.queues) for point_id, one in spots.items()],
            [Unlinked(one.id, one.line.text, edit.text.decode(), list(one.needs)) for one, edit in unlinked],
            {_from(subject.file.parent, card): card.read_bytes().hex() for card in plan.cards},
        )
        deletions.keep(subject, deletion)
        lines = [one.line for one in plan.rows] + [one.line for one in spots.values()]
        return [edit for _, edit in unlinked] + [Splice(line.start, line.stop, b"") for line in lines]

    edit_tracker(subject, remove, removing=removing)
    for card in plans[-1].cards:
        card.unlink(missing_ok=True)
    return plans[-1]


def _without_links(tracker: Tracker, point: Point, gone: Mapping[str, Point]) -> Splice:
    """A link to a merged row passes to the row that it stood for, if that one stays."""
    needs = []
    for need in point.needs:
        needed = need.removesuffix("?")
        if needed not in gone:
            needs.append(need)
        elif (heir := survivor(needed, tracker.points)) and heir.id not in gone and heir.id != point.id:
            needs.append(heir.id + need.removeprefix(needed))
    return with_cells(point, {"Needs": ", ".join(dict.fromkeys(needs))})


def _removed(tracker: Tracker, point_id: str, one: Point | QueueEntry, tables: list[NamedTable]) -> Removed:
    table = one.within.table
    place = table.rows.index(one.line)
    above = reversed(table.rows[max(place - _NEIGHBOURS_KEPT, 0) : place])
    return Removed(
        point_id,
        one.line.text,
        tracker.data[one.line.end : one.line.stop].decode(),
        dict(named_cells(one.line, one.within)),
        [read_id(named_cells(line, one.within)["ID"]) for line in above],
        place,
        tables.index(one.within),
        list(one.within.topics),
        [table.header.text, table.delimiter.text],
    )


def _from(folder: Path, file: Path) -> str:
    """On Windows no relative path leads to another drive."""
    return Path(os.path.relpath(file, folder) if file.anchor == folder.anchor else file).as_posix()
