"""Replay one person's real reviews through the engine's FSRS path, and score its predictions of recall.

--data names a folder of .csv logs, with the columns card_id, review_rating (1 to 4) and review_time (ISO
8601). The manual's figures are for tests/review_logs_josh_1711744352250_to_1728234780857.csv, at
https://github.com/open-spaced-repetition/py-fsrs. Exits with 1 if a constant guess does better.
"""

import argparse
import csv
import math
import sys
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from statistics import fmean

from weakspot.engine.answers import Answer, PointState, apply_answer
from weakspot.engine.days import now_at
from weakspot.engine.spacing import recall_on
from weakspot.trackers.model import Result, Schedule

RESULTS: dict[str, Result] = {"1": "missed", "2": "weak", "3": "correct", "4": "easy"}


def predictions(log: Path, day_starts: int) -> Iterator[tuple[float, bool]]:
    """For each counted answer after a card's first: the chance foreseen, and whether it was recalled."""
    with log.open(encoding="utf-8", newline="") as file:
        reviews = sorted(csv.DictReader(file), key=lambda review: review["review_time"])
    cards: dict[str, PointState] = {}
    for review in reviews:
        now = now_at(datetime.fromisoformat(review["review_time"]), day_starts)
        before, result = (
            cards.get(review["card_id"], PointState(Schedule(), None)),
            RESULTS[review["review_rating"]],
        )
        if after := apply_answer(before, Answer(result, now), "fsrs"):
            cards[review["card_id"]] = after
            if before.schedule.marks:
                yield recall_on(before.schedule, now.day), result != "missed"


def log_loss(scored: list[tuple[float, bool]]) -> float:
    return -fmean(math.log(chance if recalled else 1 - chance) for chance, recalled in scored)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="a folder of review logs")
    parser.add_argument("--day-starts", type=int, default=4, help="the hour, in the log's own zone")
    options = parser.parse_args()
    scored = [
        one for log in sorted(options.data.glob("*.csv")) for one in predictions(log, options.day_starts)
    ]
    if not scored:
        sys.exit(f"{options.data} has no .csv file of reviews; --help says what is wanted.")
    rate = fmean(recalled for _, recalled in scored)
    ours, constant = log_loss(scored), log_loss([(rate, recalled) for _, recalled in scored])
    print(f"{len(scored):,} re-tests: {rate:.1%} recalled, and {fmean(p for p, _ in scored):.1%} predicted.")
    print(f"Log loss: {ours:.4f}, against {constant:.4f} for the best constant guess, made in hindsight.")
    return int(ours >= constant)


if __name__ == "__main__":
    sys.exit(main())
