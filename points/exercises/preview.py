"""A proposed exercise as the learner judges it: its wording and steps, with the figures of the course."""

from collections.abc import Sequence
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

from weakspot.home.errors import Refusal
from weakspot.material.exercises import exercise_text
from weakspot.material.passages import Passage
from weakspot.points.exercises.printed import figures_printed
from weakspot.points.exercises.proof import figures_claimed
from weakspot.solver import display
from weakspot.solver.checks import example_figure, example_sheet
from weakspot.solver.exercise import Mistake
from weakspot.solver.exercise_file import read_exercise
from weakspot.solver.rounding import show
from weakspot.solver.sheet import Sheet, draw


class StepPreview(NamedTuple):
    ask: str
    working: str  # the solver's, and then any explanation
    printed: str  # the result as the course has it, or empty if it is not printed


class ExercisePreview(NamedTuple):
    """Its texts are Markdown."""

    title: str
    question: str  # with the course's figures
    steps: list[StepPreview]
    fresh: str  # the question with other figures
    figures: set[Fraction]  # the course's

    def printing(self, passages: Sequence[Passage]) -> list[Passage]:
        """Those that print one of its figures, but for the bare numbers on a chart."""
        worded = (one for one in passages if not one.shown.isdecimal())
        return [one for one in worded if any(it.value in self.figures for it in figures_printed(one.shown))]


def preview_of(file: Path) -> ExercisePreview | None:
    """None if the file has been broken since it was proposed."""
    try:
        exercise = read_exercise(exercise_text(file))
        sheet, steps = example_sheet(exercise), []
        for step in exercise.steps:
            printed = exercise.example.get(step.name, "")
            if printed and step.formula:
                printed = show(example_figure(exercise, step.name), step.form.unit)
            working = ". ".join(
                filter(None, [display.working(step, sheet), display.filled(step.explain, sheet)])
            )
            steps.append(StepPreview(display.prompt(step, sheet), working.removesuffix("."), printed))
        fresh = display.filled(exercise.question, Sheet(exercise, draw(exercise, 0)))
        question = display.filled(exercise.question, sheet)
        return ExercisePreview(exercise.title, question, steps, fresh, figures_claimed(sheet))
    except (Refusal, Mistake):
        return None
