"""An exercise in Markdown: its wording with the figures in, and its worked answer."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction

from weakspot.solver.arithmetic import OF_A_COLUMN
from weakspot.solver.exercise import Column, ExerciseStep, Formula, ScheduleTable, WorkedExercise, in_words
from weakspot.solver.formulas import Node
from weakspot.solver.journals import Entry, show_entry
from weakspot.solver.names import PLACEHOLDER
from weakspot.solver.rounding import PERCENT, USUAL, places_in, scale_of, show
from weakspot.solver.sheet import Row, Sheet
from weakspot.solver.tables import aligned_table, with_tables_aligned

_SIGNS = {"**": "^", "*": "×", "/": "÷", "-": "−", "–": "−", "_": " "}
_FIRST_ROWS, _LAST_ROWS = 10, 3


def filled(text: str, sheet: Sheet) -> str:
    """The text with the sheet's figures in place of its `{names}`."""
    exercise = sheet.exercise
    known = {*sheet.givens, *(step.name for step in exercise.steps if step.formula)}

    def figure(found: re.Match[str]) -> str:
        if found["name"] not in (known if found["latex"] is None else sheet.givens):
            return found[0]
        shown = exercise.form_of(found["name"]).show(sheet.value(found["name"]), bare=True)
        return shown if found["latex"] is None else f"{found['latex']}{{{shown}}}"

    return with_tables_aligned(PLACEHOLDER.sub(figure, text))


def prompt(step: ExerciseStep, sheet: Sheet) -> str:
    """The step's question, with its unit and, if there is any to be done, its rounding."""
    wanted = []
    if not step.formula:
        wanted.append("all at once, like “Dr Account 100; Cr Account 100”")
    elif step.form.unit:
        wanted.append(f"in {step.form.unit}")
    if rounding := _rounding_wanted(step, sheet):
        wanted.append(rounding)
    question = filled(step.ask, sheet)
    return f"{question} ({', '.join(wanted)})" if wanted else question


def _rounding_wanted(step: ExerciseStep, sheet: Sheet) -> str:
    form = step.form
    unremarkable_places = (0,) if step.formula else (0, 1, 2)
    for formula in step.formulas:
        value = sheet.unrounded(formula) * scale_of(form.unit)
        if (form.rounding and step.formula) or places_in(value) not in unremarkable_places:
            return (form.rounding or USUAL).describe(value)
    return ""


def hint(step: ExerciseStep, sheet: Sheet) -> str:
    """A step's formula, or the accounts of its entry."""
    if not step.formula:
        return f"The accounts are {', '.join(sorted(account for _, account in sheet.entry(step)))}."
    found = _column_of(step.formula, sheet)
    return _equation(found[1].name, found[1].formula) if found else _equation(step.name, step.formula)


def method(exercise: WorkedExercise) -> str:
    """The steps with no figures in."""

    def line(step: ExerciseStep) -> str:
        if step.formula:
            return _equation(step.name, step.formula)
        entry = "; ".join(f"{side} {account} with {_typeset(one.text)}" for side, account, one in step.lines)
        return f"{in_words(step.name)}: {entry}"

    rules = [f"each {in_words(one.counter)}, {'; '.join(_rules(one))}" for one in exercise.schedules]
    return "\n".join([*map(line, exercise.steps), *rules])


def shown(step: ExerciseStep, answer: Fraction | Entry) -> str:
    if isinstance(answer, Fraction):
        return step.form.show(answer)
    return show_entry(answer, (step.form.rounding or USUAL).places or 0) or "no entry"


def right_answer(step: ExerciseStep, sheet: Sheet) -> str:
    return shown(step, sheet.value(step.name) if step.formula else sheet.entry(step))


def worked_answer(sheet: Sheet) -> str:
    """Each step with its formula, its figures and its result, and then the schedules."""
    lines = []
    for number, step in enumerate(sheet.exercise.steps, 1):
        lines.append(f"{number}. {working(step, sheet) if step.formula else _entry(step, sheet)}")
        if explained := filled(step.explain, sheet):
            lines.append(f"\n{explained}\n" if "\n" in explained else f"   {explained}")
    schedules = [_schedule(schedule, sheet) for schedule in sheet.exercise.schedules]
    return re.sub(r"\n{3,}", "\n\n", "\n\n".join(["\n".join(lines), *schedules])).strip()


