"""Round a figure, with halves going away from zero, and write it out."""

import math
import unicodedata
from decimal import Context, Decimal
from fractions import Fraction
from typing import NamedTuple

from weakspot.home.words import count

PERCENT = "%"

_SHOWN_DIGITS = Context(prec=30)
_PLAINLY_SHOWN = range(-6, 15)  # powers of ten


class Rounding(NamedTuple):
    """To so many decimal places or significant figures. Given both, it keeps whichever is finer."""

    places: int | None = None
    figures: int | None = None

    def places_for(self, value: Fraction) -> int:
        if not (self.figures and value):
            return self.places or 0
        by_figures = self.figures - 1 - as_decimal(value).adjusted()
        return by_figures if self.places is None else max(by_figures, self.places)

    def apply(self, value: Fraction) -> Fraction:
        return to_places(value, self.places_for(value))

    def describe(self, value: Fraction) -> str:
        places = self.places_for(value)
        if self.figures and places != self.places:
            return f"to {count(self.figures, 'significant figure')}"
        if places > 0:
            return f"to {count(places, 'decimal place')}"
        return f"to the nearest {10**-places:,}" if places else "to the nearest whole number"


USUAL = Rounding(places=2, figures=3)


def to_places(value: Fraction, places: int) -> Fraction:
    scale = Fraction(10) ** places
    return math.floor(abs(value) * scale + Fraction(1, 2)) / scale * (-1 if value < 0 else 1)


def places_in(value: Fraction) -> int | None:
    """How many decimal places the value has, or None if they never end."""
    exact = as_decimal(value)
    if Fraction(exact) != value:
        return None
    return max(-int(exact.normalize(_SHOWN_DIGITS).as_tuple().exponent), 0)


def scale_of(unit: str) -> int:
    """What a value is multiplied by to be shown, since a percentage is held as a fraction of one."""
    return 100 if unit == PERCENT else 1


def is_currency(unit: str) -> bool:
    return bool(unit) and unicodedata.category(unit[-1]) == "Sc"


def show(value: Fraction, unit: str = "", least_places: int = 0) -> str:
    value *= scale_of(unit)
    if places_in(value) is None:
        value = Rounding(places=4, figures=6).apply(value)
    size = as_decimal(abs(value)).normalize(_SHOWN_DIGITS)
    digits = f"{size:,.{max(places_in(value) or 0, least_places)}f}"
    if size.adjusted() not in _PLAINLY_SHOWN:
        digits = f"{size.scaleb(-size.adjusted(), _SHOWN_DIGITS)} × 10^{size.adjusted()}"
    sign = "−" if value < 0 else ""
    if is_currency(unit):
        return f"{sign}{unit}{digits}"
    return f"{sign}{digits}{unit}" if unit in ("", PERCENT) else f"{sign}{digits} {unit}"


def as_decimal(value: Fraction, context: Context = _SHOWN_DIGITS) -> Decimal:
    return context.divide(Decimal(value.numerator), Decimal(value.denominator))
