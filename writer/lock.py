"""A lock file that the system frees when its holder dies."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from weakspot.home.errors import Refusal
from weakspot.home.messages import arising_in
from weakspot.writer.disk import make_folder

# With portalocker's usual quarter of a second, contending processes starve.
_POLL_SECONDS = 0.005


@contextmanager
def locked(path: Path, wait_seconds: float) -> Iterator[None]:
    """Hold the lock, or refuse if it is not free in time.

    Deleting the file, or sharing one `Lock` between threads, would let two holders in.
    """
    import portalocker  # here, so that a command which only reads skips the import

    make_folder(path.parent)
    lock = portalocker.Lock(path, "ab", timeout=wait_seconds, check_interval=_POLL_SECONDS)
    try:
        lock.acquire()
    except portalocker.AlreadyLocked:
        cause = f"another program has held this lock for {wait_seconds:g} seconds"
        raise Refusal("locked", arising_in(path, f"{cause}; let it finish", 1)) from None
    except portalocker.LockException as error:  # callers expect the disk's failures as OSError
        raise OSError(None, error.strerror, str(path)) from error
    try:
        yield
    finally:
        lock.release()
