"""What each deletion took away: enough to undo it, and to keep ingest from bringing its points back."""

import json
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from weakspot.home.places import Subject
from weakspot.writer.disk import make_folder, replace_file

_FORMAT = 1


class Removed(NamedTuple):
    """A row or a weak spot, and where it stood."""

    id: str
    text: str
    end: str  # empty for a last line that had none
    cells: dict[str, str]
    above: list[str]  # the IDs of the nearest rows above it, nearest first
    place: int  # how many rows were above it
    table: int  # how many tables of its kind were
    topics: list[str]
    header: list[str]  # with the line under it


class Unlinked(NamedTuple):
    """A row that needed a deleted one."""

    id: str
    before: str
    after: str
    needs: list[str]


class Deletion(NamedTuple):
    name: str  # sorts by time
    rows: list[Removed]
    spots: list[Removed]
    links: list[Unlinked]
    files: dict[str, str]  # each card's bytes in hexadecimal, by its path from the tracker's folder


def folder(subject: Subject) -> Path:
    return subject.state / "deleted"


def keep(subject: Subject, deletion: Deletion) -> None:
    make_folder(folder(subject))
    data = json.dumps([_FORMAT, *deletion[1:]]).encode()
    replace_file(folder(subject) / f"{deletion.name}.json", data)


def forget(subject: Subject, name: str) -> None:
    (folder(subject) / f"{name}.json").unlink(missing_ok=True)


def read(subject: Subject) -> list[Deletion]:
    """The deletions, oldest first. After a kill, the last one's rows may be in the tracker still."""
    found = []
    for file in sorted(folder(subject).glob("[!.]*.json")):
        with suppress(ValueError, TypeError):
            version, rows, spots, links, files = json.loads(file.read_bytes())
            if version == _FORMAT:
                rows, spots = ([Removed(*one) for one in lines] for lines in (rows, spots))
                found.append(Deletion(file.stem, rows, spots, [Unlinked(*one) for one in links], dict(files)))
    return found


def deleted_ids(subject: Subject) -> set[str]:
    return {row.id for deletion in read(subject) for row in deletion.rows}
