"""An exercise in Markdown: its wording with the figures in, and its worked answer."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import groupby

from weakspot.solver.arithmetic import OF_A_COLUMN
from weakspot.solver.exercise import Column, Exercise, Form, Formula, Schedule, Step, in_words
from weakspot.solver.formulas import Node
from weakspot.solver.journals import Entry, show_entry
from weakspot.solver.names import PLACEHOLDER
from weakspot.solver.rounding import USUAL, places_in, scale_of, show
from weakspot.solver.sheet import Row, Sheet
from weakspot.trackers.markup import plain

_SIGNS = {"**": "^", "*": "×", "/": "÷", "-": "−", "–": "−", "_": " "}
_FIRST_ROWS, _LAST_ROWS = 10, 3
_RULE = re.compile(r":?-+:?")


def filled(text: str, sheet: Sheet) -> str:
    exercise = sheet.exercise
    known = {*sheet.givens, *(step.name for step in exercise.steps if step.formula)}

    def figure(found: re.Match[str]) -> str:
        if found["name"] not in (known if found["latex"] is None else sheet.givens):
            return found[0]
        shown = exercise.form_of(found["name"]).show(sheet.value(found["name"]), bare=True)
        return shown if found["latex"] is None else f"{found['latex']}{{{shown}}}"

    return _with_tables_aligned(PLACEHOLDER.sub(figure, text))


def prompt(step: Step, sheet: Sheet) -> str:
    """The step's question, with its unit and, if there is any to be done, its rounding."""
    form, wanted = step.form, [] if step.formula else ["all at once, like “Dr Account 100; Cr Account 100”"]
    wanted += [f"in {form.unit}"] * bool(form.unit and step.formula)
    for value in map(sheet.unrounded, step.formulas):
        if (form.rounding and step.formula) or places_in(value * scale_of(form.unit)) not in (
            0,
            *[1, 2] * (not step.formula),
        ):
            wanted.append((form.rounding or USUAL).describe(value * scale_of(form.unit)))
            break
    return filled(step.ask, sheet) + f" ({', '.join(wanted)})" * bool(wanted)


def hint(step: Step, sheet: Sheet) -> str:
    if not step.formula:
        return f"The accounts are {', '.join(sorted(account for _, account in sheet.entry(step)))}."
    found = _column_of(step.formula, sheet)
    name, _, formula = found[1] if found else (step.name, None, step.formula)
    return f"{in_words(name)} = {_in_signs(formula.text)}"


def method(exercise: Exercise) -> str:
    """The steps with no figures in."""

    def line(step: Step) -> str:
        entry = "; ".join(f"{side} {account} with {_in_signs(one.text)}" for side, account, one in step.lines)
        return (
            f"{in_words(step.name)}{f' = {_in_signs(step.formula.text)}' if step.formula else f': {entry}'}"
        )

    rules = [f"each {in_words(one.counter)}, {'; '.join(_rules(one))}" for one in exercise.schedules]
    return "\n".join([*map(line, exercise.steps), *rules])


def shown(step: Step, answer: Fraction | Entry) -> str:
    if isinstance(answer, Fraction):
        return step.form.show(answer)
    return show_entry(answer, (step.form.rounding or USUAL).places or 0) or "no entry"


def right_answer(step: Step, sheet: Sheet) -> str:
    return shown(step, sheet.value(step.name) if step.formula else sheet.entry(step))


def worked_answer(sheet: Sheet) -> str:
    parts = [
        "\n".join(line for pair in enumerate(sheet.exercise.steps, 1) for line in _working(*pair, sheet))
    ]
    parts += [_schedule(schedule, sheet) for schedule in sheet.exercise.schedules]
    return re.sub(r"\n{3,}", "\n\n", "\n\n".join(parts)).strip()


