"""The files on disk that a tracker's rows and front matter name."""

from pathlib import Path
from typing import Literal, NamedTuple
from urllib.parse import unquote

from weakspot.trackers.markup import pictures
from weakspot.trackers.model import Tracker
from weakspot.trackers.notes import notes_of
from weakspot.trackers.sources import find_source, material_folders, picture_folders, source_files

Use = Literal["source", "syllabus", "picture"]


class UsedFile(NamedTuple):
    use: Use
    name: str
    path: Path
    line: int  # the first that names it


def files_used(tracker: Tracker) -> list[UsedFile]:
    """Without the decks that were imported, since they are never read again."""
    lines: dict[tuple[Use, str], int] = {
        ("syllabus", name): line_of_setting(tracker, "syllabus") for name in tracker.front.values("syllabus")
    }
    for row in tracker.points.values():
        for part in row.source.split("; "):
            for name in () if "#card=" in part else source_files(part):
                lines.setdefault(("source", name), row.line.number)
        for link in pictures(f"{row.cue}\n{row.answer}\n{notes_of(row)}") if "![" in row.line.text else ():
            lines.setdefault(("picture", unquote(link)), row.line.number)
    folders, for_pictures = material_folders(tracker), picture_folders(tracker)
    return [
        UsedFile(use, name, path, line)
        for (use, name), line in lines.items()
        if (path := find_source(name, for_pictures if use == "picture" else folders))
    ]


def line_of_setting(tracker: Tracker, key: str) -> int:
    setting = tracker.front.keys.get(key)
    return setting.lines[0].number if setting else 1
