"""Every problem in a tracker, and the few that can be mended without a guess."""

from collections.abc import Iterator
from pathlib import Path

from weakspot.engine.prerequisites import loops, survivor
from weakspot.home.places import Subject
from weakspot.material.files import is_exercise
from weakspot.points.bounds_problems import bounds_problems
from weakspot.points.coverage.lines import files_named
from weakspot.points.ids import fresh_ids
from weakspot.points.provenance import source_problems
from weakspot.trackers.bounds import bounds_of
from weakspot.trackers.cells import split_cells
from weakspot.trackers.model import (
    BY_OCR,
    MERGED_INTO,
    NOT_ASKED,
    NOT_READ,
    RECALL,
    SOURCE_GONE,
    Point,
    Tracker,
)
from weakspot.trackers.problems import Problem, Unreadable, warning
from weakspot.trackers.read import named_cells, read_tracker
from weakspot.trackers.sources import source_files
from weakspot.trackers.splice import Splice
from weakspot.writer import splices
from weakspot.writer.edit import edit_tracker
from weakspot.writer.notices import answers_overwritten, copies_left
from weakspot.writer.splices import with_columns

_STATUSES = (*NOT_ASKED, *NOT_READ, RECALL, BY_OCR, SOURCE_GONE)


def check(subject: Subject) -> tuple[Tracker | None, list[Problem]]:
    """The tracker, or None if it can't be read, and its problems in the order of their lines."""
    try:
        tracker = read_tracker(subject)
    except Unreadable as error:
        return None, sorted(error.problems + copies_left(subject))
    problems = [*tracker.problems, *source_problems(subject, tracker), *bounds_problems(subject, tracker)]
    problems += copies_left(subject) + answers_overwritten(subject, tracker)
    for point in tracker.points.values():
        problems += _row_problems(tracker, point)
    for ring in loops(tracker.points):
        cause = f"these rows wait on each other: {' needs '.join(ring)}"
        problems.append(Problem(tracker.points[ring[0]].line.number, cause, "take one link out of Needs"))
    for point_id, entry in tracker.queue.items():
        if not _exists(tracker, point_id):
            problems.append(warning(entry.line.number, f"the weak spot {point_id} has no row", "delete it"))
    return tracker, sorted(problems)


def exercise_files(tracker: Tracker) -> list[Path]:
    """The exercise files that have a row, and those that ingest had to leave out."""
    rows = (one for one in tracker.points.values() if one.is_exercise and one.askable)
    names = [name for point in rows for name in source_files(point.source)[:1]]
    names += [name for name in files_named(tracker).values() if is_exercise(Path(name))]
    return [*filter(None, map(bounds_of(tracker).find, dict.fromkeys(names)))]


def fix(subject: Subject) -> list[str]:
    """Add missing columns and IDs. Returns what was done."""
    done: dict[int, str] = {}

    def add_columns(tracker: Tracker) -> list[Splice]:
        edits = []
        for within in (table for table in tracker.tables + tracker.queues if table.lacks):
            done[within.table.header.number] = f"added {', '.join(within.lacks)}"
            edits += with_columns(within, within.lacks)
        return edits

    def add_ids(tracker: Tracker) -> list[Splice]:
        ids, edits = fresh_ids(subject, tracker), []
        for within in tracker.tables:
            for line in within.table.rows:
                cells = named_cells(line, within)
                if cells["Point"] and not cells["ID"] and len(split_cells(line.text)) <= within.width:
                    done[line.number] = f"gave the row the ID {(point_id := next(ids))}"
                    edits.append(splices.rewrite(line, splices.fill(line, within, {"ID": point_id})))
        return edits

    edit_tracker(subject, add_columns, add_ids)
    return [f"{subject.path}:{line}: {what}" for line, what in sorted(done.items())]


def _exists(tracker: Tracker, point_id: str) -> bool:
    return point_id in tracker.points or point_id in tracker.left_out


def _row_problems(tracker: Tracker, point: Point) -> Iterator[Problem]:
    line = point.line.number
    for need in point.needs:
        if not _exists(tracker, need.removesuffix("?")):
            yield Problem(
                line, f"{point.id} needs {need}, which no row has as its ID", "correct or delete it"
            )
        elif need == point.id:
            yield Problem(line, f"{point.id} needs itself", "take it out of Needs")
    target = point.merged_into
    if target and not survivor(point.id, tracker.points) and target not in tracker.left_out:
        cause = f"{point.id} is merged into {target}, which leads to no row"
        yield Problem(line, cause, "name the row that stays")
    for status in point.status:
        if status not in _STATUSES and not status.startswith(MERGED_INTO):
            known = f"use {', '.join(_STATUSES)} or {MERGED_INTO}ID"
            yield warning(line, f"the status {status!r} has no effect", known)
    if point.askable and not point.answer:
        yield warning(line, f"{point.id} has no Answer to mark against", "write one")
    if (memory := named_cells(point.line, point.within).get("Memory")) and not point.schedule.memory:
        yield warning(
            line, f"the Memory {memory!r} is not stability/difficulty", "clear it, and it is estimated"
        )
    if point.askable and point.schedule.marks and not point.schedule.due:
        yield warning(line, f"{point.id} has marks but no Due, so it counts as due", "give it a date")
