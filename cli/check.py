"""`weakspot check`."""

from pathlib import Path

import click

from weakspot.cli.shared import json_option, print_json, say, subject_argument
from weakspot.home.places import find_subject
from weakspot.home.words import count
from weakspot.material.exercises import exercise_problems, exercise_text
from weakspot.material.files import is_exercise
from weakspot.points.check import check, check_exercises, fix
from weakspot.solver.checks import SEEDS, example_sheet
from weakspot.solver.display import filled, prompt, worked_answer
from weakspot.solver.exercise_file import read_exercise
from weakspot.trackers.markup import plain
from weakspot.writer import pending


@click.command("check")
@subject_argument
@click.option("--fix", "mend", is_flag=True, help="Add missing columns, and IDs for rows that have none.")
@json_option
def command(subject: str, mend: bool, as_json: bool) -> int:
    """Name every problem in a tracker, as file:line. Exits with 1 if any is an error.

    It works out each exercise's example, and its checks over 200 seeds. Given one exercise file in place of
    a subject, it also prints the example.

    \b
    weakspot check bookkeeping --fix
    weakspot check loan.exercise.toml
    """
    if is_exercise(Path(subject)):
        return _as_json(exercise_problems(Path(subject))) if as_json else _check_exercise(Path(subject))
    place = find_subject(subject)
    for done in fix(place) if mend else ():
        say(done, err=as_json)
    tracker, problems = check(place)
    queued, damaged = pending.read(place)
    found = [(problem.describe(place.path), problem.is_error) for problem in problems]
    found += check_exercises(tracker) if tracker else []
    found += [(message, True) for message in damaged]
    if as_json:
        return _as_json(found)
    for message, _ in found:
        say(message)
    if queued:
        say(f"{count(len(queued), 'answer')} queued; `tracker-write {place.argument} --replay` retries now.")
    errors = sum(is_error for _, is_error in found)
    if tracker:
        warnings = len(found) - errors
        tally = f"{count(errors, 'error')}, {count(warnings, 'warning')}" if found else "no problems"
        say(f"{place.path}: {count(len(tracker.points), 'point')}, {tally}.")
    return int(errors > 0)


def _as_json(problems: list[tuple[str, bool]]) -> int:
    print_json([{"message": message, "error": is_error} for message, is_error in problems])
    return int(any(is_error for _, is_error in problems))


def _check_exercise(file: Path) -> int:
    problems = exercise_problems(file)
    for message, _ in problems:
        say(message)
    if any(is_error for _, is_error in problems):
        return 1
    sheet = example_sheet(exercise := read_exercise(exercise_text(file)))
    asks = (f"{number}. {prompt(step, sheet)}" for number, step in enumerate(exercise.steps, 1))
    lines = [exercise.title, filled(exercise.question, sheet), "", *asks, "", worked_answer(sheet)]
    say(plain("\n".join(lines)))
    say(f"\n{file}: it works out, and reconciles over {SEEDS} seeds.")
    return 0
