"""The subjects of the home folder, each parsed again only when its bytes change."""

import threading
from collections.abc import Callable, Hashable
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar, cast

from weakspot.engine.days import Now, now_at
from weakspot.home.places import Subject, is_a_name
from weakspot.reports.search import Entry, Search
from weakspot.reports.states import PointState, states
from weakspot.trackers.library import home_trackers
from weakspot.trackers.markup import printable
from weakspot.trackers.model import Tracker
from weakspot.trackers.problems import Problem, Unreadable
from weakspot.trackers.read import read_tracker

T = TypeVar("T")


@dataclass
class Loaded:
    """A tracker as it is on disk, with what has been worked out from it."""

    subject: Subject
    tracker: Tracker
    _kept: dict[str, tuple[Hashable, Any]] = field(default_factory=dict)
    _searching: threading.Lock = field(default_factory=threading.Lock)

    def now(self, at: datetime) -> Now:
        return now_at(at, self.tracker.settings.day_starts)

    def kept(self, name: str, key: Hashable, make: Callable[[], T]) -> T:
        """Made again when the key changes."""
        found = self._kept.get(name)
        if not found or found[0] != key:
            found = self._kept[name] = key, make()
        return cast(T, found[1])

    def states(self, at: datetime) -> dict[str, PointState]:
        now = self.now(at)
        return self.kept("states", f"{now.time:%Y-%m-%d %H:%M}", lambda: states(self.tracker, now))

    def matches(self, query: str) -> list[Entry]:
        with self._searching:  # a search builds on the one before
            return self._search.matches(query)

    @cached_property
    def _search(self) -> Search:
        return Search([Entry(self.subject, point) for point in self.tracker.points.values()])


_loaded: dict[Path, Loaded] = {}


def load(subject: Subject) -> Loaded:
    if not is_a_name(subject.name):  # a file in the home folder that no request could name
        problem = Problem(1, "the dashboard can't use this file's name", "rename it")
        raise Unreadable("bad-name", subject.path, [problem])
    known = _loaded.get(subject.path)
    with suppress(OSError):  # which reading it afresh will explain
        if known and known.subject == subject and subject.file.read_bytes() == known.tracker.data:
            return known
    loaded = _loaded[subject.path] = Loaded(subject, read_tracker(subject))
    return loaded


def read_kept(subject: Subject) -> Tracker:
    return load(subject).tracker


def readable_trackers() -> tuple[list[tuple[Subject, Tracker]], list[str]]:
    """With the reason for each that is not, so that no page leaves a subject out in silence."""
    found = list(home_trackers(read=read_kept))
    causes = [printable(read.message) for _, read in found if isinstance(read, Unreadable)]
    return [(subject, read) for subject, read in found if isinstance(read, Tracker)], causes
