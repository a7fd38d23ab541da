"""Checking a tracker, or one exercise file."""

from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from weakspot.engine.days import now_at
from weakspot.engine.future_dates import future_dates
from weakspot.home.clock import At, local_time
from weakspot.home.places import Subject, find_subject
from weakspot.home.words import count
from weakspot.material.exercises import exercise_problems, exercise_text
from weakspot.material.files import is_exercise
from weakspot.points.check import check, exercise_files, fix
from weakspot.solver.checks import SEEDS, example_sheet
from weakspot.solver.display import filled, prompt, worked_answer
from weakspot.solver.exercise_file import read_exercise
from weakspot.trackers.model import Tracker
from weakspot.trackers.problems import Problem, warning
from weakspot.writer import pending
from weakspot.writer.future_dates import cause_of, fix_for
from weakspot.writer.redating import future_answers


class CheckMessage(NamedTuple):
    message: str  # with its file and line
    is_error: bool


class TrackerCheck(NamedTuple):
    subject: Subject
    fixes: list[str]
    problems: list[CheckMessage]
    points: int | None  # None if the tracker can't be read
    queued: int  # answers that are not in it yet


class ExerciseCheck(NamedTuple):
    file: Path
    problems: list[CheckMessage]
    example: str  # worked out in full, or empty if the file has an error
    seeds: int = SEEDS  # that its checks were tried with


def check_file(name: str, *, mend: bool = False, at: At = None) -> TrackerCheck | ExerciseCheck:
    """Every problem of the subject or the exercise file. `mend` first adds missing columns and IDs."""
    if is_exercise(Path(name)):
        return _check_exercise(Path(name))
    subject = find_subject(name)
    fixes = fix(subject) if mend else []
    tracker, found = check(subject)
    if tracker:
        found = sorted([*found, *_dated_ahead(subject, tracker, local_time(at))])
    queued, damaged = pending.read(subject)
    problems = [CheckMessage(problem.describe(subject.path), problem.is_error) for problem in found]
    for file in exercise_files(tracker) if tracker else ():
        problems += _problems_in(file)
    problems += [CheckMessage(message, is_error=True) for message in damaged]
    return TrackerCheck(subject, fixes, problems, len(tracker.points) if tracker else None, len(queued))


def _dated_ahead(subject: Subject, tracker: Tracker, time: datetime) -> list[Problem]:
    today = now_at(time, tracker.settings.day_starts).day
    if found := future_dates(tracker, today):
        line = tracker.points[found.points[0]].line.number
        return [warning(line, cause_of(found), fix_for(today, subject.argument))]
    if answers := future_answers(subject, tracker, time):  # whose rows were mended by hand
        cause = f"the history has {count(len(answers), 'answer')} dated in the future"
        return [warning(1, cause, fix_for(today, subject.argument))]
    return []


def _check_exercise(file: Path) -> ExerciseCheck:
    problems = _problems_in(file)
    is_sound = not any(problem.is_error for problem in problems)
    return ExerciseCheck(file, problems, "\n".join(_example(file)) if is_sound else "")


def _problems_in(file: Path) -> list[CheckMessage]:
    return [CheckMessage(*problem) for problem in exercise_problems(file)]


def _example(file: Path) -> Iterator[str]:
    exercise = read_exercise(exercise_text(file))
    sheet = example_sheet(exercise)
    yield from (exercise.title, filled(exercise.question, sheet), "")
    yield from (f"{number}. {prompt(step, sheet)}" for number, step in enumerate(exercise.steps, 1))
    yield from ("", worked_answer(sheet))
