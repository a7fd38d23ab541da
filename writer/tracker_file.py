"""Locking and replacing the tracker itself, and its last good copy."""

import os
import time
from contextlib import AbstractContextManager, suppress
from pathlib import Path
from typing import Literal

from weakspot.home.errors import Refusal
from weakspot.home.messages import arising_in
from weakspot.home.places import Subject
from weakspot.writer.disk import remove_file, replace_file
from weakspot.writer.lock import locked
from weakspot.writer.records import new_id
from weakspot.writer.versions import keep_version

LOCK_WAIT_SECONDS = 5.0
TRIES = 5

_MUCH_SHORTER = 0.9
_PIECE_BYTES, _LARGE_BYTES = 2**16, 2**20
_RECENT_SECONDS = 600

FileStamp = tuple[int, int, int] | None


def tracker_lock(subject: Subject, wait_seconds: float | None = None) -> AbstractContextManager[None]:
    subject.make_state()
    return locked(subject.lock, LOCK_WAIT_SECONDS if wait_seconds is None else wait_seconds)


def current_bytes(subject: Subject) -> bytes | None:
    try:
        return subject.file.read_bytes()
    except FileNotFoundError:
        return None


def holds(file: Path, data: bytes | None) -> bool:
    """Whether the file has just these bytes. It is read in pieces, which is quicker for a large one."""
    try:
        with file.open("rb") as stream:
            while piece := stream.read(_PIECE_BYTES):
                if not (data and data.startswith(piece, stream.tell() - len(piece))):
                    return False
            return data is not None and stream.tell() == len(data)
    except FileNotFoundError:
        return data is None


def swap(
    subject: Subject, old: bytes | None, new: bytes, why: Literal["answer", "edit", "join"] = "edit"
) -> bool:
    """Replace the tracker under its lock, unless an editor that takes no lock has changed it meanwhile.

    No system renames on a condition. So the old file keeps a second name until the rename is over, and
    goes back if an editor wrote into it after the last look.
    """
    outgoing = subject.state / "outgoing"
    seen: FileStamp = None

    def is_unchanged() -> bool:
        nonlocal seen
        stamp, seen = _stamp(subject.file), None
        with suppress(OSError):  # some file systems have no links
            remove_file(outgoing)
            os.link(subject.file, outgoing)
            seen = _stamp(outgoing)
        return holds(subject.file, old) and _stamp(subject.file) == stamp

    is_replaced = replace_file(subject.file, new, only_if=is_unchanged)
    if is_replaced and seen and _stamp(outgoing) != seen and not holds(outgoing, old):
        outgoing.replace(subject.file)
        return False
    with suppress(OSError):
        outgoing.unlink()
    if is_replaced and not (why == "answer" and _has_a_recent_copy(subject, len(new))):
        if old and why != "join" and not (why == "answer" and holds(subject.last_good, old)):
            keep_version(subject, old)
        if why == "edit":
            keep_version(subject, new, is_the_first=old is None)
        keep_copy(subject, new, found=old)
    return is_replaced


def _has_a_recent_copy(subject: Subject, size: int) -> bool:
    """Whether a large tracker was copied lately. `restore` takes the answers since from the history."""
    try:
        return size > _LARGE_BYTES and 0 <= time.time() - subject.last_good.stat().st_mtime < _RECENT_SECONDS
    except OSError:
        return False


def _stamp(file: Path) -> FileStamp:
    try:
        status = file.stat()
    except FileNotFoundError:
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns


def keep_copy(subject: Subject, data: bytes, *, found: bytes | None) -> Path | None:
    """Make `data` the last good copy. Returns where the old copy is kept, if it was much longer."""
    longer = None
    with suppress(OSError):
        if found and max(len(found), len(data)) < subject.last_good.stat().st_size * _MUCH_SHORTER:
            longer = subject.last_good.replace(spare_name(subject))
    with suppress(OSError):  # a save must not fail for want of its backup
        replace_file(subject.last_good, data, sync=False)
    return longer


def spare_name(subject: Subject) -> Path:
    return subject.state / f"replaced-{new_id()}.bak"


def keeps_changing(subject: Subject) -> Refusal:
    return Refusal(
        "busy", arising_in(subject.path, "another program keeps changing the file; let it finish", 1)
    )
