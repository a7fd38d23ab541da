"""The reviews that hashcards keeps in a database beside its decks, under a hash of each card's text."""

import re
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from weakspot.decks.model import Review, is_in_range, memory_of
from weakspot.trackers.model import Result, Schedule

DATABASE = "hashcards.db"

_RESULTS: dict[str, Result] = {"forgot": "missed", "hard": "weak", "good": "correct", "easy": "easy"}
_BRACKET = re.compile(rb"!\[[^\]]*\]|\\(?P<escaped>[\[\]])|(?P<bracket>[\[\]])")
_CARDS = "select card_hash, last_reviewed_at, due_date, stability, difficulty from cards"
_REVIEWS = "select card_hash, reviewed_at, grade from reviews order by reviewed_at"


class CardHistory(NamedTuple):
    schedule: Schedule
    reviews: list[Review]


def _hash(data: bytes) -> str:
    from blake3 import blake3  # here, so that only a deck of hashcards loads it

    return blake3(data).hexdigest()


def basic_hash(question: str, answer: str) -> str:
    return _hash(f"Basic{question.strip()}{answer.strip()}".encode())


def cloze_hashes(body: str) -> Iterator[tuple[str, str]]:
    """Each deletion's words and hash. That covers the text with no brackets, and its first and last byte."""
    text, bare, position = body.strip().encode(), b"", 0
    start: int | None = None
    ranges = []
    for found in _BRACKET.finditer(text):
        bare, position = bare + text[position : found.start()], found.end()
        if not found["bracket"]:
            bare += found["escaped"] or found[0]
        elif found[0] == b"[":
            start = len(bare)
        elif start is not None:
            if len(bare) > start:
                ranges.append((start, len(bare) - 1))
            start = None
    bare += text[position:]
    for first, last in ranges:
        places = first.to_bytes(8, "little") + last.to_bytes(8, "little")
        yield bare[first : last + 1].decode(), _hash(b"Cloze" + bare + places)


def read_history(file: Path, hashes: Iterable[str]) -> dict[str, CardHistory]:
    """The history of each card that has been reviewed, by its hash. Raises ValueError with the cause."""
    wanted, found = set(hashes), {}
    try:
        with closing(sqlite3.connect(f"{file.as_uri()}?immutable=1", uri=True)) as database:
            if database.execute("select 1 from sqlite_master where type = 'view'").fetchone():
                raise ValueError("it holds a view")  # hashcards makes none, and one could run for ever
            for key, last, due, stability, difficulty in database.execute(_CARDS):
                if key in wanted and last and due:
                    memory = memory_of(stability, difficulty)
                    found[key] = CardHistory(Schedule("", _time(last).date(), _time(due).date(), memory), [])
            for key, time, grade in database.execute(_REVIEWS):
                if key in found:
                    found[key].reviews.append(Review(_time(time), _RESULTS[grade]))
    except (sqlite3.Error, TypeError, KeyError) as error:
        raise ValueError(str(error)) from None
    return found


def _time(text: str) -> datetime:
    time = datetime.fromisoformat(text)
    if not is_in_range(time):
        raise ValueError(f"{text} is out of range")
    return time.astimezone().replace(tzinfo=None) if time.tzinfo else time
