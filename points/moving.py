"""Finding or making a topic's table, and moving rows from one table to another."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from weakspot.home.errors import Refusal
from weakspot.home.messages import advising, arising_in
from weakspot.points.ingest.placement import after_the_points, can_hold, empty_topic, topic_name
from weakspot.trackers.cells import margin, new_row, split_cells
from weakspot.trackers.markup import printable
from weakspot.trackers.model import UNDER, NamedTable, Point, Tracker
from weakspot.trackers.scan import Line
from weakspot.trackers.sections import INFERRED, name_key, table_topic
from weakspot.trackers.splice import Splice
from weakspot.writer import splices
from weakspot.writer.edit import EditStep
from weakspot.writer.splices import with_columns


class Destination(NamedTuple):
    within: NamedTable
    below: Line


Destinations = Callable[[Tracker], Mapping[str, Destination]]  # by the IDs of the rows that go there


def topic_title(typed: str) -> str:
    """A topic as it was typed, where `A::B` is the B under A."""
    return topic_name(printable(typed).replace("::", UNDER))


def open_tables(tracker: Tracker) -> list[NamedTable]:
    """The tables in which a new row would be asked."""
    return [one for one in tracker.tables if can_hold(one) and not one.lacks and INFERRED not in one.topics]


def tables_named(tracker: Tracker, title: str) -> list[NamedTable]:
    """Those whose topic is this with the headings above it or, failing that, without them."""
    tables, wanted = [one for one in open_tables(tracker) if one.topics], title.casefold()
    whole = [one for one in tables if table_topic(one).casefold() == wanted]
    return whole or [one for one in tables if one.topics[-1].casefold() == wanted]


def add_topic(title: str, tracker: Tracker) -> list[Splice]:
    """Give the topic a table, unless it has one."""
    return [] if tables_named(tracker, title) else [after_the_points(tracker, empty_topic(title))]


def table_of(tracker: Tracker, title: str) -> NamedTable:
    """The topic's last table, once `add_topic` has run."""
    if not (tables := tables_named(tracker, title)):
        cause = f"a table under {title!r} would not be read"
        raise Refusal(
            "no-round-trip",
            arising_in(tracker.path, advising(cause, "run `weakspot check`", "try another name"), 1),
        )
    return tables[-1]


def steps_to_move(destinations: Destinations) -> list[EditStep]:
    """Every cell goes along, so a table first gains any column that it lacks for one."""
    return [partial(_add_columns, destinations), partial(_move, destinations)]


def _add_columns(destinations: Destinations, tracker: Tracker) -> list[Splice]:
    lacking: dict[int, tuple[NamedTable, dict[str, str]]] = {}
    for point_id, (within, _) in destinations(tracker).items():
        names = lacking.setdefault(within.table.header.number, (within, {}))[1]
        there = {name_key(name) for name in _header(within)}
        names |= {
            name_key(one): one for one, _ in _filled(tracker.points[point_id]) if name_key(one) not in there
        }
    return [
        edit
        for within, names in lacking.values()
        if names
        for edit in with_columns(within, [*names.values()])
    ]


def _move(destinations: Destinations, tracker: Tracker) -> list[Splice]:
    edits = []
    for point_id, (within, below) in destinations(tracker).items():
        point = tracker.points[point_id]
        edits.append(Splice(point.line.start, point.line.stop, b""))
        edits.append(splices.insert_below(tracker.data, below.start, [_row_in(within, point)]))
    return edits


def _row_in(within: NamedTable, point: Point) -> str:
    if _header(within) == _header(point.within):
        return margin(within.table.delimiter.text) + point.line.text.removeprefix(margin(point.line.text))
    cells = {name_key(name): value for name, value in _filled(point)}
    if len(cells) < len(_filled(point)):
        cause = f"{point.id} has cells in two columns of one name, so it was not moved"
        raise Refusal("no-round-trip", f"{cause}; give the columns different names")
    row = [cells.pop(name_key(name), "") for name in _header(within)]
    return margin(within.table.delimiter.text) + new_row(row)


def _header(within: NamedTable) -> Sequence[str]:
    return split_cells(within.table.header.text)


def _filled(point: Point) -> list[tuple[str, str]]:
    """The cells that hold something, each after its column's name. The learner's own columns count."""
    cells = zip(_header(point.within), split_cells(point.line.text), strict=False)
    return [(name, value) for name, value in cells if value]
