"""Stricter checks than `checks.py` makes, for an exercise that no person wrote. It may have no schedule."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction

from weakspot.solver.checks import SEEDS, example_sheet
from weakspot.solver.exercise import ExerciseStep, Formula, WorkedExercise
from weakspot.solver.names import PLACEHOLDER, names_in
from weakspot.solver.rounding import PERCENT
from weakspot.solver.sheet import Sheet, draw

_FEWEST_DRAWS = 6  # that differ
_WIDEST_RATIO = 1000  # between a drawn answer and the example's
_MOST_DRIFT = Fraction(1, 20)  # of an answer, from rounding the steps before it


def formulas_of(exercise: WorkedExercise) -> dict[str, Sequence[Formula]]:
    """What each name is worked out from. A given that is drawn or is a plain figure has nothing."""
    formulas = {one.name: one.options for one in exercise.givens if not one.is_drawn}
    formulas = {name: own for name, own in formulas.items() if names_in(own)}
    return formulas | {step.name: step.formulas for step in exercise.steps}


def names_behind(exercise: WorkedExercise, names: Iterable[str]) -> set[str]:
    """These names, and all that they are worked out from."""
    formulas, found = formulas_of(exercise), set(names)
    while more := names_in(one for name in found for one in formulas.get(name, ())) - found:
        found |= more
    return found


def weaknesses(exercise: WorkedExercise) -> Iterator[str]:
    """Why fresh figures would make a poor or a wrong question. The exercise must have passed its checks."""
    yield from _givens_astray(exercise)
    draws = {tuple(givens.values()): givens for givens in (draw(exercise, seed) for seed in range(SEEDS))}
    if len(draws) < _FEWEST_DRAWS:
        yield f"it has fewer than {_FEWEST_DRAWS} sets of figures; make its givens lists or ranges"
        return
    sheets, example = [Sheet(exercise, givens) for givens in draws.values()], example_sheet(exercise)
    unrounded = [Sheet(exercise, givens, rounds=False) for givens in draws.values()]
    known = [given.name for given in exercise.givens]
    for step in exercise.steps:
        if step.within:
            yield f"{step.name} has a leeway; take out `within`"
        if step.formula:
            if fault := _no_work(step, sheets, known) or _out_of_bounds(step, sheets, unrounded, example):
                yield fault
            known.append(step.name)


def _givens_astray(exercise: WorkedExercise) -> Iterator[str]:
    used = names_behind(exercise, (step.name for step in exercise.steps))
    wording = " ".join([exercise.question, *(step.ask for step in exercise.steps)])
    shown = {found["name"] for found in PLACEHOLDER.finditer(wording)}
    shown |= {name for name, own in formulas_of(exercise).items() if names_in(own) <= shown}
    for given in exercise.givens:
        if given.is_drawn and given.name not in used:
            yield f"no step uses {given.name}; use it, or take it out"
        elif given.name in names_in(one for step in exercise.steps for one in step.formulas) - shown:
            yield f"the question never shows {given.name}; write {{{given.name}}} in it"


def _no_work(step: ExerciseStep, sheets: Sequence[Sheet], known: Sequence[str]) -> str:
    if len({sheet.value(step.name) for sheet in sheets}) == 1:
        return f"{step.name} never changes; work it out from givens that vary, and keep enough digits"
    for name in known:
        if all(sheet.value(step.name) == step.form.rounded(sheet.value(name)) for sheet in sheets):
            return f"{step.name} only repeats {name}; ask for something that is worked out"
    return ""


def _out_of_bounds(
    step: ExerciseStep, sheets: Sequence[Sheet], unrounded: Sequence[Sheet], example: Sheet
) -> str:
    """An answer must stay like the example's, unless a comparison that names it says what it may be."""
    exercise, usual = example.exercise, example.value(step.name)
    is_bounded = step.name in names_in([*exercise.requirements.values(), *exercise.checks.values()])
    for sheet, in_full in zip(sheets, unrounded, strict=True):
        value, exact = sheet.value(step.name), in_full.value(step.name)
        last_digit = Fraction(10) ** -step.form.places_for(exact) / (100 if step.form.unit == PERCENT else 1)
        is_alike = not usual or Fraction(1, _WIDEST_RATIO) <= value / usual <= _WIDEST_RATIO
        if abs(value - exact) > max(abs(exact) * _MOST_DRIFT, last_digit):
            fix = f"but {step.form.show(exact)} if no step is rounded; keep more digits in the earlier steps"
        elif not is_bounded and (not is_alike or (step.form.unit == PERCENT and usual <= 1 < value)):
            way = f"narrow the ranges, or say under [require] what {step.name} may be"
            fix = f"unlike the example's {step.form.show(usual)}; {way}"
        else:
            continue
        drawn = (one for one in exercise.givens if one.is_drawn)
        listed = ", ".join(f"{one.name} = {one.form.show(sheet.givens[one.name])}" for one in drawn)
        return f"when {listed}, {step.name} is {step.form.show(value)}, {fix}"
    return ""
