"""Deleted rows still take part in matching, so that their points do not count as new."""

from pathlib import Path

from weakspot.home.places import Subject
from weakspot.trackers.fields import read_point
from weakspot.trackers.model import Point, Tracker
from weakspot.trackers.sources import read_sources
from weakspot.writer import deletions


def deleted_rows(subject: Subject, tracker: Tracker) -> dict[str, Point]:
    """Those that were read from material which is still there. They stand on no line of their own."""
    table, rows = tracker.tables[0], {}
    for deletion in deletions.read(subject):
        cards = {Path(file).name for file in deletion.files}
        for removed in deletion.rows:
            row = read_point(removed.cells, table.table.header, table)
            is_read = any(one.unit and Path(one.file).name not in cards for one in read_sources(row.source))
            if is_read and row.id not in tracker.points and row.id not in tracker.left_out:
                rows[row.id] = row
    return rows
