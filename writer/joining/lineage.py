"""Telling which of two values is the edit, from the earlier versions that each device has kept."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from datetime import date
from itertools import pairwise, takewhile
from pathlib import Path
from typing import NamedTuple

from weakspot.engine.answers import PointState
from weakspot.trackers.model import Point, Schedule, Tracker
from weakspot.trackers.problems import Unreadable
from weakspot.trackers.read import parse_tracker
from weakspot.writer.joining.layout import PartName, TakenApart
from weakspot.writer.joining.pairing import Pair, Wording, in_order, names_in, wording
from weakspot.writer.versions import Versions


class Past(NamedTuple):
    """One device's versions, oldest first."""

    trackers: list[Tracker]
    begins_shared: bool

    @staticmethod
    def of(versions: Versions, path: Path, known_rows: Collection[Point]) -> "Past":
        trackers = []
        for text in versions.texts:
            with suppress(Unreadable):
                trackers.append(parse_tracker(text, path, known_rows))
        return Past(trackers, versions.begins_shared and len(trackers) == len(versions.texts))


def first_wordings(pasts: Sequence[Past]) -> dict[Wording, Wording]:
    """For each wording that a device has seen a point edited to, the one that it began with."""
    edits = []
    for old, new in (pair for past in pasts for pair in pairwise(past.trackers)):
        earlier = {name: Pair(row, None) for name, row in old.points.items()}
        for name, was in names_in(new, earlier).items():
            if (before := wording(old.points[was])) != (after := wording(new.points[name])):
                edits.append((before, after))
    first: dict[Wording, Wording] = {}

    def root(wording: Wording) -> Wording:
        while wording in first:
            wording = first[wording]
        return wording

    for before, after in edits:
        if root(after) != root(before):  # or else it was edited back
            first[root(after)] = root(before)
    return {wording: root(wording) for wording in first}


def was_rewritten(pasts: Sequence[Past], first: Tracker, second: Tracker, point_id: str) -> bool:
    """Whether two unlike rows under one ID began as one point, and were not added on two devices."""
    one, other = first.points[point_id], second.points[point_id]
    oldest = [past.trackers[0] for past in pasts if past.trackers]
    if not oldest or not all(point_id in old.points for old in oldest):
        return False
    if one.answer == other.answer or any(past.begins_shared for past in pasts):
        return True
    began = (old.points[point_id] for old in oldest)
    if any(all(row.cue == was.cue or row.answer == was.answer for row in (one, other)) for was in began):
        return True  # one copy has changed its question, and the other its answer
    # IDs are given in order, so one that is below a row that both had from the start is from then too.
    shared = _wordings(first) & _wordings(second)
    if any(in_order(name) > in_order(point_id) for old in oldest for name, _ in shared & _wordings(old)):
        return True
    answered = _answered(first) & _answered(second)
    return any(old.points[point_id].schedule.marks or answered - _answered(old) for old in oldest)


def _wordings(tracker: Tracker) -> set[tuple[str, Wording]]:
    return {(row.id, wording(row)) for row in tracker.points.values()}


def _answered(tracker: Tracker) -> set[tuple[str, Schedule]]:
    return {(row.id, row.schedule) for row in tracker.points.values() if row.schedule.marks}


class Lineage:
    """The versions, with their rows under the IDs of the joined points.

    A device's *base* is its last version that is surely from before the copies parted, or else its first.
    """

    def __init__(
        self, pasts: Sequence[Past], points: Mapping[str, Pair], copies: Sequence[TakenApart]
    ) -> None:
        first, second = copies
        agreed = first.values.items() & second.values.items()
        answered = {item for item in first.states.items() & second.states.items() if item[1].schedule.marks}
        differing = (name for name, state in first.states.items() if second.states.get(name, state) != state)
        days = (max(_day(copy.states[name]) for copy in copies) for name in differing)
        parted_on = min(days, default=date.min)

        def is_surely_earlier(layout: TakenApart) -> bool:
            """Two devices may well make one edit, or give one day's answers, without knowing of the other."""
            lacking = {_day(state) for _, state in answered - layout.states.items()}
            return len(lacking) > 1 or any(day < parted_on for day in lacking)

        self.all = [[_layout(tracker, points) for tracker in past.trackers] for past in pasts]
        self.since_base: list[list[TakenApart]] = []
        self.bases: list[TakenApart] = []
        for past, layouts in zip(pasts, self.all, strict=True):
            earlier = len([*takewhile(is_surely_earlier, layouts)])
            self.since_base.append(layouts[max(earlier - 1, 0) :])
            for base in self.since_base[-1][:1]:
                has_all = agreed <= base.values.items() and answered <= base.states.items()
                self.bases += [base] if past.begins_shared or not has_all else []

    def newer(self, part: PartName, one: str, other: str) -> str | None:
        """The value that replaced the other, or None if both may be edits."""
        lately, ever = (
            [[layout.values.get(part, "") for layout in layouts] for layouts in chains]
            for chains in (self.since_base, self.all)
        )
        # Going back to an old value is an edit too, which only the versions of its own device would show.
        for histories in (lately, ever) if len(ever) > 1 else (lately,):
            both = (values for values in histories if one in values and other in values)
            if latest := {next(it for it in reversed(values) if it in (one, other)) for values in both}:
                return latest.pop() if len(latest) == 1 else None
        for old, new in ((one, other), (other, one)):
            is_in_a_base = any(base.values.get(part, "") == old for base in self.bases)
            if is_in_a_base and not any(new in values for values in ever):
                return new
        return None

    def parted_with(self, part: PartName, value: str) -> bool:
        """Whether it had this value when the copies parted, as far as can be told."""
        firsts = self.bases or [layouts[0] for layouts in self.all if layouts]
        return any(layout.values.get(part, "") == value for layout in firsts)


def _day(state: PointState) -> date:
    return state.schedule.last or date.min


def _layout(version: Tracker, points: Mapping[str, Pair]) -> TakenApart:
    gone = {name: f"gone {name}" for name in version.points}
    return TakenApart(version, gone | names_in(version, points))
