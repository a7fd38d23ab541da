"""Simulate a learner with 300 points and 21 days: on today's plan, and in default sessions.

Those get the same number of answers, spread evenly. The sessions are the engine's own. The learner forgets as
FSRS has it, but each point is easier or harder than the scheduler knows.
Exits with 1 if the plan leaves a point unseen, or a missed one untested for over two days.
"""

import argparse
import random
import sys
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from weakspot.engine.answers import Answer, PointState, apply_answer
from weakspot.engine.days import Now, now_at
from weakspot.engine.order import Asked, Plan, default_length, next_pick
from weakspot.engine.pacing import day_plan
from weakspot.engine.spacing import recall_on
from weakspot.trackers.model import Memory, Point, QueueEntry, Result, Tracker
from weakspot.trackers.read import parse_tracker

FIRST_DAY, FIRST_TRY, TARGET_WAIT_DAYS = date(2027, 3, 1), 0.6, 2
HEADER = "| ID | Point | Answer | Marks | Last | Due | Memory |\n" + "|---" * 7 + "|\n"


class Outcome(NamedTuple):
    answers: int
    unseen: int
    recall: float
    heaviest_day: int
    longest_wait: int  # from a miss to the point's next first try, or to the exam


@dataclass
class Learner:
    tracker: Tracker
    chance: random.Random
    ease: dict[str, float]  # how many times as long as the scheduler thinks each point lasts
    load: Counter[date] = field(default_factory=Counter)
    missed_on: dict[str, date] = field(default_factory=dict)
    waits: list[int] = field(default_factory=list)

    def recall(self, point: Point, day: date) -> float:
        if not (memory := point.schedule.memory):
            return 0
        true = Memory(memory.stability_days * self.ease[point.id], memory.difficulty)
        return recall_on(point.schedule._replace(memory=true), day)

    def study(self, now: Now, plan: Plan, most_answers: int = sys.maxsize) -> int:
        """Comebacks add to the load, and in this learner teach nothing."""
        tracker, asked = self.tracker, list[Asked]()
        while len(asked) < most_answers and (pick := next_pick(tracker, now, plan, asked)):
            point = tracker.points[pick.point]
            odds = self.recall(point, now.day) if point.schedule.marks else FIRST_TRY
            result: Result = "correct" if self.chance.random() < odds else "missed"
            asked.append(Asked(pick, result))
            if pick.kind != "comeback":
                self.save(point, result, now)
        self.load[now.day] += len(asked)
        return len(asked)

    def save(self, point: Point, result: Result, now: Now) -> None:
        tracker = self.tracker
        after = apply_answer(
            PointState(point.schedule, tracker.spot(point.id)),
            Answer(result, now),
            "fsrs",
            tracker.settings.exam,
        )
        assert after
        tracker.points = {**tracker.points, point.id: point._replace(schedule=after.schedule)}
        queue = {other: entry for other, entry in tracker.queue.items() if other != point.id}
        if after.spot:
            queue[point.id] = QueueEntry(after.spot, point.line, point.within)
        tracker.queue = queue
        if point.id in self.missed_on:
            self.waits.append((now.day - self.missed_on.pop(point.id)).days)
        if result == "missed":
            self.missed_on[point.id] = now.day


def on_the_plan(learner: Learner, now: Now, _share: int) -> None:
    while (today := day_plan(learner.tracker, now, FIRST_DAY)) and (plan := today.next_session):
        learner.study(now, plan)


def in_default_sessions(learner: Learner, now: Now, share: int) -> None:
    """Until `share` answers have been given in all, or nothing is left to ask."""
    while learner.study(now, Plan(default_length(learner.tracker)), share - learner.load.total()):
        pass


def simulate(
    a_day: Callable[[Learner, Now, int], None],
    seed: int,
    points: int,
    days: int,
    answers: int = 0,
    *,
    knows_exam: bool = True,
) -> Outcome:
    exam, chance = FIRST_DAY + timedelta(days), random.Random(seed)
    text = f"---\nexam: {exam}\n---\n" * knows_exam + HEADER
    text += "".join(f"| P{n} | Point {n}? | Answer | | | | |\n" for n in range(points))
    tracker = parse_tracker(text.encode(), Path("simulated.md"))
    learner = Learner(
        tracker, chance, {point_id: chance.lognormvariate(0, 0.7) for point_id in tracker.points}
    )
    for day in range(days):
        evening = datetime.combine(FIRST_DAY + timedelta(day), datetime.min.time()).replace(hour=19)
        a_day(learner, now_at(evening, 4), answers * (day + 1) // days)
    rows = tracker.points.values()
    return Outcome(
        learner.load.total(),
        sum(not point.schedule.marks for point in rows),
        fmean(learner.recall(point, exam) for point in rows),
        max(learner.load.values()),
        max([*learner.waits, *((exam - day).days for day in learner.missed_on.values())], default=0),
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--points", type=int, default=300)
    parser.add_argument("--days", type=int, default=21)
    parser.add_argument("--seeds", type=int, default=10)
    options = parser.parse_args()
    size = (options.points, options.days)
    planned = [simulate(on_the_plan, seed, *size) for seed in range(options.seeds)]
    ways = {"Today's plan": planned}
    for name, knows_exam in (("Default sessions, exam set", True), ("Default sessions, no exam", False)):
        ways[name] = [
            simulate(in_default_sessions, seed, *size, one.answers, knows_exam=knows_exam)
            for seed, one in enumerate(planned)
        ]
    print(
        "| Way | Answers | Unseen | Recall on the day | Heaviest day | Longest wait after a miss |\n"
        + "|---" * 6
        + "|"
    )
    for name, runs in ways.items():
        answers, unseen, recall, heaviest, _ = map(fmean, zip(*runs, strict=True))
        wait = max(one.longest_wait for one in runs)
        print(f"| {name} | {answers:,.0f} | {unseen:.0f} | {recall:.1%} | {heaviest:.0f} | {wait} days |")
    return int(any(one.unseen or one.longest_wait > TARGET_WAIT_DAYS for one in planned))


if __name__ == "__main__":
    sys.exit(main())
