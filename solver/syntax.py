"""An exercise's TOML, with advice for the slips of someone who has never written any."""

import re
import tomllib
from decimal import Decimal
from typing import Any

from weakspot.solver.exercise import Mistake

LONGEST_FILE = 20_000

# What a line that fails may look like, and the fix for it.
_ADVICE = {
    r"\s*```": "delete the lines of backticks",
    r"[^\"'=]*(?:[^\x00-\x7f]|\w \w)[^=]*=": 'put the name in straight quotes, as in "Größe" = 3',
    r"[^=]*=\s*-?[\d.]+ +[^\W\d]": "give the figure alone, and its unit in the question",
}
_USUAL_ADVICE = 'put straight quotes around words, formulas and "5%", and no comma in a figure'
_LIST = re.compile(r"(?m)^[^=\n\"#]*=\s*\[([-\d.,\s]*)\]")


def read_toml(text: str) -> dict[str, Any]:
    if len(text) > LONGEST_FILE:
        raise Mistake(1, f"it is over {LONGEST_FILE:,} letters long", "split it into several exercises")
    for found in _LIST.finditer(text):  # TOML would take [1,250, 2,500] for four figures
        if re.search(r"\d,\d{3}\b|\d,\d.*, |, .*\d,\d", found[1]):
            fix = "write each with no separator and a decimal point, with a space after each comma"
            raise Mistake(text.count("\n", 0, found.start()) + 1, "these commas could be inside figures", fix)
    try:
        return tomllib.loads(text, parse_float=Decimal)
    except (ValueError, RecursionError, ArithmeticError) as error:
        raise _explained(str(error), text.rstrip().split("\n")) from None


def _explained(error: str, lines: list[str]) -> Mistake:
    number = min(int(found[1]), len(lines)) if (found := re.search(r"at line (\d+)", error)) else len(lines)
    cause = error.partition(" (at ")[0].partition(":")[0].lower()
    opening = lines[number - 1][:200]
    fix = next((fix for form, fix in _ADVICE.items() if re.match(form, opening)), _USUAL_ADVICE)
    if "overwrite" in cause or "twice" in cause:
        fix = "use each name once, and begin each step with [[step]], in double brackets"
    return Mistake(number, f"this is not TOML ({cause})", fix)
