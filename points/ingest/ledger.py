"""What the last ingest saw, which tells a learner's edit from a change in the source.

Without it nothing is lost: a row that differs from its source is then taken for the learner's.
"""

import json
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from weakspot.home.places import Subject
from weakspot.trackers.model import Tracker
from weakspot.writer.disk import replace_file
from weakspot.writer.tracker_file import tracker_lock

_FORMAT = 1
_MAKERS = 2  # raised whenever the same material would be put in other words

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
    with suppress(OSError, ValueError, KeyError, TypeError, AttributeError):
        stored = json.loads(subject.ledger.read_bytes())
        if stored["format"] == _FORMAT:
            gaps = None if stored["gaps"] is None else [*map(str, stored["gaps"])]
            unused = _wordings(stored["unused"]) if stored.get("makers") == _MAKERS else None
            files, others = [*map(str, stored["files"])], [*map(str, stored.get("others", ()))]
            return Ledger(_wordings(stored["points"]), files, gaps, unused, others)
    return Ledger({}, [], unused={})


def save_ledger(subject: Subject, ledger: Ledger) -> None:
    data, file = _encoded(ledger), subject.ledger
    if not file.exists() or file.read_bytes() != data:
        with tracker_lock(subject):
            replace_file(file, data)


def note_wording(subject: Subject, point_id: str, cue: str, answer: str) -> None:
    """The row and its card say this now, so whichever of them next differs is the one that was edited."""
    with tracker_lock(subject):
        ledger = load_ledger(subject)
        ledger.points[point_id] = (cue, answer)
        replace_file(subject.ledger, _encoded(ledger))


def note_gaps(subject: Subject, gaps: list[str]) -> None:
    with tracker_lock(subject):
        replace_file(subject.ledger, _encoded(load_ledger(subject)._replace(gaps=gaps)))


def _wordings(stored: dict[str, list[object]]) -> Wordings:
    return {point: (str(cue), str(answer)) for point, (cue, answer) in stored.items()}


def _encoded(ledger: Ledger) -> bytes:
    stored = {"format": _FORMAT, "makers": None if ledger.unused is None else _MAKERS, **ledger._asdict()}
    return json.dumps(stored, ensure_ascii=False, sort_keys=True).encode()
