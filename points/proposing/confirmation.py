"""Confirm a model's proposals. Each then retires the code-made rows that it replaces."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from weakspot.home.errors import Refusal
from weakspot.home.places import Subject
from weakspot.points import revisions
from weakspot.points.building.record import load_record
from weakspot.points.choosing import Choice
from weakspot.points.courses import course_of
from weakspot.points.ingest.ledger import load_ledger
from weakspot.points.loops import edit_without_loops
from weakspot.points.retiring import is_untouched, retire
from weakspot.points.rows import set_cells, status_cell
from weakspot.trackers.model import MERGED_INTO, Point, Tracker
from weakspot.trackers.sources import source_files
from weakspot.trackers.splice import Splice
from weakspot.writer.changes import find_point


class Confirmation(NamedTuple):
    confirmed: list[str]  # the rows whose point or links were accepted
    dropped: list[str]
    replaced: list[str]
    unverified: list[str]  # of those confirmed, the ones that rest on captions alone and are still not asked
    linked: list[str]  # the rows that had only a link accepted, by its name

    @property
    def has_changed(self) -> bool:
        return bool(self.confirmed or self.dropped or self.linked)


def confirm(
    subject: Subject,
    choice: Choice,
    *,
    leaving_out: Collection[str] = (),
    links: Collection[str] | None = None,
    trusting_captions: bool = False,
) -> Confirmation:
    """Accept the chosen rows' proposals, and drop those that are left out. One undo takes all of it back.

    `links` names the links to accept, as in P2:P1. Without it, they are those of the chosen rows.
    """
    done, trackers = Confirmation([], [], [], [], []), list[Tracker]()

    def decide(tracker: Tracker) -> list[Splice]:
        nonlocal done
        done = Confirmation([], [], [], [], [])
        trackers.append(tracker)
        left_out = [find_point(tracker, one) for one in dict.fromkeys(leaving_out)]
        done.dropped.extend(row.id for row in left_out if _is_proposed(subject, row))
        edits = [retire(tracker.points[one]) for one in done.dropped]
        for row in (row for row in choice.rows(tracker) if row.is_live and row.id not in done.dropped):
            if cells := _accepted(row, links, trusting_captions=trusting_captions):
                done.confirmed.append(row.id)
                edits.append(set_cells(tracker, row, cells))
            elif row.id in choice.ids and row.is_waiting:
                cause = f"{row.id} is unverified, and only written material can change that"
                fix = f"`weakspot verify {subject.argument}` shows what comes closest"
                raise Refusal("unverified", f"{tracker.path}:{row.line.number}: {cause}; {fix}")
        for row in tracker.points.values() if links else ():
            if row.id not in (*done.confirmed, *done.dropped) and (cells := _linked(row, links)):
                done.linked.append(row.id)
                edits.append(set_cells(tracker, row, cells))
        return edits

    def accepted() -> list[str]:
        return [one for one in done.confirmed if not trackers[-1].points[one].askable]

    def replace_rows(tracker: Tracker) -> list[Splice]:
        done.unverified.extend(one for one in done.confirmed if tracker.points[one].is_waiting)
        done.replaced.extend(dict.fromkeys(_replaced(subject, tracker, accepted())))
        return [retire(tracker.points[one]) for one in done.replaced]

    after = edit_without_loops(
        subject, decide, lambda tracker: _join_matched_claims(tracker, accepted()), replace_rows
    )
    revisions.remember(subject, "confirmation", trackers[-1], after)
    return done


def _is_proposed(subject: Subject, row: Point) -> bool:
    if "proposed" not in row.status:
        cause = f"{row.id} is no proposal, so nothing was changed"
        raise Refusal(
            "unknown-proposal", f"{subject.path}:{row.line.number}: {cause}; `weakspot drop` retires any row"
        )
    return row.is_live


def _accepted(row: Point, links: Collection[str] | None, *, trusting_captions: bool) -> dict[str, str]:
    """The cells that change. Captions are trusted only where a model has made sense of them."""
    cleared = {"proposed", *(["unverified"] if trusting_captions and row.has_weight else [])}
    cells = {} if cleared.isdisjoint(row.status) else {"Status": status_cell(row, remove=cleared)}
    return cells | _linked(row, links)


def _linked(row: Point, links: Collection[str] | None) -> dict[str, str]:
    needs = [
        need.removesuffix("?") if links is None or f"{row.id}:{need[:-1]}" in links else need
        for need in row.needs
    ]
    return {} if needs == list(row.needs) else {"Needs": ", ".join(dict.fromkeys(needs))}


def _replaced(subject: Subject, tracker: Tracker, accepted: Sequence[str]) -> Iterator[str]:
    """A point that is not asked takes the place of none that is.

    Unwanted rows go with their lecture's last.
    """
    record, ledger = load_record(subject), load_ledger(subject)
    for new in (tracker.points[one] for one in accepted):
        for old in filter(None, map(tracker.points.get, record.replaces.get(new.id, ()))):
            is_outdated = old.has_weight and old.is_live and old.id not in ledger.points  # a model's own
            if (is_outdated or is_untouched(old, tracker, ledger)) and (new.askable or not old.askable):
                yield old.id
    if not (record.unwanted and accepted):
        return
    waiting = {
        name
        for row in tracker.points.values()
        if row.is_live and "proposed" in row.status
        for name in source_files(row.source)
    }
    cited = {name for one in accepted for name in source_files(tracker.points[one].source)}
    for lecture in course_of(subject, tracker).lectures:
        names = {file.name for file in lecture}
        if not waiting or (names & cited and not names & waiting):
            rows = (tracker.points.get(one) for file in lecture for one in record.unwanted.get(file.name, ()))
            yield from (row.id for row in rows if row and is_untouched(row, tracker, ledger))


def claim_matched_by(match: Point, tracker: Tracker) -> Point | None:
    """A proposed match cites its claim's captions, after its own source, and has no weight."""
    if match.has_weight:
        return None
    captions = match.source.partition("; ")[2]
    return next(
        (one for one in tracker.points.values() if captions and one.is_waiting and one.source == captions),
        None,
    )


def _join_matched_claims(tracker: Tracker, accepted: Sequence[str]) -> list[Splice]:
    """A match and its claim both join the row that has the written words."""
    edits, joined = [], set[str]()
    for match in (tracker.points[point_id] for point_id in dict.fromkeys(accepted)):
        if (claim := claim_matched_by(match, tracker)) and claim.id not in joined:
            joined.add(claim.id)
            rows = (row for row in tracker.points.values() if row.askable)
            stays = next((row for row in rows if (row.cue, row.answer) == (match.cue, match.answer)), match)
            joining = [claim] if stays is match else [claim, match]
            edits += [
                set_cells(tracker, row, {"Status": status_cell(row, add=[MERGED_INTO + stays.id])})
                for row in joining
            ]
    return edits
