"""An exercise worked out for one set of givens, if need be from a learner's own earlier figures."""

import random
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import partial

from weakspot.solver.arithmetic import evaluate, whole
from weakspot.solver.exercise import (
    ExerciseStep,
    Figures,
    Form,
    Formula,
    Given,
    Mistake,
    ScheduleTable,
    Where,
    WorkedExercise,
    blaming,
)
from weakspot.solver.formulas import Node
from weakspot.solver.journals import Entry, entry_of, name_key
from weakspot.solver.names import names_in
from weakspot.solver.rounding import places_in, show

MOST_ROWS, _MOST_DRAWS = 400, 500

Row = dict[str, Fraction]


class Sheet:
    """An exercise's figures, worked out on demand. A formula that can't be worked out raises Mistake."""

    def __init__(
        self, exercise: WorkedExercise, givens: Figures, own: Figures | None = None, *, rounds: bool = True
    ) -> None:
        self.exercise, self.givens, self.own, self.rounds = exercise, givens, own or {}, rounds
        self._known = {**givens, **self.own}
        self._rows: dict[int, list[Row]] = {}

    def value(self, name: str) -> Fraction:
        if name not in self._known:
            step = next(step for step in self.exercise.steps if step.name == name)
            self._known[name] = self._rounded(self.unrounded(step.formulas[0]), step.form)
        return self._known[name]

    def unrounded(self, formula: Formula, node: Node | None = None, within: Sequence[Row] = ()) -> Fraction:
        """The value of a formula, or of its part `node`. `within` are a schedule's rows so far."""
        with blaming(formula.where):
            return evaluate(node or formula.tree, partial(self._look_up, within))

    def entry(self, step: ExerciseStep) -> Entry:
        return entry_of(
            (side, self.exercise.accounts[name_key(account)], step.form.rounded(self.unrounded(formula)))
            for side, account, formula in step.lines
        )

    def rows(self, schedule: ScheduleTable) -> list[Row]:
        if id(schedule) not in self._rows:
            self._rows[id(schedule)] = self._work_through(schedule)
        return self._rows[id(schedule)]

    def _work_through(self, schedule: ScheduleTable) -> list[Row]:
        with blaming(schedule.first.where):
            first = whole(self.unrounded(schedule.first), -9999, 9999, "the first row")
            last = whole(self.unrounded(schedule.last), first, first + MOST_ROWS - 1, "the last row")
        rows, own = list[Row](), self._own_cells()
        for number in map(Fraction, range(first, last + 1)):
            rows.append({schedule.counter: number})
            for name, form, formula in schedule.columns:
                value = self._rounded(self.unrounded(formula, within=rows), form)
                rows[-1][name] = own.get((name, number), value)
        return rows

    def _own_cells(self) -> dict[tuple[str, Fraction], Fraction]:
        """The learner's figures for the steps that ask for one cell, by column and row."""
        return {
            (formula.tree.name, self.unrounded(formula, formula.tree.parts[0])): self.own[step.name]
            for step in self.exercise.steps
            if (formula := step.formula) and step.name in self.own and formula.tree.kind == "cell"
            if names_in([formula]) <= {formula.tree.name, *self.givens}
        }

    def _look_up(self, within: Sequence[Row], node: Node) -> Fraction:
        again = partial(self._look_up, within)
        if node.kind == "name":
            return within[-1][node.name] if within and node.name in within[-1] else self.value(node.name)
        if node.kind == "call" and node.name == "previous":
            return within[-2][node.parts[0].name] if len(within) > 1 else evaluate(node.parts[1], again)
        name = node.name if node.kind == "cell" else node.parts[0].name
        found = self.exercise.column(name)
        assert found
        rows = self.rows(schedule := found[0])
        if node.kind != "cell":
            return sum((one[name] for one in rows), Fraction())
        first = int(rows[0][schedule.counter])
        number = whole(evaluate(node.parts[0], again), first, first + len(rows) - 1, "the row")
        return rows[number - first][name]

    def _rounded(self, value: Fraction, form: Form) -> Fraction:
        return form.rounded(value) if self.rounds else value


def draw(exercise: WorkedExercise, seed: int) -> dict[str, Fraction]:
    """The givens for this seed, drawn again until they meet the requirements."""
    chance, failures = random.Random(seed), Counter[Where]()
    for _ in range(_MOST_DRAWS):
        givens: dict[str, Fraction] = {}
        for given in exercise.givens:
            givens[given.name] = draw_given(given, Sheet(exercise, givens), chance)
        sheet = Sheet(exercise, givens)
        broken = next((one for one in exercise.requirements.values() if not sheet.unrounded(one)), None)
        if not broken:
            return givens
        failures[broken.where] += 1
    [(where, _)] = failures.most_common(1)
    raise Mistake(where, f"none of {_MOST_DRAWS} draws meets this", "widen the ranges, or loosen it")


def draw_given(given: Given, before: Sheet, chance: random.Random) -> Fraction:
    """A figure for one given. It is rounded if its decimals never end, so that it can be shown in full."""
    if given.span:
        first, last, step = map(before.unrounded, given.span)
        if step <= 0 or last < first:
            cause = "its step is not above zero" if step <= 0 else "its “to” is below its “from”"
            raise Mistake(
                given.span[0].where, f"{given.name} has no figure to draw: {cause}", "correct the range"
            )
        if first < last < first + step and not names_in(given.span):
            fix = "make the step smaller, and write 1000 with no separator"
            raise Mistake(given.span[0].where, f"{given.name} would always be {show(first)}", fix)
        value = first + step * chance.randint(0, (last - first) // step)
    else:
        value = before.unrounded(chance.choice(given.options))
    return given.form.rounded(value) if given.form.rounding or places_in(value) is None else value
