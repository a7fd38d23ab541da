"""Uploaded files. They wait in a batch, and stay with a subject only if it could use them."""

import os
import re
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from weakspot.home.errors import Refusal
from weakspot.home.places import home_folder

_LONGEST_PART_BYTES, _DEEPEST = 200, 12
_ABANDONED_SECONDS = 24 * 60 * 60


def batch_folder(batch: str) -> Path:
    if not re.fullmatch(r"[0-9a-f]{8,32}", batch):
        raise Refusal("bad-name", f"{batch[:40]!r} can't name a batch; give 8 to 32 hexadecimal digits")
    return _batches() / batch


def place_in_batch(batch: str, name: str) -> Path:
    """`name` may have folders, since a folder's name can tell that its files are transcripts."""
    parts = name.split("/")
    if len(parts) > _DEEPEST or not all(map(_is_plain, parts)):
        fix = "use a short name with no dot at its start"
        raise Refusal("bad-name", f"{name[:200]!r} can't be the name of an uploaded file; {fix}")
    return batch_folder(batch).joinpath(*parts)


def files_in(folder: Path) -> list[Path]:
    """Relative to the folder, and without those whose upload was cut off."""
    found = (file for file in folder.rglob("[!.]*") if file.is_file())
    return sorted(file.relative_to(folder) for file in found)


@contextmanager
def moved_in(batch: Path, names: list[Path], folder: Path) -> Iterator[None]:
    """A file replaces an earlier one of its name, as notes that were revised should. A failure undoes it."""
    replaced, moved = batch / ".replaced", []
    try:
        for number, name in enumerate(names):
            if not Path(os.path.realpath((folder / name).parent)).is_relative_to(folder.resolve()):
                raise Refusal("bad-name", f"{folder / name}: a link leads out of the folder; rename the file")
            if (folder / name).is_dir():
                raise Refusal("bad-name", f"{folder / name}: a folder has this name; rename the file")
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            replaced.mkdir(exist_ok=True)
            with suppress(FileNotFoundError):
                shutil.move(folder / name, replaced / str(number))
            moved.append(folder / name)
            shutil.move(batch / name, folder / name)
        yield
    except Exception:
        for number, file in enumerate(moved):
            file.unlink(missing_ok=True)
            with suppress(FileNotFoundError):
                shutil.move(replaced / str(number), file)
            with suppress(OSError):
                os.removedirs(file.parent)  # as far up as they are empty
        raise


def clear(batch: Path) -> None:
    """This batch, and any that a closed tab left behind."""
    for folder in _batches().glob("*"):
        with suppress(OSError):
            if folder == batch or time.time() - folder.stat().st_mtime > _ABANDONED_SECONDS:
                shutil.rmtree(folder)


def _batches() -> Path:
    return home_folder() / ".weakspot" / ".uploads"


def _is_plain(part: str) -> bool:
    is_one_name = Path(part).name == part and not re.search(r"[\x00-\x1f\\]|^\.|^\s*$", part)
    return is_one_name and len(part.encode()) <= _LONGEST_PART_BYTES
