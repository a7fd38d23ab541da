"""The questions that are written ahead, one to a file. A turn looks here, so it needs no library.

A file is named for a hash of the row, and one of the passages. It also has the size and times of the source
files, so that a turn can tell without opening them that the passages may have changed.
"""

import json
import os
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal, NamedTuple, get_args

from weakspot.home.places import Subject
from weakspot.trackers.model import Point
from weakspot.tutor.written import Criterion, PooledQuestion, WrittenQuestion, row_key
from weakspot.writer.disk import append_line, make_folder, replace_file

Stamp = list[str | int]  # a path, and its size and time
Fate = Literal["written", "asked", "voided", "dropped"]

_FORMAT = 1
_TRIES_A_DAY = 2


class PoolEntry(NamedTuple):
    written: PooledQuestion
    stamps: list[Stamp]


class PoolEvent(NamedTuple):
    what: Fate
    point: str
    text: str
    cause: str = ""  # of its being dropped
    is_of_a_probe: bool = False

    @property
    def is_a_try(self) -> bool:
        """Whether it is an attempt at writing the row's question, kept or not."""
        return self.what not in ("asked", "voided") and not self.is_of_a_probe


def stamp_of(path: str) -> Stamp:
    try:
        status = os.stat(path)  # noqa: PTH116
    except OSError:
        return [path]
    return [path, status.st_size, status.st_mtime_ns]


def kept_for(subject: Subject, point: Point) -> Iterator[PoolEntry]:
    prefix = row_key(point)
    for name in names(subject):
        if not name.startswith(prefix):
            continue
        with suppress(OSError, ValueError, LookupError, TypeError):
            fields = json.loads(_file(subject, name).read_bytes())
            if fields["format"] == _FORMAT:
                asking, probes = _question_from(fields["asking"]), [*map(_question_from, fields["probes"])]
                yield PoolEntry(
                    PooledQuestion(name, fields["kind"], asking, probes, fields["note"]), fields["stamps"]
                )


def ready_for(subject: Subject, point: Point, note: str) -> PooledQuestion | None:
    """A question for the row whose sources are unchanged, or None. One written for this note comes first."""
    fresh = [
        kept.written
        for kept in kept_for(subject, point)
        if all(one == stamp_of(str(one[0])) for one in kept.stamps)
    ]
    return max(fresh, key=lambda written: written.note == note, default=None)


def names(subject: Subject) -> list[str]:
    try:
        return sorted(name[:-5] for name in os.listdir(subject.pool / "questions") if name.endswith(".json"))  # noqa: PTH208
    except OSError:
        return []


def put(subject: Subject, kept: PoolEntry) -> None:
    make_folder(subject.pool / "questions")
    fields = {"format": _FORMAT, **kept.written._asdict(), "stamps": kept.stamps}
    replace_file(_file(subject, kept.written.name), _as_json(fields))


def remove(subject: Subject, name: str) -> bool:
    try:
        _file(subject, name).unlink()
    except OSError:
        return False
    return True


def log(subject: Subject, event: PoolEvent) -> None:
    with suppress(OSError):
        make_folder(subject.pool)
        append_line(subject.pool / "log.jsonl", _as_json(event._asdict()))


def events(subject: Subject) -> Iterator[PoolEvent]:
    with suppress(OSError), (subject.pool / "log.jsonl").open("rb") as file:
        for line in file:
            with suppress(ValueError, TypeError):
                event = PoolEvent(**json.loads(line))
                is_only_a_cause = event.what not in get_args(Fate)  # as the first release logs a drop
                yield event._replace(what="dropped", cause=event.what) if is_only_a_cause else event


def count_failure(subject: Subject, point: Point) -> None:
    write_note(subject, "failed", {"day": _today(), "rows": [*_failures(subject).elements(), row_key(point)]})


def is_given_up(subject: Subject, point: Point) -> bool:
    """Whether the model has failed at this row twice today, so that a third try would only spend tokens."""
    return _failures(subject)[row_key(point)] >= _TRIES_A_DAY


def _failures(subject: Subject) -> Counter[str]:
    failed = read_note(subject, "failed")
    return Counter(failed.get("rows", ()) if failed.get("day") == _today() else ())


def _today() -> str:
    return time.strftime("%Y-%m-%d")


def read_note(subject: Subject, name: str) -> dict[str, Any]:
    """One of the small files by which sessions and the worker speak to each other."""
    try:
        note = json.loads((subject.pool / f"{name}.json").read_bytes())
    except (OSError, ValueError):
        return {}
    return note if isinstance(note, dict) else {}


def write_note(subject: Subject, name: str, note: dict[str, str | float | Sequence[str]]) -> None:
    make_folder(subject.pool)
    unique = subject.pool / f"{name}.{os.getpid()}.tmp"  # a session and an ingest may both be writing it
    unique.write_bytes(json.dumps(note).encode())
    unique.replace(subject.pool / f"{name}.json")


def _question_from(fields: Sequence[Any]) -> WrittenQuestion:
    text, answer, criteria = fields
    return WrittenQuestion(text, answer, [Criterion(*one) for one in criteria])


def _as_json(fields: dict[str, Any]) -> bytes:
    return json.dumps(fields, ensure_ascii=False).encode(errors="replace")


def _file(subject: Subject, name: str) -> Path:
    return subject.pool / "questions" / f"{name}.json"
