"""Keeping to the files that a front end may show or send, since a row can cite any file on the disk."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from weakspot.home.places import Subject
from weakspot.material.course import Course
from weakspot.points.courses import known_files, syllabus_of
from weakspot.points.ingest.ledger import load_ledger
from weakspot.trackers.model import Tracker
from weakspot.trackers.sources import material_folders

Reach = Callable[[Path], bool]  # whether a file may be used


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
