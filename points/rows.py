"""Edits to tables, and to the cells of a row that are not its schedule."""

import re
from collections.abc import Iterable, Mapping, Sequence

from weakspot.home.errors import Refusal
from weakspot.trackers.cells import new_header, new_row
from weakspot.trackers.formatting import fitted
from weakspot.trackers.markup import printable, to_cell
from weakspot.trackers.model import MERGED_INTO, POINT_COLUMNS, Point, Tracker
from weakspot.trackers.read import lacking_columns
from weakspot.trackers.sections import INFERRED, WEAK_SPOTS, find_section, section_end
from weakspot.trackers.splice import Splice
from weakspot.writer import splices


def with_cells(point: Point, cells: Mapping[str, str]) -> Splice:
    """The cells are Markdown. One whose column the table lacks is passed over."""
    written = {name: to_cell(value) for name, value in cells.items()}
    return splices.rewrite(point.line, splices.fill(point.line, point.within, written))


def with_cells_fitted(point: Point, cells: Mapping[str, str]) -> Splice:
    """As `with_cells`, and the row is padded as its table is."""
    return splices.rewrite(point.line, fitted(with_cells(point, cells).text.decode(), point.within.table))


def set_cells(tracker: Tracker, point: Point, cells: Mapping[str, str]) -> Splice:
    if lacks := tuple(name for name in cells if name not in point.within.columns):
        problem = lacking_columns(point.within.table, lacks)._replace(fix="add it")
        raise Refusal("missing-column", problem.describe(tracker.path))
    return with_cells(point, cells)


def set_merged(tracker: Tracker, point: Point, into: str) -> Splice:
    return set_cells(tracker, point, {"Status": status_cell(point, add=[MERGED_INTO + into])})


def status_cell(point: Point, *, add: Iterable[str] = (), remove: Iterable[str] = ()) -> str:
    return ", ".join(status for status in dict.fromkeys([*point.status, *add]) if status not in remove)


def tag_names(tags: Sequence[str]) -> list[str]:
    """The tags as they were typed. A space in one becomes a hyphen, since it would part the tag in two."""
    names = (
        "-".join(name.split()).lstrip("#") for given in tags for name in re.split("[,;]", printable(given))
    )
    return [name for name in dict.fromkeys(names) if name]


def status_and_needs(point: Point) -> dict[str, str]:
    return {"Status": ", ".join(point.status), "Needs": ", ".join(point.needs)}


def new_table(rows: Iterable[Mapping[str, str]], columns: Sequence[str] = POINT_COLUMNS) -> list[str]:
    return [*new_header(columns), *(new_row([row.get(name, "") for name in columns]) for row in rows)]


def end_of_rows(tracker: Tracker) -> int:
    """The byte before which a new table must go: where Inferred or Weak spots follows, or the text ends."""
    later = filter(None, (find_section(tracker, name) for name in (INFERRED, WEAK_SPOTS)))
    starts = (one.line.start for one in later if one.line.start > tracker.tables[0].table.header.start)
    return min(starts, default=section_end(tracker))
