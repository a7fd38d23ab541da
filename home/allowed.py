"""The folders and files that this learner has ingested, or has agreed may be read."""

import json
import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from weakspot.home.devices import HIDDEN
from weakspot.home.digest import digest
from weakspot.home.places import home_folder, home_local


def allowed_paths() -> list[Path]:
    """A line that is damaged allows nothing, and so does a list that can't be read."""
    paths = []
    with suppress(OSError):
        for line in _list_file().read_bytes().splitlines() if _may_have_a_list() else ():
            with suppress(ValueError, TypeError):
                paths.append(Path(json.loads(line)))
    return [path for path in paths if path.is_absolute()]


def allow_paths(paths: Iterable[Path]) -> None:
    """Add these to the list. They are to have no links in them."""
    known = set(allowed_paths())
    if not (new := [path for path in dict.fromkeys(paths) if path not in known]):
        return
    with _list_file().open("a", encoding="ascii") as file:
        file.write("".join(f"\n{json.dumps(str(path))}" for path in new))  # a torn line spoils no other
        file.flush()
        os.fsync(file.fileno())


def _may_have_a_list() -> bool:
    """Asked first, so that looking for one makes no folder."""
    return any(home_folder().glob(".allowed-*")) or any(home_folder().glob(f"{HIDDEN}/*/.allowed-*"))


def _list_file() -> Path:
    """It is named for this very folder on this disk, so a list that is copied in is never read."""
    local, home = home_local(), home_folder().resolve()
    return local / f".allowed-{digest(str(home), str(home.stat().st_ino))}"
