"""The lines that ingest keeps in a tracker's Coverage section. The learner's own lines stay."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from weakspot.material.course.model import File
from weakspot.material.course.topics import missing_topics
from weakspot.subjects.ingest.course import Course
from weakspot.subjects.ingest.ledger import Ledger
from weakspot.trackers.model import Tracker
from weakspot.trackers.sections import COVERAGE, POINTS, coverage_items, find_section, section_end
from weakspot.trackers.window import Splice
from weakspot.writer import splices

_MISSING, _ONLY_SPOKEN, _NO_SLIDES = "Not in the material", "Only in captions", "Captions and no slides"
_UNREAD, _UNSOLVED, _BARREN = "Could not be read", "Exercises with no solution", "No points from"
_ABOUT_A_FILE = re.compile(
    rf"(?:{_UNREAD}|{_UNSOLVED}|{_BARREN}|{_NO_SLIDES}): (?P<file>.+?)"
    r"(?:, \w+ [\d, -]+(?: and \d+ more)?)?(?: \([^()]*\)|:\d+ \(.*\)|, under .*)?"
    rf"|(?:{_MISSING}|{_ONLY_SPOKEN}): .* \(named in (?P<syllabus>.+), \w+ \d+\)"
)
_UNITS = {"L": "line", "page": "page", "slide": "slide", "t": "second"}
_SECTIONS_NAMED, _PLACES_NAMED = 6, 12


def gaps_in(course: Course) -> list[str]:
    """The most serious first, since a session's opening shows only a few."""
    gaps = [*_missing_topics(course), *_without_slides(course.lectures)]
    gaps += [
        f"{_UNREAD}: {file.name}{file.place_of_cause} ({file.reading.cause})"
        for file in course.files.values()
        if file.reading.cause
    ]
    exported = {twin.pdf.name for twin in course.twins}  # their gaps are their originals'
    files = [file for lecture in course.lectures for file in lecture if file.name not in exported]
    gaps += [
        f"{_UNREAD}: {_at(file, file.reading.pictures)} (pictures only)"
        for file in files
        if file.reading.pictures
    ]
    gaps += [f"{_UNSOLVED}: {_at(file, file.reading.unsolved)}" for file in files if file.reading.unsolved]
    for file in files:
        if not file.reading.points and not file.reading.claims:
            gaps.append(f"{_BARREN}: {file.name}")
        elif names := file.reading.barren:
            more = f"; and {len(names) - _SECTIONS_NAMED} more" * (len(names) > _SECTIONS_NAMED)
            gaps.append(f"{_BARREN}: {file.name}, under {'; '.join(names[:_SECTIONS_NAMED])}{more}")
    return [" ".join(gap.split("\n")) for gap in gaps]


def _missing_topics(course: Course) -> Iterator[str]:
    for syllabus in course.syllabuses:
        if not syllabus.reading.topics:
            yield f"{_UNREAD}: {syllabus.name} (no topics were found in it; list them one to a line)"
        for topic, is_spoken in missing_topics(syllabus.reading.topics, course.readable):
            where = _at(syllabus, [topic.place])
            yield f"{_ONLY_SPOKEN if is_spoken else _MISSING}: {topic.name} (named in {where})"


def _without_slides(lectures: Sequence[Sequence[File]]) -> Iterator[str]:
    """In a course that has no slides at all, notes stand in for them."""
    has_decks = any(file.reading.kind == "slides" for lecture in lectures for file in lecture)
    for lecture in lectures:
        kinds = {file.reading.kind for file in lecture}
        if "slides" not in kinds and (has_decks or "notes" not in kinds):
            note = " (it has notes)" * ("notes" in kinds)
            yield from (f"{_NO_SLIDES}: {file.name}{note}" for file in lecture if not file.is_written)


def _at(file: File, places: Sequence[int]) -> str:
    """As in `week2.pdf, pages 3, 7-9`."""
    runs = [
        [place for _, place in run]
        for _, run in groupby(enumerate(places), key=lambda pair: pair[1] - pair[0])
    ]
    listed = ", ".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs[:_PLACES_NAMED])
    listed += f" and {rest} more" if (rest := sum(map(len, runs[_PLACES_NAMED:]))) else ""
    unit = "paragraph" if file.path.suffix.lower() == ".docx" else _UNITS[file.reading.unit]
    return f"{file.name}, {unit}{'s' * (len(places) > 1)} {listed}"


def files_named(tracker: Tracker) -> dict[str, str]:
    """The lines that look like ingest's own, each with the file that it is about."""
    found = filter(None, (_ABOUT_A_FILE.fullmatch(text) for text, _ in coverage_items(tracker)))
    return {line[0]: line["file"] or line["syllabus"] for line in found}


def lines_of_ours(tracker: Tracker, ledger: Ledger, course: Course) -> list[str]:
    """With no ledger, a line is ingest's own by its form, if it is about a file that was just read."""
    if ledger.gaps is not None:
        return [text for text, _ in coverage_items(tracker) if text in ledger.gaps]
    names = {*course.files, *(file.name for file in course.syllabuses)}
    return [line for line, name in files_named(tracker).items() if name in names]


def closed(ours: Sequence[str], gaps: Sequence[str]) -> list[str]:
    """The gaps that are gone, and not just at other pages or lines."""
    still = {re.split(r", | \(", gap)[0] for gap in gaps}
    return [gap for gap in ours if re.split(r", | \(", gap)[0] not in still]


def update_coverage(tracker: Tracker, ours: Sequence[str], gaps: Sequence[str]) -> list[Splice]:
    """Say `gaps` in place of `ours`. One that has the learner's remark after it is not said again."""
    items = coverage_items(tracker)
    stale = [line for text, line in items if text in ours and text not in gaps]
    said = [text for text, _ in items if text not in ours or text in gaps]
    remarked = [text for text in said if text not in gaps]
    added = [
        f"- {gap}"
        for gap in gaps
        if gap not in said and not any(text.startswith(f"{gap} ") for text in remarked)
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
