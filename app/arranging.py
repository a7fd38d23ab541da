"""Tagging points, and moving them to another topic. Each returns the IDs of the rows that it changed."""

from collections.abc import Sequence
from functools import partial

from weakspot.app.subjects import load_subject
from weakspot.home.errors import Refusal
from weakspot.home.places import SubjectName, find_subject
from weakspot.points.coverage.block import refresh_coverage
from weakspot.points.moving import (
    Destination,
    add_topic,
    open_tables,
    steps_to_move,
    table_of,
    tables_named,
    topic_title,
)
from weakspot.points.rows import set_cells, status_cell, tag_names
from weakspot.points.selection import Choice
from weakspot.points.undoing import recording
from weakspot.trackers.markup import escape
from weakspot.trackers.model import TAGS, Point, Tracker
from weakspot.trackers.sections import INFERRED, table_topic
from weakspot.trackers.splice import Splice
from weakspot.writer import splices
from weakspot.writer.edit import edit_tracker
from weakspot.writer.splices import with_columns


def topics_to_add_to(name: SubjectName) -> list[str]:
    """Each topic that can take a point, with the headings above it."""
    return [*filter(None, dict.fromkeys(map(table_topic, open_tables(load_subject(name).tracker))))]


def tag_points(name: SubjectName, choice: Choice, tags: Sequence[str], *, remove: bool = False) -> list[str]:
    """Give the points these tags, or take them off. Letter case does not tell two tags apart."""
    if not (names := tag_names(tags)):
        raise Refusal("bad-name", "the tag is empty; give a word")

    def tags_for(point: Point) -> list[str]:
        if remove:
            return [tag for tag in point.tags if tag.casefold() not in map(str.casefold, names)]
        return [*point.tags, *(tag for tag in names if tag.casefold() not in map(str.casefold, point.tags))]

    def changing(tracker: Tracker) -> list[Point]:
        return [point for point in choice.rows(tracker) if tags_for(point) != [*point.tags]]

    def add_column(tracker: Tracker) -> list[Splice]:
        tables = {point.within.table.header.number: point.within for point in changing(tracker)}
        return [
            edit for one in tables.values() if TAGS not in one.columns for edit in with_columns(one, [TAGS])
        ]

    def write(tracker: Tracker) -> list[Splice]:
        rows = changing(tracker)
        ids[:] = [point.id for point in rows]
        return [set_cells(tracker, row, {TAGS: ", ".join(map(escape, tags_for(row)))}) for row in rows]

    with recording(subject := find_subject(name), "untag" if remove else "tag", ", ".join(names)) as ids:
        edit_tracker(subject, add_column, write)
    return ids


def move_points(name: SubjectName, choice: Choice, topic: str) -> list[str]:
    """Put the points at the end of a topic, which is made if it is new. Their IDs and marks go along."""
    if not (title := topic_title(topic)):
        raise Refusal("bad-name", "the topic is empty; give some words")

    def choose(tracker: Tracker) -> list[Splice]:
        topics = [*dict.fromkeys(map(table_topic, tables_named(tracker, title)))]
        if len(topics) > 1:
            raise Refusal("bad-name", f"{title!r} could be {' or '.join(topics)}; give one of those in full")
        chosen = {point.id for point in choice.rows(tracker) if table_topic(point.within) not in topics}
        rows = [point for point in tracker.points.values() if point.id in chosen]
        ids[:] = [point.id for point in rows]
        # The heading was all that told such a row from one that quotes the course.
        inferred = (point for point in rows if INFERRED in point.within.topics)
        return [set_cells(tracker, row, {"Status": status_cell(row, add=["inferred"])}) for row in inferred]

    def destinations(tracker: Tracker) -> dict[str, Destination]:
        within = table_of(tracker, title)
        return dict.fromkeys(ids, Destination(within, splices.last_line(within)))

    with recording(subject := find_subject(name), "move", title) as ids:
        edit_tracker(subject, choose, partial(add_topic, title), *steps_to_move(destinations))
    refresh_coverage(subject)
    return ids
