"""Locking and replacing the tracker itself, and its last good copy."""

from contextlib import AbstractContextManager, suppress

from weakspot.home.errors import Refusal
from weakspot.home.places import Subject
from weakspot.writer.disk import replace_file
from weakspot.writer.lock import locked

LOCK_WAIT_SECONDS = 5.0
TRIES = 5


def tracker_lock(subject: Subject, wait_seconds: float | None = None) -> AbstractContextManager[None]:
    return locked(subject.lock, LOCK_WAIT_SECONDS if wait_seconds is None else wait_seconds)


def current_bytes(subject: Subject) -> bytes | None:
    try:
        return subject.file.read_bytes()
    except FileNotFoundError:
        return None


def swap(subject: Subject, old: bytes | None, new: bytes) -> bool:
    """Replace the tracker under its lock, unless an editor that takes no lock has changed it meanwhile."""
    if not replace_file(subject.file, new, only_if=lambda: current_bytes(subject) == old):
        return False
    keep_copy(subject, new)
    return True


def keep_copy(subject: Subject, data: bytes) -> None:
    with suppress(OSError):  # a save must not fail for want of its backup
        replace_file(subject.last_good, data, sync=False)


def keeps_changing(subject: Subject) -> Refusal:
    return Refusal("busy", f"{subject.path}:1: another program keeps changing the file; let it finish")
