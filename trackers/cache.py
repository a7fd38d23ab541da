"""What spares a long-running front end from parsing a tracker, or working from it, twice."""

from collections.abc import Callable, Hashable, Iterable
from contextlib import suppress
from functools import partial
from pathlib import Path
from threading import RLock
from typing import Generic, TypeVar
from weakref import WeakKeyDictionary

from weakspot.home.places import Subject
from weakspot.trackers.model import Point, Tracker
from weakspot.trackers.read import read_tracker

T = TypeVar("T")

_last_read: dict[Path, Tracker] = {}
_reading = RLock()  # a page makes several requests at once, and one reading does for all


def current_tracker(subject: Subject) -> Tracker:
    """The tracker as it is on disk. It is the same object for as long as the file's bytes are the same."""
    with _reading:
        with suppress(OSError):  # read_tracker puts it into words
            if subject.path in _last_read and subject.file.read_bytes() == _last_read[subject.path].data:
                return _last_read[subject.path]
        return read_again(subject.path, partial(read_tracker, subject))


def read_again(path: Path, read: Callable[[Iterable[Point]], Tracker]) -> Tracker:
    """Give `read` the points of the last reading, and keep its result in that one's place."""
    with _reading:
        # The rest of the last reading is let go first, for a large one fills tens of megabytes.
        earlier = _last_read.pop(path).points.values() if path in _last_read else ()
        tracker = _last_read[path] = read(earlier)
        return tracker


class TrackerCache(Generic[T]):
    """One result for each tracker, which is forgotten when the tracker is."""

    def __init__(self) -> None:
        self._results: WeakKeyDictionary[Tracker, tuple[Hashable, T]] = WeakKeyDictionary()

    def get(self, tracker: Tracker, make: Callable[[], T], key: Hashable = None) -> T:
        """The result that is kept, or a new one if there is none or it was made for another key."""
        known = self._results.get(tracker)
        if not known or known[0] != key:
            known = self._results[tracker] = key, make()
        return known[1]
