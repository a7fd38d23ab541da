"""Build a tracker from course files, or bring one up to date with them."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from weakspot.home.devices import named_ahead
from weakspot.home.errors import Refusal
from weakspot.home.messages import about_file
from weakspot.home.places import Subject, SubjectName, find_subject
from weakspot.material.cache import ReadingCache, setting
from weakspot.material.course import Course, Progress, read_course
from weakspot.material.files import course_files, matches
from weakspot.material.limits import FileFault, UnusableFiles
from weakspot.material.ocr.reader import Ocr
from weakspot.material.other_files import figures_among, other_files, photos_among
from weakspot.material.readers import latex_files
from weakspot.material.reading import linked_pictures
from weakspot.points import revisions
from weakspot.points.building.record import BuildRecord, load_record
from weakspot.points.candidates import Candidate
from weakspot.points.courses import known_files
from weakspot.points.coverage import block
from weakspot.points.coverage.gaps import Coverage, coverage_of
from weakspot.points.coverage.words import block_lines, cause_and_fix
from weakspot.points.diagrams.making import Diagrams
from weakspot.points.diagrams.store import forget_pictures
from weakspot.points.ids import fresh_ids
from weakspot.points.ingest.deleted import deleted_rows
from weakspot.points.ingest.ledger import Ledger, load_ledger, save_ledger
from weakspot.points.ingest.placement import empty_topic
from weakspot.points.ingest.reconciliation import Reconciliation, RowUpdate
from weakspot.points.ingest.settings import add_folders, new_tracker, set_setting
from weakspot.points.makers import candidates_of
from weakspot.points.scanned import marking_steps
from weakspot.trackers.bounds import Bounds
from weakspot.trackers.model import Tracker
from weakspot.trackers.read import parse_tracker, read_tracker
from weakspot.trackers.sources import as_on_disk, find_source, material_folders, source_name, syllabus_of
from weakspot.trackers.splice import Splice, spliced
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
    place, given = find_subject(subject), [as_on_disk(Path(), os.fspath(path)) for path in paths]
    old = read_tracker(place) if place.file.exists() or not given else None
    ledger = load_ledger(place).following(old) if old else Ledger({}, [])
    with named_ahead(place.file.parent):
        ocr = Ocr(place, may_run=True, keeps=not dry_run)
        material = _read_material(place, old, ledger, given, syllabus, transcripts, progress, ocr)
        diagrams = Diagrams(place, material.course, ocr, progress)
        if not (old or material.course.readable or diagrams.points):
            raise _nothing_to_read(material.course, given)
        edit = _IngestEdit(place, old, ledger, material, diagrams, rebuild=rebuild)
        after = edit.preview() if dry_run else edit.save()
    return Ingested(
        place,
        files=sum(file.name in material.course.given for file in material.course.readable),
        known=edit.rows.known,
        changes=edit.rows.changes,
        coverage=edit.coverage,
        closed_gaps=block.closed(edit.old_gaps, block_lines(edit.coverage)),
        unverified=sum(point.is_waiting for point in after.points.values()),
    )


class _Material(NamedTuple):
    """A course as it has just been read, with what the tracker's front matter is to say of it."""

    course: Course
    cache: ReadingCache
    bounds: Bounds
    new_folders: list[Path]
    transcripts: list[str]
    syllabus: Path | None
    syllabus_names: list[str]  # empty unless one was just given


def _read_material(
    subject: Subject,
    old: Tracker | None,
    ledger: Ledger,
    given: Sequence[Path],
    syllabus: StrPath | None,
    transcripts: Sequence[str],
    progress: Progress,
    ocr: Ocr,
) -> _Material:
    """The given files, together with those that the subject has from before."""
    folder_of, named = _given_files(given)
    others = other_files(given, folder_of)
    folder_of |= photos_among(others, given) if ocr.can_run else {}
    figures = figures_among(folder_of).difference(named)
    folder_of = {
        file: folder
        for file, folder in folder_of.items()
        if file not in figures and Path(os.path.realpath(file)) != subject.file
    }
    _check_patterns(transcripts, list(folder_of))
    patterns = list(dict.fromkeys([*setting(old, "transcripts"), *transcripts]))
    folders = new_folders = list(dict.fromkeys(folder_of.values()))
    known: list[Path] = []
    if old:
        folders = material_folders(after_steps(old, lambda tracker: add_folders(tracker, new_folders)))
        known = known_files(old, ledger, folders)
    outline = _given_syllabus(syllabus) if syllabus else syllabus_of(old, folders)
    bounds = Bounds(
        subject, folders, outline, [*named, *([outline.resolve()] if outline and syllabus else [])]
    )
    cache, files = ReadingCache(subject, patterns, bounds, ocr), list(folder_of) if given else known
    course = read_course(cache, folders or [Path.cwd()], files, known, outline, progress)
    course.others = _names_of_others(others, ledger, course, named)
    _check_syllabus(course, outline if syllabus else None)
    names = [source_name(outline, folders)] if outline and syllabus else []
    return _Material(course, cache, bounds, new_folders, patterns, outline, names)


def _given_files(given: Sequence[Path]) -> tuple[dict[Path, Path], list[Path]]:
    """Each course file with the folder that it was found from, and all that the learner has thereby named.

    A file allows itself, its pictures and the rest of its LaTeX document, and not the folder that it is in.
    """
    folder_of = {file: folder for folder, file in course_files(given)}
    named = [path.resolve() if path.is_dir() else path.parent.resolve() / path.name for path in given]
    for file in [path for path in named if path in folder_of]:
        parts, whole = latex_files(file)
        folder_of |= {part: file.parent for part in parts if part not in folder_of}
        named += [
            *whole,
            *(picture for one in (file, *parts) for picture in linked_pictures(one, file.parent)),
        ]
    return folder_of, named