def working(step: ExerciseStep, sheet: Sheet) -> str:
    """One step in a line: its formula, its figures and its result, or else its entry."""
    if not (formula := step.formula):
        return right_answer(step, sheet)
    rows, result = list[Row](), sheet.value(step.name)
    if found := _column_of(formula, sheet):  # one cell, which has its column's working
        schedule, column = found
        last = sheet.unrounded(formula, formula.tree.parts[0])
        rows = [row for row in sheet.rows(schedule) if row[schedule.counter] <= last]
        formula = column.formula
    sides = dict.fromkeys([_typeset(formula.text), _with_figures(formula, sheet, rows)])
    sides.pop(step.form.show(result, bare=True), None)
    return " = ".join([in_words(step.name), *sides, f"**{step.form.show(result)}**"])


def _entry(step: ExerciseStep, sheet: Sheet) -> str:
    rows = []
    for (side, account), amount in sheet.entry(step).items():
        figure = step.form.show(amount, bare=True)
        rows.append([account, figure, ""] if side == "debit" else [account, "", figure])
    table = aligned_table(["Account", "Debit", "Credit"], rows, text_columns=1)
    return f"{in_words(step.name)}:\n\n{table}\n"


def _equation(name: str, formula: Formula) -> str:
    return f"{in_words(name)} = {_typeset(formula.text)}"


def _column_of(formula: Formula, sheet: Sheet) -> tuple[ScheduleTable, Column] | None:
    return sheet.exercise.column(formula.tree.name) if formula.tree.kind == "cell" else None


def _typeset(formula: str) -> str:
    """The formula with × and ÷ for its operators, and spaces in its names."""
    return re.sub(r"\*\*|[*/_]|(?<![0-9][eE])-", lambda found: _SIGNS[found[0]], formula)


def _with_figures(formula: Formula, sheet: Sheet, rows: Sequence[Row]) -> str:
    def looked_up(node: Node) -> Iterator[Node]:
        if node.kind in ("name", "cell") or (node.kind == "call" and node.name in OF_A_COLUMN):
            yield node
        else:
            for part in node.parts:
                yield from looked_up(part)

    text, position = "", 0
    for node in looked_up(formula.tree):
        form = sheet.exercise.form_of(node.parts[0].name if node.kind == "call" else node.name)
        figure = form.show(sheet.unrounded(formula, node, rows), bare=True)
        text += _typeset(formula.text[position : node.start])
        text += f"({figure})" if figure[0] == "−" or "×" in figure else figure
        position = node.end
    return text + _typeset(formula.text[position:])


def _rules(schedule: ScheduleTable) -> list[str]:
    return [_equation(column.name, column.formula) for column in schedule.columns]


def _schedule(schedule: ScheduleTable, sheet: Sheet) -> str:
    rows = sheet.rows(schedule)

    def figures(column: Column) -> list[str]:
        """The column's figures, all to the same places, and with no unit but the % sign."""
        unit = PERCENT if column.form.unit == PERCENT else ""
        values = [row[column.name] for row in rows]
        with_decimals = (value for value in values if places_in(value * scale_of(unit)))
        places = max(map(column.form.places_for, with_decimals), default=0)
        return [show(value, unit, places) for value in values]

    columns = [[str(row[schedule.counter]) for row in rows], *map(figures, schedule.columns)]
    cells = [list(row) for row in zip(*columns, strict=True)]
    if len(cells) > _FIRST_ROWS + _LAST_ROWS + 1:
        cells[_FIRST_ROWS:-_LAST_ROWS] = [["…"] * len(columns)]
    names = [in_words(name) for name in (schedule.counter, *(one.name for one in schedule.columns))]
    rules = "\n".join(f"- {rule}" for rule in _rules(schedule))
    table = aligned_table([name[:1].upper() + name[1:] for name in names], cells, text_columns=0)
    return "\n\n".join(filter(None, [schedule.title and f"**{schedule.title}**", table, rules]))
