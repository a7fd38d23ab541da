"""File operations that survive a kill or a power cut at any instant."""

import os
import stat
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

_WINDOWS_RETRIES = 20


def make_folder(path: Path) -> None:
    if not path.is_dir():
        make_folder(path.parent)
        path.mkdir(exist_ok=True)
        _sync_folder(path.parent)


def replace_file(
    path: Path, data: bytes, *, sync: bool = True, only_if: Callable[[], bool] | None = None
) -> bool:
    """Swap in the new bytes whole, keeping the file's mode. `only_if` is asked at the last moment.

    The temporary name is fixed, so a killed run leaves no litter behind for long. The caller must be
    the only one writing to `path`.
    """
    temporary = path.with_name(f".{path.name}.tmp")
    try:
        temporary.unlink(missing_ok=True)
        with temporary.open("xb") as file:
            _copy_permissions(path, temporary)
            file.write(data)
            if sync:
                file.flush()
                os.fsync(file.fileno())
        if only_if and not only_if():
            return False
        _rename(temporary, path)
    finally:
        with suppress(OSError):
            temporary.unlink()
    if sync:
        _sync_folder(path.parent)
    return True


def append_line(path: Path, line: bytes) -> None:
    with path.open("ab+") as file:
        size = file.seek(0, os.SEEK_END)
        file.seek(max(size - 1, 0))
        torn = file.read(1) not in (b"", b"\n")
        file.write(b"\n" * torn + line + b"\n")
        file.flush()
        os.fsync(file.fileno())
    if not size:
        _sync_folder(path.parent)


def _copy_permissions(old: Path, new: Path) -> None:
    try:
        status = old.stat()
    except FileNotFoundError:
        return
    # Some file systems have neither owners nor modes, and only root may give a file away.
    if hasattr(os, "chown"):
        with suppress(OSError):
            os.chown(new, status.st_uid, status.st_gid)
    with suppress(OSError):
        new.chmod(stat.S_IMODE(status.st_mode))


def _rename(old: Path, new: Path) -> None:
    # Windows refuses while an editor or a virus scanner has the file open.
    for _ in range(_WINDOWS_RETRIES if os.name == "nt" else 0):
        with suppress(PermissionError):
            old.replace(new)
            return
        time.sleep(0.05)
    old.replace(new)


def _sync_folder(path: Path) -> None:
    """Make a new name durable, where the system can: Windows and some network drives can't."""
    with suppress(OSError):
        descriptor = os.open(path, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
