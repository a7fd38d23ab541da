"""Build a tracker from course files, or bring one up to date with them."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from weakspot.home.errors import Refusal
from weakspot.home.places import Subject, SubjectName, find_subject
from weakspot.material.cache import ReadingCache, setting
from weakspot.material.course import Course, Progress, read_course
from weakspot.material.files import course_files, matches
from weakspot.material.limits import FileFault, UnusableFiles
from weakspot.points import revisions
from weakspot.points.building.record import BuildRecord, load_record
from weakspot.points.candidates import Candidate
from weakspot.points.courses import known_files, syllabus_of
from weakspot.points.coverage import block
from weakspot.points.coverage.gaps import Coverage, coverage_of
from weakspot.points.coverage.words import block_lines
from weakspot.points.ids import fresh_ids
from weakspot.points.ingest.deleted import deleted_rows
from weakspot.points.ingest.ledger import Ledger, load_ledger, save_ledger
from weakspot.points.ingest.placing import empty_topic
from weakspot.points.ingest.settings import add_folders, new_tracker, set_setting
from weakspot.points.ingest.updating import RowUpdate, Update
from weakspot.points.making import candidates_of
from weakspot.trackers.model import Tracker
from weakspot.trackers.read import parse_tracker, read_tracker
from weakspot.trackers.sources import material_folders, source_name
from weakspot.trackers.splice import Splice
from weakspot.writer.edit import EditStep, after_steps, create_tracker, edit_tracker

StrPath = str | os.PathLike[str]


class Ingested(NamedTuple):
    subject: Subject
    files: int  # of those given, that could be read
    known: int
    changes: list[RowUpdate]
    coverage: Coverage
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
    rebuild: bool = False,
    dry_run: bool = False,
    progress: Progress = lambda _share, _name: None,
) -> Ingested:
    """Add the points of these files and folders, or with none, of the files that the subject has.

    Rows already there keep their IDs, marks and edits. `rebuild` retires those that the learner has not
    touched and that would no longer be made.
    """
    place, given = find_subject(subject), [Path(path) for path in paths]
    found = {
        file: folder for folder, file in course_files(given) if Path(os.path.realpath(file)) != place.file
    }
    old = read_tracker(place) if place.file.exists() or not given else None
    ledger, record = (load_ledger(place), load_record(place)) if old else (Ledger({}, []), BuildRecord())
    _check_patterns(transcripts, list(found))
    patterns = list(dict.fromkeys([*setting(old, "transcripts"), *transcripts]))
    wanted = list(dict.fromkeys(found.values()))
    folders = wanted
    if old:
        folders = material_folders(after_steps(old, lambda tracker: add_folders(tracker, wanted)))
    outline = _given_syllabus(syllabus) if syllabus else syllabus_of(old, folders)
    readings, known = ReadingCache(place, patterns), known_files(old, ledger, folders) if old else []
    course = read_course(
        readings, folders or [Path.cwd()], list(found) if given else known, known, outline, progress
    )
    _check_course(course, given, outline if syllabus else None, is_new=not old)
    candidates = candidates_of(course)
    before = old or parse_tracker(_new_tracker(place, course, candidates, wanted).encode(), place.path)
    ours = block.lines_of_ours(before, ledger, course)
    named = [source_name(outline, folders)] if outline and syllabus else []
    # The last of each stands, should an editor's save have forced another try.
    updates: list[Update] = []
    coverages: list[Coverage] = []
    unpruned: list[Tracker] = []

    def update_rows(tracker: Tracker) -> list[Splice]:
        deleted = deleted_rows(place, tracker) if old else {}
        updates.append(Update(tracker, course, candidates, ledger, fresh_ids(place, tracker), deleted))
        return updates[-1].splices

    def prune(tracker: Tracker) -> list[Splice]:
        unpruned.append(tracker)
        return updates[-1].prune(tracker) if rebuild else []

    def update_coverage(tracker: Tracker) -> list[Splice]:
        coverages.append(coverage_of(course, tracker, record))
        return block.update_coverage(tracker, ours, block_lines(coverages[-1]))

    steps: list[EditStep] = [
        lambda tracker: add_folders(tracker, wanted),
        lambda tracker: set_setting(tracker, "transcripts", patterns),
        lambda tracker: set_setting(tracker, "syllabus", named),
        update_rows,
        prune,
        update_coverage,
    ]
    after = after_steps(before, *steps) if dry_run or not old else before
    if not dry_run:
        if old or not create_tracker(place, after.data.decode()):
            after = edit_tracker(place, *steps)
        readings.save(forget_others=True)
        names = [*course.files, *(file.name for file in course.syllabuses if file.path != outline)]
        save_ledger(place, Ledger(updates[-1].seen, names, block_lines(coverages[-1]), updates[-1].unused))
        if rebuild:
            revisions.remember(place, "rebuild", unpruned[-1], after)
    read = sum(file.name in course.given for file in course.readable)
    waiting = sum(point.is_waiting for point in after.points.values())
    closed = block.closed(ours, block_lines(coverages[-1]))
    return Ingested(place, read, updates[-1].known, updates[-1].changes, coverages[-1], closed, waiting)


def _given_syllabus(given: StrPath) -> Path:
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


def _check_course(course: Course, given: Sequence[Path], syllabus: Path | None, *, is_new: bool) -> None:
    for file in course.files.values():
        if file.path == syllabus:
            raise Refusal("no-material", f"{file.path}: the syllabus can't be read: {file.reading.cause}")
    if not is_new or course.readable:
        return
    unread = [file for file in course.files.values() if file.reading.cause]
    faults = [FileFault([file.path], file.reading.cause, file.place_of_cause) for file in unread]
    cause = "there is nothing here to read; give notes, slides or captions, or a folder of them"
    raise UnusableFiles("no-material", [*faults, FileFault(given, cause)])


def _new_tracker(
    subject: Subject, course: Course, candidates: Sequence[Candidate], folders: Sequence[Path]
) -> str:
    """One with no points yet has an empty table, for a model or the learner to fill."""
    title, section = (
        (candidates[0].title, candidates[0].section) if candidates else (course.lecture_title(0), "")
    )
    return new_tracker(subject, folders, empty_topic(title, section))
