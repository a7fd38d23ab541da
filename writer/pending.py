"""Answers on their way to the tracker, each in a file of its own so that writing one needs no lock."""

from pathlib import Path

from weakspot.home.places import Subject
from weakspot.writer.disk import make_folder, replace_file
from weakspot.writer.records import Record, decode, encode


def _path(subject: Subject, record: Record) -> Path:
    return subject.pending / f"{record.id}.json"


def holds(subject: Subject, record: Record) -> bool:
    return _path(subject, record).exists()


def put(subject: Subject, record: Record) -> None:
    make_folder(subject.pending)
    replace_file(_path(subject, record), encode(record))


def remove(subject: Subject, record: Record) -> None:
    _path(subject, record).unlink(missing_ok=True)


def read(subject: Subject) -> tuple[list[Record], list[str]]:
    """The pending answers in the order to apply them, and a message for each file that can't be read."""
    records, damaged = [], []
    for path in subject.pending.glob("*.json"):
        try:
            records.append(decode(path.read_bytes()))
        except FileNotFoundError:
            continue  # another process has just finished it
        except (OSError, ValueError) as error:
            damaged.append(f"{path}:1: this pending answer can't be read ({error}); mend or delete it")
    # One that a crash cut short goes first: its before and after describe the tracker as it is now.
    records.sort(key=lambda record: (record.change is None, record.time, record.id))
    return records, damaged
