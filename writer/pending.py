"""Answers on their way to the tracker, each in a file of its own so that writing one needs no lock."""

from pathlib import Path

from weakspot.home.errors import disk_cause
from weakspot.home.messages import about_file
from weakspot.home.places import Subject
from weakspot.writer.disk import make_folder, patiently, remove_file, replace_file
from weakspot.writer.records import Record, decode, encode


def _path(subject: Subject, record: Record) -> Path:
    return subject.pending / f"{record.id}.json"


def holds(subject: Subject, record: Record) -> bool:
    return _path(subject, record).exists()


def put(subject: Subject, record: Record) -> None:
    make_folder(subject.pending)
    replace_file(_path(subject, record), encode(record))


def remove(subject: Subject, record: Record) -> None:
    """Delete the record's file, and any copy of it that a sync tool has made."""
    for path in files(subject):
        if path.name.startswith(record.id):
            remove_file(path)


def files(subject: Subject) -> list[Path]:
    """The pending files. Unlike a glob, it raises if the folder can't be read."""
    try:
        return [path for path in subject.pending.iterdir() if path.suffix == ".json" and path.name[0] != "."]
    except (FileNotFoundError, NotADirectoryError):
        return []


def read(subject: Subject, *, or_raise: bool = False) -> tuple[list[Record], list[str]]:
    """The pending answers in the order to apply them, and a message for each file that can't be read.

    `or_raise` lets the disk's error through, since an answer that was passed over would be overtaken.
    """
    try:
        paths = files(subject)
    except OSError as error:
        return [], [f"{subject.pending}:1: the queue can't be read ({disk_cause(error)}); mend that"]
    records, damaged = {}, list[str]()
    for path in paths:
        try:
            record = decode(patiently(path.read_bytes))
            if not path.name.startswith(record.id):
                raise ValueError(f"it must be named {record.id}.json")
            if path.stem == record.id or record.id not in records:  # a sync tool's copy may be older
                records[record.id] = record
        except FileNotFoundError:
            continue  # another process has just finished it
        except (OSError, ValueError) as error:
            if or_raise and isinstance(error, OSError):
                raise
            damaged.append(
                about_file(path, f"this pending answer can't be read ({error}); mend or delete it", 1)
            )
    # One that a crash cut short goes first: its before and after describe the tracker as it is now.
    return sorted(records.values(), key=lambda one: (one.change is None, one.time, one.id)), damaged
