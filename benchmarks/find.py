"""Time each keystroke of `weakspot find` against a whole Anki turn, interleaved in one run.

A keystroke runs from its bytes being sent to the real finder until the screen has been drawn again.
Exits with 1 if the target is missed.
"""

import argparse
import asyncio
import io
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from prompt_toolkit.application import create_app_session
from prompt_toolkit.data_structures import Size
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output.vt100 import Vt100_Output
from timing import anki_collection, anki_turn
from turn import write_tracker

from weakspot.app.find import open_search
from weakspot.cli.find.finder import Finder
from weakspot.reports.search import Entry, Search

TARGET_RATIO = 0.1
DOWN, UP, BACKSPACE = "\n", "\x0b", "\x7f"
# The rows are all much alike, so most of these keep every row in play, which is the most work.
TYPING = {
    "Words that every row has": "what lecture statement",
    "Narrowing to one row": "point 4217:",
    "Scattered letters": "lctr invntd stmnt",
    "No match, then deleted": "topiczq" + BACKSPACE * 7,
    "Moving through the list": "say" + DOWN * 8 + UP * 4,
}


async def keystrokes(entries: list[Entry], keys: str) -> list[float]:
    """In a finder that has just opened, so that it remembers no earlier search."""
    output = Vt100_Output(io.StringIO(), lambda: Size(24, 80), term="xterm-256color", enable_cpr=False)
    with create_pipe_input() as keyboard, create_app_session(keyboard, output):
        finder, drawn, seconds = Finder(Search(entries)), asyncio.Event(), []
        application = finder.application()
        application.after_render += lambda _: drawn.set()
        running = asyncio.create_task(application.run_async())
        for key in keys:
            await asyncio.sleep(0.05)  # as between a typist's keys, so that no earlier drawing is timed
            before = (finder.query.text, finder.chosen)
            drawn.clear()
            began = time.perf_counter()
            keyboard.send_text(key)
            await drawn.wait()
            seconds.append(time.perf_counter() - began)
            if (finder.query.text, finder.chosen) == before:
                sys.exit(f"The screen was drawn before the key {key!r} of {keys!r} took effect.")
        application.exit(result=None)
        await running
    return seconds


def measure(rows: int, rounds: int, folder: Path) -> tuple[dict[str, list[float]], list[float]]:
    tracker, collection = folder / "subject.md", anki_collection(folder, rows)
    write_tracker(tracker, rows)
    entries = list(open_search(str(tracker)).search.entries)
    ours, theirs = {name: list[float]() for name in TYPING}, []
    for _ in range(rounds):
        for name, keys in TYPING.items():
            ours[name] += asyncio.run(keystrokes(entries, keys))
            theirs.append(anki_turn(collection).seconds)
    return ours, theirs[1:]  # the first warms the caches


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=10_000)
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_args()
    if options.rounds < 1 or options.rows < 10:
        parser.error("it needs at least 1 round and 10 rows")

    with TemporaryDirectory() as folder:
        ours, theirs = measure(options.rows, options.rounds, Path(folder))
    anki, everything = median(theirs), [one for seconds in ours.values() for one in seconds]
    print(f"{options.rows:,} rows. The median Anki turn took {anki * 1000:.0f} ms.\n")
    print("| Typing | Keystrokes | Median | Slowest | Median ratio | Slowest ratio |\n" + "|---" * 6 + "|")
    for name, seconds in (ours | {"All": everything}).items():
        middle, slowest = median(seconds), max(seconds)
        print(
            f"| {name} | {len(seconds)} | {middle * 1000:.1f} ms | {slowest * 1000:.1f} ms "
            f"| {middle / anki:.3f} | {slowest / anki:.3f} |"
        )
    return int(max(everything) >= TARGET_RATIO * anki)


if __name__ == "__main__":
    sys.exit(main())
