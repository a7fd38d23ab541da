"""Small helpers for making sentences, which every folder may use."""

import json
import re
import shlex
import sys
import unicodedata
from bisect import bisect_right
from collections.abc import Sequence
from datetime import date


def count(number: int, noun: str) -> str:
    """Such as `1 point` or `3 points`."""
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def first_few(names: Sequence[str], most: int, between: str = ", ") -> str:
    """The first names, with an ellipsis after them if there are more."""
    return between.join([*names[:most], "…"] if len(names) > most else names)


def at_most(items: Sequence[str], most: int, remark: str = "") -> list[str]:
    """The first items, and then one such as `and 3 more`, with the remark, if there are more."""
    return [*items[:most], f"and {len(items) - most} more{remark}"] if len(items) > most else list(items)


def some_of(names: Sequence[str], most: int = 5) -> str:
    """`at_most` within a sentence, such as `P1, P2, and 3 more`."""
    return ", ".join(at_most(names, most))


def shorten(text: str, letters: int = 66) -> str:
    """The text, cut at the end of a word if it is longer than `letters`."""
    return text if len(text) <= letters else text[:letters].rsplit(" ", 1)[0] + " …"


def day_name(day: date) -> str:
    """Such as `Mon 3 Feb`."""
    return f"{day:%a} {day.day} {day:%b}"


def quoted(*words: str) -> str:
    """The words as a command line for this system's shell."""
    if sys.platform == "win32":  # cmd.exe knows no single quotes, and Git Bash eats a bare backslash
        return " ".join(f'"{word}"' if re.search(r"^$|[ &^();,='`@#{}\\]", word) else word for word in words)
    return " ".join(map(shlex.quote, words))


def cells_in(text: str) -> int:
    """How many of a terminal's cells it fills."""
    return sum(2 if unicodedata.east_asian_width(char) in "WF" else 1 for char in text)


def letters_in(value: object) -> int:
    """Its length as JSON, where a quotation mark or the end of a line takes two letters."""
    return len(json.dumps(value, ensure_ascii=False))


def cut(text: str, letters: int) -> str:
    """The text, cut to so many letters of JSON, with an ellipsis if there was more."""
    if letters_in(text) <= letters + 2:
        return text
    ends = range(1, letters + 1)
    return text[: bisect_right(ends, letters + 2, key=lambda end: letters_in(text[:end]))] + "…"
