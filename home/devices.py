"""Keeping what belongs to one device apart, in a folder that several devices may share."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path

from weakspot.home.digest import digest

HIDDEN = ".weakspot"
ANY_DEVICE = "device-*.nosync"  # iCloud skips a folder with this ending

_SHARED = (
    *("history*.jsonl", "ingested-*.json", "built-*.json", "imported-*.json", "exported-*.json"),
    *("proposed-*.log", "plan-*", "deleted/", "exercises/"),
)
# Each device writes these for itself, and git ignores them too, so no pull can be held up by them.
_FOR_GIT = {
    ".gitignore": "".join(["/.*\n/*/*\n", *(f"!/*/{name}\n" for name in _SHARED), ".*.tmp\n"]),
    ".gitattributes": "history*.jsonl merge=union\n",
}


def device_name(folder: Path) -> str:
    """The name of this copy of a folder of trackers. No file holds it, so no sync tool can carry it over."""
    try:
        return digest(os.environ.get("WEAKSPOT_DEVICE") or _place_on_disk(folder))[:8]
    except (FileNotFoundError, NotADirectoryError):
        return "none"


@cache
def _place_on_disk(folder: Path) -> str:
    return str(folder.stat().st_ino)


@contextmanager
def named_ahead(folder: Path) -> Iterator[None]:
    """Make the folder for the block, so that its device has a name, and remove it again if it stays empty."""
    missing = [one for one in (folder, *folder.parents) if not one.exists()]
    folder.mkdir(parents=True, exist_ok=True)
    try:
        yield
    finally:
        with suppress(OSError):
            for one in missing:
                one.rmdir()
                _place_on_disk.cache_clear()


def own_folder(folder: Path) -> str:
    """The name of this device's folders, among the state of the trackers in this one."""
    return ANY_DEVICE.replace("*", device_name(folder))


def settle_in(hidden: Path, own: Path, earlier: Iterable[Path]) -> None:
    """Make one of this device's folders, out of git's sight, and move in what format 1 kept elsewhere."""
    hidden.mkdir(exist_ok=True)
    for name, text in _FOR_GIT.items():
        if not (file := hidden / name).is_file() or not file.stat().st_size:
            file.write_text(text, "ascii")
    own.mkdir(parents=True, exist_ok=True)
    for path in earlier:
        with suppress(FileNotFoundError):
            if not (own / path.name).exists():
                path.rename(own / path.name)
