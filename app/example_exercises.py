"""Proving the exercises that come with the example subject."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from weakspot.app.demo import copy_example
from weakspot.material.exercises import exercise_problems
from weakspot.material.files import EXERCISE
from weakspot.solver.checks import SEEDS


class ExerciseProof(NamedTuple):
    problems: dict[str, list[str]]  # for each file, by its name
    seeds: int  # that each was reconciled over


def prove_exercises() -> ExerciseProof:
    problems = {}
    with TemporaryDirectory() as folder:
        copy_example(Path(folder))
        for file in sorted(Path(folder).rglob(f"*{EXERCISE}")):
            problems[file.name] = [text.replace(str(file), file.name) for text, _ in exercise_problems(file)]
    return ExerciseProof(problems, SEEDS)
