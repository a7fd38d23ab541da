"""Uploaded files. They wait in a batch, and stay with a subject only if it could use them."""

import filecmp
import os
import re
import shutil
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from datetime import datetime
from pathlib import Path

from weakspot.home.errors import Refusal
from weakspot.home.places import home_local
from weakspot.material.limits import LARGEST_DOCUMENT_MIB
from weakspot.trackers.sources import as_on_disk

LARGEST_UPLOAD_MIB = LARGEST_DOCUMENT_MIB  # nothing larger could be read
SET_ASIDE = "set-aside"  # among a subject's uploads, the folder of those that were replaced or removed

_LONGEST_PART_BYTES, _DEEPEST = 200, 12
_ABANDONED_SECONDS = 24 * 60 * 60


def batch_folder(batch: str) -> Path:
    if not re.fullmatch(r"[0-9a-f]{8,32}", batch):
        raise Refusal("bad-name", f"{batch[:40]!r} can't name a batch; give 8 to 32 hexadecimal digits")
    return _batches() / batch


def place_in_batch(batch: str, name: str) -> Path:
    """Where an upload waits. `name` may have folders, whose names can tell that a file is a transcript."""
    parts = name.split("/")
    if len(parts) > _DEEPEST or not all(map(_is_plain, parts)):
        fix = "use a short name with no dot at its start"
        raise Refusal("bad-name", f"{name[:200]!r} can't be the name of an uploaded file; {fix}")
    return batch_folder(batch).joinpath(*parts)


def files_in(folder: Path) -> list[Path]:
    """The files' names within the folder, without those whose upload was cut off."""
    found = (file for file in folder.rglob("[!.]*") if file.is_file())
    return sorted(file.relative_to(folder) for file in found)


def require_files(batch: str) -> None:
    if not files_in(batch_folder(batch)):
        raise Refusal("no-material", f"the batch {batch} holds no files; upload some first")


@contextmanager
def moved_in(
    batch: Path, names: Sequence[Path], folder: Path, renamed: Mapping[Path, Path] | None = None
) -> Iterator[Callable[[Path], None]]:
    """Move the files into the folder, under their own names or as `renamed`.

    A different file that one replaces is set aside. A failure in the block undoes it all, and the function
    that is given to the block undoes it for one file.
    """
    moved: dict[Path, Path | None] = {}  # each place that was filled, with where its earlier file is

    def take_back(place: Path) -> None:
        earlier = moved.pop(place)
        place.unlink(missing_ok=True)
        if earlier:
            shutil.move(earlier, place)
        with suppress(OSError):
            os.removedirs(earlier.parent if earlier else place.parent)  # as far up as they are empty

    try:
        for name in names:
            place = as_on_disk(folder, (renamed or {}).get(name, name))
            if not Path(os.path.realpath(place.parent)).is_relative_to(folder.resolve()):
                raise Refusal("bad-name", f"{name}: a link leads out of the folder; rename the file")
            if place.is_dir():
                raise Refusal("bad-name", f"{name}: a folder has this name; rename the file")
            if not (place.exists() and filecmp.cmp(batch / name, place, shallow=False)):
                place.parent.mkdir(parents=True, exist_ok=True)
                moved[place] = set_aside(place, folder) if os.path.lexists(place) else None
                shutil.move(batch / name, place)
        yield lambda place: take_back(place) if place in moved else None
    except Exception:
        for place in list(moved):
            take_back(place)
        raise


def set_aside(file: Path, folder: Path) -> Path:
    """Move a file out of one of the folders of a subject's uploads. Returns where it is kept."""
    kept = folder.parent / SET_ASIDE / f"{datetime.now():%Y-%m-%d %H.%M.%S.%f}" / file.name
    kept.parent.mkdir(parents=True, exist_ok=True)
    shutil.move(file, kept)
    return kept


def clear_batch(batch: str) -> None:
    """Delete this batch, and any that a closed tab left behind."""
    for folder in _batches().glob("*"):
        with suppress(OSError):
            if folder.name == batch or time.time() - folder.stat().st_mtime > _ABANDONED_SECONDS:
                shutil.rmtree(folder)


def _batches() -> Path:
    return home_local() / ".uploads"


def _is_plain(part: str) -> bool:
    is_one_name = Path(part).name == part and not re.search(r"[\x00-\x1f\\]|^\.|^\s*$", part)
    return is_one_name and len(part.encode()) <= _LONGEST_PART_BYTES
