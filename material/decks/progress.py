"""The cells in which people keep their progress: dates, ticks and words such as "shaky"."""

import re
from datetime import date, timedelta

from weakspot.material.decks.model import DateOrder
from weakspot.trackers.dates import day_of, read_date
from weakspot.trackers.markup import plain
from weakspot.trackers.model import MERGED_INTO, NOT_ASKED

_WORDS = {
    "✓": "✓ ✔ ✅ ☑ 🟢 correct right pass passed good ok yes y done known learned learnt mastered "
    "solid strong",
    "★": "★ ⭐ easy",
    "△": "△ ⚠ 🟡 🟠 ~ weak hard shaky partial partly unsure learning reviewing",
    "✗": "✗ ✘ ✕ × ❌ 🔴 missed wrong incorrect fail failed again forgot no n",
}
_SIGNS = {word: sign for sign, words in _WORDS.items() for word in words.split()}
_UNSEEN = re.compile(
    r"\W*(?:new|unseen|untested|to ?do|not (?:yet )?(?:started|studied|tested|seen))\W*", re.I
)
_SET_ASIDE = {"suspended": "retired", "dropped": "retired", "archived": "retired", "inferred": "inferred"}
_OF_NO_EFFECT = {"imported", "corrected", "source gone", "exercise"}
_SERIAL_ZERO = date(1899, 12, 30)
_NUMERIC_DATE = re.compile(r"(\d{1,2})[./ -]+(\d{1,2})[./ -]+(\d{4}|\d{2})(?!\d)")


class InDoubt(ValueError):
    """A date that may be read two ways. It stops an import, since a second one would not put it right."""


def read_day(cell: str, order: DateOrder | None) -> date | None:
    """Raises ValueError if it is no date."""
    text = plain(cell).strip().lstrip("📅⏳ ")
    if re.fullmatch(r"[3-6]\d{4}(?:[.,]\d+)?", text):  # a spreadsheet's date that has lost its format
        return _SERIAL_ZERO + timedelta(int(text[:5]))
    if found := order and _NUMERIC_DATE.match(text):
        parts = dict(zip(order or "", found.groups(), strict=True))
        text = f"{parts['y'] if len(parts['y']) == 4 else 2000 + int(parts['y'])}-{parts['m']}-{parts['d']}"
    try:
        when = read_date(text[:100])
    except ValueError as error:
        if found:
            raise InDoubt(f"{cell} does not fit --dates {order}") from None
        raise (InDoubt if " is ambiguous (" in str(error) else ValueError)(str(error)) from None
    if when and not 1971 <= when.year < 3000:
        raise ValueError(f"{cell} is out of range")
    return day_of(when) if when else None


def read_marks(cell: str) -> str | None:
    """None if it holds anything that is not a result."""
    tokens = re.findall(r"\w+|[^\w\s,;/→>.\ufe0f–—-]", plain(cell).lower())
    if is_unseen(cell) or not all(token in _SIGNS for token in tokens):
        return "" if is_unseen(cell) else None
    marks = "".join(_SIGNS[token] for token in tokens)
    is_labelled_sign = len(tokens) == 2 and not tokens[0].isalpha() and tokens[1].isalpha()  # "✅ mastered"
    return marks[1:] if is_labelled_sign else marks


def is_unseen(cell: str) -> bool:
    return bool(_UNSEEN.fullmatch(cell))


def read_status(cell: str) -> tuple[tuple[str, ...], str]:
    """What of it is a tracker's status, and the rest."""
    statuses, rest = [], []
    for word in filter(None, (word.strip() for word in re.split("[,;]", cell))):
        key = plain(word).lower()
        if key in NOT_ASKED or key in _SET_ASIDE or key.startswith(MERGED_INTO):
            statuses.append(key if key in NOT_ASKED else _SET_ASIDE.get(key, "retired"))
        elif key not in _OF_NO_EFFECT:
            rest.append(word)
    return tuple(dict.fromkeys(statuses)), ", ".join(rest)
