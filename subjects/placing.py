"""Where new rows go: a heading for each document, and a table for each of its sections."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from weakspot.subjects.matching import Incoming
from weakspot.trackers.cells import new_header, new_row
from weakspot.trackers.markup import escape, to_cell
from weakspot.trackers.model import POINT_COLUMNS, Tracker
from weakspot.trackers.sections import (
    COVERAGE,
    INFERRED,
    POINTS,
    WEAK_SPOTS,
    find_section,
    name_key,
    section_end,
)
from weakspot.trackers.window import Splice
from weakspot.writer import splices

_RESERVED = {name_key(name) for name in (COVERAGE, POINTS, INFERRED, WEAK_SPOTS)}
_FILLED = {"ID", "Point", "Answer", "Source"}
_TITLE_LEVEL = 3


def topic_name(name: str) -> str:
    """A heading of the notes, changed if the tracker would take it for one of its own sections."""
    name = " ".join(name.split()).rstrip("# ")
    return f"{name} (notes)" if name_key(name) in _RESERVED else name


def empty_topic(title: str, section: str) -> list[str]:
    return [f"### {escape(title)}", "", *_table(section, [])]


def place_rows(tracker: Tracker, points: Sequence[Incoming], ids: Iterator[str]) -> list[Splice]:
    topics: dict[str, dict[str, list[Incoming]]] = defaultdict(lambda: defaultdict(list))
    for point in points:
        topics[point.title][point.section].append(point)
    tables = {table.topics[-depth:]: table for table in tracker.tables for depth in (1, 2)}
    titles = {heading.title: heading for heading in tracker.outline.headings if heading.level == _TITLE_LEVEL}

    # Insertions may share a place, where rows must come before new tables, and those before new titles.
    rows: list[Splice] = []
    sections: list[Splice] = []
    documents: list[str] = []
    for title, by_section in topics.items():
        heading = titles.get(title)
        documents += [] if heading else ["", f"### {escape(title)}"]
        for section, members in sorted(by_section.items(), key=lambda item: bool(item[0])):
            cells = [_cells(next(ids), point) for point in members]
            table = tables.get((title, section) if section else (title,)) if heading else None
            if table and table.columns.keys() >= _FILLED:
                lines = [splices.row_for(table, row) for row in cells]
                rows.append(splices.insert_below(tracker.data, splices.last_line(table).start, lines))
            elif heading:
                end = section_end(tracker, heading, with_subsections=bool(section))
                sections.append(splices.insert_after_text(tracker.data, end, _table(section, cells)))
            else:
                documents += ["", *_table(section, cells)]
    return rows + sections + ([_after_the_points(tracker, documents[1:])] if documents else [])


def _cells(point_id: str, point: Incoming) -> dict[str, str]:
    return {
        "ID": point_id,
        "Point": to_cell(point.cue),
        "Answer": to_cell(point.answer),
        "Source": to_cell(point.source),
    }


def _table(section: str, rows: Sequence[dict[str, str]]) -> list[str]:
    heading = [f"#### {escape(section)}", ""] if section else []
    return [
        *heading,
        *new_header(POINT_COLUMNS),
        *(new_row([row.get(n, "") for n in POINT_COLUMNS]) for row in rows),
    ]


def _after_the_points(tracker: Tracker, lines: list[str]) -> Splice:
    heading = find_section(tracker, POINTS)
    if heading and heading.level < _TITLE_LEVEL:
        return splices.insert_after_text(
            tracker.data, section_end(tracker, heading, with_subsections=True), lines
        )
    queue = find_section(tracker, WEAK_SPOTS)
    end = (
        queue.line.start
        if queue and queue.line.start > tracker.tables[0].table.header.start
        else section_end(tracker)
    )
    return splices.insert_after_text(tracker.data, end, [f"## {POINTS}", "", *lines])
