"""Earlier versions of a tracker, by which a join tells which of two copies changed a cell.

A device keeps one whenever it finds or makes a change other than an answer of its own.
"""

import zlib
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from weakspot.home.devices import ANY_DEVICE
from weakspot.home.places import Subject
from weakspot.writer.disk import replace_file
from weakspot.writer.records import new_id

_MOST_VERSIONS, _MOST_BYTES = 100, 2**24  # of text, since a join may have to parse them all
_FIRST = "-first"


class Versions(NamedTuple):
    """What one device has seen, oldest first."""

    texts: list[bytes]
    begins_shared: bool  # every copy is known to come from the first


def keep_version(subject: Subject, data: bytes, *, is_the_first: bool = False) -> None:
    """The caller holds the lock. It only spares the learner some questions, so a failure is ignored."""
    from weakspot.home.conflicts import conflict_copies  # here, so that a usual turn skips the import

    folder, checksum = subject.local / "versions", f"{zlib.crc32(data):08x}"
    with suppress(OSError):
        kept = _files(folder)
        # This device's edits may be in the conflict copy, and the tracker would seem to have undone them.
        if (kept and checksum in kept[-1].name) or conflict_copies(subject.file):
            return
        folder.mkdir(exist_ok=True)
        file = folder / f"{new_id()}-{checksum}{_FIRST if is_the_first else ''}.zlib"
        replace_file(file, zlib.compress(data, 1), sync=False)
        room = max(min(_MOST_VERSIONS, _MOST_BYTES // len(data)) - 1, 1)
        for old in kept if is_the_first else kept[:-room]:
            old.unlink()


def forget_versions(subject: Subject, since: str) -> None:
    """Drop those that this device has kept since this ID was made."""
    for file in _files(subject.local / "versions"):
        if file.name > since:
            file.unlink()


def versions_of(subject: Subject) -> list[Versions]:
    """Of each device whose folder is here."""
    found = []
    for files in filter(None, map(_files, sorted(subject.state.glob(f"{ANY_DEVICE}/versions")))):
        texts = {}
        for file in files:
            with suppress(OSError, zlib.error):
                texts[file] = zlib.decompress(file.read_bytes())
        found.append(Versions([*texts.values()], files[0] in texts and files[0].stem.endswith(_FIRST)))
    return found


def _files(folder: Path) -> list[Path]:
    return sorted(folder.glob("*.zlib"))
