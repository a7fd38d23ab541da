"""Keeping to the files that a front end may show or send, since a row can cite any file on the disk."""

import os
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from weakspot.home.places import Subject
from weakspot.material.course import Course
from weakspot.points.courses import known_files, syllabus_of
from weakspot.points.coverage.lines import files_named
from weakspot.points.ingest.ledger import load_ledger
from weakspot.trackers.model import Point, Tracker
from weakspot.trackers.sources import find_source, material_folders, read_sources, write_sources

Reach = Callable[[Path], bool]  # whether a file may be used


def is_inside(path: Path, folders: Sequence[Path]) -> bool:
    """Whether it is in one of the folders, with links followed, and not in a hidden one like the state's."""
    real = Path(os.path.realpath(path))
    within = (real.relative_to(folder).parts for folder in folders if real.is_relative_to(folder))
    return any(not any(part.startswith(".") for part in parts) for parts in within)


def reach_of(tracker: Tracker) -> Reach:
    """The reach that takes in the subject's own files: those inside its material's folders."""
    folders = material_folders(tracker)
    return lambda path: is_inside(path, folders)


def leads_outside(tracker: Tracker, name: str) -> bool:
    """Whether a source of this name is on disk, but is not one of the subject's own files."""
    folders = material_folders(tracker)
    found = find_source(name, folders)
    return found is not None and not is_inside(found, folders)


def confined(tracker: Tracker, point: Point) -> Point:
    """The point without any source that leads outside."""
    sources = [source for source in read_sources(point.source) if not leads_outside(tracker, source.file)]
    return point._replace(source=write_sources(sources))


def about_own_files(tracker: Tracker, lines: Sequence[str]) -> list[str]:
    """Those lines of Coverage that are about no file outside, since such a line quotes its headings."""
    named = files_named(tracker)
    return [line for line in lines if not (line in named and leads_outside(tracker, named[line]))]


def narrowed(course: Course, reach: Reach | None) -> Course:
    """The course without the files that are out of reach."""
    if not reach:
        return course
    return replace(
        course,
        files={name: file for name, file in course.files.items() if reach(file.path)},
        syllabuses=[file for file in course.syllabuses if reach(file.path)],
    )


def files_beyond(subject: Subject, tracker: Tracker, reach: Reach) -> set[Path]:
    """The course's files that are out of reach. None of them is read."""
    folders = material_folders(tracker)
    files = [*known_files(tracker, load_ledger(subject), folders), syllabus_of(tracker, folders)]
    return {file for file in files if file and not reach(file)}
