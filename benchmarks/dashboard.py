"""Time the dashboard's turn over HTTP against a bare scan and atomic rewrite of the same file.

The two are interleaved in one run. Exits with 1 if the target is missed.
"""

import argparse
import json
import os
import shutil
import sys
import time
from collections.abc import Callable
from datetime import timedelta
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

from turn import TODAY, write_tracker

from weakspot.selftest.routes import serving

TARGET_ROWS = (1_000, 10_000)
TIMES_THE_BARE, PLUS_MS = 2, 10
AT = f"{TODAY}T12:00"
LISTS = {
    "Today": "/today?",
    "Subject": "/subjects/s?",
    "Points": "/subjects/s/points?offset=500&",
    "Search": "/subjects/s/points?search=point+77&",
    "Progress": "/progress?",
}

Call = Callable[..., tuple[float, Any]]


def bare_turn_ms(path: Path) -> float:
    """Read the file, split each row into its cells, and put the same bytes back, durably."""
    began = time.perf_counter()
    data = path.read_bytes()
    for line in data.decode().split("\n"):
        if line.startswith("|"):
            [cell.strip() for cell in line.split("|")]
    with (temporary := path.with_suffix(".tmp")).open("wb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
    temporary.replace(path)
    os.fsync(folder := os.open(path.parent, os.O_RDONLY))
    os.close(folder)
    return (time.perf_counter() - began) * 1000


def turns(call: Call, copy: Path, rounds: int) -> tuple[float, float]:
    """Whole sessions as the page runs them: the words are stored, and then the mark is timed."""
    ours, bare, question = [], [], None
    for _ in range(rounds + 1):
        question = question or call("/subjects/s/turn/start", at=AT)[1]["question"]
        call("/subjects/s/turn/answer", words="my answer", question=question["token"], at=AT)
        ms, reply = call("/subjects/s/turn/mark", result="correct", question=question["token"], at=AT)
        if reply["saved"] != "written":
            sys.exit(f"The answer was not written: {reply}")
        question = reply["question"]
        ours.append(ms)
        bare.append(bare_turn_ms(copy))
    return median(ours[1:]), median(bare[1:])  # the first round warms the caches


def lists(call: Call, tracker: Path) -> list[str]:
    """Each just after an edit to the tracker, and then again."""
    cells = []
    for route in LISTS.values():
        pairs = []
        for _ in range(5):
            tracker.write_bytes(tracker.read_bytes() + b"\n")
            pairs.append([call(f"{route}at={TODAY + timedelta(1)}")[0] for _ in range(2)])
        cells.append(" / ".join(f"{median(times):.0f}" for times in zip(*pairs, strict=True)) + " ms")
    return cells


def measure(rows: int, rounds: int, folder: Path) -> tuple[float, float, list[str]]:
    write_tracker(tracker := folder / "s.md", rows)
    copy = Path(shutil.copy(tracker, folder / "copy.txt"))
    with serving(folder) as (connection, headers):

        def call(route: str, **body: str) -> tuple[float, Any]:
            began = time.perf_counter()
            connection.request(
                "POST" if body else "GET", f"/api{route}", json.dumps(body) if body else None, headers
            )
            reply = json.loads(connection.getresponse().read())
            if "error" in reply:
                sys.exit(f"{route} was refused: {reply}")
            return (time.perf_counter() - began) * 1000, reply

        return *turns(call, copy, rounds), lists(call, tracker)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, nargs="+", default=TARGET_ROWS)
    parser.add_argument("--rounds", type=int, default=60)
    options = parser.parse_args()

    print(f"| Rows | Turn | Bare scan and rewrite | Target | {' | '.join(LISTS)} |")
    print("|---" * (4 + len(LISTS)) + "|")
    missed = False
    for rows in options.rows:
        with TemporaryDirectory() as folder:
            ours, bare, listed = measure(rows, options.rounds, Path(folder))
        target = TIMES_THE_BARE * bare + PLUS_MS
        print(f"| {rows:,} | {ours:.1f} ms | {bare:.1f} ms | {target:.1f} ms | {' | '.join(listed)} |")
        missed |= rows in TARGET_ROWS and ours > target
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
