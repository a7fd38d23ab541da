"""Check that each name in an exercise means one thing, and is known by the time that it is used."""

import re
from collections.abc import Collection, Iterable
from difflib import get_close_matches

from weakspot.solver.arithmetic import FUNCTIONS, OF_A_COLUMN
from weakspot.solver.exercise import Formula, Mistake, ScheduleTable, Where, WorkedExercise
from weakspot.solver.formulas import NAME, Node

# Braces after a command, a power or other braces are LaTeX's, unless they hold a known name.
PLACEHOLDER = re.compile(rf"(?P<latex>\\[a-zA-Z]+|[_^]|(?<=\}}))?\{{(?P<name>{NAME})\}}")


def check_names(exercise: WorkedExercise) -> None:
    """Raises Mistake for the first name that is unknown, is used too early, or means two things."""
    everything = _declared(exercise)
    known: list[str] = []
    for given in exercise.givens:
        for formula in given.span or given.options:
            _check(formula, known, (), everything)
        known.append(given.name)
    _check_wording(exercise.question, ("question",), known, everything)

    columns: list[str] = []
    waiting = list(exercise.schedules)
    for number, step in enumerate(exercise.steps):
        for schedule in list(waiting):  # each is ready once the steps that it uses are done
            if names_in(schedule.formulas) & everything <= {*known, *columns, *_own_names(schedule)}:
                columns += _check_schedule(schedule, known, columns, everything)
                waiting.remove(schedule)
        for formula in [*step.formulas, *step.also, *filter(None, [step.within])]:
            _check(formula, known, columns, everything)
        _check_wording(step.ask, ("step", number, "ask"), known[: len(exercise.givens)], everything)
        if step.formula:
            known.append(step.name)
        _check_wording(step.explain, ("step", number, "explain"), known, everything)
    for schedule in waiting:
        columns += _check_schedule(schedule, known, columns, everything)
    for formula in (*exercise.requirements.values(), *exercise.checks.values()):
        _check(formula, known, columns, everything)
    _check_example(exercise)


def _check_example(exercise: WorkedExercise) -> None:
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


def _own_names(schedule: ScheduleTable) -> list[str]:
    return [schedule.counter, *(column.name for column in schedule.columns)]


def _check_schedule(
    schedule: ScheduleTable, known: list[str], columns: list[str], everything: set[str]
) -> list[str]:
    """The schedule's columns, once their formulas have been checked."""
    own = _own_names(schedule)
    for formula in (schedule.first, schedule.last):
        _check(formula, known, columns, everything)
    for count, column in enumerate(schedule.columns, 1):
        _check(column.formula, [*known, *own[:count]], columns, everything, above=own[1:])
    return own[1:]


def _check(
    formula: Formula,
    known: Collection[str],
    columns: Collection[str],
    everything: Collection[str],
    above: Collection[str] = (),
) -> None:
    """Raises Mistake if the formula misuses a name. `above` are the columns that `previous` may look at."""

    def visit(node: Node) -> None:
        parts = node.parts
        if node.kind == "call":
            _check_call(node, formula.where)
        if node.kind == "call" and node.name in OF_A_COLUMN:
            column, *_ = parts
            if column.kind != "name" or column.name not in (above if node.name == "previous" else columns):
                kind = "this schedule" if node.name == "previous" else "a schedule that needs no later step"
                raise Mistake(formula.where, f"{node.name} is given no column", f"name a column of {kind}")
            parts = parts[1:]
        elif node.kind == "name" and node.name in columns:
            fix = f"write {node.name}[1] for its first row, or total({node.name})"
            raise Mistake(formula.where, f"{node.name} is a whole column", fix)
        elif node.kind == "cell" and node.name in known:
            raise Mistake(formula.where, f"{node.name} is one figure, and has no rows", "take out the [ ]")
        elif node.kind in ("name", "cell") and node.name not in (*known, *columns):
            raise _unknown(node.name, formula.where, [*known, *columns], everything)
        for part in parts:
            visit(part)

    visit(formula.tree)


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


def _check_wording(text: str, where: Where, known: Collection[str], everything: Collection[str]) -> None:
    for found in PLACEHOLDER.finditer(text):
        if found["name"] not in known and found["latex"] is None:
            raise _unknown(found["name"], (*where, found[0]), known, everything)


def _unknown(name: str, where: Where, known: Collection[str], everything: Collection[str]) -> Mistake:
    if name in everything:
        return Mistake(where, f"{name} is not known here", "use only the figures that come before this")
    close = get_close_matches(name.lower(), known, 1)
    fix = f"write {close[0]}" if close else "add it under [given]"
    return Mistake(where, f"nothing is named {name}", fix)
