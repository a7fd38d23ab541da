"""The Notes column, which is read only for the row in hand."""

from weakspot.trackers.cells import split_cells
from weakspot.trackers.markup import from_cell
from weakspot.trackers.model import NOTES, NamedTable, Point
from weakspot.trackers.read import named_cells
from weakspot.trackers.sections import name_key


def with_notes(table: NamedTable) -> NamedTable:
    """The table, with its Notes column among those that are read."""
    names = [name_key(name) for name in split_cells(table.table.header.text)]
    found = {NOTES: names.index(name_key(NOTES))} if name_key(NOTES) in names else {}
    return table._replace(columns={**table.columns, **found})


def notes_of(point: Point) -> str:
    return from_cell(named_cells(point.line, with_notes(point.within)).get(NOTES, ""))
