"""Prove a model's exercise against its passages: the solver must reproduce what they print."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from weakspot.material.passages import Passage, folded
from weakspot.points.exercises.printed import PrintedFigure, figures_in_digits, figures_printed
from weakspot.solver.checks import example_figure, example_sheet, problems_in
from weakspot.solver.exercise import ExerciseStep, Mistake, WorkedExercise
from weakspot.solver.exercise_file import read_exercise
from weakspot.solver.journals import name_key
from weakspot.solver.names import PLACEHOLDER
from weakspot.solver.rounding import show
from weakspot.solver.sheet import Sheet
from weakspot.solver.soundness import formulas_of, names_behind, weaknesses

_LONGEST_FILE, _MOST_STEPS = 4000, 8
# What a method may use without printing it: small counts, and the factors between units.
_LARGEST_COUNT = 4
_USUAL = {*range(_LARGEST_COUNT + 1), 7, 10, 12, 24, 52, 60, 100, 360, 365, 1000, 3600, 10**6, Fraction(1, 2)}


def faults_in(text: str, passages: Sequence[Passage]) -> list[str]:
    """Why this exercise file can't be kept, each with its fix. It is empty if the file is proved."""
    if len(text) > _LONGEST_FILE:
        return [f"it is over {_LONGEST_FILE:,} letters long; make it shorter"]
    if problems := problems_in(text, seeds=0):
        return [f"{one.cause}; {one.fix}" for one in problems]
    exercise = read_exercise(text)
    if len(exercise.steps) > _MOST_STEPS:
        return [f"it has over {_MOST_STEPS} steps; split it"]
    if exercise.schedules:
        return ["it has a schedule; ask for each figure in a step"]
    if "](" in _wording(exercise):
        return ["its wording has a link or a picture; use words alone"]
    notes = "\n".join(one.shown for one in passages if one.purpose != "doubt")
    printed, sheet = figures_printed(notes), example_sheet(exercise)
    try:
        faults = [*_unprinted(sheet, printed, notes), *_constants(sheet, printed), *_stale_wording(sheet)]
        faults = faults or [f"{one.cause}; {one.fix}" for one in problems_in(text)] or [*weaknesses(exercise)]
    except Mistake as mistake:
        return [f"{mistake.cause}; {mistake.fix}"]
    return list(dict.fromkeys(faults))


def figures_claimed(sheet: Sheet) -> set[Fraction]:
    """The givens and the results that the example takes from the course."""
    return {*_plain_givens(sheet).values(), *(one for own in _results(sheet).values() for one in own)}


def _results(sheet: Sheet) -> dict[str, list[Fraction]]:
    """The figures that the example claims for each of its steps. A journal entry has several."""
    exercise = sheet.exercise
    return {
        step.name: [example_figure(exercise, step.name)] if step.formula else [*sheet.entry(step).values()]
        for step in exercise.steps
        if step.name in exercise.example
    }


def _plain_givens(sheet: Sheet) -> dict[str, Fraction]:
    worked_out = formulas_of(sheet.exercise)
    return {name: value for name, value in sheet.givens.items() if name not in worked_out}


def _unprinted(sheet: Sheet, printed: Sequence[PrintedFigure], notes: str) -> Iterator[str]:
    exercise, values, results = sheet.exercise, [one.value for one in printed], _results(sheet)
    givens = _plain_givens(sheet)
    for name, value in givens.items():
        if value not in values:
            yield f"its passages do not print {name} = {show(value)}; give the example's own figure"
    proved = names_behind(exercise, results)
    for step in exercise.steps:
        if step.name not in proved:
            yield f"no printed result depends on {step.name}; put it in [example], or take the step out"
        for claimed in results.get(step.name, ()):
            # A figure that is printed once can't be both what is given and what comes of it.
            if values.count(claimed) <= (step.formula is not None and claimed in givens.values()):
                yield f"its passages do not print {step.name} = {show(claimed)} as a result"
            elif step.formula:
                finest = min((one for one in printed if one.value == claimed), key=_coarseness)
                yield from _not_reproduced(step, sheet, finest)
        for _, account, _ in step.lines:
            if folded(name_key(account)) not in folded(name_key(notes)):
                yield f"its passages name no account “{account}”"


def _coarseness(figure: PrintedFigure) -> Fraction:
    return figure.last_place or abs(figure.value)  # a word or a fraction counts only if no digits say it


def _not_reproduced(step: ExerciseStep, sheet: Sheet, printed: PrintedFigure) -> Iterator[str]:
    unrounded = Sheet(sheet.exercise, sheet.givens, rounds=False).value(step.name)
    if not any(map(printed.is_rounded_from, (sheet.value(step.name), step.form.rounded(unrounded)))):
        worked = step.form.show(sheet.value(step.name))
        cause = f"{step.name} works out as {worked}, which is not the printed figure to its last digit"
        yield f"{cause}; correct the formula, or keep more digits with `round`"


def _constants(sheet: Sheet, printed: Sequence[PrintedFigure]) -> Iterator[str]:
    """A formula's own numbers must be the method's: not made up, and none of the example's figures."""
    values, stand_ins = {abs(one.value) for one in printed}, _varying(sheet)
    drawn, results = {given.name for given in sheet.exercise.givens if given.is_drawn}, _results(sheet)
    for name, formulas in formulas_of(sheet.exercise).items():
        numbers = {node.number for one in formulas for node in one.tree.walk() if node.kind == "number"}
        own_results = {one for one in results.get(name, ()) if one > _LARGEST_COUNT}
        for number in sorted(numbers - (_USUAL - own_results)):
            opening = f"the formula for {name} has the constant {show(number)}"
            if number in stand_ins:
                yield f"{opening}, which is the example's {stand_ins[number]}; work from the givens' names"
            elif number not in values:
                yield f"{opening}, which its passages do not print; use only their figures"
    for name, value in _plain_givens(sheet).items():
        if name not in drawn and (other := stand_ins.get(abs(value))) and other not in drawn:
            yield f"{name} is the example's {other}, as a constant; work that out from the givens"


def _stale_wording(sheet: Sheet) -> Iterator[str]:
    """The wording may not print a figure that changes with each draw."""
    exercise, stand_ins = sheet.exercise, _varying(sheet)
    for figure in figures_in_digits(PLACEHOLDER.sub(" ", _wording(exercise))):
        if abs(figure.value) not in _USUAL and (name := stand_ins.get(abs(figure.value))):
            cause = f"its wording prints {show(figure.value)}, which is {name} only in the example"
            yield f"{cause}; write a given as {{its_name}}, and give no result away"


def _varying(sheet: Sheet) -> dict[Fraction, str]:
    """The names of the example's drawn givens and its results, by their size."""
    exercise = sheet.exercise
    sizes = {abs(sheet.value(step.name)): step.name for step in exercise.steps if step.formula}
    sizes |= {abs(value): name for name, values in _results(sheet).items() for value in values}
    return sizes | {abs(sheet.givens[one.name]): one.name for one in exercise.givens if one.is_drawn}


def _wording(exercise: WorkedExercise) -> str:
    steps = (text for step in exercise.steps for text in (step.ask, step.explain))
    return "\n".join([exercise.title, exercise.question, *steps])
