"""Work a formula out in exact fractions. Roots and logarithms have no exact value, and get 50 digits."""

import math
import operator
from collections.abc import Callable
from decimal import Context
from fractions import Fraction
from typing import Any

from weakspot.solver.formulas import FormulaError, Node
from weakspot.solver.rounding import as_decimal, to_places

LookUp = Callable[[Node], Fraction]  # for a name, a cell, and the functions of a schedule

_LARGEST, _LARGEST_EXPONENT, _MOST_BITS, _MOST_PLACES = 10**100, 1000, 50_000, 50
_FIFTY_DIGITS = Context(prec=50)
_ANY = 99
# The fewest and the most arguments of each function.
FUNCTIONS = {
    **dict.fromkeys(("abs", "floor", "ceil", "sqrt", "ln", "log", "exp", "total"), (1, 1)),
    **dict.fromkeys(("min", "max", "pick"), (2, _ANY)),
    "round": (1, 2),
    "previous": (2, 2),
    "if": (3, 3),
}
OF_A_COLUMN = ("total", "previous")
_EXACT: dict[str, Callable[..., Any]] = {
    "(": lambda inner: inner,
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "=": operator.eq,
    "<>": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "abs": abs,
    "min": min,
    "max": max,
    "floor": math.floor,
    "ceil": math.ceil,
}


def evaluate(node: Node, look_up: LookUp) -> Fraction:
    """The value of a formula's tree. Raises FormulaError."""
    what = node.name if node.kind == "call" else node.kind
    if what in ("name", "cell", *OF_A_COLUMN):
        return look_up(node)
    # Of these two, only the chosen part is worked out, since another may divide by zero.
    if what == "if":
        condition, then, otherwise = node.parts
        return evaluate(then if evaluate(condition, look_up) else otherwise, look_up)
    if what == "pick":
        choice = whole(evaluate(node.parts[0], look_up), 1, len(node.parts) - 1, "pick's choice")
        return evaluate(node.parts[choice], look_up)
    value = node.number if what == "number" else _apply(what, *[evaluate(one, look_up) for one in node.parts])
    if abs(value) > _LARGEST or 0 < abs(value) * _LARGEST < 1 or _bits(value) > _MOST_BITS:
        raise FormulaError("a figure grows too large or too fine", "keep figures between 10^-100 and 10^100")
    return value


def whole(value: Fraction, least: int, most: int, name: str) -> int:
    """The value as a whole number. Raises FormulaError if it is none, or is out of range."""
    if value.denominator != 1 or not least <= value <= most:
        raise FormulaError(
            f"{name} comes to {float(value):g}", f"make it a whole number from {least} to {most}"
        )
    return int(value)


def _apply(what: str, *values: Fraction) -> Fraction:
    if what in _EXACT:
        return Fraction(_EXACT[what](*values))
    first, last = values[0], values[-1]
    if what == "/":
        return first * _power(last, Fraction(-1))
    if what == "round":
        places = whole(last, -_MOST_PLACES, _MOST_PLACES, "round's places") if len(values) > 1 else 0
        return to_places(first, places)
    if what in ("^", "sqrt"):
        return _power(first, last if what == "^" else Fraction(1, 2))
    if what == "exp":
        _check_exponent(first)
        return Fraction(_FIFTY_DIGITS.exp(as_decimal(first, _FIFTY_DIGITS)))
    if first <= 0:
        raise FormulaError(f"it takes the logarithm of {float(first):g}", "keep that figure above zero")
    logarithm = _FIFTY_DIGITS.ln if what == "ln" else _FIFTY_DIGITS.log10
    return Fraction(logarithm(as_decimal(first, _FIFTY_DIGITS)))


def _power(base: Fraction, exponent: Fraction) -> Fraction:
    _check_exponent(exponent)
    if base == 0 and exponent < 0:
        raise FormulaError("it divides by zero", "keep the divisor from zero")
    if exponent.denominator == 1 and _bits(base) * abs(exponent) <= _MOST_BITS:
        return base**exponent.numerator
    if base < 0 and exponent.denominator != 1:
        raise FormulaError("it takes a root of a negative figure", "keep that figure from going below zero")
    # With digits to spare, so that the cube root of 1000 is 10 and not a hair under.
    spare = Context(prec=60)
    return Fraction(_FIFTY_DIGITS.plus(spare.power(as_decimal(base, spare), as_decimal(exponent, spare))))


def _check_exponent(exponent: Fraction) -> None:
    if abs(exponent) > _LARGEST_EXPONENT:
        raise FormulaError(
            f"an exponent comes to {float(exponent):g}", f"keep it within ±{_LARGEST_EXPONENT}"
        )


def _bits(value: Fraction) -> int:
    return max(value.numerator.bit_length(), value.denominator.bit_length())
