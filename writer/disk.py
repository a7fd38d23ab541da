"""File operations that survive a kill or a power cut at any instant."""

import errno
import os
import stat
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

Returned = TypeVar("Returned")

_WINDOWS_RETRIES = 20 if os.name == "nt" else 0
_RETRY_SECONDS = 0.05
_NOT_ON_DISK = (errno.EIO, errno.ENOSPC, errno.EDQUOT)


class Unsynced(OSError):
    """The new file is in place, but might not outlast a power cut."""


def make_folder(path: Path) -> None:
    if not path.is_dir():
        make_folder(path.parent)
        path.mkdir(exist_ok=True)
        sync_folder(path.parent)


def replace_file(
    path: Path, data: bytes, *, sync: bool = True, only_if: Callable[[], bool] | None = None
) -> bool:
    """Swap in the new bytes whole, keeping the file's mode. `only_if` is asked at the last moment.

    The temporary name is fixed, so a killed run leaves no litter behind for long. The caller must be
    the only one writing to `path`.
    """
    temporary, is_in_place = path.with_name(f".{path.name}.tmp"), False

    def rename() -> bool:
        if only_if and not only_if():
            return False
        temporary.replace(path)
        return True

    try:
        remove_file(temporary)
        with temporary.open("xb") as file:
            _copy_permissions(path, temporary)
            file.write(data)
            if sync:
                file.flush()
                sync_descriptor(file.fileno())
        is_in_place = patiently(rename)
    finally:
        if not is_in_place:  # or else the name may be the next writer's by now
            with suppress(OSError):
                remove_file(temporary)
    if is_in_place and sync:
        try:
            sync_folder(path.parent)
        except OSError as error:
            raise Unsynced(error.errno, error.strerror, str(path)) from None
    return is_in_place


def remove_file(path: Path) -> None:
    if os.name == "nt":  # which deletes no read-only file
        with suppress(OSError):
            path.chmod(stat.S_IWRITE)
    patiently(lambda: path.unlink(missing_ok=True))


def patiently(operation: Callable[[], Returned]) -> Returned:
    """Run it, retrying on Windows, which refuses while a virus scanner or the like has the file open."""
    for _ in range(_WINDOWS_RETRIES):
        with suppress(PermissionError):
            return operation()
        time.sleep(_RETRY_SECONDS)
    return operation()


def append_line(path: Path, line: bytes) -> None:
    with path.open("ab+") as file:
        size = file.seek(0, os.SEEK_END)
        file.seek(max(size - 1, 0))
        torn = file.read(1) not in (b"", b"\n")
        file.write((b"\n" if torn else b"") + line + b"\n")
        file.flush()
        sync_descriptor(file.fileno())
    if not size:
        sync_folder(path.parent)


def sync_file(path: Path) -> None:
    """Sync what an earlier process wrote, and may not have lived to sync."""
    with path.open("ab") as file:
        sync_descriptor(file.fileno())
    sync_folder(path.parent)


def sync_folder(path: Path) -> None:
    """Make a new name durable, where the system can: Windows and some network drives can't."""
    try:
        descriptor = os.open(path, os.O_RDONLY)
        try:
            sync_descriptor(descriptor)
        finally:
            os.close(descriptor)
    except OSError as error:
        if error.errno in _NOT_ON_DISK:
            raise


def sync_descriptor(descriptor: int) -> None:
    """Wait until what was written is on the disk. macOS's fsync leaves it in the drive's cache."""
    if sys.platform == "darwin":
        import fcntl

        try:
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
        except OSError as error:
            # Network and external drives refuse it with all sorts of codes, and fsync is the best they have.
            if error.errno in _NOT_ON_DISK:
                raise
        else:
            return
    os.fsync(descriptor)


def _copy_permissions(old: Path, new: Path) -> None:
    try:
        status = old.stat()
    except FileNotFoundError:
        return
    # Some file systems have neither owners nor modes, and only root may give a file away.
    if sys.platform != "win32":
        with suppress(OSError):
            os.chown(new, status.st_uid, status.st_gid)
    with suppress(OSError):
        new.chmod(stat.S_IMODE(status.st_mode))
