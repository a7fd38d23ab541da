"""Which of the points that have no row get one."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path

from weakspot.material.cards import id_in_name
from weakspot.material.course import Course
from weakspot.material.files import is_exercise
from weakspot.material.text import word_count
from weakspot.points.candidates import Candidate
from weakspot.points.courses import rows_by_section
from weakspot.points.diagrams.rows import shows_a_figure
from weakspot.points.ingest.matching import Known, cue_keys
from weakspot.points.ingest.placement import NewRow
from weakspot.points.keys import cue_key, text_key
from weakspot.points.patterns.cues import in_context
from weakspot.points.speech.spoken import MOST_CLAIMS_A_LECTURE
from weakspot.trackers.markup import from_cell
from weakspot.trackers.model import EXERCISE, RECALL, Point, Tracker
from weakspot.trackers.read import named_cells
from weakspot.trackers.sources import read_sources, source_files, write_sources

_TELLING_LINE_WORDS = 5


def new_rows(
    tracker: Tracker,
    course: Course,
    candidates: Sequence[Candidate],
    known: Known,
    ids: Iterator[str],
    recalled: Sequence[Point],
) -> dict[int, NewRow]:
    """The rows to add, each by the index of its point. No passage of the `recalled` rows is asked again."""
    is_recalled = _shares_a_line_with(recalled)
    points = {n: point for n, point in _wanted(tracker, course, candidates, known) if not is_recalled(point)}
    taken = {*tracker.points, *tracker.left_out}

    def id_for(point: Candidate) -> str:
        named = id_in_name(point.sources[0].file) if point.is_card else None
        taken.add(row_id := named if named and named not in taken else next(ids))
        return row_id

    def row_for(point: Candidate, cue: str) -> NewRow:
        kinds = {
            EXERCISE: is_exercise(Path(point.sources[0].file)),
            RECALL: point.is_recall,
            "unverified": point.unverified,
        }
        status = ", ".join(name for name, holds in kinds.items() if holds)
        return NewRow(id_for(point), cue, point.answer, write_sources(point.sources), status)

    return {number: row_for(points[number], cue) for number, cue in _own_cues(tracker, points)}


def _wanted(
    tracker: Tracker, course: Course, candidates: Sequence[Candidate], known: Known
) -> Iterator[tuple[int, Candidate]]:
    """The points of the given files that are to get a row, each with its index."""
    verified = {row.id for row, point in known.values() if not point.unverified}
    claims = [row for row in tracker.points.values() if "unverified" in row.status and row.id not in verified]
    room, unreadable = _room_for_claims(course, claims), _unreadable_cues(tracker)
    by_section = rows_by_section(course, tracker)
    built = {section for section, rows in by_section.items() if any(row.has_weight for row in rows)}
    for number, point in enumerate(candidates):
        if number in known or course.given.isdisjoint(source.file for source in point.sources):
            continue
        if (
            point.is_recall
            and built
            and not shows_a_figure(point.cue)
            and course.section_at(point.sources[0], point.answer) in built
        ):
            continue
        if unreadable and not unreadable.isdisjoint(cue_keys(point)):
            continue
        if not point.unverified:
            yield number, point
        elif room[point.lecture] > 0:
            room[point.lecture] -= 1
            yield number, point


def _shares_a_line_with(rows: Sequence[Point]) -> Callable[[Candidate], bool]:
    """A test of whether a recall point has a sentence, or all the short lines, of these rows in its file."""
    said = defaultdict[str, str](str)
    for row in rows:
        for file in source_files(row.source):
            said[file] += f" {text_key(row.answer)} "

    def shares(point: Candidate) -> bool:
        if not point.is_recall or not (text := said[point.sources[0].file]):
            return False
        lines = [line.removeprefix("- ") for line in point.answer.split("\n")]
        shared = [line for line in lines if f" {text_key(line)} " in text]
        return shared == lines or any(word_count(line) >= _TELLING_LINE_WORDS for line in shared)

    return shares


def _own_cues(tracker: Tracker, points: Mapping[int, Candidate]) -> Iterator[tuple[int, str]]:
    """Each point's index, and a cue that no other row has.

    A cue that is shared names its document. Where that won't do, the point is left out.
    """
    used = {cue_key(row.cue) for row in tracker.points.values() if row.is_live} if points else set()
    uses = Counter(cue_key(point.cue) for point in points.values())
    for number, point in points.items():
        key = cue_key(point.cue)
        is_clear = point.is_card or (uses[key] == 1 and key not in used)
        cue = point.cue if is_clear else in_context(point.cue, point.title)
        if point.is_card or cue_key(cue) not in used:
            used.add(cue_key(cue))
            yield number, cue


def _room_for_claims(course: Course, claims: Sequence[Point]) -> list[int]:
    """A claim that the learner dropped keeps its place, or dropping it would only bring the next."""
    used = Counter(source.file for row in claims for source in read_sources(row.source)[:1])
    return [MOST_CLAIMS_A_LECTURE - sum(used[file.name] for file in lecture) for lecture in course.lectures]


def _unreadable_cues(tracker: Tracker) -> set[str]:
    """A row with a mistake in it is still the learner's row for that point."""
    read = {point.line.number for point in tracker.points.values()}
    rows = ((line, table) for table in tracker.tables for line in table.table.rows if line.number not in read)
    return {text_key(from_cell(named_cells(line, table)["Point"])) for line, table in rows}
