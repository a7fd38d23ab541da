"""Mark an exercise step by step. One slip costs one mark, however far it is carried."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from typing import Literal, NamedTuple

from weakspot.solver.exercise import ExerciseStep, Figures, Mistake, WorkedExercise
from weakspot.solver.journals import Entry, entry_of, read_entry, totals
from weakspot.solver.names import names_in
from weakspot.solver.rounding import PERCENT, places_in, scale_of
from weakspot.solver.sheet import Sheet
from weakspot.solver.typed_figures import Unclear, read_typed
from weakspot.trackers.model import Result


class Finding(NamedTuple):
    step: ExerciseStep
    given: Fraction | Entry  # by the learner
    kind: Literal["right", "followed", "unbalanced", "wrong"]  # unbalanced: by an earlier slip's doing
    slips: Sequence[int] = ()  # the numbers of the steps that a followed one carries on from
    own: Fraction | Entry | None = None  # what a wrong one should have been, by their earlier figures


def read_answer(sheet: Sheet, step: ExerciseStep, words: str) -> Fraction | Entry:
    """The figure or the journal entry that a learner's words give for a step. Raises Unclear."""
    if not step.formula:
        entry = read_entry(words, sheet.exercise.accounts, step.form.unit)
        if not all(totals(entry)):
            raise Unclear("That is one side only. What is the whole entry, with ; between its lines?")
        return entry
    places, figures = step.form.rounding or (None, None)
    is_fine = step.form.unit == PERCENT or bool(figures) or (places or 0) >= 3
    return read_typed(words, step.form.unit, is_fine=is_fine)


def mark_steps(exercise: WorkedExercise, givens: Figures, answers: Sequence[str]) -> list[Finding]:
    """A finding for each step that has been answered."""
    findings: list[Finding] = []
    true = _sheets(exercise, givens, {})
    for step, words in zip(exercise.steps, answers, strict=False):
        given = read_answer(true[0], step, words)
        if any(_agrees(sheet, step, given) for sheet in true):
            findings.append(Finding(step, given, "right"))
        else:
            findings.append(_by_their_own_figures(exercise, givens, step, given, findings))
    return findings


def result_of(findings: Sequence[Finding]) -> Result:
    slips = sum(finding.kind == "wrong" for finding in findings)
    if not slips:
        return "correct"
    return "weak" if slips == 1 and len(findings) > 1 else "missed"


def _by_their_own_figures(
    exercise: WorkedExercise,
    givens: Figures,
    step: ExerciseStep,
    given: Fraction | Entry,
    earlier: Sequence[Finding],
) -> Finding:
    """The finding for an untrue answer, which may still follow from the learner's earlier figures."""
    typed = {one.step.name: one.given for one in earlier if isinstance(one.given, Fraction)}
    wrong = {one.step.name for one in earlier if one.kind == "wrong"}
    slips = {name: figure for name, figure in typed.items() if name in wrong}
    used = _names_behind(exercise, step) & slips.keys()
    carried = [number for number, one in enumerate(earlier, 1) if one.step.name in used]

    own = [Sheet(exercise, givens, typed), *_sheets(exercise, givens, slips)]
    routes = [step, *(step._replace(formula=other) for other in step.also)]
    if not any(_agrees(sheet, route, given) for sheet in own for route in routes):
        return Finding(step, given, "wrong", carried, _expected(own[0], step) if carried else None)
    if not isinstance(given, Fraction) and len(set(totals(given))) > 1:
        return Finding(step, given, "unbalanced" if carried else "wrong", carried)
    # With no slip, it comes from a figure that was near enough.
    return Finding(step, given, "followed" if carried else "right", carried)


def _sheets(exercise: WorkedExercise, givens: Figures, slips: Figures) -> list[Sheet]:
    """The exercise worked out both ways: rounding at each step, and keeping every digit."""
    rounded = {name: exercise.form_of(name).rounded(value) for name, value in slips.items()}
    return [Sheet(exercise, givens, rounded), Sheet(exercise, givens, slips, rounds=False)]


def _expected(sheet: Sheet, step: ExerciseStep) -> Fraction | Entry | None:
    with suppress(Mistake):  # as when their own figure is a zero to divide by
        return step.form.rounded(sheet.unrounded(step.formula)) if step.formula else sheet.entry(step)
    return None


def _agrees(sheet: Sheet, step: ExerciseStep, given: Fraction | Entry) -> bool:
    expected = _expected(sheet, step)
    if not isinstance(given, Fraction):
        return isinstance(expected, dict) and _net(given, step) == _net(expected, step)
    if not isinstance(expected, Fraction):
        return False
    if step.within:
        leeway = Sheet(sheet.exercise, sheet.givens).unrounded(step.within)
        if abs(given - expected) <= leeway * (abs(expected) if step.within.text.endswith(PERCENT) else 1):
            return True
    # More digits than were asked for are fine, if they are right.
    places, scale = places_in(given * scale_of(step.form.unit)), scale_of(step.form.unit)
    if given == expected or places is None:
        return step.form.rounded(given) == expected
    is_finer = step.form.rounded(given) != given
    return is_finer and abs(given - sheet.unrounded(step.formulas[0])) * scale * 10**places < 1


def _net(entry: Entry, step: ExerciseStep) -> Entry:
    """The entry with one balance for each account, so that amounts which only pass through cancel."""
    balances = defaultdict[str, Fraction](Fraction)
    for (side, account), amount in entry.items():
        balances[account] += amount if side == "debit" else -amount
    return entry_of(("debit", account, step.form.rounded(amount)) for account, amount in balances.items())


def _names_behind(exercise: WorkedExercise, step: ExerciseStep) -> set[str]:
    """Every name that the step depends on. A schedule depends on the steps that ask for its cells."""

    def uses(name: str) -> Iterator[str]:
        for one in exercise.steps:
            if one.name == name:
                yield from names_in([*one.formulas, *one.also])
            elif one.formula and one.formula.tree.kind == "cell" and one.formula.tree.name == name:
                yield one.name
        if found := exercise.column(name):
            yield from names_in([found[0].first, found[0].last, found[1].formula])

    found, left = set[str](), [step.name]
    while left:
        new = set(uses(left.pop())) - found
        found |= new
        left += new
    return found
