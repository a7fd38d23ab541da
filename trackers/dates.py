"""Dates as people and spreadsheets write them. One that can be read two ways is never guessed."""

import re
import unicodedata
from contextlib import suppress
from datetime import date, datetime, time
from functools import lru_cache

_MONTHS = "january february march april may june july august september october november december"
_NO_DATE = {"", "-", "--", "–", "—", "n/a", "none"}
_WEEKDAY = re.compile(r"^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,?\s*")
_TIME = re.compile(
    r"(?:t|,?\s+(?:at\s+)?)(\d{1,2}):(\d\d)(:\d\d(?:\.\d+)?)?\s*([ap]m)?\s*(?:z|utc|[+-]\d\d:?\d\d)?$"
)
_PART = re.compile(r"(\d+)(?:st|nd|rd|th)?|([a-z]+)")


@lru_cache(maxsize=4096)
def read_date(cell: str) -> date | datetime | None:
    """The day in a cell, with its time if it has one. Raises ValueError with the cause."""
    text = unicodedata.normalize("NFKC", cell).strip("*_`[]'\" ").lower()
    if text in _NO_DATE:
        return None
    text = " ".join(text.split())
    clock = _TIME.search(text)
    readings = sorted(_readings(_WEEKDAY.sub("", text[: clock.start()] if clock else text)))
    if not readings:
        raise ValueError(f"{cell} is not a date")
    if len(readings) > 1:
        raise ValueError(f"{cell} is ambiguous ({' or '.join(map(str, readings))})")
    if not clock:
        return readings[0]
    hour, minute = int(clock[1]), int(clock[2])
    if clock[4]:
        hour = hour % 12 + (12 if clock[4] == "pm" else 0)
    if hour > 23 or minute > 59:
        raise ValueError(f"{cell} is not a time of day")
    if clock[3] and hour == minute == 0:  # how a spreadsheet writes a plain day
        return readings[0]
    return datetime.combine(readings[0], time(hour, minute))


def write_date(when: date | None) -> str:
    if isinstance(when, datetime):
        return when.isoformat(" ", "minutes")
    return when.isoformat() if when else ""


def day_of(when: date) -> date:
    return when.date() if isinstance(when, datetime) else when


def _readings(text: str) -> set[date]:
    if re.fullmatch(r"\d{8}", text):
        text = f"{text[:4]}-{text[4:6]}-{text[6:]}"
    parts = [number or word for number, word in _PART.findall(text) if word != "of"]
    if len(parts) != 3 or max(map(len, parts)) > 9:
        return set()
    first, second, third = parts
    orders = [(third, second, first), (third, first, second)]
    if len(first) == 4 or not second.isalpha():  # 1-Mar-27 has its year last
        orders.append((first, second, third))
    found = set()
    for year, month, day in orders:
        if len(year) in (2, 4) and len(day) <= 2:
            with suppress(ValueError):
                found.add(date(int(year) + (2000 if len(year) == 2 else 0), _month(month), int(day)))
    return {day for day in found if 1900 <= day.year < 9000}


def _month(text: str) -> int:
    for number, name in enumerate(_MONTHS.split(), 1):
        if len(text) >= 3 and name.startswith(text):
            return number
    return int(text)
