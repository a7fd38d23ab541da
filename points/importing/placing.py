"""Where imported rows go: under a heading for each deck, in its table if it has one."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from weakspot.points.ingest.placement import topic_name
from weakspot.points.rows import end_of_rows, new_table
from weakspot.trackers.cells import split_cells
from weakspot.trackers.markup import escape, printable
from weakspot.trackers.model import NOTES, POINT_COLUMNS, TAGS, NamedTable, Tracker
from weakspot.trackers.notes import with_notes
from weakspot.trackers.scan import Heading
from weakspot.trackers.sections import INFERRED, POINTS, WEAK_SPOTS, find_section, name_key, section_end
from weakspot.trackers.splice import Splice
from weakspot.writer import splices
from weakspot.writer.splices import with_columns

Topic = tuple[str, ...]
Cells = Mapping[str, str]

_TOP_LEVEL, _DEPTH = 3, 4


def as_topic(names: Sequence[str]) -> Topic:
    """Markdown has six levels of heading, so the deepest decks share the last."""
    path = [*names[: _DEPTH - 1], " / ".join(names[_DEPTH - 1 :])]
    return tuple(topic_name(printable(name)) or "Cards" for name in path if name)


def headings_for(topic: Topic, after: Topic = ()) -> list[str]:
    """The lines of the topic's headings, without those that it shares with the topic `after` above it."""
    shared = next((n for n, name in enumerate(topic) if after[n : n + 1] != (name,)), len(topic))
    titles = (f"{'#' * (_TOP_LEVEL + n)} {escape(name)}" for n, name in enumerate(topic) if n >= shared)
    return [line for title in titles for line in (title, "")]


def add_columns(tracker: Tracker, rows: Mapping[Topic, Sequence[Cells]]) -> list[Splice]:
    """Give the tables that are to take these rows any column that they lack."""
    edits = []
    for topic, within in _tables(tracker).items():
        there = set(map(name_key, split_cells(within.table.header.text)))
        wanted = columns_for(rows[topic]) if topic in rows else []
        if lacks := [name for name in wanted if name_key(name) not in there]:
            edits += with_columns(within, lacks)
    return edits


def place_rows(tracker: Tracker, rows: Mapping[Topic, Sequence[Cells]]) -> list[Splice]:
    tables, headings, edits = _tables(tracker), _headings(tracker), []
    below: dict[tuple[Topic, bool], list[Topic]] = defaultdict(list)
    for topic in _as_a_tree(rows):
        if table := tables.get(topic):
            lines = [splices.row_for(with_notes(table), row) for row in rows[topic]]
            edits.append(splices.insert_below(tracker.data, splices.last_line(table).start, lines))
        else:
            parent = next((topic[:n] for n in range(len(topic), 0, -1) if topic[:n] in headings), ())
            below[parent, parent != topic].append(topic)
    # Insertions may share a place, where the innermost must come first.
    for parent, is_nested in sorted(below, key=lambda place: (-len(place[0]), place[1])):
        lines, after = [], parent
        for topic in below[parent, is_nested]:
            lines += ["", *headings_for(topic, after), *new_table(rows[topic], columns_for(rows[topic]))]
            after = topic
        if heading := headings.get(parent):
            end = section_end(tracker, heading, with_subsections=is_nested)
        else:
            end = _end_of_points(tracker)
        edits.append(splices.insert_after_text(tracker.data, end, lines[1:]))
    return edits


def columns_for(rows: Sequence[Cells]) -> list[str]:
    return [*POINT_COLUMNS, *(name for name in (TAGS, NOTES) if any(row.get(name) for row in rows))]


def _as_a_tree(topics: Iterable[Topic]) -> list[Topic]:
    """In the order given, but with each topic's subtopics straight after it."""
    first: dict[Topic, int] = {}
    for topic in (topics := list(topics)):
        for depth in range(len(topic)):
            first.setdefault(topic[: depth + 1], len(first))
    return sorted(topics, key=lambda topic: [first[topic[: depth + 1]] for depth in range(len(topic))])


def _headings(tracker: Tracker) -> dict[Topic, Heading]:
    found: dict[Topic, Heading] = {}
    path: list[Heading] = []
    for heading in tracker.outline.headings:
        path = [*(outer for outer in path if outer.level < heading.level), heading]
        if topic := _topic_of(path):
            found.setdefault(topic, heading)
    return found


def _tables(tracker: Tracker) -> dict[Topic, NamedTable]:
    return {topic: table for table in tracker.tables if (topic := _topic_of(table.table.headings))}


def _topic_of(path: Sequence[Heading]) -> Topic:
    if any(name_key(one.title) in (name_key(INFERRED), name_key(WEAK_SPOTS)) for one in path):
        return ()
    return tuple(one.title for one in path if one.level >= _TOP_LEVEL)


def _end_of_points(tracker: Tracker) -> int:
    if (heading := find_section(tracker, POINTS)) and 1 < heading.level < _TOP_LEVEL:
        return section_end(tracker, heading, with_subsections=True)
    return end_of_rows(tracker)