def _working(number: int, step: Step, sheet: Sheet) -> Iterator[str]:
    name = in_words(step.name)
    if step.formula:
        formula, rows, result = step.formula, list[Row](), sheet.value(step.name)
        if found := _column_of(formula, sheet):  # one cell, which has its column's working
            (schedule, column), row = found, sheet.unrounded(formula, formula.tree.parts[0])
            formula, rows = (
                column.formula,
                [one for one in sheet.rows(schedule) if one[schedule.counter] <= row],
            )
        sides = dict.fromkeys([_in_signs(formula.text), _with_figures(formula, sheet, rows)])
        sides.pop(step.form.show(result, bare=True), None)
        yield f"{number}. {' = '.join([name, *sides, f'**{step.form.show(result)}**'])}"
    else:
        amounts = (
            [account, *(step.form.show(amount, bare=True) * (side == one) for one in ("debit", "credit"))]
            for (side, account), amount in sheet.entry(step).items()
        )
        table = _table(["Account", "Debit", "Credit"], list(amounts), text_columns=1)
        yield f"{number}. {name}:\n\n{table}\n"
    if explained := filled(step.explain, sheet):
        yield f"\n{explained}\n" if "\n" in explained else f"   {explained}"


def _column_of(formula: Formula, sheet: Sheet) -> tuple[Schedule, Column] | None:
    return sheet.exercise.column(formula.tree.name) if formula.tree.kind == "cell" else None


def _in_signs(formula: str) -> str:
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
        text += _in_signs(formula.text[position : node.start])
        text += f"({figure})" if figure[0] == "−" or "×" in figure else figure
        position = node.end
    return text + _in_signs(formula.text[position:])


def _rules(schedule: Schedule) -> list[str]:
    return [f"{in_words(column.name)} = {_in_signs(column.formula.text)}" for column in schedule.columns]


def _schedule(schedule: Schedule, sheet: Sheet) -> str:
    rows = sheet.rows(schedule)

    def column(name: str, form: Form) -> list[str]:
        unit = form.unit * (scale_of(form.unit) > 1)
        places = max(form.places_for(row[name]) * bool(places_in(row[name] * scale_of(unit))) for row in rows)
        return [show(row[name], unit, places) for row in rows]

    columns = [[str(row[schedule.counter]) for row in rows], *(column(*one[:2]) for one in schedule.columns)]
    cells = [list(row) for row in zip(*columns, strict=True)]
    if len(cells) > _FIRST_ROWS + _LAST_ROWS + 1:
        cells[_FIRST_ROWS:-_LAST_ROWS] = [["…"] * len(columns)]
    names = [in_words(name) for name in (schedule.counter, *(one.name for one in schedule.columns))]
    rules = "\n".join(f"- {rule}" for rule in _rules(schedule))
    table = _table([name[:1].upper() + name[1:] for name in names], cells, text_columns=0)
    return "\n\n".join(filter(None, [schedule.title and f"**{schedule.title}**", table, rules]))


def _table(header: Sequence[str], rows: Sequence[Sequence[str]], text_columns: int) -> str:
    rule = ["---" if column < text_columns else "--:" for column in range(len(header))]
    return _aligned([list(header), rule, *map(list, rows)])


def _with_tables_aligned(text: str) -> str:
    """A terminal shows a table as it is written, and the figures have changed its widths."""
    parts = []
    for is_table, group in groupby(text.split("\n"), key=lambda line: line.lstrip().startswith("|")):
        lines = list(group)
        rows = [[cell.strip() for cell in re.split(r"(?<!\\)\|", line.strip())[1:-1]] for line in lines]
        is_even = (
            len(rows) > 1
            and {len(row) for row in rows} == {len(rows[0])}
            and all(map(_RULE.fullmatch, rows[1]))
        )
        parts += [_aligned(rows)] if is_table and is_even and lines[0].rstrip().endswith("|") else lines
    return "\n".join(parts)


def _aligned(rows: list[list[str]]) -> str:
    rule = rows[1]
    widths = [max(3, *(_width(row[n]) for row in rows if row is not rule)) for n in range(len(rule))]

    def padded(cell: str, column: int, row: list[str]) -> str:
        is_right, pad = rule[column].endswith(":"), widths[column] - _width(cell)
        if row is rule:
            return "-" * (widths[column] - is_right) + ":" * is_right
        return " " * pad + cell if is_right else cell + " " * pad

    return "\n".join(f"| {' | '.join(padded(cell, n, row) for n, cell in enumerate(row))} |" for row in rows)


def _width(cell: str) -> int:
    return sum(1 + (unicodedata.east_asian_width(char) in "WF") for char in plain(cell))
