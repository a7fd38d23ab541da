"""Time a whole `weakspot turn answer` process against a whole Anki turn, interleaved in one run.

Exits with 1 if a target is missed.
"""

import argparse
import json
import random
import sys
from collections.abc import Iterator
from datetime import date, timedelta
from itertools import islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from timing import Run, anki_collection, anki_turn, compile_sources, run

TARGET_RATIOS = {1_000: 0.55, 10_000: 0.55, 100_000: 0.7}  # by rows; and less memory at each
LONG_HISTORY, TARGET_GROWTH = 100_000, 1.1
TODAY = date(2027, 3, 1)
AT = ["--at", f"{TODAY}T12:00"]
ROWS_A_TOPIC = 100
HEADER = (
    "| ID | Point | Answer | Source | Status | Needs | Marks | Last | Due | Memory |\n" + "|---" * 10 + "|\n"
)


def write_tracker(path: Path, rows: int) -> None:
    """Like the Anki collection: all in review and every tenth due. One in fifty is a weak spot."""
    chance = random.Random(0)
    with path.open("w", encoding="utf-8") as file:  # a row at a time: a child's peak memory includes ours
        file.write("---\nweakspot: 1\n---\n# Benchmark\n")
        for n in range(rows):
            file.write(f"\n### Topic {n}\n\n{HEADER}" if n % ROWS_A_TOPIC == 0 else "")
            due = TODAY + timedelta(chance.randint(30, 365) if n % 10 else 0)
            file.write(
                f"| P{n} | Point {n}: what does the lecture say about this topic? | Answer {n}: an invented "
                f"statement long enough to stand in for one real tracker row. | week-03.pdf#page=4 | | | ✓✓✓ "
                f"| {TODAY - timedelta(chance.randint(5, 60))} | {due} | 30.0000/5.0000 |\n"
            )
        file.write("\n## Weak spots\n\n| ID | Since | Re-test | Note |\n|---|---|---|---|\n")
        file.writelines(f"| P{n} | {TODAY} | {TODAY + timedelta(7)} | |\n" for n in range(1, rows, 50))


def answers(weakspot: Path, tracker: Path) -> Iterator[Run]:
    """A timed `turn answer` for each question, in one default session after another."""
    while True:
        reply = json.loads(run(weakspot, "turn", "start", tracker, *AT).output)
        while reply["question"]:
            done = run(weakspot, "turn", "answer", tracker, "my answer", "--result", "correct", *AT)
            if (reply := json.loads(done.output))["saved"] != "written":
                sys.exit(f"The answer was not written: {reply}")
            yield done


def with_history(rounds: int, weakspot: Path, folder: Path) -> dict[str, list[float]]:
    """Median seconds for two like subjects in turn, of which the second has a long history."""
    trackers = [folder / "short.md", folder / "long.md"]
    for tracker in trackers:
        write_tracker(tracker, 1_000)
    sessions = [answers(weakspot, tracker) for tracker in trackers]
    for session in sessions:
        next(session)
    history = next(folder.glob(".weakspot/long/history*.jsonl"))
    line = history.read_text("utf-8")
    with history.open("a", encoding="utf-8") as file:
        file.writelines(line.replace(json.loads(line)["id"], f"{n:024x}") for n in range(LONG_HISTORY))
    answered = [[next(session).seconds for session in sessions] for _ in range(rounds)]
    started = [[run(weakspot, "turn", "start", one, *AT).seconds for one in trackers] for _ in range(rounds)]
    return {
        verb: [*map(median, zip(*times, strict=True))]
        for verb, times in (("answer", answered), ("start", started))
    }


def measure(rows: int, rounds: int, weakspot: Path, folder: Path) -> tuple[list[Run], list[Run]]:
    """Weakspot's turns and Anki's, taken alternately."""
    tracker, collection = folder / "subject.md", anki_collection(folder, rows)
    write_tracker(tracker, rows)
    ours, theirs = [], []
    for answer in islice(answers(weakspot, tracker), rounds + 1):
        ours.append(answer)
        theirs.append(anki_turn(collection))
    return ours[1:], theirs[1:]  # the first round warms the caches


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, nargs="+", default=list(TARGET_RATIOS))
    parser.add_argument("--rounds", type=int, default=30)
    parser.add_argument("--weakspot", type=Path, default=Path(sys.executable).with_name("weakspot"))
    options = parser.parse_args()

    compile_sources()
    print("| Rows | Weakspot | Anki | Ratio | Slowest turn's ratio | Weakspot memory | Anki memory |")
    print("|---|---|---|---|---|---|---|")
    missed = False
    for rows in options.rows:
        with TemporaryDirectory() as folder:
            ours, theirs = measure(rows, options.rounds, options.weakspot, Path(folder))
        seconds, anki_seconds = (median(one.seconds for one in runs) for runs in (ours, theirs))
        mib, anki_mib = (max(one.mib for one in runs) for runs in (ours, theirs))
        slowest = max(one.seconds for one in ours) / anki_seconds
        print(
            f"| {rows:,} | {seconds * 1000:.0f} ms | {anki_seconds * 1000:.0f} ms "
            f"| {seconds / anki_seconds:.2f} | {slowest:.2f} | {mib:.0f} MiB | {anki_mib:.0f} MiB |"
        )
        missed |= seconds > TARGET_RATIOS.get(rows, 1) * anki_seconds or mib >= anki_mib
    print(f"\n| 1,000 rows | No history | {LONG_HISTORY:,} answers | Ratio |\n" + "|---" * 4 + "|")
    with TemporaryDirectory() as folder:
        for verb, (short, long) in with_history(options.rounds, options.weakspot, Path(folder)).items():
            print(f"| `{verb}` | {short * 1000:.0f} ms | {long * 1000:.0f} ms | {long / short:.2f} |")
            missed |= verb == "answer" and long > TARGET_GROWTH * short
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
