"""Read the text of an exercise file. Each mistake is named with its place and its fix."""

import re
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from difflib import get_close_matches
from typing import Any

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
)
from weakspot.solver.formulas import COMPARISONS, NAME, FormulaError, parse
from weakspot.solver.journals import SHORT, name_key
from weakspot.solver.names import check_names
from weakspot.solver.rounding import PERCENT, Rounding
from weakspot.solver.syntax import read_toml
from weakspot.trackers.markup import printable

MOST_STEPS = 30

_ROUNDINGS = {"round": ("decimal places", range(-12, 13)), "figures": ("digits", range(1, 16))}
_FORM = ("unit", *_ROUNDINGS)
_SECTIONS = ("given", "require", "step", "schedule", "accounts", "checks", "example")
_ROWS = re.compile(r"(.+?)\s+to\s+(.+)")


def read_exercise(text: str) -> WorkedExercise:
    """Raises Mistake."""
    top = _table(read_toml(text), (), ("title", "question", *_FORM, *_SECTIONS))
    form = _form(top, (), Form())
    steps = [_step(one, where, form) for one, where in _repeated(top, "step")]
    if not 0 < len(steps) <= MOST_STEPS:
        raise Mistake(
            1, f"it has {len(steps)} steps", f"give it 1 to {MOST_STEPS}, each under a line [[step]]"
        )
    exercise = WorkedExercise(
        " ".join(_text(top, (), "title").split()),
        _text(top, (), "question"),
        [_given(value, where) for value, where in _entries(top, "given")],
        steps,
        [_schedule(one, where, form) for one, where in _repeated(top, "schedule")],
        {str(where[-1]): _condition(value, where) for value, where in _entries(top, "require")},
        {str(where[-1]): _condition(value, where) for value, where in _entries(top, "checks")},
        _accounts(top, steps),
        {str(where[-1]): _figure(value, where) for value, where in _entries(top, "example")},
    )
    check_names(exercise)
    return exercise


def _table(value: Any, where: Where, keys: Sequence[str] = ()) -> Mapping[str, Any]:
    if not isinstance(value, dict):
        raise Mistake(
            where, f"{_name(where)} must hold lines of the form name = value", f"put them under [{where[0]}]"
        )
    for key in value if keys else ():
        if key not in keys:
            close = get_close_matches(key.lower(), keys, 1)
            fix = f"write {close[0]}" if close else f"use {', '.join(keys)}"
            raise Mistake((*where, key), f"“{key}” means nothing here", fix)
    return value


def _entries(top: Mapping[str, Any], key: str) -> Iterator[tuple[Any, Where]]:
    return ((value, (key, name)) for name, value in _table(top.get(key, {}), (key,)).items())


def _repeated(top: Mapping[str, Any], key: str) -> list[tuple[Any, Where]]:
    found = top.get(key, [])
    return [(one, (key, n)) for n, one in enumerate(found)] if isinstance(found, list) else [(found, (key,))]


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _name(where: Where) -> str:
    return next(key for key in reversed(where) if isinstance(key, str))


def _text(table: Mapping[str, Any], where: Where, key: str, *, needed: bool = True) -> str:
    value = table.get(key, "")
    if not isinstance(value, str) or (needed and not value.strip()):
        cause = f"{key} must be words in quotes" if key in table else f"there is no {key}"
        place = "" if where else " above the first [section]"
        raise Mistake((*where, key), cause, f'write {key} = "…"{place}')
    return printable(value).strip()


def _figure(value: Any, where: Where) -> str:
    if isinstance(value, bool) or not isinstance(value, int | Decimal | str) or not str(value).strip():
        raise Mistake(
            where, f"{_name(where)} is no figure or formula", 'write one like 1200, "5%" or "cost / life"'
        )
    return " ".join(str(value).split()).removeprefix("=").strip()


def _formula(value: Any, where: Where, *, compares: bool = False) -> Formula:
    text = _figure(value, where)
    try:
        tree = parse(text)
    except FormulaError as error:
        raise Mistake(where, error.cause, error.fix) from None
    if compares and tree.kind not in COMPARISONS:
        raise Mistake(
            where, "this compares nothing", 'write one like "debits = credits" or "residual < cost"'
        )
    if not compares and tree.kind in COMPARISONS:
        raise Mistake(
            where, "this is a comparison, and gives no figure", f"keep only what follows the {tree.kind}"
        )
    return Formula(text, tree, where)


def _condition(value: Any, where: Where) -> Formula:
    return _formula(value, where, compares=True)


def _form(table: Mapping[str, Any], where: Where, usual: Form) -> Form:
    for key, (counted, allowed) in _ROUNDINGS.items():
        if key in table and not (type(table[key]) is int and table[key] in allowed):
            fix = f"give a whole number from {allowed[0]} to {allowed[-1]}, with no quotes"
            raise Mistake((*where, key), f"{key} counts {counted}", fix)
    rounding = Rounding(table.get("round"), table.get("figures"))
    unit = _text(table, where, "unit", needed=False) if "unit" in table else usual.unit
    return Form(unit, usual.rounding if rounding == Rounding() else rounding)


