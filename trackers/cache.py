"""What spares a long-running front end from parsing a tracker, or working from it, twice."""

from collections.abc import Callable, Hashable
from contextlib import suppress
from typing import Generic, TypeVar
from weakref import WeakKeyDictionary

from weakspot.home.places import Subject
from weakspot.trackers.model import Tracker
from weakspot.trackers.read import read_tracker

T = TypeVar("T")

_last_read: dict[Subject, Tracker] = {}


def current_tracker(subject: Subject) -> Tracker:
    """The tracker as it is on disk. It is the same object for as long as the file's bytes are the same."""
    known = _last_read.get(subject)
    with suppress(OSError):  # read_tracker puts it into words
        if known and subject.file.read_bytes() == known.data:
            return known
    tracker = _last_read[subject] = read_tracker(subject, known)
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
