"""What makes a large tracker fast: an index that finds a few rows without parsing the others.

An `IndexedTracker` answers everything that any `Tracker` does, and with the same result. The index only
decides what is quick: the settings, and the indexed rows with their weak spots. Anything else parses the
whole file.
"""

import zlib
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from functools import cache, partial
from itertools import islice, pairwise
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from weakspot.home.places import Subject
from weakspot.trackers.cache import read_again
from weakspot.trackers.model import FrontMatter, NamedTable, Point, QueueEntry, Tracker, TrackerSettings
from weakspot.trackers.read import parse_tracker, read_tables
from weakspot.trackers.scan import Line, lines, scan
from weakspot.trackers.splice import Splice, spliced

Row = TypeVar("Row", Point, QueueEntry)


class Stride(NamedTuple):
    """Whole lines that hold no indexed row, and are stepped over."""

    start: int
    stop: int
    lines: int


class RowIndex(NamedTuple):
    """The way to these rows in one exact file, which is known to be readable."""

    ids: list[str]  # with any that were asked for and have no row
    strides: list[Stride]
    settings: TrackerSettings  # so that the front matter is stepped over too
    size: int
    checksum: int


class IndexedTracker(Tracker):
    """A tracker whose other rows are parsed when one of them is first wanted."""

    def __init__(self, path: Path, data: bytes, index: RowIndex, whole: Tracker | None = None) -> None:
        self.path, self.data, self.index, self.settings = path, data, index, index.settings
        parsed = self._whole = cache(lambda: whole or read_again(path, partial(parse_tracker, data, path)))
        outline = scan(_lines_between(index.strides, data))
        seen = Tracker(path, data, FrontMatter({}, None), index.settings, outline)
        read_tables(seen)
        self.queues = [_whole_queue(queue, data) for queue in seen.queues]
        self.points = _ByID(
            {one: _whole_point(seen.points.get(one), parsed) for one in index.ids}, lambda: parsed().points
        )
        self.queue = _ByID(
            {one: _whole_entry(seen.queue.get(one), data) for one in index.ids}, lambda: parsed().queue
        )

    def __getattr__(self, name: str) -> Any:
        """The fields that `__init__` leaves unset come from the whole file."""
        if name not in Tracker.__dataclass_fields__:
            raise AttributeError(name)
        return getattr(self._whole(), name)


def indexed(tracker: Tracker, ids: Collection[str]) -> IndexedTracker:
    """The same tracker, with an index to these rows that can be stored."""
    data = tracker.data
    index = RowIndex(sorted(ids), _strides(tracker, set(ids)), tracker.settings, len(data), zlib.crc32(data))
    return IndexedTracker(tracker.path, data, index, tracker)


def read_indexed(subject: Subject, index: RowIndex) -> IndexedTracker | None:
    """The subject's tracker, or None unless its file is still the one that was indexed."""
    try:
        data = subject.file.read_bytes()
    except (OSError, MemoryError):
        return None
    is_same = len(data) == index.size and zlib.crc32(data) == index.checksum
    return IndexedTracker(subject.path, data, index) if is_same else None


def with_row_edited(tracker: Tracker, point_id: str, splices: Sequence[Splice]) -> Tracker:
    """The tracker after splices to one row and its weak spot. Nothing is written."""
    if not (isinstance(tracker, IndexedTracker) and point_id in tracker.index.ids):
        tracker = indexed(tracker, [point_id])
    data, strides = spliced(tracker.data, splices), []
    for stride in tracker.index.strides:
        if any(one.start < stride.stop and stride.start < one.end for one in splices):
            return indexed(parse_tracker(data, tracker.path), tracker.index.ids)
        shift = sum(len(one.text) - (one.end - one.start) for one in splices if one.end <= stride.start)
        strides.append(Stride(stride.start + shift, stride.stop + shift, stride.lines))
    index = tracker.index._replace(strides=strides, size=len(data), checksum=zlib.crc32(data))
    return IndexedTracker(tracker.path, data, index)


