"""A subject's own files are those inside its material's folders.

A row can cite any file on the disk, so a front end that serves a browser shows and sends no others.
"""

import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from weakspot.home.places import Subject
from weakspot.material.course import Course
from weakspot.points.courses import known_files, syllabus_of
from weakspot.points.coverage.lines import files_named
from weakspot.points.ingest.ledger import load_ledger
from weakspot.trackers.model import Point, Tracker
from weakspot.trackers.sources import find_source, material_folders, read_sources, write_sources


def is_inside(path: Path, folders: Sequence[Path]) -> bool:
    """Whether the file is in one of the folders, with links followed. A hidden folder does not count."""
    real = Path(os.path.realpath(path))
    within = (real.relative_to(folder).parts for folder in folders if real.is_relative_to(folder))
    return any(not any(part.startswith(".") for part in parts) for parts in within)


def leads_outside(tracker: Tracker, name: str) -> bool:
    """Whether the source of this name is a file that is not the subject's own."""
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


def own_part_of(course: Course) -> Course:
    """The course without the files that are not the subject's own."""
    return replace(
        course,
        files={name: file for name, file in course.files.items() if is_inside(file.path, course.folders)},
        syllabuses=[file for file in course.syllabuses if is_inside(file.path, course.folders)],
    )


def files_outside(subject: Subject, tracker: Tracker) -> set[Path]:
    """The course's files that are not the subject's own. None of them is read."""
    folders = material_folders(tracker)
    files = [*known_files(tracker, load_ledger(subject), folders), syllabus_of(tracker, folders)]
    return {file for file in files if file and not is_inside(file, folders)}
