"""Read the text of an exercise file. Each mistake is named with its place and its fix."""

import re
from collections.abc import Mapping, Sequence

from weakspot.solver.exercise import (
    Column,
    ExerciseStep,
    Form,
    Formula,
    Given,
    Mistake,
    ScheduleTable,
    Where,
    WorkedExercise,
    blaming,
)
from weakspot.solver.formulas import COMPARISONS, NAME, parse
from weakspot.solver.journals import SHORT, name_key
from weakspot.solver.names import check_names
from weakspot.solver.rounding import PERCENT, Rounding
from weakspot.solver.schema import FormKeys, FormulaKeys, ScheduleKeys, SpanKeys, StepKeys, validated
from weakspot.solver.syntax import read_toml

MOST_STEPS = 30

_ROWS = re.compile(r"(.+?)\s+to\s+(.+)")


def read_exercise(text: str) -> WorkedExercise:
    """The exercise that a file's text describes. Raises Mistake."""
    file = validated(read_toml(text))
    form = _form(file, Form())
    steps = [_step(keys, ("step", n), form) for n, keys in enumerate(file.step)]
    if not 0 < len(steps) <= MOST_STEPS:
        fix = f"give it 1 to {MOST_STEPS}, each under a line [[step]]"
        raise Mistake(1, f"it has {len(steps)} steps", fix)
    exercise = WorkedExercise(
        title=" ".join(file.title.split()),
        question=file.question,
        givens=[_given(name, value) for name, value in file.given.items()],
        steps=steps,
        schedules=[_schedule(keys, ("schedule", n), form) for n, keys in enumerate(file.schedule)],
        requirements=_conditions(file.require, "require"),
        checks=_conditions(file.checks, "checks"),
        accounts=_accounts(file.accounts, steps),
        example=file.example,
        rounded_example=file.rounded_example,
    )
    check_names(exercise)
    return exercise


def _formula(text: str, where: Where, *, compares: bool = False) -> Formula:
    """The formula in this text, which must be a comparison if it `compares`, and else must give a figure."""
    with blaming(where):
        tree = parse(text)
    if compares and tree.kind not in COMPARISONS:
        raise Mistake(
            where, "this compares nothing", 'write one like "debits = credits" or "residual < cost"'
        )
    if not compares and tree.kind in COMPARISONS:
        fix = f"keep only what follows the {tree.kind}"
        raise Mistake(where, "this is a comparison, and gives no figure", fix)
    return Formula(text, tree, where)


def _conditions(texts: Mapping[str, str], section: str) -> dict[str, Formula]:
    return {name: _formula(text, (section, name), compares=True) for name, text in texts.items()}


def _form(keys: FormKeys, usual: Form) -> Form:
    """The unit and the rounding that these keys give, and the usual ones where they give none."""
    rounding = Rounding(keys.round, keys.figures)
    unit = usual.unit if keys.unit is None else keys.unit
    return Form(unit, usual.rounding if rounding == Rounding() else rounding)


def _checked_name(name: str, where: Where) -> str:
    if not re.fullmatch(NAME, name):
        raise Mistake(
            where, f"“{name}” can't stand in a formula", "use letters, digits and _, with a letter first"
        )
    return name


def _given(name: str, value: SpanKeys | FormulaKeys | list[str]) -> Given:
    where = ("given", name)
    _checked_name(name, where)
    if isinstance(value, SpanKeys):
        span = _span(value, where)
        return Given(name, _form(value, _form_shown_by(span)), [], span)
    if isinstance(value, FormulaKeys):
        options = [_formula(value.formula, (*where, "formula"))]
        return Given(name, _form(value, _form_shown_by(options)), options)
    if name in FormKeys.model_fields and not re.search(r"\d", "".join(value)):
        raise Mistake(where, f"{name} is no given", "move it above the first [section], or into a step")
    options = [_formula(text, where) for text in value]
    return Given(name, _form_shown_by(options), options)


