"""The parts of a course that a model is given: a lecture, or as much of one as a request holds."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from weakspot.home.digest import digest
from weakspot.home.words import cut, letters_in
from weakspot.material.course import Course, CourseSection, SectionId
from weakspot.material.figures.sections import MOST_FIGURES, sections_with_figures
from weakspot.points.building.excerpts import LETTERS_A_PICTURE, passages_shown, rows_shown
from weakspot.points.building.pictures import figures_by_label
from weakspot.points.building.record import BuildRecord, figure_marks, key_of
from weakspot.points.courses import rows_by_section
from weakspot.trackers.model import Point, Tracker
from weakspot.tutor.points import Points, points_task
from weakspot.tutor.tasks import Task

_TITLE_LETTERS = 100
_LETTERS_A_PART = 216  # around its title and its text, as JSON
_SMALLEST_PIECE = 0.15  # of the room, for a lecture to be begun in what is left
JOB_PREFIX = "points-"
_ID = re.compile(JOB_PREFIX + r"(\d{1,6})-(\d{1,6})-[0-9a-f]+")


class Scope(NamedTuple):
    """Which of a course's sections to build."""

    topic: str | None = None
    file: str | None = None
    again: bool = False  # with the sections that are built already


class Part(NamedTuple):
    """Consecutive sections of one lecture. Those that are built already have a label, and are not shown."""

    first: int  # its place among the lecture's sections
    sections: Sequence[CourseSection]

    @property
    def id(self) -> str:
        """It names the sections and their text, so nothing need be stored to know a reply."""
        text = digest(*(mark for one in self.sections for mark in (one.text, *figure_marks(one))))[:8]
        return f"{JOB_PREFIX}{self.first}-{len(self.sections)}-{text}"

    @property
    def lecture(self) -> int:
        return self.sections[0].lecture

    @property
    def labelled(self) -> dict[str, CourseSection]:
        return {f"S{number}": section for number, section in enumerate(self.sections, 1)}

    def without_pictures(self) -> "Part":
        return Part(
            self.first, [one._replace(figures=()) for one in self.sections if not one.is_only_pictures]
        )

    def halves(self) -> list["Part"]:
        middle = len(self.sections) // 2
        return [Part(self.first, self.sections[:middle]), Part(self.first + middle, self.sections[middle:])]


@dataclass
class BuildState:
    """A course and its tracker, as they stand for building."""

    course: Course
    tracker: Tracker
    record: BuildRecord
    is_afresh: bool = False  # what is built already is offered again
    has_pictures: bool = True  # as it has not for a model that is sent none

    @cached_property
    def sections(self) -> list[CourseSection]:
        return sections_with_figures(self.course) if self.has_pictures else self.course.sections

    @cached_property
    def rows(self) -> Mapping[SectionId, Sequence[Point]]:
        return rows_by_section(self.course, self.tracker, self.sections)

    @cached_property
    def lectures(self) -> list[list[CourseSection]]:
        return [list(own) for _, own in groupby(self.sections, key=lambda section: section.lecture)]

    def is_open(self, section: CourseSection) -> bool:
        return self.is_afresh or not self.record.is_built(section, self.rows[section.id], self.tracker)

    def part_named(self, part_id: str) -> Part | None:
        """The part with this ID, or None if the material has changed since it was given out."""
        first, count = map(int, found.groups()) if (found := _ID.fullmatch(part_id)) else (0, 0)
        parts = (Part(first, sections[first : first + count]) for sections in self.lectures)
        return next((part for part in parts if part.sections and part.id == part_id), None)

    def batches(self, wanted: Sequence[CourseSection], letters: int) -> Iterator[list[Part]]:
        """These sections, as far as they are open, in batches that each take up at most so many letters.

        A batch has no more pictures than one section may have.
        """
        batch: list[Part] = []
        room, pictures_left = letters, MOST_FIGURES
        for run in self._runs({section.id for section in wanted}):
            sizes = [self._letters(section) for section in run.sections]
            pictures = [len(section.figures) * self.is_open(section) for section in run.sections]
            start = 0
            while start < len(sizes):
                last, _ = _fitting(pictures, start, 0, pictures_left)
                end, used = _fitting(sizes[:last], start, _LETTERS_A_PART + len(self.title(run)), room)
                is_a_scrap = end == start or (end < len(sizes) and used < _SMALLEST_PIECE * letters)
                if not (batch and is_a_scrap):  # an empty batch takes a section, however large
                    end = max(end, start + 1)
                    batch.append(Part(run.first + start, run.sections[start:end]))
                    room, pictures_left = room - used, pictures_left - sum(pictures[start:end])
                    start = next((n for n in range(end, len(sizes)) if sizes[n]), len(sizes))
                if start < len(sizes):
                    yield batch
                    batch, room, pictures_left = [], letters, MOST_FIGURES
        if batch:
            yield batch

    def task_for(
        self, part: Part, refused: Sequence[Mapping[str, str]] = (), *, draws: bool = True
    ) -> Task[Points]:
        """The task of writing the part's points. With `refused`, it shows only the passages they cited.

        Unless it `draws`, its pictures are only placeholders, which are enough for an estimate.
        """
        cited = {one["passage"] for one in refused} & part.labelled.keys()
        shown = {
            label: section
            for label, section in part.labelled.items()
            if (label in cited if cited else refused or self.is_open(section))
        }
        labels, sent_as = dict[bytes, str](), dict[str, str]()
        for label, one in figures_by_label(shown).items():
            if data := one.drawn() if draws else label.encode():
                sent_as[label] = labels.setdefault(data, label)  # one that several slides repeat goes once
        pictures = {label: data for data, label in labels.items()}
        passages = passages_shown(shown, sent_as)
        return points_task(self.title(part), passages, self._rows_shown(shown), refused, pictures)

    def title(self, part: Part) -> str:
        file = part.sections[0].file
        return cut(
            file.path.stem if file.reading.cause else self.course.lecture_title(part.lecture), _TITLE_LETTERS
        )

    def _runs(self, wanted: set[SectionId]) -> Iterator[Part]:
        """The longest stretches of a lecture that begin and end open, and whose open sections are wanted."""
        for sections in self.lectures:
            opened = [
                (n, section.id in wanted) for n, section in enumerate(sections) if self.is_open(section)
            ]
            for is_wanted, group in groupby(opened, key=lambda pair: pair[1]):
                numbers = [n for n, _ in group]
                if is_wanted:
                    yield Part(numbers[0], sections[numbers[0] : numbers[-1] + 1])

    def _letters(self, section: CourseSection) -> int:
        if not self.is_open(section):
            return 0
        labelled = {"S00": section}
        text = letters_in(passages_shown(labelled, {})) + letters_in(self._rows_shown(labelled))
        return text + LETTERS_A_PICTURE * len(section.figures)

    def _rows_shown(self, labelled: Mapping[str, CourseSection]) -> dict[str, str]:
        told = {label: rows_shown(self.rows[one.id], self._dropped(one)) for label, one in labelled.items()}
        return {label: text for label, text in told.items() if text}

    def _dropped(self, section: CourseSection) -> list[Point]:
        rows = map(self.tracker.points.get, self.record.sections.get(key_of(section), ()))
        return [row for row in rows if row and not row.is_live]


def _fitting(sizes: Sequence[int], start: int, used: int, room: int) -> tuple[int, int]:
    """Where the sections from `start` stop fitting into the room, and the letters that are used by then."""
    end = start
    while end < len(sizes) and used + sizes[end] <= room:
        end, used = end + 1, used + sizes[end]
    return end, used
