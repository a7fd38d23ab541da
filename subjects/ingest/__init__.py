"""Build a tracker from course files, or bring one up to date with them."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from weakspot.home.errors import Refusal
from weakspot.home.places import Subject, SubjectName, find_subject
from weakspot.material.files import course_files, matches
from weakspot.material.kept import Readings, setting
from weakspot.subjects.ids import fresh_ids
from weakspot.subjects.ingest import coverage
from weakspot.subjects.ingest.course import Course, Progress, read_course
from weakspot.subjects.ingest.deleted import deleted_rows
from weakspot.subjects.ingest.ledger import Ledger, load_ledger, save_ledger
from weakspot.subjects.ingest.placing import empty_topic
from weakspot.subjects.ingest.settings import add_folders, new_tracker, set_setting, source_name
from weakspot.subjects.ingest.updating import Change, Update
from weakspot.trackers.model import Tracker
from weakspot.trackers.read import parse_tracker, read_tracker
from weakspot.trackers.sources import find_source, material_folders, read_sources
from weakspot.trackers.window import Splice
from weakspot.writer.edit import Step, after_steps, create_tracker, edit_tracker

StrPath = str | os.PathLike[str]


class Ingested(NamedTuple):
    tracker: Path
    files: int  # of those given, that could be read
    known: int
    changes: list[Change]
    gaps: list[str]
    closed_gaps: list[str]
    unverified: int

    @property
    def added(self) -> int:
        return sum(change.kind == "added" for change in self.changes)


def ingest(
    subject: SubjectName,
    paths: Iterable[StrPath],
    *,
    syllabus: StrPath | None = None,
    transcripts: Sequence[str] = (),
    dry_run: bool = False,
    progress: Progress = lambda _share, _name: None,
) -> Ingested:
    """Add the points of these files and folders. Rows already there keep their IDs, marks and edits."""
    place, given = find_subject(subject), [Path(path) for path in paths]
    found = {
        file: folder for folder, file in course_files(given) if Path(os.path.realpath(file)) != place.file
    }
    old = read_tracker(place) if place.file.exists() else None
    ledger = load_ledger(place) if old else Ledger({}, [], [])
    _check_patterns(transcripts, list(found))
    patterns = list(dict.fromkeys([*setting(old, "transcripts"), *transcripts]))
    wanted = list(dict.fromkeys(found.values()))
    folders = wanted
    if old:
        folders = material_folders(after_steps(old, lambda tracker: add_folders(tracker, wanted)))
    outline, readings = _syllabus(syllabus, old, folders), Readings(place, patterns)
    known = _known_files(old, ledger, folders) if old else []
    course = read_course(readings, folders or [Path.cwd()], list(found), known, outline, progress)
    _check_course(course, given, outline if syllabus else None, is_new=not old)

    before = old or parse_tracker(_new_tracker(place, course, wanted).encode(), place.path)
    gaps, ours = coverage.gaps_in(course), coverage.lines_of_ours(before, ledger, course)
    named = [source_name(outline, folders)] if outline and syllabus else []
    updates: list[Update] = []  # the last one stands, should an editor's save have forced another try

    def update_rows(tracker: Tracker) -> list[Splice]:
        deleted = deleted_rows(place, tracker) if old else {}
        updates.append(Update(tracker, course, ledger, fresh_ids(place, tracker), deleted))
        return updates[-1].splices

    steps: list[Step] = [
        lambda tracker: add_folders(tracker, wanted),
        lambda tracker: set_setting(tracker, "transcripts", patterns),
        lambda tracker: set_setting(tracker, "syllabus", named),
        update_rows,
        lambda tracker: coverage.update_coverage(tracker, ours, gaps),
    ]
    after = after_steps(before, *steps) if dry_run or not old else before
    if not dry_run:
        if old or not create_tracker(place, after.data.decode()):
            after = edit_tracker(place, *steps)
        readings.save(forget_others=True)
        names = [*course.files, *(file.name for file in course.syllabuses if file.path != outline)]
        save_ledger(place, Ledger(updates[-1].seen, names, gaps))
    read = sum(file.name in course.given for file in course.readable)
    waiting = sum(point.is_waiting for point in after.points.values())
    closed = coverage.closed(ours, gaps)
    return Ingested(place.path, read, updates[-1].known, updates[-1].changes, gaps, closed, waiting)


def _syllabus(given: StrPath | None, old: Tracker | None, folders: Sequence[Path]) -> Path | None:
    if given is None:
        found = next((find_source(name, folders) for name in setting(old, "syllabus")), None)
        return found and Path(os.path.normpath(found))
    path = Path(given)
    if not path.is_file():
        raise Refusal("no-material", f"{path}: there is no such file; check the syllabus's path")
    return path.parent.resolve() / path.name


def _check_patterns(patterns: Sequence[str], files: Sequence[Path]) -> None:
    for pattern in patterns:
        if not any(matches(file, pattern) for file in files):
            raise Refusal(
                "no-material", f"{pattern}: none of the files given has such a name; check the pattern"
            )


def _known_files(tracker: Tracker, ledger: Ledger, folders: Sequence[Path]) -> list[Path]:
    names = [
        *ledger.files,
        *(name for line, name in coverage.files_named(tracker).items() if "(named in " not in line),
    ]
    names += [
        source.file
        for point in tracker.points.values()
        for source in read_sources(point.source)
        if source.unit
    ]
    found = (find_source(name, folders) for name in dict.fromkeys(names))
    return [path for path in found if path and path.is_file()]


def _check_course(course: Course, given: Sequence[Path], syllabus: Path | None, *, is_new: bool) -> None:
    for file in course.files.values():
        if file.path == syllabus:
            raise Refusal("no-material", f"{file.path}: the syllabus can't be read: {file.reading.cause}")
    if not is_new or course.points:
        return
    causes = [
        f"{file.path}{file.place_of_cause}: {file.reading.cause}"
        for file in course.files.values()
        if file.reading.cause
    ]
    where = ", ".join(map(str, given))
    if course.readable:
        fix = "write points as `term - meaning`, as `Q:` and `A:` lines, or with the term in bold"
        raise Refusal(
            "no-points", "\n".join([*causes, f"{where}: nothing here could be made a question; {fix}"])
        )
    fix = "give notes, slides or captions, or a folder of them"
    raise Refusal("no-material", "\n".join([*causes, f"{where}: there is nothing here to read; {fix}"]))


def _new_tracker(subject: Subject, course: Course, folders: Sequence[Path]) -> str:
    return new_tracker(subject, folders, empty_topic(course.points[0].title, course.points[0].section))
