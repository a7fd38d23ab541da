"""Write an Anki package."""

import hashlib
import io
import json
import re
import sqlite3
from collections.abc import Mapping, Sequence
from contextlib import closing
from datetime import UTC, date, datetime, time, timedelta
from html import unescape
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from weakspot.decks.anki import schema
from weakspot.trackers.dates import day_of
from weakspot.trackers.model import Schedule

SIGNATURE = b"Exported by Weakspot"  # the zip's comment, and so the file's last bytes

_NEW, _REVIEW, _SUSPENDED = 0, 2, -1
_USUAL_EASE = 2500


class Note(NamedTuple):
    guid: str
    fields: tuple[str, ...]  # HTML, in the order of schema.FIELDS
    deck: str
    tags: tuple[str, ...]
    schedule: Schedule
    is_suspended: bool
    modified: int = 0  # Anki takes a note that it has already only if this is later than its own


def package_bytes(notes: Sequence[Note], media: Mapping[str, bytes], now: datetime) -> bytes:
    packed = io.BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED) as package:
        package.comment = SIGNATURE
        package.writestr("collection.anki2", _collection(notes, now))
        package.writestr("media", json.dumps(dict(enumerate(media))))
        for number, data in enumerate(media.values()):
            package.writestr(str(number), data, ZIP_STORED)
    return packed.getvalue()


def _collection(notes: Sequence[Note], now: datetime) -> bytes:
    first_id = int(now.timestamp() * 1000) - len(notes)  # Anki reads an ID as the time of making
    decks = {name: number for number, name in enumerate(dict.fromkeys(note.deck for note in notes), 2)}
    days = [day_of(note.schedule.due) for note in notes if note.schedule.due]
    first_day = max(min([now.date(), *days]) - timedelta(2), date(1971, 1, 1))
    # Anki moves each due day by the gap between the two collections' todays, so both need one clock.
    minutes_west = -int((now.utcoffset() or timedelta()).total_seconds()) // 60
    created = int(datetime.combine(first_day, time(12), UTC).timestamp()) + minutes_west * 60
    settings = (
        {"schedVer": 2, "creationOffset": minutes_west, "nextPos": len(notes) + 1},
        {schema.NOTE_TYPE_ID: schema.note_type()},
        {number: schema.deck(number, name) for name, number in [("Default", 1), *decks.items()]},
        {1: schema.deck_options()},
        dict[str, int](),
    )
    with closing(sqlite3.connect(":memory:")) as database:
        database.executescript(schema.tables())

        def insert(table: str, *values: object) -> None:
            database.execute(f"insert into {table} values ({','.join('?' * len(values))})", values)

        insert("col", 1, created, first_id, first_id, 11, 0, 0, 0, *map(json.dumps, settings))
        for position, note in enumerate(notes, 1):
            key, words = first_id + position, unescape(re.sub(r"<[^<>]*>", "", note.fields[0]))
            checksum = int(hashlib.sha1(words.encode(), usedforsecurity=False).hexdigest()[:8], 16)
            content = (f" {' '.join(note.tags)} ", "\x1f".join(note.fields), words, checksum)
            insert("notes", key, note.guid, schema.NOTE_TYPE_ID, note.modified, -1, *content, 0, "")
            schedule = _schedule_columns(note, position, first_day, now.date())
            insert("cards", key, key, decks[note.deck], 0, note.modified, -1, *schedule)
        database.commit()
        return database.serialize()


def _schedule_columns(note: Note, position: int, first_day: date, today: date) -> tuple[object, ...]:
    """A card's columns from `type` on."""
    marks, last, due, memory = note.schedule
    kind = _REVIEW if marks else _NEW
    queue = _SUSPENDED if note.is_suspended else kind
    if not marks:
        return kind, queue, position, 0, 0, 0, 0, 0, 0, 0, 0, ""
    day = day_of(due or today)
    gap_days = max((day - (last or day)).days, 1)
    data = json.dumps({"s": memory.stability_days, "d": memory.difficulty}) if memory else ""
    counts = (len(marks), marks[1:].count("✗"))
    return kind, queue, (day - first_day).days, gap_days, _USUAL_EASE, *counts, 0, 0, 0, 0, data
