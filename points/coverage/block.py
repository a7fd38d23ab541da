"""The lines that Weakspot keeps in a tracker's Coverage section. The learner's own lines stay."""

import re
from collections.abc import Sequence

from weakspot.home.places import Subject
from weakspot.material.course import Course
from weakspot.points.building.record import load_record
from weakspot.points.courses import course_of
from weakspot.points.coverage.gaps import coverage_of
from weakspot.points.coverage.lines import files_named, gives_a_figure
from weakspot.points.coverage.words import block_lines, has_a_remark
from weakspot.points.ingest.ledger import Ledger, load_ledger, note_gaps
from weakspot.trackers.model import Tracker
from weakspot.trackers.sections import (
    COVERAGE,
    POINTS,
    coverage_items,
    find_section,
    section_end,
    without_step,
)
from weakspot.trackers.splice import Splice
from weakspot.writer import splices
from weakspot.writer.edit import edit_tracker


def refresh_coverage(subject: Subject, course: Course | None = None) -> None:
    """Bring the lines up to date after rows have come or gone. `course` spares reading it again.

    A tracker that was never ingested is left alone.
    """
    if (ledger := load_ledger(subject)).gaps is None:
        return
    lines: list[str] = []

    def refresh(tracker: Tracker) -> list[Splice]:
        current = course or course_of(subject, tracker)
        lines[:] = block_lines(coverage_of(current, tracker, load_record(subject)))
        return update_coverage(tracker, lines_of_ours(tracker, ledger, current), lines)

    edit_tracker(subject, refresh)
    note_gaps(subject, lines)


def lines_of_ours(tracker: Tracker, ledger: Ledger, course: Course) -> list[str]:
    """The lines of Coverage that Weakspot wrote, as the ledger has them.

    With no ledger, a line is ours by its form, if it is about a file that was just read.
    """
    names = {*course.files, *(file.name for file in course.syllabuses)}
    known = ledger.gaps
    if known is None:
        known = [
            line for line, name in files_named(tracker).items() if name in names and not has_a_remark(line)
        ]
    lines = (text for text, _ in coverage_items(tracker))
    return [line for line in lines if line in known or (gives_a_figure(line) and not has_a_remark(line))]


def closed(ours: Sequence[str], lines: Sequence[str]) -> list[str]:
    """The gaps that are gone, and not just at other pages or lines."""

    def about(line: str) -> str:
        return re.split(r"(?<=\w), (?=\w+ \d|under )| \(", without_step(line))[0]

    still = set(map(about, lines))
    return [without_step(line) for line in ours if about(line) not in still and not gives_a_figure(line)]


def update_coverage(tracker: Tracker, ours: Sequence[str], gaps: Sequence[str]) -> list[Splice]:
    """Say `gaps` in place of `ours`. One that has the learner's remark after it is not said again."""
    items = coverage_items(tracker)
    stale = [line for text, line in items if text in ours and text not in gaps]
    said = [text for text, _ in items if text not in ours or text in gaps]
    remarked = [text for text in said if text not in gaps]
    added = [
        f"- {gap}"
        for gap in gaps
        if gap not in said
        and not any(text.startswith((f"{gap} ", f"{without_step(gap)} ")) for text in remarked)
    ]
    edits = [
        splices.rewrite(line, added.pop(0)) if added else splices.delete(tracker.data, line) for line in stale
    ]
    if not added:
        return edits
    if heading := find_section(tracker, COVERAGE):
        end = section_end(tracker, heading)
        if items:
            return [*edits, splices.insert_below(tracker.data, len(tracker.data[:end].rstrip()), added)]
        return [splices.insert_after_text(tracker.data, end, added)]
    points = find_section(tracker, POINTS)
    end = points.line.start if points and points.line.number > 1 else section_end(tracker)
    return [splices.insert_after_text(tracker.data, end, [f"## {COVERAGE}", "", *added])]
