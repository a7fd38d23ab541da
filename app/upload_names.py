"""The names under which uploads are kept, so that none takes the place of a different file."""

import filecmp
from collections.abc import Iterator, Sequence
from itertools import count
from pathlib import Path

from weakspot.decks.pictures import PICTURES
from weakspot.material.files import LATEX
from weakspot.material.other_files import is_support
from weakspot.trackers.sources import as_on_disk


def clashing(batch: Path, names: Sequence[Path], folder: Path) -> list[Path]:
    """Those of the batch's files whose names a different file has in the folder."""
    return [name for name in names if not _fits(batch / name, as_on_disk(folder, name))]


def free_names(batch: Path, names: Sequence[Path], folder: Path) -> dict[Path, Path]:
    """The name for each file within the folder: its own, or else one such as `notes (2).md`.

    Other files link to a picture or a part of a LaTeX document by its name, and would find the earlier one.
    So if one of those clashes, all the files keep their names and go into a new folder together.
    """
    taken = clashing(batch, names, folder)
    if any(name.suffix.lower() in (*PICTURES, *LATEX) or is_support(batch / name, batch) for name in taken):
        within = next(
            one
            for one in _numbered(Path("upload"))
            if not (folder / one).is_file() and not clashing(batch, names, folder / one)
        )
        return {name: within / name for name in names}
    free = {name: name for name in names}
    for name in taken:
        others = (one for one in _numbered(name) if one not in free.values())
        free[name] = next(one for one in others if _fits(batch / name, as_on_disk(folder, one)))
    return free


def _numbered(name: Path) -> Iterator[Path]:
    return (name.with_stem(f"{name.stem} ({number})") for number in count(2))


def _fits(file: Path, place: Path) -> bool:
    return not place.exists() or filecmp.cmp(file, place, shallow=False)