def _names_of_others(
    found: Sequence[Path], ledger: Ledger, course: Course, named: Sequence[Path]
) -> list[str]:
    """Those just found, and those from before that lie elsewhere and are still there."""
    earlier = filter(None, (find_source(name, course.folders) for name in ledger.others))
    elsewhere = [file for file in earlier if not any(map(file.is_relative_to, named))]
    names = dict.fromkeys(source_name(file, course.folders) for file in (*elsewhere, *found))
    return [name for name in names if name not in course.files]


class _IngestEdit:
    """The steps that bring a tracker up to date. The writer runs them again if an editor saves meanwhile."""

    # What the last run of the steps found.
    rows: Reconciliation
    coverage: Coverage
    _unpruned: Tracker

    def __init__(
        self,
        subject: Subject,
        old: Tracker | None,
        ledger: Ledger,
        material: _Material,
        diagrams: Diagrams,
        *,
        rebuild: bool,
    ) -> None:
        self.subject, self.ledger, self.material = subject, ledger, material
        self.is_new, self.rebuild, self.is_saving = not old, rebuild, False
        self.diagrams = diagrams
        self.candidates = candidates_of(material.course, diagrams.points)
        self.before = old or _new_tracker(subject, material, self.candidates)
        self.old_gaps = block.lines_of_ours(self.before, ledger, material.course)
        self.steps: list[EditStep] = [
            lambda tracker: add_folders(tracker, material.new_folders),
            lambda tracker: set_setting(tracker, "transcripts", material.transcripts),
            lambda tracker: set_setting(tracker, "syllabus", material.syllabus_names),
            self._reconcile,
            *marking_steps(subject, material.course, stores=lambda: self.is_saving),
            self._prune,
            self._update_coverage,
        ]

    def preview(self) -> Tracker:
        """The tracker as the steps would leave it."""
        return after_steps(self.before, *self.steps)

    def save(self) -> Tracker:
        """Write the tracker, and what the next ingest needs to know of this one."""
        self.material.bounds.remember_given()
        self.is_saving = True
        after = self.preview() if self.is_new else None
        if not (after and create_tracker(self.subject, after.data.decode())):
            after = edit_tracker(self.subject, *self.steps)
        self.material.cache.save(forget_others=True)
        course = self.material.course
        syllabuses = [file.name for file in course.syllabuses if file.path != self.material.syllabus]
        files, gaps = [*course.files, *syllabuses], block_lines(self.coverage)
        ledger = Ledger(self.rows.seen, files, gaps, self.rows.unused, course.others)
        save_ledger(self.subject, ledger)
        if self.rebuild:
            revisions.remember(self.subject, "rebuild", self._unpruned, after)
        self.diagrams.save()
        earlier = [self.before.data.decode(errors="replace"), *map("".join, self.ledger.points.values())]
        forget_pictures(self.subject, "\n".join(earlier))
        return after

    def _reconcile(self, tracker: Tracker) -> list[Splice]:
        deleted = {} if self.is_new else deleted_rows(self.subject, tracker)
        ids = fresh_ids(self.subject, tracker, dry_run=not self.is_saving)
        self.rows = Reconciliation(
            tracker, self.material.course, self.candidates, self.ledger, ids, deleted, rebuild=self.rebuild
        )
        if self.is_saving and self.diagrams.points:  # first, so that no row is ever without its picture
            self.diagrams.store(spliced(tracker.data, self.rows.splices))
        return self.rows.splices

    def _prune(self, tracker: Tracker) -> list[Splice]:
        self._unpruned = tracker
        return self.rows.prune(tracker) if self.rebuild else []

    def _update_coverage(self, tracker: Tracker) -> list[Splice]:
        record = BuildRecord() if self.is_new else load_record(self.subject)
        self.coverage = coverage_of(self.material.course, tracker, record)
        return block.update_coverage(tracker, self.old_gaps, block_lines(self.coverage))


def _given_syllabus(given: StrPath) -> Path:
    path = as_on_disk(Path(), os.fspath(given))
    if not path.is_file():
        raise Refusal("no-material", about_file(path, "there is no such file; check the syllabus's path"))
    return path.parent.resolve() / path.name


def _check_patterns(patterns: Sequence[str], files: Sequence[Path]) -> None:
    for pattern in patterns:
        if not any(matches(file, pattern) for file in files):
            raise Refusal(
                "no-material", f"{pattern}: none of the files given has such a name; check the pattern"
            )


def _check_syllabus(course: Course, syllabus: Path | None) -> None:
    for file in course.files.values():
        if file.path == syllabus:
            raise Refusal(
                "no-material", about_file(file.path, f"the syllabus can't be read: {file.reading.cause}")
            )


def _nothing_to_read(course: Course, given: Sequence[Path]) -> UnusableFiles:
    unread = [file for file in course.files.values() if file.reading.cause]
    faults = [FileFault([file.path], cause_and_fix(file), file.place_of_cause) for file in unread]
    cause = "there is nothing here to read; give notes, slides or captions, or a folder of them"
    return UnusableFiles("no-material", [*faults, FileFault(given, cause)])


def _new_tracker(subject: Subject, material: _Material, candidates: Sequence[Candidate]) -> Tracker:
    """A tracker with one empty table, under the heading of its first point or else its first lecture."""
    if candidates:
        topic = empty_topic(candidates[0].title, candidates[0].section)
    else:
        topic = empty_topic(material.course.lecture_title(0), "")
    return parse_tracker(new_tracker(subject, material.new_folders, topic).encode(), subject.path)
