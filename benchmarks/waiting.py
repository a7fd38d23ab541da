"""Show that a full pool spares a learner the wait for a slow model, by timing processes with it and without.

The model is a stand-in on loopback, and the subject is the example. Exits with 1 if a target is missed.
"""

import argparse
import json
import os
import random
import shutil
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Iterator
from datetime import datetime, timedelta
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

from timing import compile_sources, run

from model_server import ModelServer, model_server

TARGET_FIRST, TARGET_POOLED = 1.2, 0.9
WEAKSPOT = Path(sys.executable).with_name("weakspot")
SUBJECT = "bookkeeping"
DAY = datetime(2027, 3, 10, 12)
AT = ["--at", DAY.isoformat()]


def use(home: Path) -> None:
    os.environ["WEAKSPOT_HOME"] = str(home)


def turns(seed: int, *start: str, at: datetime = DAY) -> Iterator[tuple[float, Any]]:
    """A session in which one answer in four is weak or missed. Each comes at once: no worker keeps up."""
    chance, call = random.Random(seed), ["start", SUBJECT, *start]
    while True:
        done = run(WEAKSPOT, "turn", *call, "--at", at.isoformat())
        yield done.seconds, (question := json.loads(done.output)["question"])
        if not question:
            return
        result = chance.choices(["correct", "weak", "missed"], [6, 1, 1])[0]
        call = ["answer", SUBJECT, "my answer", "--result", result]


def first_question(command: str) -> float:
    """Until the text that holds it has been read, or for a turn, until its output has ended."""
    if command == "turn start":
        return run(WEAKSPOT, "turn", "start", SUBJECT, *AT).seconds
    began = time.perf_counter()
    pipe = subprocess.PIPE
    with subprocess.Popen([WEAKSPOT, "study", SUBJECT, *AT], stdin=pipe, stdout=pipe, bufsize=0) as study:
        assert study.stdin and study.stdout
        shown = b""
        while not shown.endswith(b"\n> "):
            shown += os.read(study.stdout.fileno(), 4096) or sys.exit(f"No question came: {shown.decode()}")
            if shown.endswith(b"quit: "):  # the offer of a review session
                study.stdin.write(b"u\n")
        seconds = time.perf_counter() - began
        study.communicate()
    return seconds


def stop_worker(model: ModelServer) -> None:
    """So that its start-up is not counted against the next process."""
    run(WEAKSPOT, "config", "provider", "none")
    model.hurry.set()
    while json.loads(run(WEAKSPOT, "pool", "status", SUBJECT, "--json").output)["writing"]:
        time.sleep(0.05)
    model.hurry.clear()


def fresh_copy(home: Path, work: Path) -> None:
    """Always at one path, which the pool knows its sources by."""
    shutil.rmtree(work, ignore_errors=True)
    shutil.copytree(home, work)
    use(work)


def measure(folder: Path, model: ModelServer, rounds: int) -> bool:
    os.environ["WEAKSPOT_DEVICE"] = "bench"  # or each copy of the home folder would be another device
    work, homes = folder / "work", {name: folder / name for name in ("no model", "full pool")}
    use(work)
    run(WEAKSPOT, "demo")
    for days_ago in (8, 2):
        list(turns(days_ago, at=DAY - timedelta(days_ago)))
    shutil.copytree(work, homes["no model"])
    run(WEAKSPOT, "config", "provider", "local", "url", model.url)
    run(WEAKSPOT, "config", "probes", "none", "marking-seconds", "1")  # what is written live is waited for
    model.hurry.set()  # nobody waits for a nightly refill, so nor need this
    run(WEAKSPOT, "pool", "refill", *AT)
    model.hurry.clear()
    shutil.copytree(work, homes["full pool"])
    print(f"The refill made {len(model.calls)} calls.\n")

    met = True
    print("| First question | No model | Full pool | Ratio |\n" + "|---" * 4 + "|")
    for command in ("turn start", "study"):
        times: dict[str, list[float]] = {name: [] for name in homes}
        for _ in range(rounds):
            for name, home in homes.items():
                fresh_copy(home, work)
                times[name].append(first_question(command))
                stop_worker(model)
        none, full = map(median, times.values())
        print(f"| `{command}` | {none * 1000:.0f} ms | {full * 1000:.0f} ms | {full / none:.2f} |")
        met &= full <= TARGET_FIRST * none

    seconds: dict[str, list[float]] = {name: [] for name in homes}
    asked = {name: Counter[str]() for name in homes}
    for seed in range(max(rounds // 3, 1)):
        for name, home in homes.items():
            fresh_copy(home, work)
            for taken, question in turns(seed):
                seconds[name].append(taken)
                if question and question["kind"] != "comeback" and not question["exercise"]:
                    kind = (
                        "drill" if question["kind"] == "drill" else "pool" if question["written"] else "own"
                    )
                    asked[name][kind] += 1
            stop_worker(model)
    print("\n| Sessions | First tries from the pool | Drill cards | Median turn | Slowest turn |")
    print("|---" * 5 + "|")
    for name, kinds in asked.items():
        tries = kinds["pool"] + kinds["own"]
        print(
            f"| {name.capitalize()} | {kinds['pool']} of {tries} | {kinds['drill']} "
            f"| {median(seconds[name]) * 1000:.0f} ms | {max(seconds[name]) * 1000:.0f} ms |"
        )
        met &= name != "full pool" or kinds["pool"] >= TARGET_POOLED * tries
    return met


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=30, help="what the model takes to write a question")
    parser.add_argument("--rounds", type=int, default=30)
    options = parser.parse_args()
    compile_sources()
    with TemporaryDirectory() as folder, model_server() as model:
        model.seconds["question"] = options.seconds
        return int(not measure(Path(folder), model, options.rounds))


if __name__ == "__main__":
    sys.exit(main())
