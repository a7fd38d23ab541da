"""Time a whole process. It needs os.wait4 for memory, so it does not run on Windows."""

import os
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[1]


class Run(NamedTuple):
    seconds: float
    mib: float
    output: bytes


def run(*command: str | Path) -> Run:
    began = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        assert process.stdout
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{' '.join(map(str, command))} failed: {output.decode()}")
    return Run(
        time.perf_counter() - began, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10), output
    )


def compile_sources() -> None:
    """As pip does for a wheel: in a checkout, PYTHONDONTWRITEBYTECODE would have every run compile."""
    for package in ROOT.glob("*/__init__.py"):
        run(sys.executable, "-m", "compileall", "-q", package.parent)
