"""Telling when a typed figure can't be the key's, however generously it is read."""

import re
from fractions import Fraction

from weakspot.solver.typed_figures import read_figure

_AMOUNT = re.compile(r"(?P<currency>[$£€¥]?)(?P<figure>[-+]?[\d.,/]*\d) ?(?P<unit>%|[^\W\d][^\d]{0,20}?)?\.?")
_THOUSANDS = (10**3, 10**6, 10**9)
_ROUND_FROM = 10_000  # below this, closing zeros are exact, as in a year


def is_another_figure(key: str, answer: str) -> bool:
    """Whether each is one figure, in the same unit, and they differ by more than sign, scale or rounding."""
    if not (wanted := _AMOUNT.fullmatch(key)) or not (given := _AMOUNT.fullmatch(answer)):
        return False
    units = {wanted["unit"], given["unit"]}
    if given["currency"] not in ("", wanted["currency"]) or (len(units) > 1 and units != {"%", None}):
        return False
    ours, theirs = read_figure(wanted["figure"]), read_figure(given["figure"])
    if ours is None or theirs is None:
        return False
    figures = sorted([(abs(ours), wanted["figure"]), (abs(theirs), given["figure"])])
    (small, small_text), (large, large_text) = figures
    scales = [1, *_THOUSANDS, *([100] if small < 1 or len(units) > 1 else [])]
    return not any(
        _agree(small * scale, _last_place(small_text) * scale, large, _last_place(large_text))
        if scale in (1, 100)
        else small * scale == large
        for scale in scales
    )


def _agree(one: Fraction, its_place: Fraction, other: Fraction, other_place: Fraction) -> bool:
    """Whether they are equal, or the coarser is the finer, rounded or cut short."""
    coarser = max(its_place, other_place)
    return one == other or (its_place != other_place and abs(one - other) < coarser)


def _last_place(figure: str) -> Fraction:
    """What its last significant digit is worth. A fraction and zero are exact."""
    if "/" in figure or figure == "0":
        return Fraction(0)
    whole, _, decimals = figure.lstrip("+-").replace(",", "").partition(".")
    if decimals or int(whole) < _ROUND_FROM:
        return Fraction(1, 10 ** len(decimals))
    return Fraction(10 ** (len(whole) - len(whole.rstrip("0"))))
