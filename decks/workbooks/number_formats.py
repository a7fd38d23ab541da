"""A number as Excel shows it. An xlsx file stores only the value and the code of its format.

A format that is not understood raises ValueError, so that no key is guessed.
"""

import re
from calendar import day_abbr, day_name, month_abbr, month_name
from datetime import datetime, timedelta
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

# By their numbers in ECMA-376. A date that follows the reader's own system is given year first.
BUILT_IN = {
    **dict(enumerate(["General", "0", "0.00", "#,##0", "#,##0.00"])),
    **dict(enumerate(["0%", "0.00%", "0.00E+00", "# ?/?", "# ??/??", "yyyy-mm-dd", "d-mmm-yy", "d-mmm"], 9)),
    **dict(enumerate(["mmm-yy", "h:mm AM/PM", "h:mm:ss AM/PM", "h:mm", "h:mm:ss", "yyyy-mm-dd h:mm"], 17)),
    **dict.fromkeys([37, 38], "#,##0;(#,##0)"),
    **dict.fromkeys([39, 40], "#,##0.00;(#,##0.00)"),
    45: "mm:ss",
    46: "[h]:mm:ss",
    49: "@",
}

_TOKEN = re.compile(
    r'"(?P<quoted>[^"]*)"|\\(?P<escaped>.)|\[\$(?P<currency>[^\]-]*)(?:-(?P<locale>[^\]]*))?\]'
    r"|(?P<nothing>[_*].|\[(?:black|blue|cyan|green|magenta|red|white|yellow|color ?\d+)\])"
    r"|(?P<general>general|@)|(?P<fraction>(?:[#0]+(?: |\\ |\" \"))?[?#]+/[?#]+)"
    r"|(?P<digits>(?:[#0?][#0?,]*(?:\.[#0?]*,*)?|\.[#0?]+)(?:E[+-]0+)?)"
    r"|(?P<time>AM/PM|y+|m+|d+|h+|s+|\[h+\])|(?P<sign>[^\w\[]|[^\x00-\x7f])|(?P<unknown>.)",
    re.I,
)
_ENGLISH = re.compile(r"|[0-9a-f]{0,2}09|en(?:-\w+)?|f[48]00|x-sys\w+", re.I)
_SIGNIFICANT = Context(prec=15)  # all that a spreadsheet keeps, so that 0.1 + 0.2 is 0.3
_ROUNDING = Context(prec=400, rounding=ROUND_HALF_UP)
_FIRST_SURE_DAY = datetime(1900, 3, 1)  # Excel and LibreOffice number the days before it differently


class _Token(NamedTuple):
    kind: str
    text: str


