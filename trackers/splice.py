"""One edit to a tracker's bytes."""

from collections.abc import Sequence
from typing import NamedTuple


class Splice(NamedTuple):
    """Replace the bytes from `start` to `end`."""

    start: int
    end: int
    text: bytes


def spliced(data: bytes, splices: Sequence[Splice]) -> bytes:
    """The bytes after these edits. Insertions at one place come out in the order given."""
    view, position = memoryview(data), 0  # whose slices copy nothing
    parts: list[bytes | memoryview] = []
    for start, end, text in sorted(splices, key=lambda splice: splice[:2]):
        parts += [view[position:start], text]
        position = end
    return b"".join([*parts, view[position:]])
