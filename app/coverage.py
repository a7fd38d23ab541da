"""How much of its course a subject covers."""

from typing import NamedTuple

from weakspot.app.subjects import load_subject
from weakspot.home.places import SubjectName
from weakspot.home.settings import Settings, usable_settings
from weakspot.points.building.record import load_record
from weakspot.points.courses import barred_files, course_of
from weakspot.points.coverage.block import lines_of_ours
from weakspot.points.coverage.gaps import Coverage, coverage_of
from weakspot.points.ingest.ledger import load_ledger
from weakspot.trackers.sections import coverage_items


class CoverageReport(NamedTuple):
    """The coverage of a subject, with all that decides what to do about a gap."""

    coverage: Coverage
    learners_lines: list[str]  # of the tracker's Coverage section
    files_left_out: int
    has_proposed_points: bool
    settings: Settings


def coverage(name: SubjectName) -> Coverage:
    """The share of sections that have a point, and each gap."""
    subject, tracker = load_subject(name)
    course = course_of(subject, tracker)
    return coverage_of(course, tracker, load_record(subject))


def coverage_report(name: SubjectName) -> CoverageReport:
    """With no course files to work from, every line of the Coverage section is the learner's."""
    subject, tracker = load_subject(name)
    course = course_of(subject, tracker)
    ours = lines_of_ours(tracker, load_ledger(subject), course) if course.files else []
    return CoverageReport(
        coverage_of(course, tracker, load_record(subject)),
        [text for text, _ in coverage_items(tracker) if text not in ours],
        barred_files(course),
        any(row.is_live and "proposed" in row.status for row in tracker.points.values()),
        usable_settings()[0],
    )
