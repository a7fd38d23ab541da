"""A way to read a large tracker without parsing the rows that a session can't need."""

import zlib
from collections.abc import Collection, Sequence
from typing import NamedTuple

from weakspot.trackers.model import Tracker
from weakspot.trackers.scan import Skips


class Splice(NamedTuple):
    """Replace the bytes from `start` to `end`."""

    start: int
    end: int
    text: bytes


class Window(NamedTuple):
    """The runs of rows to pass over in one exact file. For any other bytes it is ignored."""

    size: int
    checksum: int
    runs: Sequence[tuple[int, int, int]]  # start, end, lines

    def skips_for(self, data: bytes) -> Skips | None:
        if len(data) != self.size or zlib.crc32(data) != self.checksum:
            return None
        return {start: (end, count) for start, end, count in self.runs}

    def moved(self, splices: Sequence[Splice], data: bytes) -> "Window":
        """The same window on `data`, which these splices made without touching a run."""
        runs = []
        for start, end, count in self.runs:
            shift = sum(len(text) - (to - at) for at, to, text in splices if to <= start)
            runs.append((start + shift, end + shift, count))
        return Window(len(data), zlib.crc32(data), runs)


def window_on(tracker: Tracker, wanted: Collection[str]) -> Window:
    """A window that shows only these points of a tracker that was read whole."""
    runs: list[tuple[int, int, int]] = []
    for point in tracker.points.values():
        line = point.line
        if point.id in wanted or line.end == line.stop:  # text may be added to a last line with no end
            continue
        start, _, count = runs.pop() if runs and runs[-1][1] == line.start else (line.start, 0, 0)
        runs.append((start, line.stop, count + 1))
    return Window(len(tracker.data), zlib.crc32(tracker.data), runs)
