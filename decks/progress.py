"""The cells in which people keep their progress: dates, ticks and words such as "shaky"."""

import re
from collections.abc import Iterable
from datetime import date, timedelta
from typing import get_args

from weakspot.decks.model import DateOrder, is_in_range
from weakspot.home.messages import Message, filled_in
from weakspot.trackers.dates import AmbiguousDate, day_of, read_date
from weakspot.trackers.markup import plain
from weakspot.trackers.model import MERGED_INTO, NOT_ASKED

_WORDS = {
    "✓": "✓ ✔ ✅ ☑ 🟢 correct right pass passed good ok yes y done known learned learnt mastered "
    "solid strong complete completed confident high secure green [x]",
    "★": "★ ⭐ easy",
    "△": "△ ⚠ 🟡 🟠 ~ weak hard shaky partial partly unsure learning reviewing review revise medium "
    "started practising practicing amber yellow 🔄 ⏳",
    "✗": "✗ ✘ ✕ × ❌ 🔴 missed wrong incorrect fail failed again forgot no n low struggling red",
}
_SIGNS = {word: sign for sign, words in _WORDS.items() for word in words.split()}
_UNSEEN = re.compile(
    r"\W*(?:new|unseen|untested|never|pending|to ?do|not yet"
    r"|not (?:yet )?(?:started|studied|tested|seen|done))\W*"
    r"|\[ ?\]|[⬜☐⚪]\ufe0f?",
    re.I,
)
_UNDER_WAY = re.compile(r"in.progress|(?:needs?|to) (?:review|revis|work|practi)\w*")
_SHARE = re.compile(r"(\d{1,4}(?:[.,]\d{1,4})?) ?(?:%|(?:/|of|out of) ?([1-9]\d{0,3}))")
_LEAST_RIGHT, _LEAST_WEAK = 0.8, 0.5
_SET_ASIDE = {"suspended": "retired", "dropped": "retired", "archived": "retired", "inferred": "inferred"}
_OF_NO_EFFECT = {"imported", "corrected", "source gone", "exercise", "ocr"}
_SERIAL_ZERO = date(1899, 12, 30)
_NUMERIC_DATE = re.compile(r"(\d{1,2})[./ -]+(\d{1,2})[./ -]+(\d{4}|\d{2})(?!\d)")


def order_shown_by(cells: Iterable[str]) -> DateOrder | None:
    """The one order in which all of a table's dates can be read, as when one of them is 25/03/2027."""
    dates = {cell for cell in cells if _NUMERIC_DATE.match(plain(cell))}

    def fits(order: DateOrder) -> bool:
        try:
            return all(read_day(cell, order) for cell in dates)
        except ValueError:
            return False

    orders = [order for order in get_args(DateOrder) if fits(order)]
    return orders[0] if len(orders) == 1 else None


def read_day(cell: str, order: DateOrder | None) -> date | None:
    """The day in a cell, or None if it is blank or says "never". Raises ValueError if it is no date."""
    text = plain(cell).strip().lstrip("📅⏳ ")
    if is_unseen(text):
        return None
    if re.fullmatch(r"[3-6]\d{4}(?:[.,]\d+)?", text):  # a spreadsheet's date that has lost its format
        return _SERIAL_ZERO + timedelta(int(text[:5]))
    if found := order and _NUMERIC_DATE.match(text):
        parts = dict(zip(order or "", found.groups(), strict=True))
        text = f"{parts['y'] if len(parts['y']) == 4 else 2000 + int(parts['y'])}-{parts['m']}-{parts['d']}"
    try:
        when = read_date(text[:100])
    except ValueError:
        if found:
            raise AmbiguousDate(
                filled_in("{} does not fit {}", cell, Message(f"--dates {order}", "that order"))
            ) from None
        raise
    if when and not is_in_range(when):
        raise ValueError(f"{cell} is out of range")
    return day_of(when) if when else None


def read_marks(cell: str) -> str | None:
    """The marks for a list of results, or for one word, sign or score. None if the cell is neither."""
    text = _UNDER_WAY.sub("weak", plain(cell).lower().replace("\ufe0f", "").strip())
    if is_unseen(text):
        return ""
    if share := _SHARE.fullmatch(text):
        return _mark_for(float(share[1].replace(",", ".")) / int(share[2] or 100))
    if re.fullmatch("[★⭐]*☆+", text):
        return _mark_for(1 - text.count("☆") / len(text))
    if text.count("⭐") > 1:  # a rating, out of nobody knows how many
        return None
    tokens = re.findall(r"\[x\]|\w+|[^\w\s,;/→>.–—-]", text)
    is_known = all(token in _SIGNS for token in tokens)
    if len(tokens) > 1 and tokens[0] in _SIGNS and not tokens[0].isalpha() and tokens[1].isalpha():
        return _SIGNS[tokens[1] if is_known else tokens[0]]  # a sign with its label, as in "✅ mastered"
    return "".join(_SIGNS[token] for token in tokens) if is_known else None


def _mark_for(share: float) -> str | None:
    if share > 1:
        return None
    if share >= _LEAST_RIGHT:
        return "✓"
    return "△" if share >= _LEAST_WEAK else "✗"


def is_unseen(cell: str) -> bool:
    return bool(_UNSEEN.fullmatch(cell))


def read_status(cell: str) -> tuple[tuple[str, ...], str]:
    """The words of a cell that are a tracker's statuses, and the rest of it."""
    statuses, rest = [], []
    for word in filter(None, (word.strip() for word in re.split("[,;]", cell))):
        key = plain(word).lower()
        if key in NOT_ASKED or key in _SET_ASIDE or key.startswith(MERGED_INTO):
            statuses.append(key if key in NOT_ASKED else _SET_ASIDE.get(key, "retired"))
        elif key not in _OF_NO_EFFECT:
            rest.append(word)
    return tuple(dict.fromkeys(statuses)), ", ".join(rest)
