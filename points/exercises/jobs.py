"""The stretches of a course that look like worked calculations, and what comes of a model's reply to one."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from weakspot.home.digest import digest
from weakspot.home.places import Subject
from weakspot.home.words import cut
from weakspot.material.course import Course, CourseSection
from weakspot.points.building.excerpts import passages_shown
from weakspot.points.courses import rows_by_section
from weakspot.points.exercises.printed import looks_worked
from weakspot.points.exercises.saving import Unproved, save_exercise
from weakspot.trackers.markup import plain
from weakspot.trackers.model import Tracker
from weakspot.tutor.exercises import MOST_EXERCISES, WrittenExercise, WrittenExercises, exercises_task
from weakspot.tutor.tasks import Task

EXERCISES_PREFIX = "exercises-"

_WORKED_SECTIONS_A_JOB = 2
_SECTION_LETTERS, _MADE_LETTERS, _MOST_MADE = 4000, 100, 10


class RefusedExercise(NamedTuple):
    number: int  # in the reply, from 1
    file: str
    reasons: Sequence[str]


class CheckedExercises(NamedTuple):
    kept: int
    refused: list[RefusedExercise]


class ExerciseJob(NamedTuple):
    """Consecutive sections of one file."""

    sections: Sequence[CourseSection]
    made: Sequence[str]  # the questions of the exercises that rest on them already

    @property
    def id(self) -> str:
        """It follows from the text, so nothing need be stored to know a reply."""
        return EXERCISES_PREFIX + digest(*(section.text for section in self.sections))

    @property
    def labelled(self) -> dict[str, CourseSection]:
        return {f"S{number}": section for number, section in enumerate(self.sections, 1)}

    def task(self, refused: Sequence[RefusedExercise] = ()) -> Task[WrittenExercises]:
        shown = {
            label: cut(text, _SECTION_LETTERS) for label, text in passages_shown(self.labelled, {}).items()
        }
        again = [{"file": one.file, "reasons": "\n".join(one.reasons)} for one in refused]
        return exercises_task(shown, self.made, again)

    def check(self, subject: Subject, reply: WrittenExercises) -> CheckedExercises:
        """Propose each exercise that is proved."""
        kept, refused = 0, []
        for number, written in enumerate(reply.exercises, 1):
            try:
                if number > MOST_EXERCISES:
                    raise Unproved(f"a reply may have {MOST_EXERCISES}; hand this one in again")
                kept += save_exercise(subject, written.file, _cited(written, self.labelled))
            except Unproved as refusal:
                refused.append(RefusedExercise(number, written.file, refusal.args))
        return CheckedExercises(kept, refused)


def exercise_jobs(course: Course, tracker: Tracker) -> list[ExerciseJob]:
    """Every job, done or not, in the course's order."""
    rows, jobs = rows_by_section(course, tracker), {}
    for sections in _stretches(course):
        made = dict.fromkeys(row.cue for one in sections for row in rows[one.id] if row.is_exercise)
        job = ExerciseJob(sections, [cut(plain(cue), _MADE_LETTERS) for cue in made][:_MOST_MADE])
        jobs[job.id] = job
    return list(jobs.values())


def _stretches(course: Course) -> Iterator[list[CourseSection]]:
    """A few worked sections at a time, after the section before them, which may state the problem."""
    written = (one for one in course.sections if one.file.is_written and not one.file.reading.card)
    for _, group in groupby(written, key=lambda section: section.file.name):
        own = list(group)
        for is_worked, run in groupby(range(len(own)), key=lambda at: looks_worked(own[at].passages)):
            places = list(run) if is_worked else []
            for start in places[::_WORKED_SECTIONS_A_JOB]:
                yield own[max(start - 1, 0) : min(start + _WORKED_SECTIONS_A_JOB, places[-1] + 1)]


def _cited(written: WrittenExercise, labelled: Mapping[str, CourseSection]) -> list[CourseSection]:
    if not written.passages or not labelled.keys() >= set(written.passages):
        raise Unproved(f"it must cite its passages, from among {', '.join(labelled)}")
    return [section for label, section in labelled.items() if label in written.passages]
