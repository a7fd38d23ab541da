"""A figure that can be read in one way only, as in a key."""

import re
from fractions import Fraction

_WHOLE = r"(?:[1-9][0-9]{0,2}(?:,[0-9]{3}){1,9}|[1-9][0-9]{0,29}|0)"
_FIGURE = re.compile(rf"([-+]?)({_WHOLE}?\.[0-9]{{1,30}}|{_WHOLE})(?:/([1-9][0-9]{{0,29}}))?")


def read_figure(text: str) -> Fraction | None:
    """The value of `1200`, `1,200`, `-0.5` or `1/2`. Anything else, such as `007` or `1,2`, has none."""
    if not (found := _FIGURE.fullmatch(text)):
        return None
    sign, digits, divisor = found.groups()
    return Fraction(sign + digits.replace(",", "")) / int(divisor or 1)
