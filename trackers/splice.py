"""One edit to a tracker's bytes."""

from typing import NamedTuple


class Splice(NamedTuple):
    """Replace the bytes from `start` to `end`."""

    start: int
    end: int
    text: bytes
