"""What the last ingest saw, which tells a learner's edit from a change in the source.

Without it nothing is lost: a row that differs from its source is then taken for the learner's.
"""

from collections import ChainMap
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import chain
from typing import NamedTuple

from weakspot.home.errors import Refusal
from weakspot.home.places import Subject
from weakspot.trackers.cache import current_tracker
from weakspot.trackers.model import Tracker
from weakspot.writer.shared_records import StoredRecord, latest_records, record_files, store_record
from weakspot.writer.tracker_file import tracker_lock

_FORMAT = 1
_MAKERS = 3  # raised whenever the same material would be put in other words

Wordings = dict[str, tuple[str, str]]  # by ID, a cue and an answer


class Ledger(NamedTuple):
    points: Wordings  # as the source last gave them
    files: list[str]
    gaps: list[str] | None = None  # the lines of Coverage that are not the learner's
    # How the makers now put the rows that keep an earlier version's words. None in that version's own ledger.
    unused: Wordings | None = None
    others: Sequence[str] = ()  # as a course's

    def following(self, tracker: Tracker) -> "Ledger":
        """The ledger with each point under the ID that it has now, since a join may have renumbered it."""
        rows = {(row.cue, row.answer): row.id for row in tracker.points.values()}
        moved = {
            old: new
            for old, wording in self.points.items()
            if (new := rows.get(wording)) and self.points.get(new) != wording
            if (own := tracker.points.get(old)) and (own.cue, own.answer) != wording
        }
        stayed = {name: wording for name, wording in self.points.items() if name not in moved}
        return self._replace(points=stayed | {new: self.points[old] for old, new in moved.items()})


def load_ledger(subject: Subject) -> Ledger:
    ledgers = [*filter(None, map(_decoded, latest_records(subject, "ingested")))]
    if len(ledgers) > 1:
        with suppress(Refusal):
            return _joined(ledgers, current_tracker(subject))
    return ledgers[0] if ledgers else Ledger({}, [], unused={})


def _joined(ledgers: Sequence[Ledger], tracker: Tracker) -> Ledger:
    """Of devices that each ingested before syncing. A row that reads as either wrote it is unedited."""
    ledgers = [one.following(tracker) for one in ledgers]

    def likeness(point: tuple[str, tuple[str, str]]) -> tuple[bool, bool]:
        row, (cue, answer) = tracker.points.get(point[0]), point[1]
        return (row.answer == answer, row.cue == cue) if row else (False, False)

    def united(lists: Iterable[Sequence[str]]) -> list[str]:
        return [*dict.fromkeys(chain(*lists))]

    gaps = [one.gaps for one in ledgers if one.gaps is not None]
    unused = [one.unused for one in ledgers if one.unused is not None]
    return Ledger(
        dict(sorted((point for one in ledgers for point in one.points.items()), key=likeness)),
        united(one.files for one in ledgers),
        united(gaps) if gaps else None,
        dict(ChainMap(*unused)) if unused else None,
        united(one.others for one in ledgers),
    )


def save_ledger(subject: Subject, ledger: Ledger) -> None:
    with tracker_lock(subject):
        _store(subject, ledger)


def take_ledger_over(subject: Subject) -> None:
    """Have it in this device's own file, whichever device wrote it. The caller holds the lock."""
    if record_files(subject, "ingested"):
        _store(subject, load_ledger(subject), always=True)


def note_wording(subject: Subject, point_id: str, cue: str, answer: str) -> None:
    """The row and its card say this now, so whichever of them next differs is the one that was edited."""
    with tracker_lock(subject):
        ledger = load_ledger(subject)
        ledger.points[point_id] = (cue, answer)
        _store(subject, ledger)


def note_gaps(subject: Subject, gaps: list[str]) -> None:
    with tracker_lock(subject):
        _store(subject, load_ledger(subject)._replace(gaps=gaps))


def _decoded(stored: StoredRecord) -> Ledger | None:
    with suppress(ValueError, KeyError, TypeError, AttributeError):
        if stored["format"] == _FORMAT:
            gaps = None if stored["gaps"] is None else [*map(str, stored["gaps"])]
            unused = _wordings(stored["unused"]) if stored.get("makers") == _MAKERS else None
            files, others = [*map(str, stored["files"])], [*map(str, stored.get("others", ()))]
            return Ledger(_wordings(stored["points"]), files, gaps, unused, others)
    return None


def _wordings(stored: dict[str, list[object]]) -> Wordings:
    return {point: (str(cue), str(answer)) for point, (cue, answer) in stored.items()}


def _store(subject: Subject, ledger: Ledger, *, always: bool = False) -> None:
    stored = {"format": _FORMAT, "makers": None if ledger.unused is None else _MAKERS, **ledger._asdict()}
    store_record(subject, "ingested", stored, always=always)
