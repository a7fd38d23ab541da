"""Dates as people and spreadsheets write them. One that can be read two ways is never guessed."""

import calendar
import re
import unicodedata
from contextlib import suppress
from datetime import date, datetime, time
from functools import lru_cache

_NO_DATE = {"", "-", "--", "–", "—", "n/a", "none"}
_OUR_FORM = re.compile(r"20[0-9]{2}-[0-9]{2}-[0-9]{2}(?P<time> [0-9]{2}:[0-9]{2})?")
_WEEKDAY = re.compile(r"^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,?\s*")
_TIME = re.compile(
    r"(?:t|,?\s+(?:at\s+)?)(?P<clock>\d{1,2}:\d\d)(?P<seconds>:\d\d(?:\.\d+)?)?\s*(?P<half>[ap]m)?"
    r"\s*(?:z|utc|[+-]\d\d:?\d\d)?$"
)
_NUMBER_OR_WORD = re.compile(r"(\d+)(?:st|nd|rd|th)?|([a-z]+)")


class AmbiguousDate(ValueError):
    """A date such as 03/04/2027, which names one day or another."""


@lru_cache(maxsize=4096)
def read_date(cell: str) -> date | datetime | None:
    """The day in a cell, with its time if it has one. Raises ValueError with the cause."""
    if ours := _OUR_FORM.fullmatch(cell):
        with suppress(ValueError):
            return datetime.fromisoformat(cell) if ours["time"] else date.fromisoformat(cell)
    text = " ".join(unicodedata.normalize("NFKC", cell).strip("*_`[]'\" ").lower().split())
    if text in _NO_DATE:
        return None
    clock = _TIME.search(text)
    days = sorted(_possible_days(_WEEKDAY.sub("", text[: clock.start()] if clock else text)))
    if not days:
        raise ValueError(f"{cell} is not a date")
    if len(days) > 1:
        raise AmbiguousDate(f"{cell} is ambiguous ({' or '.join(map(str, days))})")
    if not clock:
        return days[0]
    try:
        moment = datetime.strptime(clock["clock"], "%H:%M").time()
    except ValueError:
        raise ValueError(f"{cell} is not a time of day") from None
    if clock["half"]:
        moment = moment.replace(hour=moment.hour % 12 + (12 if clock["half"] == "pm" else 0))
    is_whole_day = clock["seconds"] and moment == time()  # a spreadsheet writes a day with 00:00:00
    return days[0] if is_whole_day else datetime.combine(days[0], moment)


def write_date(when: date | None) -> str:
    """A date as a tracker's cell holds it."""
    if isinstance(when, datetime):
        return when.isoformat(" ", "minutes")
    return when.isoformat() if when else ""


def day_of(when: date) -> date:
    return when.date() if isinstance(when, datetime) else when


def _possible_days(text: str) -> set[date]:
    """Every day that the text can mean, in any of the usual orders of day, month and year."""
    text = re.sub(r"^(\d{4})(\d\d)(\d\d)$", r"\1 \2 \3", text)
    parts = [number or _in_full(word) for number, word in _NUMBER_OR_WORD.findall(text) if word != "of"]
    year = "%Y" if re.search(r"\d{4}", text) else "%y"
    month = "%B" if any(part.isalpha() for part in parts) else "%m"
    orders = [f"%d {month} {year}", f"{month} %d {year}", f"{year} {month} %d"]
    days = set()
    for order in orders:
        if order != "%y %B %d":  # 1-Mar-27 has its year last
            with suppress(ValueError):
                days.add(datetime.strptime(" ".join(parts), order).date())
    return {day for day in days if 1900 <= day.year < 9000}


def _in_full(word: str) -> str:
    """The month that a word such as "sept" begins, or else the word."""
    months = (name for name in calendar.month_name if len(word) >= 3 and name.lower().startswith(word))
    return next(months, word)
