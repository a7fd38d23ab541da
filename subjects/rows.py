"""Edits to the cells of a row that are not its schedule."""

from collections.abc import Iterable, Mapping

from weakspot.home.errors import Refusal
from weakspot.trackers.markup import to_cell
from weakspot.trackers.model import Point, Tracker
from weakspot.trackers.read import lacking_columns
from weakspot.trackers.window import Splice
from weakspot.writer import splices


def with_cells(point: Point, cells: Mapping[str, str]) -> Splice:
    """The cells are Markdown. One whose column the table lacks is passed over."""
    written = {name: to_cell(value) for name, value in cells.items()}
    return splices.rewrite(point.line, splices.fill(point.line, point.within, written))


def set_cells(tracker: Tracker, point: Point, cells: Mapping[str, str]) -> Splice:
    if lacks := tuple(name for name in cells if name not in point.within.columns):
        problem = lacking_columns(point.within.table, lacks)._replace(fix="add it")
        raise Refusal("missing-column", problem.describe(tracker.path))
    return with_cells(point, cells)


def status_cell(point: Point, *, add: Iterable[str] = (), remove: Iterable[str] = ()) -> str:
    return ", ".join(status for status in dict.fromkeys([*point.status, *add]) if status not in remove)
