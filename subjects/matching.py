"""Which points of the material a tracker has already, so that their IDs, marks and edits stay."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple

from weakspot.material.points import in_context
from weakspot.trackers.markup import from_cell, to_cell
from weakspot.trackers.model import Point, Tracker
from weakspot.trackers.read import named_cells
from weakspot.trackers.sources import source_files

_TELLING_ANSWER_WORDS = 4


class Incoming(NamedTuple):
    cue: str
    answer: str
    file: str
    line: int
    title: str
    section: str

    @property
    def source(self) -> str:
        return f"{self.file}#L{self.line}"


class Matched(NamedTuple):
    known: list[tuple[Point, Incoming]]
    new: list[Incoming]


def same_text(one: str, other: str) -> bool:
    return _plain(one) == _plain(other)


def match(tracker: Tracker, incoming: Sequence[Incoming]) -> Matched:
    # The same point in a second file adds nothing.
    left = list({(point.cue, point.answer): point for point in reversed(incoming)}.values())[::-1]
    rows = dict(tracker.points)
    known = []

    def pair(row_key: Callable[[Point], Hashable], keys: Callable[[Incoming], list[Hashable]]) -> None:
        index = defaultdict(list)
        for row in rows.values():
            index[row_key(row)].append(row)
        unpaired = []
        for point in left:
            if found := next((index[key] for key in keys(point) if index.get(key)), None):
                known.append((rows.pop(found.pop(0).id), point))
            else:
                unpaired.append(point)
        left[:] = unpaired

    def file_of(row: Point) -> str:
        return next(iter(source_files(row.source)), "")

    pair(
        lambda row: (_plain(row.cue), _plain(row.answer)), lambda p: [(c, _plain(p.answer)) for c in _cues(p)]
    )
    pair(lambda row: (_plain(row.cue), file_of(row)), lambda p: [(cue, p.file) for cue in _cues(p)])
    # The learner has reworded the cue. A short answer such as `True` says too little without its line.
    pair(lambda row: (_plain(row.answer), row.source), lambda p: [(_plain(p.answer), p.source)])
    pair(
        lambda row: (_plain(row.answer), file_of(row)),
        lambda p: [(_plain(p.answer), p.file)] if len(p.answer.split()) >= _TELLING_ANSWER_WORDS else [],
    )
    unreadable = _unreadable_cues(tracker)
    return Matched(known, _told_apart([p for p in left if unreadable.isdisjoint(_cues(p))], tracker))


def _plain(markdown: str) -> str:
    return " ".join(from_cell(to_cell(markdown)).split())


def _cues(point: Incoming) -> list[str]:
    return [_plain(in_context(point.cue, point.title)), _plain(point.cue)]


def _unreadable_cues(tracker: Tracker) -> set[str]:
    """A row with a mistake in it is still the learner's row for that point."""
    read = {point.line.number for point in tracker.points.values()}
    rows = ((line, table) for table in tracker.tables for line in table.table.rows if line.number not in read)
    return {_plain(from_cell(named_cells(line, table)["Point"])) for line, table in rows}


def _told_apart(new: Sequence[Incoming], tracker: Tracker) -> list[Incoming]:
    """Name the document where a cue has different answers in different places."""
    uses = defaultdict[str, int](int)
    for cue in [point.cue for point in new] + [row.cue for row in tracker.points.values()]:
        uses[_plain(cue)] += 1
    return [p._replace(cue=in_context(p.cue, p.title)) if uses[_plain(p.cue)] > 1 else p for p in new]
