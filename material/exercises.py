"""Exercise files on disk, for the solver, which reads none."""

from pathlib import Path

from weakspot.home.errors import Refusal, disk_cause
from weakspot.home.messages import about_file
from weakspot.material.cards import Card
from weakspot.material.files import check_file, read_text
from weakspot.material.limits import CannotRead
from weakspot.solver.checks import problems_in
from weakspot.solver.display import method
from weakspot.solver.exercise import WorkedExercise
from weakspot.trackers.markup import escape


def row_of(exercise: WorkedExercise) -> Card:
    """Its row's Point and Answer, which are asked if the file is lost."""
    return Card(f"{escape(exercise.title)}: what are the steps?", escape(method(exercise)))


def exercise_text(file: Path) -> str:
    try:
        check_file(file)
        return read_text(file)
    except (CannotRead, OSError) as error:
        cause = disk_cause(error) if isinstance(error, OSError) else error
        raise Refusal(
            "bad-exercise", about_file(file, f"it can't be read ({cause}); mend it, or put it back", 1)
        ) from None


def exercise_problems(file: Path) -> list[tuple[str, bool]]:
    """Each in words, and whether it is an error."""
    try:
        return [(problem.describe(file), problem.is_error) for problem in problems_in(exercise_text(file))]
    except Refusal as refusal:
        return [(refusal.message, True)]
