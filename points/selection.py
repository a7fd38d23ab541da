"""Which rows a command is about: some by ID, or all those of a file or a topic."""

import os
import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from weakspot.engine.waiting import is_within, topics_matching
from weakspot.home.errors import Refusal
from weakspot.home.messages import advising, arising_in
from weakspot.material.files import matches
from weakspot.trackers.model import Point, Tracker
from weakspot.trackers.sources import composed, material_folders, source_files
from weakspot.writer.changes import find_point

_RANGE = re.compile(r"([^\W\d]+)([0-9]{1,9})(?:[-–]|\.\.)(?:\1)?([0-9]{1,9})")


class Choice(NamedTuple):
    """A file, a topic and a tag together mean the rows that have them all."""

    ids: Sequence[str] = ()  # or ranges of them
    file: str | None = None
    topic: str | None = None
    everything: bool = False
    tag: str | None = None

    def rows(self, tracker: Tracker) -> list[Point]:
        named = {point_id: find_point(tracker, point_id) for point_id in ids_meant(tracker, self.ids)}
        rows = list(tracker.points.values())
        if self.file is None and self.topic is None and self.tag is None:
            return rows if self.everything else list(named.values())
        if self.file is not None:
            files = files_matching(tracker, self.file)
            rows = [point for point in rows if not files.isdisjoint(source_files(point.source))]
        if self.topic is not None:
            topics = topics_matching(tracker, self.topic)
            rows = [point for point in rows if topics and is_within(point, topics, "")]
        if self.tag is not None:
            rows = [point for point in rows if point.has_tag(self.tag)]
        if not rows:
            wanted = [
                f"the {kind} {name!r}"
                for kind, name in (("file", self.file), ("topic", self.topic), ("tag", self.tag))
                if name is not None
            ]
            cause = f"no row has {' and '.join(wanted)}"
            raise Refusal("no-rows", arising_in(tracker.path, advising(cause, "see `weakspot list`")))
        return list((named | {point.id: point for point in rows}).values())


def ids_meant(tracker: Tracker, typed: Iterable[str]) -> list[str]:
    """The IDs, with a range such as P26-P43 spelt out by number. Both of its ends must be rows."""
    ids: list[str] = []
    for word in typed:
        if word in tracker.points or not (found := _RANGE.fullmatch(word)):
            ids.append(word)
            continue
        prefix, first, last = found.groups()
        ends = [find_point(tracker, prefix + number).id for number in (first, last)]
        if int(first) > int(last):
            raise Refusal("bad-range", f"{word} runs backwards; write {ends[1]}-{ends[0]}")
        numbered = filter(None, map(re.compile(rf"{prefix}([0-9]{{1,9}})").fullmatch, tracker.points))
        within = (one for one in numbered if int(first) <= int(one[1]) <= int(last))
        ids += [one[0] for one in sorted(within, key=lambda one: int(one[1]))]
    return list(dict.fromkeys(ids))


def first_id(word: str) -> str:
    """The ID that a range begins with, or else the word itself."""
    return found[1] + found[2] if (found := _RANGE.fullmatch(word)) else word


def files_matching(tracker: Tracker, pattern: str) -> set[str]:
    names = {name for point in tracker.points.values() for name in source_files(point.source)}
    if same := {name for name in names if composed(name) == composed(pattern)}:
        return same
    folders = material_folders(tracker)
    return {name for name in names if is_meant(pattern, name, [folder / name for folder in folders])}


def is_meant(pattern: str, name: str, paths: Sequence[Path]) -> bool:
    """Whether what was typed for a file is a pattern for this name, or leads to one of these paths."""
    typed = composed(os.path.realpath(pattern))
    return matches(Path("/", name), pattern) or any(composed(str(path)) == typed for path in paths)
