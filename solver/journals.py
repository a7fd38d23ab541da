"""Journal entries, as a learner types them: in any order, and by any of an account's names."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Literal

from weakspot.solver.rounding import show
from weakspot.solver.typed_figures import Unclear, read_typed

Side = Literal["debit", "credit"]
Entry = dict[tuple[Side, str], Fraction]  # by side and account, with no amount zero

SHORT: dict[Side, str] = {"debit": "Dr", "credit": "Cr"}

_SIDE = r"(?:dr|cr|debit|credit)\b"
_SIDES = re.compile(r"(?<![^\W\d])(?:dr|cr|debit|credit)(?![^\W\d])\.?:?|^to\b", re.I)
_BETWEEN_LINES = re.compile(
    rf"[\n;]|(?<=\d), *(?=[^\W\d])(?!and )|(?<=[\d)k])(?:[,.]| and| /|, and)? +(?={_SIDE}[.: ]+[^\W\d])", re.I
)
_FILLERS = re.compile(r"\b(?:a/c|acct|account|the)\b|^\W*(?:to|by)\b|\b(?:with|by|for)\W*$|['’]")
_HOW = "Write each line like “Dr Bank 500” or “Cr Sales 500”."
_LONGEST_ENTRY = 2000


def name_key(account: str) -> str:
    """An account's name without its case, plurals and filler words, for comparing."""
    words = _FILLERS.sub("", unicodedata.normalize("NFKC", account).casefold().replace("&", " and "))
    return " ".join(word.removesuffix("s") for word in re.findall(r"\w+", words))


def entry_of(lines: Iterable[tuple[Side, str, Fraction]]) -> Entry:
    """The entry of these lines. A negative amount goes on the other side, as a negative gain is a loss."""
    entry = defaultdict[tuple[Side, str], Fraction](Fraction)
    for side, account, amount in lines:
        entry["debit" if (side == "debit") == (amount > 0) else "credit", account] += abs(amount)
    return {line: entry[line] for line in sorted(entry, key=lambda line: line[0] != "debit") if entry[line]}


def totals(entry: Entry) -> list[Fraction]:
    """The sum of the debits, and the sum of the credits."""
    return [sum((amount for (side, _), amount in entry.items() if side == one), Fraction()) for one in SHORT]


def show_entry(entry: Entry, least_places: int = 0) -> str:
    return "; ".join(
        f"{SHORT[side]} {account} {show(amount, '', least_places if amount.denominator > 1 else 0)}"
        for (side, account), amount in entry.items()
    )


def read_entry(text: str, accounts: Mapping[str, str] | None = None, unit: str = "") -> Entry:
    """The entry that a learner typed. Raises Unclear.

    `accounts` has each account by the key of each of its names. Without it, any name is an account.
    """
    if len(text) > _LONGEST_ENTRY:
        raise Unclear(f"That is too long for a journal entry. {_HOW}")
    lines = [line.strip(" \t\r.,-•*") for line in _BETWEEN_LINES.split(text)]
    if not any(lines):
        raise Unclear(f"This step wants a journal entry. {_HOW}")
    return entry_of(_read_line(line, accounts, unit) for line in lines if line)


def _read_line(line: str, accounts: Mapping[str, str] | None, unit: str) -> tuple[Side, str, Fraction]:
    """One line's side, account and amount.

    An account's name may hold a side or a figure, as "Credit card" and "5% loan" do, so each split is tried.
    """
    doubts = []
    for side in _SIDES.finditer(line):
        rest = f"{line[: side.start()]} {line[side.end() :]}".strip()
        for name, figure in _splits(rest):
            key = name_key(name)
            if not key or (accounts is not None and key not in accounts):
                continue
            try:
                amount = read_typed(figure, unit)
            except Unclear as doubt:
                doubts.append(doubt)
                continue
            if amount < 0:
                raise Unclear(f"“{line}” has a negative amount. Which side does it belong on?")
            which: Side = "debit" if side[0][0] in "dD" else "credit"
            account = accounts.get(f"{SHORT[which]} {key}", accounts[key]) if accounts else key
            return which, account, amount
    if not _SIDES.search(line):
        raise Unclear(f"Is “{line}” a debit or a credit? {_HOW}")
    if not re.search(r"\d", line):
        raise Unclear(f"What is the amount in “{line}”? {_HOW}")
    if doubts:
        raise doubts[0]
    if accounts is None:
        raise Unclear(_HOW)
    listed = ", ".join(sorted(set(accounts.values())))
    raise Unclear(f"Which account is meant in “{line}”? There are: {listed}.")


def _splits(text: str) -> Iterable[tuple[str, str]]:
    """Each way to part the text into an account and an amount, in either order."""
    for start in re.finditer(r"(?<![\w.,])(?=[^\w\s:=]{0,2}\d)|(?<=\s)(?=[A-Z]{2,3}\W?\d)", text):
        yield text[: start.start()], text[start.start() :]
    for gap in re.finditer(r"(?<=[\d)k])\s", text):
        yield text[gap.end() :], text[: gap.start()]
