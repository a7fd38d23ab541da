"""Undo a deletion. If nothing has changed since, every byte is as it was; what has changed stays."""

from collections.abc import Sequence
from functools import partial

from weakspot.home.errors import Refusal
from weakspot.home.messages import about_file
from weakspot.home.places import Subject
from weakspot.material.cards import OWN_CARDS
from weakspot.points.ingest.placement import after_the_points, topic_name
from weakspot.points.rows import with_cells, with_cells_fitted
from weakspot.trackers.bounds import bounds_of
from weakspot.trackers.cells import new_row, split_cells
from weakspot.trackers.fields import read_id
from weakspot.trackers.formatting import can_be_rewound, fitted, have_same_cells
from weakspot.trackers.markup import escape
from weakspot.trackers.model import NamedTable, Tracker
from weakspot.trackers.read import named_cells, read_tracker
from weakspot.trackers.scan import Line
from weakspot.trackers.sections import WEAK_SPOTS, find_section, section_end
from weakspot.trackers.splice import Splice
from weakspot.writer import deletions, splices
from weakspot.writer.deletions import Deletion, Removed
from weakspot.writer.disk import make_folder, replace_file
from weakspot.writer.edit import edit_tracker


def undo_deletion(subject: Subject, deletion: Deletion) -> list[str]:
    """Returns the IDs that are back."""
    cards = {subject.file.parent / name: bytes.fromhex(data) for name, data in deletion.files.items()}
    for file, data in cards.items():
        if bar := bounds_of(read_tracker(subject)).bar_to(file):
            raise Refusal("out-of-reach", about_file(file, f"the card is not put back, because {bar}"))
        if file.exists() and file.read_bytes() != data:
            raise Refusal(
                "in-the-way", about_file(file, "another file has taken the card's name; move it away", 1)
            )
    for file, data in cards.items():
        make_folder(file.parent)
        replace_file(file, data)
    edit_tracker(
        subject,
        *(partial(_row_back, row) for row in deletion.rows),
        *(partial(_spot_back, spot) for spot in deletion.spots),
        partial(_links_back, deletion),
        partial(_without_lost_links, subject, deletion),
    )
    deletions.forget(subject, deletion.name)
    return [row.id for row in deletion.rows]


def _row_back(row: Removed, tracker: Tracker) -> list[Splice]:
    if row.id in tracker.points or row.id in tracker.left_out:
        return []
    if splice := _in_its_table(tracker, row, tracker.tables):
        return [splice]
    title = escape(topic_name(row.topics[-1] if row.topics else OWN_CARDS))
    return [after_the_points(tracker, [f"### {title}", "", *row.header, row.text])]


def _spot_back(spot: Removed, tracker: Tracker) -> list[Splice]:
    if spot.id in tracker.queue:
        return []
    if splice := _in_its_table(tracker, spot, tracker.queues):
        return [splice]
    heading = find_section(tracker, WEAK_SPOTS)
    lines = [*([] if heading else [f"## {WEAK_SPOTS}", ""]), *spot.header, spot.text]
    return [splices.insert_after_text(tracker.data, section_end(tracker, heading), lines)]


def _in_its_table(tracker: Tracker, removed: Removed, tables: Sequence[NamedTable]) -> Splice | None:
    """Under the nearest of the rows that were above it, or else at the head of the table."""
    alike = [one for one in (*tables[removed.table :], *tables) if list(one.topics) == removed.topics]
    holders = (tracker.points[one].within for one in removed.above if one in tracker.points)
    within = next((one for one in (*alike, *holders) if one in tables), None)
    if not within or not removed.cells.keys() <= within.columns.keys():
        return None
    table, names = within.table, split_cells(removed.header[0])
    has_same_columns = have_same_cells(new_row(split_cells(table.header.text)[: len(names)]), new_row(names))
    text = removed.text if has_same_columns else splices.row_for(within, removed.cells)
    if not table.header.text.startswith(removed.header[0]):
        text = fitted(text, table)
    above = _line_above(removed, within)
    if not removed.end and above.end < above.stop == len(tracker.data):
        return Splice(above.stop, above.stop, text.encode())
    return splices.insert_below(tracker.data, above.start, [text], removed.end)


def _line_above(removed: Removed, within: NamedTable) -> Line:
    rows = within.table.rows
    ids = [read_id(named_cells(line, within)["ID"]) for line in rows]
    # Rows may have no ID, and then only their number tells them apart.
    if removed.above and ids[removed.place - 1 : removed.place] == removed.above[:1]:
        return rows[removed.place - 1]
    return next((rows[ids.index(one)] for one in removed.above if one and one in ids), within.table.delimiter)


def _links_back(deletion: Deletion, tracker: Tracker) -> list[Splice]:
    back, edits = {row.id for row in deletion.rows}, []
    for link in deletion.links:
        if not (point := tracker.points.get(link.id)):
            continue
        if can_be_rewound(point.line.text, point.within.table, link.before, link.after):
            edits.append(splices.rewrite(point.line, link.before))
            continue
        needs = [*point.needs, *(need for need in link.needs if need.removesuffix("?") in back)]
        if have_same_cells(point.line.text, link.after):
            needs = link.needs
        edits.append(with_cells_fitted(point, {"Needs": ", ".join(dict.fromkeys(needs))}))
    return edits


def _without_lost_links(subject: Subject, deletion: Deletion, tracker: Tracker) -> list[Splice]:
    """A row that comes back may need one that was deleted after it."""
    gone, edits = deletions.deleted_ids(subject) - tracker.points.keys(), []
    for point in filter(None, (tracker.points.get(row.id) for row in deletion.rows)):
        needs = [need for need in point.needs if need.removesuffix("?") not in gone]
        if len(needs) < len(point.needs):
            edits.append(with_cells(point, {"Needs": ", ".join(needs)}))
    return edits
