"""A lock file that the system frees when its holder dies."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from weakspot.home.errors import Refusal
from weakspot.writer.disk import make_folder

# With a quarter-second poll, contending processes starve.
_POLL_SECONDS = 0.005


@contextmanager
def locked(path: Path, wait_seconds: float) -> Iterator[None]:
    """The file is never deleted, since that would let two holders in."""
    make_folder(path.parent)
    deadline = time.monotonic() + wait_seconds
    with path.open("ab") as file:
        while not _take(file):
            if time.monotonic() >= deadline:
                cause = f"another program has held this lock for {wait_seconds:g} seconds"
                raise Refusal("locked", f"{path}:1: {cause}; let it finish")
            time.sleep(_POLL_SECONDS)
        try:
            yield
        finally:
            _free(file)


if sys.platform == "win32":
    import portalocker

    def _take(file: BinaryIO) -> bool:
        try:
            portalocker.lock(file, portalocker.LOCK_EX | portalocker.LOCK_NB)
        except portalocker.AlreadyLocked:
            return False
        except portalocker.LockException as error:  # which is no OSError, so no caller would expect it
            raise OSError(None, str(error.strerror), file.name) from error
        return True

    def _free(file: BinaryIO) -> None:
        """Windows does not promise to free the lock of a closed file at once."""
        with suppress(portalocker.LockException):
            portalocker.unlock(file)

else:
    # This is the call that portalocker would make, and importing it would add a fifth to a turn.
    import fcntl

    def _take(file: BinaryIO) -> bool:
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            return False
        return True

    def _free(file: BinaryIO) -> None:
        """Closing the file frees it."""
