"""Confirm a model's proposals. Each then retires the code-made rows that it replaces."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from weakspot.home.errors import Refusal
from weakspot.home.messages import advising, arising_in
from weakspot.home.places import Subject
from weakspot.material.course import Course
from weakspot.points import revisions
from weakspot.points.building.record import BuildRecord, load_record
from weakspot.points.coverage.block import refresh_coverage
from weakspot.points.ingest.ledger import Ledger, load_ledger
from weakspot.points.loops import edit_without_loops
from weakspot.points.proposing.proposals import claim_matched_by
from weakspot.points.retirement import is_untouched, retire
from weakspot.points.rows import set_cells, set_merged, status_cell
from weakspot.points.selection import Choice, ids_meant
from weakspot.trackers.model import Point, Tracker
from weakspot.trackers.sources import source_files
from weakspot.trackers.splice import Splice
from weakspot.writer.changes import find_point
from weakspot.writer.edit import EditStep


class Judgement(NamedTuple):
    """What the learner says of some proposals."""

    accepted: Choice = Choice()
    left_out: Collection[str] = ()  # the IDs of those to drop
    trusts_captions: bool = False  # so that the points that rest on speech alone are asked
    links: Collection[str] | None = None  # to accept, as in P2:P1. None means those of the accepted rows.


class Confirmation(NamedTuple):
    confirmed: list[str]  # the rows whose point or links were accepted
    dropped: list[str]
    replaced: list[str]
    unverified: list[str]  # of those confirmed, the ones that rest on captions alone and are still not asked
    linked: list[str]  # the rows that had only a link accepted, by its name

    @property
    def has_changed(self) -> bool:
        return bool(self.confirmed or self.dropped or self.linked)


def save_confirmation(
    subject: Subject, course: Course, judgement: Judgement, check: EditStep
) -> Confirmation:
    """Accept the chosen rows' proposals, and drop those that are left out. One undo takes all of it back."""
    edit = _ConfirmingEdit(subject, course, judgement)
    after = edit_without_loops(subject, edit.decide, edit.join_matched_claims, edit.retire_replaced, check)
    revisions.remember(subject, "confirmation", edit.before, after)
    refresh_coverage(subject, course)
    return edit.done


@dataclass
class _ConfirmingEdit:
    """The three steps of a confirmation. They begin again if an editor saves the tracker meanwhile."""

    subject: Subject
    course: Course
    judgement: Judgement
    before: Tracker = field(init=False)
    done: Confirmation = field(init=False)

    def decide(self, tracker: Tracker) -> list[Splice]:
        accepted, left_out, trusts_captions, links = self.judgement
        done = Confirmation([], [], [], [], [])
        self.before, self.done = tracker, done
        done.dropped.extend(row.id for row in _proposed_rows(tracker, left_out) if row.is_live)
        edits = [retire(tracker.points[one]) for one in done.dropped]
        for row in (row for row in accepted.rows(tracker) if row.is_live and row.id not in done.dropped):
            if cells := _accepted(row, links, trusts_captions=trusts_captions):
                done.confirmed.append(row.id)
                edits.append(set_cells(tracker, row, cells))
            elif row.id in accepted.ids and row.is_waiting:
                cause = f"{row.id} is unverified, and only written material can change that"
                fix = f"`weakspot verify {self.subject.argument}` shows what comes closest"
                advice = advising(cause, fix, "see what comes closest under Unverified")
                raise Refusal("unverified", arising_in(tracker.path, advice, row.line.number))
        for row in tracker.points.values() if links else ():
            if row.id not in (*done.confirmed, *done.dropped) and (cells := _linked(row, links)):
                done.linked.append(row.id)
                edits.append(set_cells(tracker, row, cells))
        return edits

    def join_matched_claims(self, tracker: Tracker) -> list[Splice]:
        """A match and its claim both join the row that has the written words."""
        edits, joined = [], set[str]()
        for match in (tracker.points[one] for one in self._new_points):
            if (claim := claim_matched_by(match, tracker)) and claim.id not in joined:
                joined.add(claim.id)
                rows = (row for row in tracker.points.values() if row.askable)
                same = (row for row in rows if (row.cue, row.answer) == (match.cue, match.answer))
                stays = next(same, match)
                edits += [set_merged(tracker, row, stays.id) for row in (claim, match) if row is not stays]
        return edits

    def retire_replaced(self, tracker: Tracker) -> list[Splice]:
        self.done.unverified.extend(one for one in self.done.confirmed if tracker.points[one].is_waiting)
        record, ledger = load_record(self.subject), load_ledger(self.subject)
        new = [tracker.points[one] for one in self._new_points]
        going = [
            *_replaced(tracker, new, record, ledger),
            *_unwanted(tracker, new, record, ledger, self.course),
        ]
        self.done.replaced.extend(dict.fromkeys(going))
        return [retire(tracker.points[one]) for one in self.done.replaced]

    @property
    def _new_points(self) -> list[str]:
        """The confirmed rows, without those that were asked already and had only a link accepted."""
        return [one for one in self.done.confirmed if not self.before.points[one].askable]


def _proposed_rows(tracker: Tracker, ids: Collection[str]) -> list[Point]:
    rows = [find_point(tracker, one) for one in ids_meant(tracker, ids)]
    if stray := next((row for row in rows if "proposed" not in row.status), None):
        cause = advising(
            f"{stray.id} is no proposal, so nothing was changed", "`weakspot drop` retires any row"
        )
        raise Refusal("unknown-proposal", arising_in(tracker.path, cause, stray.line.number))
    return rows


def _accepted(row: Point, links: Collection[str] | None, *, trusts_captions: bool) -> dict[str, str]:
    """The cells that change. Captions are trusted only where a model has made sense of them."""
    cleared = {"proposed", *(["unverified"] if trusts_captions and row.has_weight else [])}
    cells = {} if cleared.isdisjoint(row.status) else {"Status": status_cell(row, remove=cleared)}
    return cells | _linked(row, links)


def _linked(row: Point, links: Collection[str] | None) -> dict[str, str]:
    needs = [
        need.removesuffix("?") if links is None or f"{row.id}:{need[:-1]}" in links else need
        for need in row.needs
    ]
    return {} if needs == list(row.needs) else {"Needs": ", ".join(dict.fromkeys(needs))}


def _replaced(tracker: Tracker, new: Sequence[Point], record: BuildRecord, ledger: Ledger) -> Iterator[str]:
    """The IDs of the rows that these points replace. One that is not asked replaces none that is."""
    for point in new:
        for old in filter(None, map(tracker.points.get, record.replaces.get(point.id, ()))):
            is_outdated = old.has_weight and old.is_live and old.id not in ledger.points  # a model's own
            if (is_outdated or is_untouched(old, tracker, ledger)) and (point.askable or not old.askable):
                yield old.id


def _unwanted(
    tracker: Tracker, new: Sequence[Point], record: BuildRecord, ledger: Ledger, course: Course
) -> Iterator[str]:
    """The IDs of the rows that the model found poor, in each lecture whose last proposal has been judged."""
    proposed = (row for row in tracker.points.values() if row.is_live and "proposed" in row.status)
    waiting = {name for row in proposed for name in source_files(row.source)}
    cited = {name for point in new for name in source_files(point.source)}
    for lecture in course.lectures if new else ():
        names = {file.name for file in lecture}
        if not waiting or (names & cited and not names & waiting):
            rows = (tracker.points.get(one) for file in lecture for one in record.unwanted.get(file.name, ()))
            yield from (row.id for row in rows if row and is_untouched(row, tracker, ledger))
