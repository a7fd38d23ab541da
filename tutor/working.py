"""The figures that a model works out. Each comes with its sum, which the solver evaluates."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

from weakspot.solver.rounding import show
from weakspot.solver.typed_figures import Unclear, read_typed

FIGURE = re.compile(r"(?<![^\W\d])\d+(?:[.,]\d+)*")

_SIGNED = re.compile(rf"(?:(?<![\d)\]] )(?<![\w)\]])(?P<minus>[-−]))?(?P<digits>{FIGURE.pattern})")
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}(?!\d))")
_PERCENT = re.compile(r"[%％]|\b(?:per|pro|pour|por) ?[cz]i?ent", re.I)
_FALL = re.compile(
    r"\b(?:f[ae]ll|drop|declin|decreas|reduc|shr[aiu]nk|los[est]|less|lower|fewer|below|down|short|deficit"
    r"|negative|minus)",
    re.I,
)
_MOST_SUMS = 6


class Sum(NamedTuple):
    text: str
    value: Fraction

    def __str__(self) -> str:
        return f"{self.text} = {show(self.value)}"

    def gives(self, digits: str, text: str, *, is_negative: bool) -> bool:
        """Whether the value rounds to this figure of the text, which may call it a percentage or a fall."""
        scales = (1, 100) if _PERCENT.search(text) else (1,)
        for reading in {digits.replace(",", ""), digits.replace(",", ".")}:
            half_a_place = Fraction(1, 2 * 10 ** len(reading.partition(".")[2]))
            with suppress(ValueError):
                if any(abs(abs(self.value) * scale - Fraction(reading)) <= half_a_place for scale in scales):
                    return is_negative == (self.value < 0) or (self.value < 0 and bool(_FALL.search(text)))
        return False


def figures_in(text: str) -> set[str]:
    return {figure.replace(",", "") for figure in FIGURE.findall(text)}


def evaluated(working: Sequence[str], given: str) -> list[Sum]:
    """Those of the lines that are sums on a given figure, or on the result of an earlier line."""
    sums: list[Sum] = []
    for line in working[:_MOST_SUMS]:
        for text in line.split("="):  # a name may come before the sum, and its result after
            is_a_sum = len(FIGURE.findall(text)) > 1
            if is_a_sum and any(is_known for _, is_known in _figures(text, given, sums)):
                with suppress(Unclear):
                    sums.append(Sum(text.strip(), read_typed(_THOUSANDS.sub("", text), is_fine=True)))
                    break
    return sums


def unexplained(key: str, given: str, sums: Sequence[Sum]) -> list[str]:
    """The key's figures that are neither given, nor in one of the sums, nor the result of one."""
    given = " ".join([given, *(one.text for one in sums)])
    return [figure for figure, is_known in _figures(key, given, sums) if not is_known]


def ignores_its_sums(key: str, sums: Sequence[Sum]) -> bool:
    """Whether the key has figures, yet no sum's result. A wrong one may match a given by chance."""
    return bool(sums and FIGURE.search(key)) and not any(
        is_result for _, is_result in _figures(key, "", sums)
    )


def with_working(answer: str, sums: Sequence[Sum]) -> str:
    """A key in Markdown, with the solver's value for each sum under it."""
    return "\n".join([answer, *(f"Worked out: {str(one).replace('*', '×')}" for one in sums)])


def _figures(text: str, given: str, sums: Sequence[Sum]) -> Iterator[tuple[str, bool]]:
    """Each figure, and whether it is given or is the result of a sum."""
    known = figures_in(given)
    for found in _SIGNED.finditer(text):
        digits, is_negative = found["digits"], bool(found["minus"])
        is_result = any(one.gives(digits, text, is_negative=is_negative) for one in sums)
        yield found[0], digits.replace(",", "") in known or is_result