def _form_shown_by(figures: Sequence[Formula]) -> Form:
    """The form in which they are written: as percentages, as money to two places, or plainly."""
    is_percentage = any(re.fullmatch(r"-?[\d.]+ ?%", one.text) for one in figures)
    is_money = all(re.fullmatch(r"\d+\.\d\d", one.text) for one in figures)
    return Form(PERCENT if is_percentage else "", Rounding(2) if is_money else None)


def _span(keys: SpanKeys, where: Where) -> tuple[Formula, Formula, Formula]:
    """From, to and step. The usual step is one in the last decimal place that either end is written to."""
    first, last = _formula(keys.first, (*where, "from")), _formula(keys.last, (*where, "to"))
    decimals = (re.fullmatch(r"\d*\.(\d+)%?", end.text) for end in (first, last))
    places = max((len(found[1]) for found in decimals if found), default=0)
    usual_step = f"1e-{places}%" if first.text.endswith(PERCENT) else f"1e-{places}"
    return first, last, _formula(usual_step if keys.step is None else keys.step, (*where, "step"))


def _step(keys: StepKeys, where: Where, usual: Form) -> ExerciseStep:
    name = _checked_name(keys.name, (*where, "name"))
    lines = [
        (side, account, _formula(amount, (*where, side, account)))
        for side in SHORT
        for account, amount in getattr(keys, side).items()
    ]
    if (keys.formula is not None) == bool(lines):
        has = "both a formula and an entry" if lines else "no formula"
        fix = 'give it either formula = "…", or debit and credit, as in debit = { Bank = "cost" }'
        raise Mistake(where, f"the step {name} has {has}", fix)
    formula = None if keys.formula is None else _formula(keys.formula, (*where, "formula"))
    within = None if keys.within is None else _formula(keys.within, (*where, "within"))
    also = [_formula(text, (*where, "also")) for text in keys.also if formula]
    return ExerciseStep(name, keys.ask, _form(keys, usual), formula, lines, within, keys.explain, also)


def _schedule(keys: ScheduleKeys, where: Where, usual: Form) -> ScheduleTable:
    form, entries = _form(keys, usual), keys.model_extra or {}
    names = list(entries)
    if len(names) < 2 or not (rows := _ROWS.fullmatch(entries[names[0]].formula)):
        fix = 'begin with a line like year = "1 to life", and then give a formula for each column'
        raise Mistake((*where, *names[:1]), "the schedule has no rows, or no columns", fix)
    counter, columns = _checked_name(names[0], (*where, names[0])), []
    for name in names[1:]:
        place, own = (*where, name), entries[name]
        columns.append(Column(_checked_name(name, place), _form(own, form), _formula(own.formula, place)))
    first, last = (_formula(end, (*where, counter)) for end in rows.groups())
    return ScheduleTable(keys.title, counter, first, last, columns)


def _accounts(aliases_of: Mapping[str, list[str]], steps: Sequence[ExerciseStep]) -> dict[str, str]:
    """Each account, by the key of every name that a learner may give it."""
    accounts: dict[str, str] = {}
    for account, aliases in aliases_of.items():
        where = ("accounts", account)
        for alias in (account, *aliases):
            if not (key := name_key(alias)):
                raise Mistake(where, f"“{alias}” names no account", "give it a name such as Bank")
            if sided := re.fullmatch(r"(Dr|Cr) (.+)", alias):  # on the other side, it is a wrong account
                key = f"{sided[1]} {name_key(sided[2])}"
                accounts.setdefault(name_key(sided[2]), sided[2])
            if (other := accounts.setdefault(key, account)) != account:
                raise Mistake(where, f"“{alias}” is a name of {other} too", "give each name to one account")
    for _, account, formula in (line for step in steps for line in step.lines):
        if not name_key(account):
            raise Mistake(formula.where, f"“{account}” names no account", "give it a name such as Bank")
        accounts.setdefault(name_key(account), account)
    return accounts
