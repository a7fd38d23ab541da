"""Prove an exercise: its example comes out as printed, and its checks reconcile whatever is drawn."""

import random
from collections.abc import Iterator
from fractions import Fraction

from weakspot.solver.display import right_answer
from weakspot.solver.exercise import Mistake, WorkedExercise
from weakspot.solver.exercise_file import read_exercise
from weakspot.solver.journals import read_entry, totals
from weakspot.solver.line_numbers import located
from weakspot.solver.names import PLACEHOLDER, names_in
from weakspot.solver.rounding import PERCENT, as_decimal, show
from weakspot.solver.sheet import Sheet, draw, draw_given
from weakspot.solver.typed_figures import Unclear, read_typed
from weakspot.trackers.problems import Problem, warning

SEEDS = 200

_ADD_ONE = "end the file with [example]: the givens, and each step's figure from a book or your own working"


def problems_in(text: str, seeds: int = SEEDS) -> list[Problem]:
    """Every error and warning in an exercise file's text, after trying this many draws."""
    try:
        exercise = read_exercise(text)
    except Mistake as mistake:
        return [located(mistake, text)]
    mistakes = {mistake.where: mistake for mistake in reversed(list(_mistakes(exercise, seeds)))}
    problems = sorted(located(mistake, text) for mistake in mistakes.values())
    problems += [located(mistake, text)._replace(is_error=False) for mistake in _givens_not_shown(exercise)]
    if not any(step.name in exercise.example for step in exercise.steps):
        problems.append(warning(text.rstrip().count("\n") + 1, "no example tests the formulas", _ADD_ONE))
    return problems


def _givens_not_shown(exercise: WorkedExercise) -> Iterator[Mistake]:
    wording = " ".join([exercise.question, *(step.ask for step in exercise.steps)])
    shown = {found["name"] for found in PLACEHOLDER.finditer(wording)}
    used = names_in(one for step in exercise.steps for one in step.formulas)
    used |= names_in(one for schedule in exercise.schedules for one in schedule.formulas)
    for name in (given.name for given in exercise.givens if given.is_drawn):
        if name in used - shown:
            yield Mistake(("given", name), f"the question never shows {name}", f"write {{{name}}} in it")


def example_sheet(exercise: WorkedExercise) -> Sheet:
    """The exercise worked out with its example's givens or, if it has none, with the first seed's."""
    if not exercise.example:
        return Sheet(exercise, draw(exercise, 0))
    givens: dict[str, Fraction] = {}
    for given in exercise.givens:
        is_worked_out = not given.is_drawn and any(
            node.kind == "name" for node in given.options[0].tree.walk()
        )
        if given.name in exercise.example and not is_worked_out:
            givens[given.name] = example_figure(exercise, given.name)
        elif given.is_drawn:
            raise Mistake(("example",), f"the example has no {given.name}", f"add a line {given.name} = …")
        else:
            givens[given.name] = draw_given(given, Sheet(exercise, givens), random.Random(0))
    return Sheet(exercise, givens)


def reconcile(sheet: Sheet) -> None:
    """Work everything out. Raises Mistake if it can't be, or if an entry or a check does not balance."""
    exercise = sheet.exercise
    for step in exercise.steps:
        if step.within:
            sheet.unrounded(step.within)
        if step.formula:
            for other in step.also:
                if (figure := step.form.rounded(sheet.unrounded(other))) != sheet.value(step.name):
                    cause = f"this way gives {show(figure)}, and the formula {show(sheet.value(step.name))}"
                    raise Mistake(other.where, cause, "make the two agree")
            sheet.value(step.name)
        elif len(set(sides := totals(sheet.entry(step)))) > 1 or not sides[0]:
            cause = f"{step.name} has debits of {show(sides[0])} and credits of {show(sides[1])}"
            raise Mistake(step.formulas[0].where[:-1], cause, "make them equal, and more than nothing")
    for schedule in exercise.schedules:
        sheet.rows(schedule)
    for name, check in exercise.checks.items():
        if not sheet.unrounded(check):
            left, right = (show(sheet.unrounded(check, side)) for side in check.tree.parts)
            cause = f"the check “{name}” fails: it comes to {left} {check.tree.kind} {right}"
            raise Mistake(check.where, cause, "correct a formula, or rule such figures out under [require]")


def _mistakes(exercise: WorkedExercise, seeds: int) -> Iterator[Mistake]:
    try:
        sheet = example_sheet(exercise)
        yield from _misprints(sheet)
        reconcile(sheet)
    except Mistake as mistake:
        yield mistake
    for seed in range(seeds):
        givens = {}
        try:
            givens = draw(exercise, seed)
            reconcile(Sheet(exercise, givens))
        except Mistake as mistake:
            varied = [one for one in exercise.givens if one.is_drawn and one.name in givens]
            listed = ", ".join(f"{one.name} = {one.form.show(givens[one.name])}" for one in varied)
            cause = f"{mistake.cause}, when {listed}" if listed else mistake.cause
            yield Mistake(mistake.where, cause, mistake.fix)
            return


def _misprints(sheet: Sheet) -> Iterator[Mistake]:
    """A mistake for each figure of the example that the formulas do not give."""
    exercise = sheet.exercise
    steps = {step.name: step for step in exercise.steps}
    for name, printed in exercise.example.items():
        step, form = steps.get(name), exercise.form_of(name)
        if step and not step.formula:
            try:
                is_right = read_entry(printed, exercise.accounts, form.unit) == sheet.entry(step)
            except Unclear as doubt:
                fix = str(doubt).removesuffix(".")
                raise Mistake(("example", name), "this entry can't be read", fix) from None
        else:
            unrounded = Sheet(exercise, sheet.givens, rounds=False)  # as some books work
            figure = example_figure(exercise, name)
            ways = (sheet.value(name), form.rounded(unrounded.value(name)))
            leeway = _last_place(figure) / 2 if exercise.rounded_example else 0
            is_right = any(abs(figure - one) <= leeway for one in ways)
        if not is_right:
            worked = right_answer(step, sheet) if step else form.show(sheet.value(name))
            cause = f"the example has {name} = {printed}, but it works out as {worked}"
            rounding = ", or keep more digits with `round`" if exercise.rounded_example else ""
            yield Mistake(("example", name), cause, f"correct the example or the formula{rounding}")


def _last_place(figure: Fraction) -> Fraction:
    """What a one in its last digit is worth, not counting zeros at the end."""
    return Fraction(10) ** int(as_decimal(figure).normalize().as_tuple().exponent)


def example_figure(exercise: WorkedExercise, name: str) -> Fraction:
    text, form = exercise.example[name], exercise.form_of(name)
    try:
        return read_typed(text, form.unit, is_fine="," not in text)
    except Unclear:
        fix = 'write it like "12%"' if form.unit == PERCENT else "write it like 1200.5"
        raise Mistake(("example", name), f"{text} is no plain figure", fix) from None
