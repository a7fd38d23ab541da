"""Watch every file operation that the code under test makes, and step in ahead of any one of them."""

import io
import os
from collections.abc import Callable
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import portalocker
import pytest

from support import Killed

_CALLS = (
    "chmod",
    "chown",
    "fsync",
    "link",
    "listdir",
    "mkdir",
    "open",
    "replace",
    "scandir",
    "stat",
    "unlink",
)


class Operation(NamedTuple):
    name: str
    path: Path  # of a rename or a link, the new one
    half: Callable[[], object] = lambda: None  # does the first half of a write


class _File:
    def __init__(self, file, path, see):
        self.file, self.path, self.see = file, path, see

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.file.close()

    def __getattr__(self, name):
        return getattr(self.file, name)

    def __iter__(self):
        self.see(Operation("read", self.path))
        return iter(self.file)

    def read(self, *size):
        self.see(Operation("read", self.path))
        return self.file.read(*size)

    def write(self, data):
        self.see(Operation("write", self.path, lambda: self.file.write(data[: len(data) // 2])))
        self.file.write(data)
        self.file.flush()


@contextmanager
def watching(folder, interfere=lambda number, operation: None):
    """Call `interfere` ahead of each operation under this folder. Yields those seen, and absorbs a kill."""
    seen, descriptors, is_interfering = [], {}, []

    def see(operation):
        if not is_interfering and operation.path.is_relative_to(folder):
            seen.append(operation)
            is_interfering.append(True)
            try:
                interfere(len(seen), operation)
            finally:
                is_interfering.clear()

    def watched(name, real):
        def call(*args, **kwargs):
            target = args[name in ("link", "replace")]
            target = target.fileno() if isinstance(target, _File) else target
            path = descriptors.get(target, Path()) if isinstance(target, int) else Path(target)
            see(Operation(name, path))
            result = real(*args, **kwargs)
            if name != "open" or isinstance(target, int):
                return result
            descriptors[result if isinstance(result, int) else result.fileno()] = path
            return result if isinstance(result, int) else _File(result, path, see)

        return call

    with pytest.MonkeyPatch.context() as patch, suppress(Killed):
        for name in _CALLS:
            if hasattr(os, name):
                patch.setattr(os, name, watched(name, getattr(os, name)))
        patch.setattr(io, "open", watched("open", io.open))
        patch.setattr(portalocker.utils, "open", io.open, raising=False)
        patch.setattr(portalocker.portalocker, "lock", watched("lock", portalocker.lock))
        yield seen


def fault(at, error, *, lasts=False):
    """Fail operation number `at`, halfway if it is a write, and every later one too if the fault lasts."""

    def interfere(number, operation):
        if number == at:
            operation.half()
        if number == at or (lasts and number > at):
            raise error()

    return interfere
