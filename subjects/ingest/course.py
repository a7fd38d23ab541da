"""Read a subject's whole course: the files just given, and those that it knows from before."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from weakspot.material.course.lectures import lectures_of
from weakspot.material.course.model import CoursePoint, File
from weakspot.material.course.order import in_order
from weakspot.material.course.spoken import with_spoken
from weakspot.material.course.twins import Twin, find_twins
from weakspot.material.course.written import written_points
from weakspot.material.files import is_named_syllabus
from weakspot.material.kept import Readings
from weakspot.subjects.ingest.settings import source_name

Progress = Callable[[float, str], None]  # the share that is done, and the file being read


@dataclass
class Course:
    files: dict[str, File]  # by name, with those that could not be read
    syllabuses: list[File]
    given: set[str]  # only these add points

    @cached_property
    def readable(self) -> list[File]:
        return [file for file in self.files.values() if not file.reading.cause]

    @cached_property
    def taught(self) -> list[File]:
        """Cards belong to no lecture, and each is a point of its own, whatever else says the same."""
        return [file for file in self.readable if not file.is_card]

    @cached_property
    def lectures(self) -> list[list[File]]:
        return lectures_of(self.taught)

    @cached_property
    def twins(self) -> list[Twin]:
        return list(find_twins(self.taught))

    @cached_property
    def points(self) -> list[CoursePoint]:
        cards = [
            CoursePoint(one.cue, one.answer, (file.source(one.line),), file.reading.title, is_card=True)
            for file in self.readable
            if file.is_card
            for one in file.reading.points
        ]
        return in_order(with_spoken(self.lectures, written_points(self.lectures, self.twins))) + cards


def read_course(
    readings: Readings,
    folders: Sequence[Path],
    given: Sequence[Path],
    known: Sequence[Path],
    syllabus: Path | None,
    progress: Progress,
) -> Course:
    """A file whose name says that it is a syllabus is one too."""
    paths = list(
        dict.fromkeys(Path(os.path.normpath(path)) for path in [*known, *given, *filter(None, [syllabus])])
    )
    course, wanted = Course({}, [], set()), set(given)
    for done, path in enumerate(paths):

        def tick(share: float, done: int = done, path: Path = path) -> None:
            progress((done + share) / len(paths), path.name)

        tick(0)
        is_syllabus = path == syllabus or is_named_syllabus(path)
        file = File(path, source_name(path, folders), readings.of(path, syllabus=is_syllabus, tick=tick))
        if is_syllabus and not file.reading.cause:
            course.syllabuses.append(file)
        elif not file.reading.is_tracker:
            course.files[file.name] = file
            course.given |= {file.name} if path in wanted else set()
    progress(1, "")
    return course
