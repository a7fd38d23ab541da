"""Where new rows go: beside their neighbours in the course, under a heading for each document and section."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from weakspot.points.candidates import Candidate
from weakspot.points.rows import new_table
from weakspot.trackers.markup import escape, to_cell
from weakspot.trackers.model import POINT_COLUMNS, NamedTable, Point, Tracker
from weakspot.trackers.scan import Heading
from weakspot.trackers.sections import (
    COVERAGE,
    INFERRED,
    POINTS,
    WEAK_SPOTS,
    find_section,
    name_key,
    section_end,
)
from weakspot.trackers.splice import Splice
from weakspot.writer import splices

_RESERVED = {name_key(name) for name in (COVERAGE, POINTS, INFERRED, WEAK_SPOTS)}
_FILLED = {"ID", "Point", "Answer", "Source", "Status"}
_TITLE_LEVEL = 3


class NewRow(NamedTuple):
    id: str
    cue: str
    answer: str
    source: str
    status: str

    @property
    def cells(self) -> dict[str, str]:
        return dict(zip(POINT_COLUMNS, map(to_cell, self), strict=False))


Entry = tuple[Candidate, Point | NewRow]


def topic_name(name: str) -> str:
    """A heading of the notes, changed if the tracker would take it for one of its own sections."""
    name = " ".join(name.split()).rstrip("# ")
    return f"{name} (notes)" if name_key(name) in _RESERVED else name


def empty_topic(title: str, section: str = "") -> list[str]:
    return [_title(title), "", *_table(section, [])]


def place_rows(tracker: Tracker, entries: Sequence[Entry]) -> list[Splice]:
    """The entries are in course order, each with the row that it has or is to have.

    Rows are found by their neighbours, so the learner may rename the headings and move the tables.
    """
    documents = [list(own) for _, own in groupby(entries, key=lambda one: (one[0].lecture, one[0].title))]
    # Insertions may share a place, where rows must come before new tables, and those before new titles.
    rows: list[Splice] = []
    tables: list[Splice] = []
    titles: list[Splice] = []
    waiting: list[str] = []  # the lines of new documents, which go before the next that has a heading
    for document, home in zip(documents, _homes(tracker, documents), strict=True):
        if home and waiting:
            titles.append(splices.insert_after_text(tracker.data, home.line.start, waiting[1:]))
            waiting = []
        placed = _place_document(tracker, document, home)
        rows += placed.rows
        tables += placed.tables
        if placed.homeless:
            waiting += ["", _title(document[0][0].title), *placed.homeless]
    return rows + tables + titles + ([after_the_points(tracker, waiting[1:])] if waiting else [])


class _Insertions(NamedTuple):
    rows: list[Splice]  # into tables that are there
    tables: list[Splice]
    homeless: list[str]  # the lines of tables that need a new heading to stand under


def _place_document(tracker: Tracker, document: Sequence[Entry], home: Heading | None) -> _Insertions:
    placed = _Insertions([], [], [])
    empty = {
        one.topics[-1]: one for one in tracker.tables if not one.table.rows and home in one.table.headings
    }
    end = section_end(tracker, home) if home else None  # where the next new table goes
    for section, entries in groupby(document, key=lambda entry: entry[0].section):
        rows = [row for _, row in entries]
        new = [row for row in rows if isinstance(row, NewRow)]
        if anchors := [row for row in rows if isinstance(row, Point) and can_hold(row.within)]:
            placed.rows.extend(_beside(tracker, rows, anchors))
            if (last := anchors[-1].within).topics:
                end = section_end(tracker, last.table.headings[-1])
        elif not new:
            continue
        elif home and (table := empty.pop(topic_name(section) or home.title, None)) and can_hold(table):
            placed.rows.append(_below(tracker, table, splices.last_line(table).start, new))
            end = section_end(tracker, table.table.headings[-1])
        elif end is not None:
            placed.tables.append(splices.insert_after_text(tracker.data, end, _table(section, new)))
        else:
            placed.homeless.extend(["", *_table(section, new)])
    return placed


def _homes(tracker: Tracker, documents: Sequence[Sequence[Entry]]) -> Iterator[Heading | None]:
    """Each document's heading: the one above its rows or, failing that, an unused one with its title."""
    homes = [_heading_above(document) for document in documents]
    taken = set(homes)
    free = {
        one.title: one for one in tracker.outline.headings if one.level == _TITLE_LEVEL and one not in taken
    }
    for document, home in zip(documents, homes, strict=True):
        yield home or free.pop(topic_name(document[0][0].title), None)


def _heading_above(document: Sequence[Entry]) -> Heading | None:
    headings = (one for _, row in document if isinstance(row, Point) for one in row.within.table.headings)
    return next((heading for heading in headings if heading.level == _TITLE_LEVEL), None)


def _title(name: str) -> str:
    return f"### {escape(topic_name(name))}"


def can_hold(table: NamedTable) -> bool:
    return table.columns.keys() >= _FILLED


def _beside(tracker: Tracker, rows: Sequence[Point | NewRow], anchors: Sequence[Point]) -> Iterator[Splice]:
    first, ids = anchors[0], {anchor.id for anchor in anchors}
    table = first.within
    position = len(tracker.data[: first.line.start].rstrip(b"\r\n"))  # on the line above it
    for row in rows:
        if isinstance(row, NewRow):
            yield _below(tracker, table, position, [row])
        elif row.id in ids:
            table, position = row.within, row.line.start


def _below(tracker: Tracker, table: NamedTable, position: int, rows: Sequence[NewRow]) -> Splice:
    return splices.insert_below(tracker.data, position, [splices.row_for(table, row.cells) for row in rows])


def _table(section: str, rows: Sequence[NewRow]) -> list[str]:
    heading = [f"#### {escape(topic_name(section))}", ""] if section else []
    return [*heading, *new_table(row.cells for row in rows)]


def after_the_points(tracker: Tracker, lines: list[str]) -> Splice:
    heading = find_section(tracker, POINTS)
    if heading and heading.level < _TITLE_LEVEL:
        end = section_end(tracker, heading, with_subsections=True)
        return splices.insert_after_text(tracker.data, end, lines)
    queue, end = find_section(tracker, WEAK_SPOTS), section_end(tracker)
    if queue and queue.line.start > tracker.tables[0].table.header.start:
        end = queue.line.start
    return splices.insert_after_text(tracker.data, end, [f"## {POINTS}", "", *lines])
