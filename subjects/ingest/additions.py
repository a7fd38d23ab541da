"""Which of the points that have no row get one."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from weakspot.material.cards import id_in_name
from weakspot.material.course.model import CoursePoint
from weakspot.material.course.spoken import MOST_CLAIMS_A_LECTURE
from weakspot.material.files import is_exercise
from weakspot.material.finders.cues import in_context
from weakspot.subjects.ingest.course import Course
from weakspot.subjects.ingest.matching import cue_keys, text_key
from weakspot.subjects.ingest.placing import NewRow
from weakspot.trackers.markup import from_cell
from weakspot.trackers.model import EXERCISE, Point, Tracker
from weakspot.trackers.read import named_cells
from weakspot.trackers.sources import read_sources, write_sources


def new_rows(
    tracker: Tracker, course: Course, known: Mapping[int, tuple[Point, CoursePoint]], ids: Iterator[str]
) -> dict[int, NewRow]:
    """By the index of their points."""
    verified = {row.id for row, point in known.values() if not point.unverified}
    claims = [row for row in tracker.points.values() if "unverified" in row.status and row.id not in verified]
    room, unreadable, points = _room_for_claims(course, claims), _unreadable_cues(tracker), {}
    for number, point in enumerate(course.points):
        if number in known or course.given.isdisjoint(source.file for source in point.sources):
            continue
        if unreadable.isdisjoint(cue_keys(point)) and (not point.unverified or room[point.lecture] > 0):
            if point.unverified:
                room[point.lecture] -= 1
            points[number] = point
    cues = [point.cue for point in points.values()] + [row.cue for row in tracker.points.values() if points]
    uses = Counter(map(text_key, cues))

    taken = {*tracker.points, *tracker.left_out}

    def id_for(point: CoursePoint) -> str:
        named = id_in_name(point.sources[0].file) if point.is_card else None
        taken.add(row_id := named if named and named not in taken else next(ids))
        return row_id

    def row_for(point: CoursePoint) -> NewRow:
        """Where a cue has different answers in different places, it names its document."""
        is_clear = uses[text_key(point.cue)] == 1 or point.unverified or point.is_card
        cue = point.cue if is_clear else in_context(point.cue, point.title)
        status = EXERCISE if is_exercise(Path(point.sources[0].file)) else "unverified" * point.unverified
        return NewRow(id_for(point), cue, point.answer, write_sources(point.sources), status)

    return {number: row_for(point) for number, point in points.items()}


def _room_for_claims(course: Course, claims: Sequence[Point]) -> list[int]:
    """A claim that the learner dropped keeps its place, or dropping it would only bring the next."""
    used = Counter(source.file for row in claims for source in read_sources(row.source)[:1])
    return [MOST_CLAIMS_A_LECTURE - sum(used[file.name] for file in lecture) for lecture in course.lectures]


def _unreadable_cues(tracker: Tracker) -> set[str]:
    """A row with a mistake in it is still the learner's row for that point."""
    read = {point.line.number for point in tracker.points.values()}
    rows = ((line, table) for table in tracker.tables for line in table.table.rows if line.number not in read)
    return {text_key(from_cell(named_cells(line, table)["Point"])) for line, table in rows}