def _checked_name(name: str, where: Where) -> str:
    if not re.fullmatch(NAME, name):
        raise Mistake(
            where, f"“{name}” can't stand in a formula", "use letters, digits and _, with a letter first"
        )
    return name


def _given(value: Any, where: Where) -> Given:
    name, span = _checked_name(_name(where), where), None
    if name in _FORM and isinstance(value, str) and not re.search(r"\d", value):
        raise Mistake(where, f"{name} is no given", "move it above the first [section], or into a step")
    table = value if isinstance(value, dict) else {}
    if table.keys() & {"from", "to"}:
        span, options = _span(table, where), []
    elif table:
        options = [_formula(_table(table, where, ("formula", *_FORM)).get("formula"), (*where, "formula"))]
    else:
        options = [_formula(one, where) for one in (value if isinstance(value, list) and value else [value])]
    texts = [one.text for one in span or options]
    is_percentage = any(re.fullmatch(r"-?[\d.]+ ?%", text) for text in texts)
    is_money = all(re.fullmatch(r"\d+\.\d\d", text) for text in texts)
    usual = Form(PERCENT if is_percentage else "", Rounding(2) if is_money else None)
    return Given(name, _form(table, where, usual), options, span)


def _span(table: Mapping[str, Any], where: Where) -> tuple[Formula, Formula, Formula]:
    """Unless it is given, the step is one in the last decimal place that either end is written to."""
    _table(table, where, ("from", "to", "step", *_FORM))
    if lacking := next((key for key in ("from", "to") if key not in table), None):
        raise Mistake(where, f"{_name(where)} has no “{lacking}”", "write { from = 10, to = 50, step = 5 }")
    first, last = (_formula(table[key], (*where, key)) for key in ("from", "to"))
    decimals = (re.fullmatch(r"\d*\.(\d+)%?", end.text) for end in (first, last))
    places = max((len(found[1]) for found in decimals if found), default=0)
    usual_step = f"1e-{places}%" if first.text.endswith(PERCENT) else f"1e-{places}"
    return first, last, _formula(table.get("step", usual_step), (*where, "step"))


def _step(value: Any, where: Where, usual: Form) -> ExerciseStep:
    table = _table(value, where, ("name", "ask", "formula", "also", *SHORT, *_FORM, "within", "explain"))
    name = _checked_name(_text(table, where, "name"), (*where, "name"))
    lines = [
        (side, account, _formula(amount, (*where, side, account)))
        for side in SHORT
        for account, amount in _table(table.get(side, {}), (*where, side)).items()
    ]
    if ("formula" in table) == bool(lines):
        fix = 'give it either formula = "…", or debit and credit, as in debit = { Bank = "cost" }'
        raise Mistake(
            where, f"the step {name} has {'both a formula and an entry' if lines else 'no formula'}", fix
        )
    formula, within = (
        _formula(table[key], (*where, key)) if key in table else None for key in ("formula", "within")
    )
    also = [_formula(one, (*where, "also")) for one in _listed(table.get("also", [])) if formula]
    ask, explain = _text(table, where, "ask"), _text(table, where, "explain", needed=False)
    return ExerciseStep(name, ask, _form(table, where, usual), formula, lines, within, explain, also)


def _schedule(value: Any, where: Where, usual: Form) -> ScheduleTable:
    table = _table(value, where)
    form, names = _form(table, where, usual), [key for key in table if key not in ("title", *_FORM)]
    if len(names) < 2 or not (rows := _ROWS.fullmatch(str(table[names[0]]))):
        fix = 'begin with a line like year = "1 to life", and then give a formula for each column'
        raise Mistake((*where, *names[:1]), "the schedule has no rows, or no columns", fix)
    columns = []
    for name in names[1:]:
        place, cell = (*where, name), table[name]
        own = _table(cell, place, ("formula", *_FORM)) if isinstance(cell, dict) else {"formula": cell}
        columns.append(
            Column(_checked_name(name, place), _form(own, place, form), _formula(own.get("formula"), place))
        )
    first, last = (_formula(end, (*where, names[0])) for end in rows.groups())
    counter = _checked_name(names[0], (*where, names[0]))
    return ScheduleTable(_text(table, where, "title", needed=False), counter, first, last, columns)


def _accounts(top: Mapping[str, Any], steps: Sequence[ExerciseStep]) -> dict[str, str]:
    accounts: dict[str, str] = {}
    for value, where in _entries(top, "accounts"):
        account, aliases = _name(where), _listed(value)
        for alias in (account, *aliases):
            if not isinstance(alias, str) or not name_key(alias):
                raise Mistake(
                    where, f"{account}'s other names must be words", 'write Bank = ["Cash at bank", "Cash"]'
                )
            key = name_key(alias)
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
