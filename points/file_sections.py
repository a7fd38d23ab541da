"""One course file as it is read: its sections, numbered from 1, each with the rows that rest on it."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from weakspot.home.errors import Refusal
from weakspot.home.words import first_few
from weakspot.material.course import Course, CourseSection, SectionId
from weakspot.material.figures.sections import sections_with_figures
from weakspot.material.reading import File
from weakspot.points.selection import is_meant
from weakspot.trackers.model import Point, Tracker
from weakspot.trackers.sources import composed, read_sources

_NAMED = 8


class FileSection(NamedTuple):
    number: int
    section: CourseSection
    rows: list[Point]

    @property
    def places(self) -> list[int]:
        of_figures = {one.place for one in self.section.figures}
        return sorted(of_figures.union(one.place for one in self.section.passages))

    @property
    def as_topic(self) -> str:
        """The topic by which a session keeps to this section, as `session/scope.py` reads it."""
        return f"{self.section.file.name}#section={self.number}"


def files_to_read(course: Course) -> list[File]:
    """In the course's order, and then those that are only pictures. Cards and exercises are left out."""
    with_text = [file for lecture in course.lectures for file in lecture if file.reading.kind != "exercise"]
    return with_text + [file for file in course.files.values() if file.reading.cause and file.reading.figures]


def file_meant(course: Course, typed: str) -> File:
    """The file of this name, path or pattern, or else the only one that has this in its name."""
    files, wanted = files_to_read(course), composed(typed)
    found = [one for one in course.files.values() if composed(one.name) == wanted]
    found = found or [one for one in files if is_meant(typed, one.name, [one.path])]
    found = found or [one for one in files if wanted.casefold() in composed(one.name).casefold()]
    if len(found) > 1:
        names = first_few([one.name for one in found], _NAMED)
        raise Refusal("no-file", f"{typed[:200]!r} could be any of {names}; name one of them")
    if found and found[0].name in {one.name for one in files}:
        return found[0]
    if found and (cause := found[0].reading.cause):
        raise Refusal("no-file", f"{found[0].name} can't be read: {cause}")
    has = f"it has {first_few([one.name for one in files], _NAMED)}" if files else "add some notes first"
    raise Refusal("no-file", f"the course has no file {typed[:200]!r} to read; {has}")


def sections_in(
    course: Course, file: File, tracker: Tracker, resting: Mapping[SectionId, list[Point]]
) -> list[FileSection]:
    """`resting` is as `rows_by_section` gives it. A PDF that repeats a deck has all its pages here."""
    alone = Course({file.name: file}, [], set(), course.folders)
    return [
        FileSection(number, one, resting.get(one.id, []) if one.passages else _on_pictures(one, tracker))
        for number, one in enumerate(sections_with_figures(alone), 1)
    ]


def numbered(sections: Sequence[FileSection], file: File, number: int) -> FileSection:
    if not 1 <= number <= len(sections):
        raise Refusal("no-file", f"{file.name} has no section {number}; it has {len(sections)}")
    return sections[number - 1]


def _on_pictures(section: CourseSection, tracker: Tracker) -> list[Point]:
    places = {section.file.source(figure.place) for figure in section.figures}
    citing = (row for row in tracker.points.values() if row.is_live and section.file.name in row.source)
    return [row for row in citing if not places.isdisjoint(read_sources(row.source))]
