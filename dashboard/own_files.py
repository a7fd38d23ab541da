"""The files that are a subject's own: those that its tracker names, inside its material's folders."""

import os
import threading
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import unquote

from weakspot.app.own_files import Reach
from weakspot.dashboard.shelf import Loaded
from weakspot.decks.pictures import LINK, PICTURES
from weakspot.home.errors import Refusal
from weakspot.points.coverage.lines import files_named
from weakspot.trackers.model import Point, Tracker
from weakspot.trackers.sources import find_source, material_folders, read_sources, source_files, write_sources

# Held while course files are read, because PDFium crashes if two threads use it at once.
READING = threading.RLock()


def leads_outside(tracker: Tracker, name: str) -> bool:
    folders = material_folders(tracker)
    found = find_source(name, folders)
    return found is not None and not _inside(found, folders)


def reach_of(tracker: Tracker) -> Reach:
    folders = material_folders(tracker)
    return lambda path: _inside(path, folders)


def about_own_files(tracker: Tracker, lines: Sequence[str]) -> list[str]:
    """Those lines of Coverage that are about no file outside, since such a line quotes its headings."""
    named = files_named(tracker)
    return [line for line in lines if not (line in named and leads_outside(tracker, named[line]))]


def confined(tracker: Tracker, point: Point) -> Point:
    """The point without any source that leads outside."""
    sources = [source for source in read_sources(point.source) if not leads_outside(tracker, source.file)]
    return point._replace(source=write_sources(sources))


def cited_pdf(loaded: Loaded, name: str) -> Path:
    points = loaded.tracker.points.values()
    cited = loaded.kept("cited", None, lambda: {file for one in points for file in source_files(one.source)})
    if name not in cited or not name.lower().endswith(".pdf"):
        raise _not_its_own(loaded, name, "no row has this PDF as its source")
    return _found(loaded, name, material_folders(loaded.tracker))


def shown_picture(loaded: Loaded, name: str) -> Path:
    def linked() -> set[str]:
        links = LINK.finditer(loaded.tracker.data.decode(errors="replace"))
        return {unquote(found["target"]) for found in links if found["target"]}

    if name not in loaded.kept("pictures", None, linked) or not name.lower().endswith(PICTURES):
        raise _not_its_own(loaded, name, "no row shows this picture")
    return _found(loaded, name, [loaded.subject.file.parent, *material_folders(loaded.tracker)])


def _found(loaded: Loaded, name: str, folders: Sequence[Path]) -> Path:
    if not (path := find_source(name, folders)) or not path.is_file():
        raise _not_its_own(loaded, name, "it is not on disk")
    if not _inside(path, folders):
        raise _not_its_own(loaded, name, "it is outside the subject's folders")
    return path


def _inside(path: Path, folders: Sequence[Path]) -> bool:
    """With links followed. Hidden folders, such as the state's, are no material."""
    real = Path(os.path.realpath(path))
    within = (real.relative_to(folder).parts for folder in folders if real.is_relative_to(folder))
    return any(not any(part.startswith(".") for part in parts) for parts in within)


def _not_its_own(loaded: Loaded, name: str, cause: str) -> Refusal:
    return Refusal("no-file", f"{loaded.subject.path}: {name[:200]} is not shown, because {cause}")
