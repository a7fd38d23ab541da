"""Check that each name in an exercise means one thing, and is known by the time that it is used."""

import re
from collections.abc import Collection, Iterable
from difflib import get_close_matches
from typing import NamedTuple

from weakspot.solver.arithmetic import FUNCTIONS, OF_A_COLUMN
from weakspot.solver.exercise import Formula, Mistake, ScheduleTable, Where, WorkedExercise
from weakspot.solver.formulas import NAME, Node

# Braces after a command, a power or other braces are LaTeX's, unless they hold a known name.
PLACEHOLDER = re.compile(rf"(?P<latex>\\[a-zA-Z]+|[_^]|(?<=\}}))?\{{(?P<name>{NAME})\}}")


def check_names(exercise: WorkedExercise) -> None:
    """Raises Mistake for the first name that is unknown, is used too early, or means two things."""
    scope = _Scope(_declared(exercise), figures=[], columns=[])
    for given in exercise.givens:
        scope.check(*(given.span or given.options))
        scope.figures.append(given.name)
    of_givens = scope._replace(figures=scope.figures.copy())
    of_givens.check_wording(exercise.question, ("question",))

    waiting = list(exercise.schedules)
    for number, step in enumerate(exercise.steps):
        for schedule in list(waiting):
            if scope.is_ready_for(schedule):
                scope.add_schedule(schedule)
                waiting.remove(schedule)
        scope.check(*step.formulas, *step.also, *filter(None, [step.within]))
        of_givens.check_wording(step.ask, ("step", number, "ask"))
        if step.formula:
            scope.figures.append(step.name)
        scope.check_wording(step.explain, ("step", number, "explain"))
    for schedule in waiting:
        scope.add_schedule(schedule)
    scope.check(*exercise.requirements.values(), *exercise.checks.values())

    answers = [*(given.name for given in exercise.givens), *(step.name for step in exercise.steps)]
    for name in exercise.example:
        if name not in answers:
            raise _unknown(name, ("example", name), answers, ())


def names_in(formulas: Iterable[Formula]) -> set[str]:
    return {node.name for one in formulas for node in one.tree.walk() if node.kind in ("name", "cell")}


def _declared(exercise: WorkedExercise) -> set[str]:
    """Every name that the exercise declares. Raises Mistake if one is declared twice."""
    declarations: list[tuple[str, Where]] = [
        *((given.name, ("given", given.name)) for given in exercise.givens),
        *((step.name, ("step", number, "name")) for number, step in enumerate(exercise.steps)),
        *((column.name, column.formula.where) for table in exercise.schedules for column in table.columns),
        *{table.counter: table.first.where for table in exercise.schedules}.items(),  # which may be shared
    ]
    names = set[str]()
    for name, where in declarations:
        if name in names:
            raise Mistake(where, f"{name} names two things", "give one of them another name")
        names.add(name)
    return names


class _Scope(NamedTuple):
    """The names that may be used at one place in an exercise. Each check raises Mistake."""

    everything: set[str]  # that the exercise declares anywhere
    figures: list[str]
    columns: list[str]
    above: Collection[str] = ()  # the columns that `previous` may look at

    def is_ready_for(self, schedule: ScheduleTable) -> bool:
        """Whether the steps that the schedule uses are done."""
        own = [schedule.counter, *(column.name for column in schedule.columns)]
        return names_in(schedule.formulas) & self.everything <= {*self.figures, *self.columns, *own}

    def add_schedule(self, schedule: ScheduleTable) -> None:
        self.check(schedule.first, schedule.last)
        own = [column.name for column in schedule.columns]
        in_a_row = self._replace(figures=[*self.figures, schedule.counter], above=own)
        for column in schedule.columns:
            in_a_row.check(column.formula)
            in_a_row.figures.append(column.name)
        self.columns.extend(own)

    def check(self, *formulas: Formula) -> None:
        for formula in formulas:
            self._check_node(formula.tree, formula.where)

    def check_wording(self, text: str, where: Where) -> None:
        for found in PLACEHOLDER.finditer(text):
            if found["name"] not in self.figures and found["latex"] is None:
                raise _unknown(found["name"], (*where, found[0]), self.figures, self.everything)

    def _check_node(self, node: Node, where: Where) -> None:
        name, parts, known = node.name, node.parts, [*self.figures, *self.columns]
        if node.kind == "call":
            _check_call(node, where)
        if node.kind == "call" and name in OF_A_COLUMN:
            column, parts = parts[0], parts[1:]
            if column.kind != "name" or column.name not in (
                self.above if name == "previous" else self.columns
            ):
                kind = "this schedule" if name == "previous" else "a schedule that needs no later step"
                raise Mistake(where, f"{name} is given no column", f"name a column of {kind}")
        elif node.kind == "name" and name in self.columns:
            fix = f"write {name}[1] for its first row, or total({name})"
            raise Mistake(where, f"{name} is a whole column", fix)
        elif node.kind == "cell" and name in self.figures:
            raise Mistake(where, f"{name} is one figure, and has no rows", "take out the [ ]")
        elif node.kind in ("name", "cell") and name not in known:
            raise _unknown(name, where, known, self.everything)
        for part in parts:
            self._check_node(part, where)


def _check_call(node: Node, where: Where) -> None:
    if node.name not in FUNCTIONS:
        fix = f"put * before the bracket to multiply, or use {', '.join(sorted(FUNCTIONS))}"
        raise Mistake(where, f"there is no function {node.name}", fix)
    fewest, most = FUNCTIONS[node.name]
    if not fewest <= len(node.parts) <= most:
        wanted = str(fewest) if fewest == most else f"{fewest} to {most}"
        raise Mistake(
            where, f"{node.name} has {len(node.parts)} in its brackets", f"give it {wanted}, with commas"
        )


def _unknown(name: str, where: Where, known: Collection[str], everything: Collection[str]) -> Mistake:
    if name in everything:
        return Mistake(where, f"{name} is not known here", "use only the figures that come before this")
    close = get_close_matches(name.lower(), known, 1)
    fix = f"write {close[0]}" if close else "add it under [given]"
    return Mistake(where, f"nothing is named {name}", fix)
