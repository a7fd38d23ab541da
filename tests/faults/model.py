"""The rules, written again from the manual as plainly as they can be, with no Weakspot code."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, timedelta
from typing import NamedTuple

import fsrs

SIGNS = {"correct": "✓", "easy": "★", "weak": "△", "missed": "✗"}
_RATINGS = {"missed": 1, "weak": 2, "correct": 3, "easy": 4}
_FSRS = fsrs.Scheduler(learning_steps=(), relearning_steps=(), enable_fuzzing=False)


class Row(NamedTuple):
    marks: str = ""
    last: date | None = None
    due: date | None = None
    memory: tuple[float, float] | None = None
    spot: tuple[date, date] | None = None  # since, and re-test
    needs: str = ""
    retired: bool = False


class Step(NamedTuple):
    point: str
    kind: str
    number: int
    is_recap: bool = False
    is_hinted: bool = False
    has_words: bool = False  # which an undo leaves stored
    result: str | None = None


def _noon(day):
    return datetime(day.year, day.month, day.day, 12, tzinfo=UTC)


def _spaced(row, result, marks, day, scheduler):
    if scheduler == "doubling":
        streak = len(marks) - len(marks.rstrip("✓★"))
        return day + timedelta(min(2 ** max(streak - 1, 0), 60)), None
    card = fsrs.Card(card_id=1)
    if row.marks:
        card = fsrs.Card(1, fsrs.State.Review, None, *row.memory, last_review=_noon(row.last))
    card, _ = _FSRS.review_card(card, fsrs.Rating(_RATINGS[result]), _noon(day))
    return card.due.date(), (round(card.stability, 4), round(card.difficulty, 4))


def counts(row, day):
    return not row.last or row.last < day or (row.last == day and row.due <= day)


def answered(row, result, day, scheduler):
    marks, spot = row.marks + SIGNS[result], row.spot
    if result in ("weak", "missed"):
        spot = (spot[0] if spot else day, day + timedelta(7))
    elif spot and spot[1] <= day:
        spot = None
    due, memory = _spaced(row, result, marks, day, scheduler)
    return row._replace(marks=marks, last=day, due=due, memory=memory, spot=spot)


@dataclass
class Session:
    length: int
    review: bool
    steps: list[Step] = field(default_factory=list)

    def next_step(self, rows, day):
        number = 1 + sum(bool(step.result) for step in self.steps)
        first_try = self._first_try(rows, day)
        for point, due_as in self._comebacks().items():
            if point in rows and not rows[point].retired and (due_as <= number or not first_try):
                return Step(point, "comeback", number, is_recap=not first_try)
        return first_try and Step(*first_try, number)

    def _comebacks(self):
        waiting, misses = {}, Counter()
        for step in self.steps:
            waiting.pop(step.point, None)
            misses[step.point] += step.result == "missed"
            if step.result == "missed" and not step.is_recap and misses[step.point] <= 2:
                waiting[step.point] = step.number + 3
        return waiting

    def _first_try(self, rows, day):
        tried = [step.kind for step in self.steps if step.result and step.kind != "comeback"]
        asked = {step.point for step in self.steps}
        left = {p: row for p, row in rows.items() if p not in asked and not row.retired and counts(row, day)}
        weak = sorted(
            (p for p in left if left[p].spot and left[p].spot[1] <= day), key=lambda p: left[p].spot[1]
        )
        cold = [p for p in left if p not in weak and left[p].marks and left[p].due <= day]
        cold.sort(key=lambda p: (left[p].marks[-1] in "✓★", left[p].due))
        new = [p for p in left if p not in weak and not left[p].marks and not _is_blocked(left[p], rows)]
        retests = [kind for kind in tried if kind != "new"]
        if len(tried) >= self.length:
            return None
        if new and not self.review and (len(retests) >= max(1, self.length // 3) or not weak + cold):
            return new[0], "new"
        if weak and cold:
            is_weak = retests[-1] == "cold" if retests else left[weak[0]].spot[1] < left[cold[0]].due
            return (weak[0], "weak-spot") if is_weak else (cold[0], "cold")
        return (weak[0], "weak-spot") if weak else (cold[0], "cold") if cold else None


def _is_blocked(row, rows):
    needed = rows.get(row.needs)
    return bool(needed) and not needed.retired and not set(needed.marks) & set("✓★")
