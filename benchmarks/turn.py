"""Time a whole `weakspot turn answer` process against a whole Anki turn, interleaved in one run.

Exits with 1 if a target is missed.
"""

import argparse
import json
import random
import shutil
import sys
from datetime import date, timedelta
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from timing import ROOT, Run, compile_sources, run

TARGET_RATIO, TARGET_MIB, TARGET_ROWS = 0.5, 60, (1_000, 10_000)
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


def measure(
    rows: int, rounds: int, weakspot: Path, anki_turn: Path, folder: Path
) -> tuple[list[Run], list[Run]]:
    """The answers of whole default sessions, first to last, with an Anki turn on a fresh copy after each."""
    tracker, built, copy = folder / "subject.md", folder / "built.anki2", folder / "copy.anki2"
    write_tracker(tracker, rows)
    run(sys.executable, anki_turn, "build", built, str(rows))
    ours, theirs, is_open = [], [], False
    for _ in range(rounds + 1):
        if not is_open:
            run(weakspot, "turn", "start", tracker, *AT)
        ours.append(run(weakspot, "turn", "answer", tracker, "my answer", "--result", "correct", *AT))
        reply = json.loads(ours[-1].output)
        if reply["saved"] != "written":
            sys.exit(f"The answer was not written: {reply}")
        is_open = reply["question"] is not None
        shutil.copy(built, copy)
        theirs.append(run(sys.executable, anki_turn, "turn", copy))
    return ours[1:], theirs[1:]  # the first round warms the caches


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, nargs="+", default=TARGET_ROWS)
    parser.add_argument("--rounds", type=int, default=30)
    parser.add_argument("--weakspot", type=Path, default=Path(sys.executable).with_name("weakspot"))
    beside_checkout = ROOT.parent / "shared/tools/anki_turn.py"
    parser.add_argument("--anki-turn", type=Path, default=beside_checkout)
    options = parser.parse_args()
    if not options.anki_turn.exists():
        sys.exit(f"{options.anki_turn} is missing; name the script that runs an Anki turn with --anki-turn.")

    compile_sources()
    print("| Rows | Weakspot | Anki | Ratio | Slowest turn's ratio | Weakspot memory | Anki memory |")
    print("|---|---|---|---|---|---|---|")
    missed = False
    for rows in options.rows:
        with TemporaryDirectory() as folder:
            ours, theirs = measure(rows, options.rounds, options.weakspot, options.anki_turn, Path(folder))
        seconds, anki_seconds = (median(one.seconds for one in runs) for runs in (ours, theirs))
        mib, anki_mib = (max(one.mib for one in runs) for runs in (ours, theirs))
        slowest = max(one.seconds for one in ours) / anki_seconds
        print(
            f"| {rows:,} | {seconds * 1000:.0f} ms | {anki_seconds * 1000:.0f} ms "
            f"| {seconds / anki_seconds:.2f} | {slowest:.2f} | {mib:.0f} MiB | {anki_mib:.0f} MiB |"
        )
        missed |= rows in TARGET_ROWS and (seconds > TARGET_RATIO * anki_seconds or mib >= TARGET_MIB)
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