class _ByID(Mapping[str, Row]):
    """Every point, or every weak spot, of which the indexed ones are at hand."""

    def __init__(self, at_hand: Mapping[str, Row | None], every: Callable[[], Mapping[str, Row]]) -> None:
        self._at_hand: Mapping[str, Row | None] = at_hand
        self._every: Callable[[], Mapping[str, Row]] = every

    def __getitem__(self, point_id: str) -> Row:
        row = self._at_hand[point_id] if point_id in self._at_hand else self._every().get(point_id)
        if row is None:
            raise KeyError(point_id)
        return row

    def __iter__(self) -> Iterator[str]:
        return iter(self._every())

    def __len__(self) -> int:
        return len(self._every())


class _LazyLines(Sequence[Line]):
    """Every row of a table, found when one is first wanted."""

    def __init__(self, find: Callable[[], Sequence[Line]]) -> None:
        self._lines = cache(find)

    def __getitem__(self, at: Any) -> Any:
        return self._lines()[at]

    def __len__(self) -> int:
        return len(self._lines())

    def __eq__(self, other: object) -> bool:
        return self._lines() == other


def _with_rows(within: NamedTable, find: Callable[[], Sequence[Line]]) -> NamedTable:
    return within._replace(table=within.table._replace(rows=_LazyLines(find)))


def _whole_point(point: Point | None, whole: Callable[[], Tracker]) -> Point | None:
    """The point, with its table holding the rows that were stepped over too."""
    if not point:
        return None
    return point._replace(within=_with_rows(point.within, lambda: whole().points[point.id].within.table.rows))


def _whole_entry(entry: QueueEntry | None, data: bytes) -> QueueEntry | None:
    return entry._replace(within=_whole_queue(entry.within, data)) if entry else None


def _whole_queue(queue: NamedTable, data: bytes) -> NamedTable:
    """The queue with all its rows, which are the lines down to the last that was seen."""
    above, seen = queue.table.delimiter, queue.table.rows
    count = seen[-1].number - above.number if seen else 0
    return _with_rows(queue, lambda: list(islice(lines(data, above.stop, above.number + 1), count)))


def _lines_between(strides: Sequence[Stride], data: bytes) -> Iterator[Line]:
    start, number = 0, 1
    for stride in strides:
        for line in lines(data, start, number):
            if line.start >= stride.start:
                start, number = stride.stop, line.number + stride.lines
                break
            yield line
    yield from lines(data, start, number)


def _strides(tracker: Tracker, ids: Collection[str]) -> list[Stride]:
    """The strides over the front matter and every other row and weak spot, with those that touch joined."""
    topics = _topics_without(tracker, ids)
    rows = [
        Stride(point.line.start, point.line.stop, 1)
        for point in tracker.points.values()
        if point.id not in ids and _heading_line(point.within) not in topics
        if point.line.end < point.line.stop  # text may be added to a last line that has no end
    ]
    # The last of the others in each queue is read, so that the queue's end is seen whichever entries go.
    others = (entry for point_id, entry in tracker.queue.items() if point_id not in ids)
    for entry, following in pairwise(others):
        if entry.within.table.header == following.within.table.header:
            rows.append(Stride(entry.line.start, entry.line.stop, 1))
    closing = tracker.front.closing
    joined = [Stride(0, closing.stop, closing.number)] if closing else []
    for stride in sorted([*topics.values(), *rows]):
        if joined and joined[-1].stop == stride.start:
            joined[-1] = Stride(joined[-1].start, stride.stop, joined[-1].lines + stride.lines)
        else:
            joined.append(stride)
    return joined


def _heading_line(within: NamedTable) -> int:
    return within.table.headings[-1].line.number if within.table.headings else 0


def _topics_without(tracker: Tracker, ids: Collection[str]) -> dict[int, Stride]:
    """Topics to step over whole, by heading line: between two others, with no subtopic and none of `ids`."""
    topics = set(map(_heading_line, tracker.tables))
    needed = {_heading_line(tracker.points[one].within) for one in ids if one in tracker.points}
    headings = tracker.outline.headings
    return {
        this.line.number: Stride(this.line.start, after.line.start, after.line.number - this.line.number)
        for before, this, after in zip(headings, headings[1:], headings[2:], strict=False)
        if {before.line.number, this.line.number, after.line.number} <= topics
        and this.line.number not in needed
        and after.level <= this.level
        and this.line.text[0] == after.line.text[0] == "#"
    }
