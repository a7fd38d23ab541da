"""A figure or a sum, as a learner types it. Whether to ask about it never depends on the right answer."""

import re
import unicodedata
from fractions import Fraction

from weakspot.solver.arithmetic import evaluate
from weakspot.solver.formulas import LONGEST_FORMULA, FormulaError, parse
from weakspot.solver.rounding import PERCENT, is_currency, show

_SIZES = {"k": 3, "thousand": 3, "m": 6, "mn": 6, "million": 6, "b": 9, "bn": 9, "billion": 9}
_NUMBER = re.compile(
    r"(?P<digits>[0-9]+(?:[.,'][0-9]+| [0-9]{3}(?![0-9]))*|\.[0-9]+)"
    rf"(?:(?P<power>e[-+]?[0-9]{{1,2}}(?![0-9]))| ?(?P<size>{'|'.join(_SIZES)})(?![a-z]))?",
    re.I,
)
_GROUPED = r"[1-9][0-9]{0,2}(?P<by>[.,' ])[0-9]{3}(?:(?P=by)[0-9]{3})*|[1-9][0-9]?(?:,[0-9]{2})+,[0-9]{3}"
_PARTS = re.compile(rf"(?P<whole>{_GROUPED}|[0-9]*)(?:(?!(?P=by))[.,](?P<decimals>[0-9]+))?")
_MONEY = re.compile(
    r"\b[A-Z]{1,2}(?=\$)|(?<![a-z])(?:GBP|USD|EUR|JPY|INR|CHF|CAD|AUD|CNY|pounds?|dollars?|euros?|Rs\.?|kr)(?![a-z])",
    re.I,
)
_SIGNS = str.maketrans("−–—×·÷⁄’٫٬٪", "---**//'.,%")
_SUPERSCRIPTS = re.compile("[⁰¹²³⁴-⁹⁻]+")
_VULGAR_FRACTION = re.compile(r"(\d*) ?([¼-¾⅐-⅞])")
_WHOLE = r"(?:[1-9][0-9]{0,2}(?:,[0-9]{3}){1,9}|[1-9][0-9]{0,29}|0)"
_FIGURE = re.compile(rf"([-+]?)({_WHOLE}?\.[0-9]{{1,30}}|{_WHOLE})(?:/([1-9][0-9]{{0,29}}))?")


class Unclear(ValueError):
    """Its message is the question to put to the learner."""


def read_figure(text: str) -> Fraction | None:
    """The value of a key such as `1,200`, `-0.5` or `1/2`. A doubtful one, as `007` or `1,2`, has none."""
    if not (found := _FIGURE.fullmatch(text)):
        return None
    sign, digits, divisor = found.groups()
    return Fraction(sign + digits.replace(",", "")) / int(divisor or 1)


def read_typed(text: str, unit: str = "", *, is_fine: bool = False, sums: bool = True) -> Fraction:
    """The value of a figure or a sum. Raises Unclear.

    `is_fine` says that three decimals are expected, so that 1.200 is plain and 1,200 is not.
    """
    if len(text) > LONGEST_FORMULA:
        raise Unclear("That is too long for a figure. What does it come to?")
    *_, last = ["", *filter(str.strip, re.split("[=＝≈]", text))]  # after any working
    figure = _without_unit(" ".join(last.split()).removesuffix("."), unit)
    figure = _NUMBER.sub(lambda found: _literal(found, unit, is_fine), _in_ascii(figure)).strip()
    figure = re.sub(r"(\^-?[\d.]+) ?%", r"\1*1%", figure)  # the sign is the whole figure's, not the power's
    if negative := re.fullmatch(r"\( ?([\w.]+%?) ?\)|([\w.]+) ?-", figure):
        figure = f"-{negative[1] or negative[2]}"
    try:
        tree = parse(figure)
    except FormulaError:
        raise _no_figure(unit) from None
    is_arithmetic = {node.kind for node in tree.walk()} <= {"number", *"+-*/^("}
    if not is_arithmetic or not (sums or re.fullmatch(r"[-+]? ?[\w.]+ ?%?", figure)):
        raise _no_figure(unit)
    try:
        value = evaluate(tree, lambda _: Fraction())
    except FormulaError as error:
        raise Unclear(f"That can't be worked out: {error.cause}. What is the figure?") from None
    if unit != PERCENT or PERCENT in figure:
        return value
    if not 0 < abs(value) <= 1:
        return value / 100
    if "/" in figure:  # a share, such as 90/585
        return value
    raise Unclear(f"Do you mean {show(value / 100, unit)} or {show(value, unit)}? Type it with its % sign.")


def _without_unit(text: str, unit: str) -> str:
    """The text without the unit, which may be in lower case but not in other capitals: mW is not MW."""
    if unit in ("", PERCENT):
        return text
    spellings = {unit, unit.lower(), unicodedata.normalize("NFKC", unit), _in_ascii(unit) or unit}
    spellings |= {one[:-1] for one in spellings if len(one) > 3 and one.endswith("s")}
    named = "|".join(map(re.escape, sorted(spellings, key=len, reverse=True)))
    return re.sub(rf"(?<![^\W\d])(?:{named})(?![^\W\d])", "", text)


def _in_ascii(text: str) -> str:
    """The text with plain digits and operators, and with no currency."""
    # Before NFKC, which would make 102 of 10², and 11/2 of 1½.
    text = _SUPERSCRIPTS.sub(r"^\g<0>", text)
    text = _VULGAR_FRACTION.sub(lambda found: f"({found[1] or 0}+{found[2]})", text)
    text = _MONEY.sub("", unicodedata.normalize("NFKC", text).translate(_SIGNS))
    text = "".join(str(unicodedata.decimal(char, char)) for char in text if not is_currency(char))
    return re.sub(r"(?i)(?<=[\d)%k ])x(?=[\d( ])", "*", re.sub(r"(?i) ?per ?cent\b", PERCENT, text))


def _literal(found: re.Match[str], unit: str, is_fine: bool) -> str:
    """One number, as a formula would have it."""
    digits, size = found["digits"], (found["size"] or "").lower()
    if size and size not in ("k", "thousand", "million", "billion") and unit and not is_currency(unit):
        raise _no_figure(unit)  # which may have been metres
    power = found["power"] or (f"e{_SIZES[size]}" if size else "")
    if either := re.fullmatch(r"([1-9][0-9]{0,2})([.,])([0-9]{3})", digits):
        before, mark, after = either.groups()
        wants_decimals = is_fine or bool(power)
        if (mark == ".") == wants_decimals:
            return digits.replace(",", "") + power
        small = f"{before}.{after}0" if after[-1] != "0" else f"{before}.{after}".rstrip("0").rstrip(".")
        raise Unclear(f"By {digits}, do you mean {before}{after} or {small}? Type it one of those ways.")
    if not (parts := _PARTS.fullmatch(digits)):
        raise Unclear(f"The separators in {digits} could be read in more than one way. Type it without them.")
    return f"{re.sub('[^0-9]', '', parts['whole'])}.{parts['decimals'] or 0}{power}"


def _no_figure(unit: str) -> Unclear:
    wanted = f"a figure in {unit}" if unit else "a figure"
    return Unclear(f"That is not {wanted}, or a sum such as 4800/4. What is the figure?")
