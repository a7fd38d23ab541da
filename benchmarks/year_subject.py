"""Write a subject as a year of study leaves it. `year.py` runs this as a process, to keep its memory apart.

python year_subject.py TRACKER ROWS ANSWERS

Each day has its share of new points, and then the re-tests that have waited longest. The engine schedules
every answer, and the learner forgets as FSRS expects.
"""

import heapq
import random
import sys
from collections.abc import Iterator
from datetime import date, datetime, time, timedelta

from turn import HEADER, ROWS_A_TOPIC, TODAY

from weakspot.engine.answers import Answer, PointState, apply_answer
from weakspot.engine.days import now_at
from weakspot.engine.spacing import recall_on
from weakspot.engine.waiting import return_of
from weakspot.home.places import Subject, find_subject
from weakspot.trackers.cells import new_row
from weakspot.trackers.fields import schedule_cells, spot_cells
from weakspot.trackers.model import Result, Schedule
from weakspot.writer.records import Change, Record, Snapshot, encode

DAYS, EXAM_IN_DAYS = 365, 30
SHARE_SEEN, FIRST_TRY = 0.9, 0.7


def snapshot(n: int, state: PointState) -> Snapshot:
    schedule, spot = schedule_cells(state.schedule), spot_cells(state.spot) if state.spot else {}
    cue = f"Point {n}: what does the lecture say about this topic?"
    answer = f"Answer {n}: an invented statement long enough to stand in for one real tracker row."
    row = new_row(
        [f"P{n}", cue, answer, f"week-{n // 500}.pdf#page={n % 50 + 1}", "", "", *schedule.values()]
    )
    return Snapshot(row, new_row([f"P{n}", *spot.values()]) if spot else None, schedule | spot)


def result_for(schedule: Schedule, day: date, chance: random.Random) -> Result:
    if chance.random() > (recall_on(schedule, day) if schedule.marks else FIRST_TRY):
        return "missed"
    recalled: list[Result] = ["correct", "easy", "weak"]
    return chance.choices(recalled, [85, 10, 5])[0]


def study(states: list[PointState], answers: int) -> Iterator[Record]:
    """The year's answers, which change `states` as they are given."""
    chance, seen = random.Random(0), 0
    returns: list[tuple[date, int]] = []
    for number in range(answers):
        days_gone = number * DAYS // answers
        day = TODAY - timedelta(DAYS - days_gone)
        at = (datetime.combine(day, time(9)) + timedelta(seconds=20 * (number % 2000))).astimezone()
        is_behind = seen < len(states) * SHARE_SEEN * (days_gone + 1) / DAYS
        if seen < len(states) and (is_behind or not returns or returns[0][0] > day):
            n, seen = seen, seen + 1
        else:
            n = heapq.heappop(returns)[1]
        before, now = states[n], now_at(at, 0)
        result = result_for(before.schedule, day, chance)
        note = "Left out the second half." if result in ("missed", "weak") else None
        after = apply_answer(before, Answer(result, now, note), "fsrs")
        states[n] = after or before
        heapq.heappush(returns, (return_of(f"P{n}", states[n], None, now) or day, n))
        yield Record(
            f"{int(at.timestamp() * 1e9):016x}{number:08x}",
            f"P{n}",
            at.isoformat(),
            result,
            history_from=0,
            note=note,
            words=f"What I remember of point {n}, in a sentence of my own.",
            change=after and Change(snapshot(n, before), snapshot(n, after)),
            saved="written" if after else "practice",
            seconds=chance.randint(5, 40),
        )


def write_subject(subject: Subject, rows: int, answers: int) -> None:
    states = [PointState(Schedule(), None)] * rows
    subject.history.parent.mkdir(parents=True)
    with subject.history.open("wb") as history:
        history.writelines(encode(record) + b"\n" for record in study(states, answers))
    snapshots = [snapshot(n, state) for n, state in enumerate(states)]
    with subject.file.open("w", encoding="utf-8") as file:
        file.write(f"---\nweakspot: 1\nexam: {TODAY + timedelta(EXAM_IN_DAYS)}\n---\n# A year\n")
        for n, one in enumerate(snapshots):
            file.write((f"\n### Topic {n}\n\n{HEADER}" if n % ROWS_A_TOPIC == 0 else "") + one.row + "\n")
        file.write("\n## Weak spots\n\n| ID | Since | Re-test | Note |\n|---|---|---|---|\n")
        file.writelines(one.entry + "\n" for one in snapshots if one.entry)


if __name__ == "__main__":
    write_subject(find_subject(sys.argv[1]), *map(int, sys.argv[2:]))
