"""A row's Source cell, and the files that it names."""

import os
import re
import unicodedata
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Literal, NamedTuple, cast

from weakspot.trackers.markup import printable
from weakspot.trackers.model import Tracker

Unit = Literal["L", "page", "slide", "cell", "t"]

_PLACED = re.compile(r"(.+)#(L|page|slide|cell|t)=?([0-9]{1,9})(?:[-.,]L?[0-9]+)?")
_SEPARATOR, _SEPARATOR_IN_A_NAME = "; ", "%3B "


class Source(NamedTuple):
    file: str
    unit: Unit | None = None
    number: int = 0

    def __str__(self) -> str:
        file = self.file.replace(_SEPARATOR, _SEPARATOR_IN_A_NAME)
        if not self.unit:
            return file
        return f"{file}#L{self.number}" if self.unit == "L" else f"{file}#{self.unit}={self.number}"


def unit_name(file: str, unit: Unit) -> str:
    """What a place in the file is called. Word files and EPUB books have no fixed lines."""
    if unit == "L":
        return "paragraph" if file.lower().endswith((".docx", ".epub")) else "line"
    return "second" if unit == "t" else unit


def read_sources(cell: str) -> list[Source]:
    sources = []
    for part in filter(None, cell.split(_SEPARATOR)):
        part = part.replace(_SEPARATOR_IN_A_NAME, _SEPARATOR)
        placed = _PLACED.fullmatch(part)
        sources.append(Source(placed[1], cast(Unit, placed[2]), int(placed[3])) if placed else Source(part))
    return sources


def write_sources(sources: Iterable[Source]) -> str:
    return _SEPARATOR.join(map(str, sources))


def without_card_keys(cell: str) -> str:
    """A Source cell without the keys by which an import knows its cards again."""
    return re.sub(r"#card=[0-9a-f]{12,18}", "", cell) if "#card=" in cell else cell


def source_files(cell: str) -> list[str]:
    return [s.file if s.unit else s.file.rpartition("#")[0] or s.file for s in read_sources(cell)]


def material_folders(tracker: Tracker) -> list[Path]:
    folder = tracker.path.resolve().parent
    names = (os.path.expanduser(name) for name in tracker.settings.material if "\0" not in name)  # noqa: PTH111
    return [Path(os.path.realpath(as_on_disk(folder, name))) for name in names] or [folder]


def picture_folders(tracker: Tracker) -> list[Path]:
    return [tracker.path.resolve().parent, *material_folders(tracker)]


def syllabus_of(tracker: Tracker | None, folders: Sequence[Path]) -> Path | None:
    names = tracker.front.values("syllabus") if tracker else []
    found = next((find_source(name, folders) for name in names), None)
    return found and Path(os.path.normpath(found))


def composed(name: str) -> str:
    """One form for the two in which systems store a name: with é as one letter, or as e and an accent."""
    return unicodedata.normalize("NFC", name)


def find_source(name: str, folders: Sequence[Path]) -> Path | None:
    """The file of this name in the first of the folders that has one, or None.

    It may be anywhere on the disk, so ask `Bounds` before opening it.
    """
    paths = (as_on_disk(folder, name) for folder in folders)
    # Path.exists raises for a name that is too long, and a Source cell may hold any text.
    return next((path for path in paths if os.path.exists(path)), None)  # noqa: PTH110


def as_on_disk(folder: Path, name: str | Path) -> Path:
    """`folder / name`, with each part of the name in the form that it has on disk, if it is there."""
    if str(name).isascii():
        return folder / name
    path = folder
    for part in Path(name).parts:
        listed: list[str] = []
        if composed(part) != unicodedata.normalize("NFD", part):
            with suppress(OSError, ValueError):
                listed = os.listdir(path)  # noqa: PTH208 - making a Path of each would be slow
        alike = (one for one in listed if composed(one) == composed(part))
        path /= part if part in listed else next(alike, part)
    return path


def folder_setting(folder: Path, tracker_folder: Path) -> str:
    """The folder as `material` names it: relative if it could move with the tracker, or else absolute."""
    related = folder.parts[:2] == tracker_folder.parts[:2]
    return printable(Path(os.path.relpath(folder, tracker_folder) if related else folder).as_posix())


def source_name(file: Path, folders: Sequence[Path]) -> str:
    """The name by which this file, and no other, is found from these folders."""
    names = [file.relative_to(folder).as_posix() for folder in folders if file.is_relative_to(folder)]
    unshadowed = (name for name in names if (find_source(name, folders) or file) == file)
    return printable(next(unshadowed, None) or folder_setting(file, folders[0]))
