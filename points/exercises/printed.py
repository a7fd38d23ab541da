"""The figures that a text prints, each with its precision, and whether they look like a calculation."""

import math
import re
import unicodedata
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import permutations
from typing import NamedTuple

from weakspot.material.english import NUMBER_WORDS
from weakspot.material.passages import Passage

_SIZES = {"thousand": 3, "million": 6, "billion": 9, "trillion": 12}
_SHARES = {"half": Fraction(1, 2), "third": Fraction(1, 3), "quarter": Fraction(1, 4), "twice": Fraction(2)}
_POWER = r"10 ?\^ ?[({]?(?P<power>[-+]?\d{1,2})(?![\d.]\d)[)}]?"
_FIGURE = re.compile(
    r"(?P<minus>(?<![\w)\]%])-[$£€]?)?(?<![\d_^])(?<!\d[.,])"
    r"(?P<digits>\d{1,3}(?: \d{3}){1,6}(?:[.,]\d{1,12})?"
    r"|\d{1,20}(?:[.,']\d{1,20}){0,7}|(?<![\w.])\.\d{1,20})(?!\d)"
    rf"(?:e(?P<exponent>[-+]?\d{{1,2}})\b| ?(?:[×x*∗·⋅]|\\times|\\cdot) ?{_POWER}"
    rf"| (?P<size>{'|'.join(_SIZES)})\b)?(?P<percent> ?(?:\\?%|per ?cent))?",
    re.I,
)
_FRACTION = re.compile(r"(?<![\d.,])(\d{1,9}) ?/ ?([1-9]\d{0,8})(?![.,]?\d)")
_OUTCOME = re.compile(r"(?:[=≈]|\\approx)[ $£€]*-?\.?\d")
_OPERATION = re.compile(r"\d[^=≈\d]{0,16}(?:[-+×*∗·⋅/÷^(]|\\times|\\cdot|\}\{)[^=≈\d]{0,16}\d")
_OPERANDS_REMEMBERED, _MOST_FIGURES = 5, 300


class PrintedFigure(NamedTuple):
    value: Fraction
    last_place: Fraction  # what a one in its last digit is worth, or 0 if it is exact

    def is_rounded_from(self, worked: Fraction) -> bool:
        """A lone digit must be met exactly, since too much would round to it."""
        is_a_digit = self.last_place == 1 and abs(self.value) < 10
        return abs(worked - self.value) * 2 <= (0 if is_a_digit else self.last_place)


def figures_printed(text: str) -> list[PrintedFigure]:
    """Every way to read each figure: 1,250 in both conventions, 5% as 5 and 0.05, 1/2 as 1, 2 and a half."""
    flat = _flattened(text)
    exact = [Fraction(int(above), int(below)) for above, below in _FRACTION.findall(flat)]
    spelt = {**NUMBER_WORDS, **_SHARES}
    exact += [Fraction(spelt[word]) for word in re.findall("[a-z]+", flat.lower()) if word in spelt]
    return [*figures_in_digits(text), *(PrintedFigure(value, Fraction()) for value in exact)]


def figures_in_digits(text: str) -> list[PrintedFigure]:
    return [figure for found in _FIGURE.finditer(_flattened(text)) for figure in _readings(found)]


def looks_worked(passages: Sequence[Passage]) -> bool:
    """Whether they set arithmetic equal to a figure, or print a figure that two earlier ones come to.

    Code does not count, and nor do bare figures, which are the scale of a chart.
    """
    lines = [_flattened(one.shown) for one in passages if one.kind != "code" and one.purpose != "doubt"]
    lines = [line for line in lines if re.search(r"[^\W\d]|=", line)]
    readings = (next(_readings(found), None) for line in lines for found in _FIGURE.finditer(line))
    figures = [one for one in readings if one and abs(one.value) not in (0, 1)][:_MOST_FIGURES]
    if len({one.value for one in figures}) < 3:
        return False
    outcomes = ((line, found.start()) for line in lines for found in _OUTCOME.finditer(line))
    return any(_OPERATION.search(line, 0, end) for line, end in outcomes) or any(
        _follows(figure, figures[max(at - _OPERANDS_REMEMBERED, 0) : at])
        for at, figure in enumerate(figures)
        if _is_telling(figure)
    )


def _follows(figure: PrintedFigure, earlier: Sequence[PrintedFigure]) -> bool:
    """Whether two of the earlier figures come to it, or the last few all together."""
    values = [one.value for one in earlier]
    outcomes = [
        Fraction(total(values[start:])) for start in range(len(values) - 2) for total in (sum, math.prod)
    ]
    for one, other in permutations(set(values) - {figure.value}, 2):
        outcomes += [one * other, one / other, one + other, one - other]
    has_decimals = figure.last_place < 1
    return any(figure.is_rounded_from(one) if has_decimals else figure.value == one for one in outcomes)


def _is_telling(figure: PrintedFigure) -> bool:
    """It has two digits besides zeros at its ends. Rounder figures come to each other by chance."""
    return len(str(abs(figure.value) / figure.last_place).strip("0")) > 1


def _flattened(text: str) -> str:
    """With plain digits and signs. A raised figure follows a ^, and a lowered one a _."""
    text = re.sub("[₀-₉]+", r"_\g<0>", re.sub("[⁰¹²³⁴-⁹⁻]+", r"^\g<0>", text))
    text = unicodedata.normalize("NFKC", re.sub("[¼-¾⅐-⅞]", r" \g<0>", text))
    return text.translate(str.maketrans("−–⁄’", "--/'")).replace("{,}", ",").replace("\\,", " ")


def _readings(found: re.Match[str]) -> Iterator[PrintedFigure]:
    power = int(found["exponent"] or found["power"] or _SIZES.get((found["size"] or "").lower(), 0))
    sign = -1 if found["minus"] else 1
    for whole, decimals in _parted(found["digits"]):
        for shift in (-2, 0) if found["percent"] else (0,):
            last_place = Fraction(10) ** (power + shift - len(decimals))
            yield PrintedFigure(sign * int(whole + decimals) * last_place, last_place)


def _parted(digits: str) -> Iterator[tuple[str, str]]:
    """The digits before and after the decimal mark, for each mark that leaves the rest well grouped."""
    for mark in ".,":
        whole, _, decimals = digits.partition(mark)
        is_grouped = re.fullmatch(r"\d*|[1-9]\d{0,2}(?:[.,' ]\d{2,3})*[.,' ]\d{3}", whole)
        if is_grouped and (decimals.isdecimal() or not decimals) and (mark == "." or not digits.isdecimal()):
            yield re.sub(r"\D", "", whole), decimals
    if " " in digits:  # which may have been several figures
        yield from (parts for piece in digits.split() for parts in _parted(piece))
