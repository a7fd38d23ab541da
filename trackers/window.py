"""A way to read a large tracker without parsing the rows that a session can't need."""

import zlib
from collections.abc import Collection, Sequence
from itertools import pairwise
from typing import NamedTuple

from weakspot.trackers.model import NamedTable, Tracker
from weakspot.trackers.scan import Skips
from weakspot.trackers.splice import Splice

Run = tuple[int, int, int]  # of rows: its first byte, the byte after it, and its number of lines


class Window(NamedTuple):
    """The runs of rows to pass over in one exact file. For any other bytes it is ignored."""

    size: int
    checksum: int
    runs: Sequence[Run]

    def fits(self, data: bytes) -> bool:
        return len(data) == self.size and zlib.crc32(data) == self.checksum

    @property
    def skips(self) -> Skips:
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
    sections = _unwanted_sections(tracker, wanted)
    hidden = list(sections.values())
    for point in tracker.points.values():
        line = point.line
        # Text may be added to a last line that has no end.
        if point.id not in wanted and line.end < line.stop and _section_of(point.within) not in sections:
            hidden.append((line.start, line.stop, 1))
    # Each queue's last unwanted entry stays in view, so that its end can be found when the wanted ones go.
    unwanted = [entry for point_id, entry in tracker.queue.items() if point_id not in wanted]
    for entry, following in pairwise(unwanted):
        if entry.within is following.within:
            hidden.append((entry.line.start, entry.line.stop, 1))
    return Window(len(tracker.data), zlib.crc32(tracker.data), _joined(hidden))


def _joined(runs: list[Run]) -> list[Run]:
    """In order, with those that touch as one."""
    joined: list[Run] = []
    for start, end, count in sorted(runs):
        if joined and joined[-1][1] == start:
            start, _, earlier = joined.pop()
            count += earlier
        joined.append((start, end, count))
    return joined


def _section_of(within: NamedTable) -> int:
    return within.table.headings[-1].line.number if within.table.headings else 0


def _unwanted_sections(tracker: Tracker, wanted: Collection[str]) -> dict[int, Run]:
    """Topics that can be passed over whole: between two others, with nothing nested and nothing wanted."""
    topics = set(map(_section_of, tracker.tables))
    needed = {
        _section_of(tracker.points[point_id].within) for point_id in wanted if point_id in tracker.points
    }
    headings = tracker.outline.headings
    return {
        this.line.number: (this.line.start, after.line.start, after.line.number - this.line.number)
        for before, this, after in zip(headings, headings[1:], headings[2:], strict=False)
        if {before.line.number, this.line.number, after.line.number} <= topics
        and this.line.number not in needed
        and after.level <= this.level
        and this.line.text[0] == after.line.text[0] == "#"
    }
