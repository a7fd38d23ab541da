"""The course that stands behind a tracker, and which of its rows rest on each section."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from weakspot.home.places import Subject
from weakspot.material.cache import ReadingCache, setting
from weakspot.material.course import Course, CourseSection, SectionId, read_course
from weakspot.points.coverage.lines import files_named
from weakspot.points.ingest.ledger import Ledger, load_ledger
from weakspot.trackers.bounds import Barred, bounds_of
from weakspot.trackers.model import Point, Tracker
from weakspot.trackers.sources import find_source, read_sources, syllabus_of


def course_of(subject: Subject, tracker: Tracker) -> Course:
    """The files that were ingested or that a row cites, as far as they are on disk."""
    bounds = bounds_of(tracker)
    readings, folders = ReadingCache(subject, setting(tracker, "transcripts"), bounds), bounds.folders
    known = known_files(tracker, ledger := load_ledger(subject), folders)
    course = read_course(readings, folders, [], known, syllabus_of(tracker, folders), lambda *_: None)
    course.others = [name for name in ledger.others if find_source(name, folders)]
    if subject.state.is_dir():
        readings.save()
    return course


def barred_files(course: Course) -> int:
    """How many of its files were not read, for being out of bounds."""
    return sum(isinstance(file.reading.cause, Barred) for file in course.files.values())


def known_files(tracker: Tracker, ledger: Ledger, folders: Sequence[Path]) -> list[Path]:
    names = [*ledger.files, *files_named(tracker, with_syllabuses=False).values()]
    cells = dict.fromkeys(point.source for point in tracker.points.values())
    names += [source.file for cell in cells for source in read_sources(cell) if source.unit]
    found = (find_source(name, folders) for name in dict.fromkeys(names))
    return [path for path in found if path and path.is_file()]


def rows_by_section(
    course: Course, tracker: Tracker, with_figures: Sequence[CourseSection] = ()
) -> defaultdict[SectionId, list[Point]]:
    """Without the rows that are retired or merged. One with several sources is under each.

    A page that has no words is a section only if it is among those `with_figures`.
    """
    wordless = {one.file.source(one.figures[0].place): one.id for one in with_figures if not one.passages}
    rows = defaultdict[SectionId, list[Point]](list)
    for row in (row for row in tracker.points.values() if (course.sections or with_figures) and row.is_live):
        sources = read_sources(row.source)
        sections = [*(course.section_at(one, row.answer) for one in sources), *map(wordless.get, sources)]
        for section in dict.fromkeys(filter(None, sections)):
            rows[section].append(row)
    return rows
