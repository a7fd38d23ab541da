"""The append-only history of a subject's answers, one JSON object a line."""

from collections.abc import Iterator
from contextlib import suppress

from weakspot.home.places import Subject
from weakspot.writer.disk import append_line
from weakspot.writer.records import Record, decode, encode


def size(subject: Subject) -> int:
    try:
        return subject.history.stat().st_size
    except OSError:
        return 0


def append(subject: Subject, record: Record) -> None:
    append_line(subject.history, encode(record))


def read(subject: Subject, start: int = 0) -> Iterator[Record]:
    if not subject.history.is_file():
        return
    with subject.history.open("rb") as file:
        file.seek(start if start <= size(subject) else 0)
        for line in file:
            with suppress(ValueError):  # a line torn by a crash, which recovery wrote again in full
                yield decode(line)


def find(subject: Subject, record_id: str, start: int) -> Record | None:
    return next((record for record in read(subject, start) if record.id == record_id), None)


def marked_answers(subject: Subject, start: int = 0) -> list[Record]:
    """The marked answers that were taken and not undone, in the order in which they were saved."""
    answers: dict[str, Record] = {}
    for record in read(subject, start):
        if record.saved == "refused":
            continue
        if record.undoes:
            answers.pop(record.undoes, None)
        elif record.result:
            answers[record.id] = record
    return list(answers.values())