def shown_number(stored: str, code: str, *, from_1904: bool) -> tuple[str, datetime | None]:
    """The text of a cell with this value and format, and its time if the format shows a date."""
    value, sections = _SIGNIFICANT.create_decimal(stored), _sections(code)
    if not value.is_finite() or abs(value.adjusted()) > 308:
        raise ValueError(stored)
    own = 1 if value < 0 and len(sections) > 1 else 2 if value == 0 and len(sections) > 2 else 0
    tokens = sections[own]
    kinds = [token.kind for token in tokens]
    if "unknown" in kinds or ("time" in kinds and (value < 0 or "digits" in kinds)):
        raise ValueError(code)
    if "time" in kinds:
        days = float(value) + (1462 if from_1904 else 0)
        time = datetime(1899, 12, 30) + timedelta(seconds=round(days * 86400))
        has_day = any(kind == "time" and text[0] in "yd" for kind, text in tokens)
        if time < _FIRST_SURE_DAY and (has_day or any(text.startswith("mmm") for _, text in tokens)):
            raise ValueError(stored)
        return _time(tokens, time, hours=round(value * 86400) // 3600), time if has_day else None
    sign = "-" if value < 0 and own == 0 else ""
    return sign + _number(tokens, abs(value) * 100 ** tokens.count(_Token("sign", "%"))).strip(), None


@lru_cache(maxsize=256)
def _sections(code: str) -> list[list[_Token]]:
    """The tokens for positive numbers, and then for negative ones and for zero if those have their own."""
    sections: list[list[_Token]] = [[]]
    for found in _TOKEN.finditer(code or "General"):
        kind = found.lastgroup or ""
        if found[0] == ";":
            sections.append([])
        elif found["currency"] is not None:
            is_foreign = not _ENGLISH.fullmatch(found["locale"] or "") and re.search("mmm|ddd", code, re.I)
            sections[-1].append(_Token("unknown" if is_foreign else "quoted", found["currency"]))
        elif kind != "nothing":
            sections[-1].append(_Token(kind, found[kind].lower() if kind == "time" else found[kind]))
    return [one for number, one in enumerate(sections) if not number or _Token("general", "@") not in one]


def _number(tokens: list[_Token], value: Decimal) -> str:
    runs = [text for kind, text in tokens if kind == "digits"]
    if len(runs) > 1:  # digits among signs, as in a postcode's 00000-0000
        digits = _fixed(value, "".join(runs))
        if set("".join(runs)) != {"0"} or len(digits) > len("".join(runs)):
            raise ValueError(runs)
        each = iter(digits)
        parts = ("".join(islice(each, len(text))) if kind == "digits" else text for kind, text in tokens)
        return "".join(parts)
    draw = {"digits": _digits, "general": _general, "fraction": _fraction}
    return "".join(draw[kind](value, text) if kind in draw else text for kind, text in tokens)


def _general(value: Decimal, _code: str) -> str:
    """As in a column that is wide enough, where a fraction has ten digits. A whole number keeps them all."""
    if value != value.to_integral_value():
        value = Context(prec=max(10, value.adjusted() + 1), rounding=ROUND_HALF_UP).plus(value)
    return format(value.normalize(), "f" if -10 < value.adjusted() < 15 else "E")


def _digits(value: Decimal, code: str) -> str:
    mantissa, has_power, power = code.upper().partition("E")
    if not has_power:
        return _fixed(value, code)
    if mantissa.partition(".")[0] != "0":
        raise ValueError(code)
    rounded = Context(prec=max(len(mantissa) - 1, 1), rounding=ROUND_HALF_UP).plus(value)
    exponent = rounded.adjusted() if value else 0
    sign = "-" if exponent < 0 else power[0].strip("-")
    return f"{_fixed(rounded.scaleb(-exponent), mantissa)}E{sign}{abs(exponent):0{len(power) - 1}}"


def _fixed(value: Decimal, code: str) -> str:
    before, point, after = code.partition(".")
    if before.endswith(",") or "," in after or re.search(r"[#?]0", after):
        raise ValueError(code)
    whole, _, part = f"{value.quantize(Decimal(1).scaleb(-len(after)), context=_ROUNDING):f}".partition(".")
    whole = whole.lstrip("0").zfill(before.count("0"))
    if "," in before:
        whole = re.sub(r"(?<=\d)(?=(?:\d{3})+$)", ",", whole)
    part = part.rstrip("0").ljust(after.count("0"), "0")
    return whole + (point + part if part else "")


def _fraction(value: Decimal, code: str) -> str:
    nearest = Fraction(value).limit_denominator(10 ** len(code.partition("/")[2]) - 1)
    if " " not in code:
        return f"{nearest.numerator}/{nearest.denominator}"
    whole, part = divmod(nearest, 1)
    return " ".join(str(one) for one in (whole, part) if one) or "0"


def _time(tokens: list[_Token], time: datetime, hours: int) -> str:
    codes = [text for kind, text in tokens if kind == "time"]
    hour = (time.hour % 12 or 12) if "am/pm" in codes else time.hour
    numbers = {"d": time.day, "m": time.month, "h": hour, "s": time.second}
    names = {
        "mmm": month_abbr[time.month],
        "mmmm": month_name[time.month],
        "mmmmm": month_name[time.month][0],
        "ddd": day_abbr[time.weekday()],
        "dddd": day_name[time.weekday()],
        "am/pm": "AM" if time.hour < 12 else "PM",
    }
    parts = []
    for before, code, after in zip(["", *codes], codes, [*codes[1:], ""], strict=False):
        if code in names:
            parts.append(names[code])
        elif code[0] == "y":
            parts.append(str(time.year)[-2 if len(code) < 3 else 0 :])
        elif code[0] == "[":
            parts.append(str(hours).zfill(len(code) - 2))
        else:
            is_minutes = code[0] == "m" and ("h" in before or "s" in after)
            parts.append(str(time.minute if is_minutes else numbers[code[0]]).zfill(min(len(code), 2)))
    each = iter(parts)
    return "".join(next(each) if kind == "time" else text for kind, text in tokens).strip()
