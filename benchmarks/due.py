"""Time a whole `weakspot due` over 20 subjects of 500 rows against a whole Anki turn, interleaved in one run.

Exits with 1 if it takes longer.
"""

import argparse
import os
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from timing import anki_collection, anki_turn, compile_sources, run
from turn import AT, write_tracker

SUBJECTS, ROWS = 20, 500


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=20)
    parser.add_argument("--processor", action="store_true", help="compare processor time, on a busy machine")
    options = parser.parse_args()
    compile_sources()
    weakspot = Path(sys.executable).with_name("weakspot")
    times: dict[str, list[float]] = {"due": [], "due --json": [], "Anki": []}
    with TemporaryDirectory() as name:
        os.environ["WEAKSPOT_HOME"] = name
        for number in range(SUBJECTS):
            write_tracker(Path(name, f"subject{number}.md"), ROWS)
        collection = anki_collection(Path(name), SUBJECTS * ROWS)
        for _ in range(options.rounds):
            for command in ("due", "due --json"):
                times[command].append(run(weakspot, *command.split(), *AT).time(options.processor))
            times["Anki"].append(anki_turn(collection).time(options.processor))
    anki = median(times.pop("Anki"))
    for command, seconds in times.items():
        print(f"{command}: {median(seconds) * 1000:.0f} ms, {median(seconds) / anki:.2f} of Anki's turn")
    return int(max(map(median, times.values())) > anki)


if __name__ == "__main__":
    sys.exit(main())
