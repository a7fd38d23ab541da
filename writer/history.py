"""The append-only history of a subject's answers, one JSON object a line.

Each device appends to a file of its own, so that no sync tool has to merge one.
"""

import heapq
import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from weakspot.home.places import Subject
from weakspot.writer.disk import append_line
from weakspot.writer.records import MOVED, Record, decode, encode


def files(subject: Subject) -> list[Path]:
    """Every device's history, format 1's single one, and any copies that a sync tool has made of them."""
    return sorted(file for file in subject.state.glob("history*.jsonl*") if file.is_file())


def has_others(subject: Subject) -> bool:
    """Whether another device's history is here."""
    return any(file.name not in (subject.history.name, "history.jsonl") for file in files(subject))


def size(subject: Subject) -> int:
    """Of this device's history."""
    try:
        return subject.history.stat().st_size
    except OSError:
        return 0


def append(subject: Subject, *records: Record) -> None:
    if records:
        append_line(subject.history, b"\n".join(map(encode, records)))


def read(subject: Subject) -> list[Record]:
    """The records of all the devices."""
    return united(map(read_whole, files(subject)))


def read_file(file: Path, start: int = 0) -> Iterator[Record]:
    if file.is_file():
        with file.open("rb") as stream:
            stream.seek(start)
            yield from decoded(stream)


def read_whole(file: Path) -> list[Record]:
    """As `read_file`, for years of answers. msgspec is quicker, and holds the name of each field once."""
    import msgspec  # here, so that a save skips the import

    with file.open("rb") as stream:
        return list(decoded(stream, msgspec.json.decode))


def decoded(lines: Iterable[bytes], parse: Callable[[bytes], Any] = json.loads) -> Iterator[Record]:
    for line in lines:
        with suppress(ValueError):  # a line torn by a crash, which recovery wrote again in full
            yield decode(line, parse)


def united(histories: Iterable[Iterable[Record]]) -> list[Record]:
    """Each record once, under the ID that its point has now.

    They are interleaved by time, and those of one history stay in the order in which they were saved.
    """
    records: dict[str, Record] = {}
    for record in heapq.merge(*histories, key=lambda record: (record.time, record.id)):
        # Two devices may both have saved one queued answer, and the second found it to be practice.
        if not (first := records.get(record.id)) or (record.change and not first.change):
            records[record.id] = record
    for move in sorted((one for one in records.values() if one.kind == MOVED), key=lambda one: one.id):
        for moved in records.keys() & (move.words or "").split():
            records[moved] = replace(records[moved], point=move.point)
    return [record for record in records.values() if record.kind != MOVED]


def own_since(subject: Subject, start: int) -> Iterator[Record]:
    """What this device has saved since its history was of this size."""
    return read_file(subject.history, start if start <= size(subject) else 0)


def find(subject: Subject, record_id: str, start: int) -> Record | None:
    return next((record for record in own_since(subject, start) if record.id == record_id), None)


def marked_answers(subject: Subject) -> list[Record]:
    return standing(read(subject))


def standing(records: Iterable[Record]) -> list[Record]:
    """The marked answers that were taken and not undone. One that two devices redated counts once."""
    taken = [record for record in records if record.saved != "refused"]
    undone = {record.undoes for record in taken}
    redone = defaultdict(list)
    for record in taken:
        if record.redoes:
            redone[record.redoes].append(record.id)
    for twins in redone.values():
        undone.update(sorted(twins)[1:] if undone.isdisjoint(twins) else twins)
    return [record for record in taken if record.result and record.id not in undone]
