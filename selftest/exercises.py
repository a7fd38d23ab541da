"""Prove the exercises that come with the example subject."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from weakspot.app.demo import copy_example
from weakspot.material.exercises import exercise_problems
from weakspot.material.files import EXERCISE


def prove_exercises() -> Iterator[tuple[str, list[str]]]:
    """Each file's name, with its problems. A missing example is one."""
    with TemporaryDirectory() as folder:
        copy_example(Path(folder))
        for file in sorted(Path(folder).rglob(f"*{EXERCISE}")):
            yield file.name, [text.replace(str(file), file.name) for text, _ in exercise_problems(file)]
