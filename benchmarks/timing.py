"""Time a whole process. It needs os.wait4 for memory, so it does not run on Windows."""

import os
import shutil
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[1]
ANKI_SIDE = Path(__file__).with_name("anki_side.py")


class Run(NamedTuple):
    seconds: float
    mib: float
    output: bytes
    processor_seconds: float

    def time(self, of_the_processor: bool) -> float:
        return self.processor_seconds if of_the_processor else self.seconds


def run(*command: str | Path) -> Run:
    began = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        assert process.stdout
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{' '.join(map(str, command))} failed: {output.decode()}")
    mib = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return Run(time.perf_counter() - began, mib, output, usage.ru_utime + usage.ru_stime)


def anki_collection(folder: Path, cards: int) -> Path:
    """The path of a new collection with so many cards."""
    collection = folder / "collection.anki2"
    run(sys.executable, ANKI_SIDE, collection, str(cards))
    return collection


def anki_turn(collection: Path) -> Run:
    """One whole turn, on a copy, so that every turn finds the same cards due."""
    return run(sys.executable, ANKI_SIDE, shutil.copy(collection, collection.with_stem("copy")))


def compile_sources() -> None:
    """As pip does for a wheel: in a checkout, PYTHONDONTWRITEBYTECODE would have every run compile."""
    for package in ROOT.glob("*/__init__.py"):
        run(sys.executable, "-m", "compileall", "-q", package.parent)
