"""Bringing back a tracker that is damaged, or that lacks answers."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from weakspot.engine.answers import PointState
from weakspot.home.conflicts import conflict_copies
from weakspot.home.errors import Refusal
from weakspot.home.messages import advising, arising_in
from weakspot.home.moves import last_good_copies
from weakspot.home.places import Subject
from weakspot.home.words import some_of
from weakspot.trackers.cells import set_cells
from weakspot.trackers.model import Tracker
from weakspot.trackers.problems import Unreadable
from weakspot.trackers.read import parse_tracker, read_tracker
from weakspot.trackers.salvage import Salvage, columns_of
from weakspot.trackers.splice import Splice
from weakspot.writer import changes, splices
from weakspot.writer.catching_up import rows_behind, whole_histories, with_states
from weakspot.writer.disk import replace_file
from weakspot.writer.edit import after_steps
from weakspot.writer.owners import Owners
from weakspot.writer.records import Record
from weakspot.writer.restoring_lines import with_its_lines
from weakspot.writer.tracker_file import current_bytes, keeps_changing, spare_name, swap, tracker_lock


class BroughtBack(NamedTuple):
    kept: Path | None  # where the file that was replaced is
    left: list[int]  # the numbers of that file's lines that could not be taken from it


def restore(subject: Subject) -> BroughtBack:
    """Bring back the last good copy of a tracker that can't be read, and the answers that the file lacks."""
    if not subject.state.exists():
        raise _no_copy(subject)  # before the lock makes a state folder for a mistyped name
    with tracker_lock(subject):
        histories, left = whole_histories(subject), set[int]()
        try:
            good = read_tracker(subject)
            found: bytes | None = good.data
        except Unreadable:
            found = current_bytes(subject)
            salvage = Salvage(_last_good(subject), found or b"")
            good, left = with_its_lines(salvage)
            steps = (partial(step, salvage) for step in (_add_rows, _add_columns, _set_cells))
            good, left = _with_its_marks(after_steps(good, *steps), salvage, histories), left | salvage.left
        data = with_states(good, rows_behind(good, Owners(good, histories))).data
        if data == found:
            raise _left_alone(subject, good)
        kept = None
        if found:
            replace_file(kept := spare_name(subject), found)
        if not swap(subject, found, data, "join"):
            raise keeps_changing(subject)
        return BroughtBack(kept, sorted(at + 1 for at in left))


def _left_alone(subject: Subject, tracker: Tracker) -> Refusal:
    cause, line = "the tracker is whole and lacks no answer, so it was left alone", 1
    fix = f"the last good copy is {subject.last_good}, should you want it all the same"
    if problem := max(tracker.problems, key=lambda problem: problem.is_error, default=None):
        cause = f"{problem.cause}; {problem.fix}. The rest can be read, so the tracker was left alone"
        line = problem.line
    elif copies := conflict_copies(subject.file):
        cause = "the tracker is whole, so it was left alone"
        fix = f"join {copies[0].name} with `weakspot sync {subject.argument}`"
    elif gone := _rows_gone(subject, tracker):
        cause = f"the tracker can be read, so it was left alone, though it no longer has {some_of(gone)}"
    return Refusal("not-damaged", arising_in(subject.path, advising(cause, fix), line))


def _rows_gone(subject: Subject, tracker: Tracker) -> list[str]:
    with suppress(Refusal):
        return [name for name in _last_good(subject).points if name not in tracker.points]
    return []


def _last_good(subject: Subject) -> Tracker:
    """This device's, or else the newest of another's, as after moving to a new disk."""
    others = sorted(last_good_copies(subject.state), key=lambda copy: copy.stat().st_mtime, reverse=True)
    for copy in (subject.last_good, *others):
        with suppress(Unreadable, FileNotFoundError):
            return parse_tracker(copy.read_bytes(), subject.path)
    raise _no_copy(subject)


def _no_copy(subject: Subject) -> Refusal:
    fix = "bring it back from git or from your own backup, and run this again for the answers since"
    return Refusal("no-copy", arising_in(subject.path, f"there is no last good copy; {fix}", 1))


def _with_its_marks(good: Tracker, salvage: Salvage, histories: Sequence[Sequence[Record]]) -> Tracker:
    """The tracker with the marks that the damaged file has besides, from another device."""
    owners, states = Owners(good, histories), dict[str, PointState]()
    for name, schedules in salvage.schedules.items():
        if (point := good.points.get(name)) and not point.within.lacks:
            own = changes.state_of(good, point)
            # A row that was cut short says nothing, and a weak spot may be in a part that was cut off.
            shown = [
                PointState(one, salvage.spots.get(name, own.spot if one == own.schedule else None))
                for one in schedules
                if one.marks or name in salvage.spots
            ]
            if (state := owners.replay(name, [own, *shown]).joined([own, *shown]).state) != own:
                states[name] = state
    return with_states(good, states)


def _add_rows(salvage: Salvage, tracker: Tracker) -> list[Splice]:
    edits = []
    for name, follows in salvage.new_rows.items():
        if name not in tracker.points:
            above = tracker.points[follows]
            text = splices.row_for(above.within, {**salvage.edits[name], "ID": name})
            edits.append(splices.insert_below(tracker.data, above.line.start, [text]))
    return edits


def _add_columns(salvage: Salvage, tracker: Tracker) -> list[Splice]:
    edits = []
    for within in tracker.tables:
        rows = (cells for name, cells in salvage.edits.items() if tracker.points[name].within is within)
        known = columns_of(within.table.header.text)
        if names := [*dict.fromkeys(name for cells in rows for name in cells if name not in known)]:
            edits += splices.with_columns(within, names)
    return edits


def _set_cells(salvage: Salvage, tracker: Tracker) -> list[Splice]:
    edits = []
    for name, cells in salvage.edits.items():
        row = tracker.points[name]
        places = columns_of(row.within.table.header.text)
        text = set_cells(row.line.text, {places[column]: value for column, value in cells.items()})
        edits.append(splices.rewrite(row.line, text))
    return edits
