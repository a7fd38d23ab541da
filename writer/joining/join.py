"""Joining copies of a tracker. The result depends on what the copies say, and never on their order."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, reduce
from pathlib import Path
from typing import NamedTuple

from weakspot.engine.answers import PointState
from weakspot.engine.guessing import best_guess
from weakspot.engine.prerequisites import loops, survivor
from weakspot.home.errors import Refusal
from weakspot.home.messages import arising_in
from weakspot.trackers.markup import to_cell
from weakspot.trackers.model import Point, Tracker
from weakspot.trackers.read import parse_tracker
from weakspot.writer import changes
from weakspot.writer.catching_up import rows_to_catch_up, with_states
from weakspot.writer.joining.assembling import assembled
from weakspot.writer.joining.deciding import Choices, Dispute, Settlement, decide
from weakspot.writer.joining.layout import ROW, THERE, PartName, TakenApart
from weakspot.writer.joining.lineage import Lineage, Past, first_wordings, was_rewritten
from weakspot.writer.joining.markers import trackers_in
from weakspot.writer.joining.pairing import Wording, in_order, named, pairs_of, wording
from weakspot.writer.owners import Owners
from weakspot.writer.records import Record
from weakspot.writer.replaying import Standing
from weakspot.writer.versions import Versions


@dataclass
class Evidence:
    """What is known of how the copies came to differ."""

    path: Path
    histories: Sequence[Sequence[Record]] = ()
    versions: Sequence[Versions] = ()
    reserved: Collection[str] = ()  # the IDs of deleted points
    is_exact: bool = False  # the one version is the very one that the copies parted from, as git knows it
    known_rows: Collection[Point] = ()  # of a copy, which spare parsing the same rows in each version

    @cached_property
    def pasts(self) -> list[Past]:
        return [Past.of(one, self.path, self.known_rows) for one in self.versions]

    @cached_property
    def _first_wordings(self) -> dict[Wording, Wording]:
        return first_wordings(self.pasts)

    def origin(self, row: Point) -> Wording:
        return self._first_wordings.get(wording(row), wording(row))


class Renumbered(NamedTuple):
    was: str
    now: str
    cue: str


@dataclass
class JoinReport:
    """What a join did. Points are named by the IDs that they have afterwards."""

    answered: list[str] = field(default_factory=list)  # points that a copy lacked an answer to
    guessed: list[str] = field(default_factory=list)  # those of them that no history accounts for
    edited: list[str] = field(default_factory=list)
    added: list[str] = field(default_factory=list)  # that only one copy had
    deleted: list[str] = field(default_factory=list)
    kept: list[str] = field(default_factory=list)  # deleted in one copy, and edited in the other
    renumbered: list[Renumbered] = field(default_factory=list)
    in_loops: list[str] = field(default_factory=list)  # that need, or are merged into, each other only now
    other_edits: int = 0  # to settings, headings and notes
    disputes: list[Dispute] = field(default_factory=list)
    moves: list[Record] = field(default_factory=list)  # for the history, so that answers follow their points

    @property
    def is_only_answers(self) -> bool:
        return not (self.edited or self.added or self.deleted or self.renumbered or self.other_edits)


def join(
    texts: Sequence[tuple[Path, bytes]], evidence: Evidence, choices: Choices
) -> tuple[Tracker, JoinReport]:
    """One tracker with the work of them all. While the report has disputes, it is only a stand-in."""
    report = JoinReport()

    def together(copies: Iterable[Tracker], evidence: Evidence) -> Tracker:
        ordered = sorted(copies, key=lambda copy: copy.data)
        return reduce(lambda one, other: _Join(one, other, evidence, report).result(choices), ordered)

    # Of two rows under one ID neither was deleted, whatever the versions say.
    unversioned = replace(evidence, versions=(), is_exact=False)
    copies: list[Tracker] = []
    for path, text in texts:
        copies.append(
            together(trackers_in(text, path, copies[0].points.values() if copies else ()), unversioned)
        )
    joined = together(copies, replace(evidence, known_rows=copies[0].points.values()))
    if len(copies) == 1:
        owners = Owners(joined, evidence.histories)
        behind = rows_to_catch_up(joined, owners)
        report.moves = owners.move_records()
        report.answered += behind
        joined = with_states(joined, behind)
    for points in (report.answered, report.guessed, report.edited, report.added, report.deleted, report.kept):
        points[:] = sorted({*points}, key=in_order)
    return joined, report


class _Join:
    """Of two copies."""

    def __init__(self, first: Tracker, second: Tracker, evidence: Evidence, report: JoinReport) -> None:
        self.evidence, self.report = evidence, report
        _require_readable(first, second)
        _require_readable(second, first)
        self._pair(first, second, rewritten=())
        # A row that seems deleted, and whose ID a new row of the other copy has, was rewritten there.
        if rewritten := self._replaced_rows():
            self._pair(first, second, rewritten)

    def _pair(self, first: Tracker, second: Tracker, rewritten: Collection[str]) -> None:
        evidence = self.evidence

        def is_one_point(name: str) -> bool:
            return name in rewritten or was_rewritten(evidence.pasts, first, second, name)

        self.points = named(pairs_of(first, second, evidence.origin, is_one_point), evidence.reserved)
        self.layouts = [
            TakenApart(copy, {row.id: name for name, pair in self.points.items() if (row := pair[side])})
            for side, copy in enumerate((first, second))
        ]
        # Reading every version takes a while, and answers alone need none of them.
        is_needed = evidence.is_exact or self.layouts[0].values != self.layouts[1].values
        self.lineage = Lineage(evidence.pasts if is_needed else (), self.points, self.layouts)

    def _replaced_rows(self) -> set[str]:
        alone = {name: pair.rows[0].id for name, pair in self.points.items() if len(pair.rows) == 1}
        holders = Counter(alone.values())
        return {
            own
            for name, own in alone.items()
            if holders[own] == 2 and self.lineage.newer(PartName("cell", name, ROW), THERE, "") == ""
        }

    def result(self, choices: Choices) -> Tracker:
        settlement = decide(self.layouts[0], self.layouts[1], self.lineage, choices)
        data = assembled(self.layouts, settlement.values, self.lineage.bases)
        text = parse_tracker(data, self.evidence.path, self.layouts[0].tracker.points.values())
        self._check(text, settlement)
        owners = Owners(text, self.evidence.histories, {name: self._wordings(name) for name in text.points})
        self.report.moves, states = owners.move_records(), {}
        for name, (state, is_guessed) in self._standings(text, owners).items():
            if {state} != {*self._shown(name)}:
                self.report.answered.append(name)
            if is_guessed:
                self.report.guessed.append(name)
            if state != changes.state_of(text, text.points[name]):
                states[name] = state
        self._tell(text, settlement)
        return with_states(text, states)

    def _shown(self, name: str) -> list[PointState]:
        return [layout.states[name] for layout in self.layouts if name in layout.states]

    def _standings(self, text: Tracker, owners: Owners) -> dict[str, Standing]:
        """Where each row stands. The answers to a merged row count for the row that it was merged into."""
        standings, merged = dict[str, Standing](), defaultdict[str, list[str]](list)
        for name, point in text.points.items():
            shown = self._shown(name)
            standings[name] = owners.replay(name, shown).joined(self._unless_outdated(name, shown))
            if point.merged_into and (into := survivor(name, text.points)):
                merged[into.id].append(name)
        for name, others in merged.items():
            if all(len({*self._shown(one)}) == 1 for one in (name, *others)):
                continue
            shown = self._unless_outdated(name, self._shown(name))
            standings[name] = owners.replay_as_one([name, *others]).joined(shown)
            for other in others:
                if self._has_unrecorded_answers(other, standings[other].state, owners):
                    guess = best_guess(standings[name].state, standings[other].state, text.settings)
                    standings[name] = Standing(guess, is_guessed=True)
                standings[other] = Standing(standings[other].state._replace(spot=None))
        return standings

    def _has_unrecorded_answers(self, merged: str, state: PointState, owners: Owners) -> bool:
        """Whether the row was answered where it had not been merged, and no history here says how."""
        rows = (row for row in self.points[merged].rows if row.merged_into)
        is_answered_since = all(row.schedule != state.schedule for row in rows)
        return is_answered_since and not owners.replay(merged, [state]).explains([state])

    def _wordings(self, name: str) -> list[Wording]:
        """The point's question and answer in each copy and, if it has a new ID, as it began."""
        rows = (copy.rows[name].cells for copy in self.layouts if name in copy.rows)
        first = (self.evidence.origin(row) for row in self.points[name].rows if row.id != name)
        cells = [(row["Point"], row.get("Answer", "")) for row in rows]
        return cells + [(to_cell(cue), to_cell(answer)) for cue, answer in first]

    def _unless_outdated(self, name: str, shown: list[PointState]) -> list[PointState]:
        """A row that is as it was when the copies parted has nothing to add to the other."""
        for base in self.lineage.bases if self.evidence.is_exact else ():
            return [state for state in shown if state != base.states.get(name)] or shown
        return shown

    def _check(self, text: Tracker, settlement: Settlement) -> None:
        wanted = {name for name in self.points if settlement.values[PartName("cell", name, ROW)]}
        if lost := sorted(wanted ^ text.points.keys()):
            cause = f"joining the copies would leave {lost[0]} unreadable, so nothing was written"
            raise Refusal(
                "no-round-trip", arising_in(text.path, f"{cause}; lay its table out alike in both", 1)
            )

    def _tell(self, text: Tracker, settlement: Settlement) -> None:
        report = self.report
        for part in settlement.edits:
            if part.kind != "cell":
                report.other_edits += 1
            elif part.name == ROW:
                (report.added if part.within in text.points else report.deleted).append(part.within)
            else:
                report.edited.append(part.within)
        report.renumbered += [
            Renumbered(row.id, name, text.points[name].cue)
            for name, pair in self.points.items()
            for row in pair.rows
            if row.id != name and name in text.points
        ]
        if report.edited and (tangled := _in_loops(text)):
            earlier = {copy.names[name] for copy in self.layouts for name in _in_loops(copy.tracker)}
            report.in_loops += sorted(tangled - earlier, key=in_order)
        report.kept += settlement.kept
        report.disputes += settlement.disputes


def _in_loops(tracker: Tracker) -> set[str]:
    points = tracker.points
    merged = {name for name, point in points.items() if point.merged_into and not survivor(name, points)}
    return merged.union(*loops(points))


def _require_readable(copy: Tracker, other: Tracker) -> None:
    """A row that can't be read can't be compared with the other copy's."""
    for name, problem in copy.left_out.items():
        if name in other.points:
            raise Refusal("unreadable-row", problem.describe(copy.path))
