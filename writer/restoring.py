"""Bringing back a tracker that is damaged, or that lacks answers."""

from contextlib import suppress
from functools import partial
from pathlib import Path

from weakspot.engine.answers import PointState
from weakspot.home.errors import Refusal
from weakspot.home.messages import arising_in
from weakspot.home.moves import last_good_copies
from weakspot.home.places import Subject
from weakspot.trackers.model import Tracker
from weakspot.trackers.problems import Unreadable
from weakspot.trackers.read import parse_tracker, read_tracker
from weakspot.trackers.salvage import Salvage
from weakspot.trackers.splice import Splice
from weakspot.writer import changes, splices
from weakspot.writer.catching_up import rows_behind, whole_histories, with_states
from weakspot.writer.disk import replace_file
from weakspot.writer.edit import after_steps
from weakspot.writer.owners import Owners
from weakspot.writer.tracker_file import current_bytes, keeps_changing, spare_name, swap, tracker_lock


def restore(subject: Subject) -> Path | None:
    """Bring back the last good copy of a tracker that can't be read, and the answers that the file lacks.

    Returns where the file that was replaced is kept.
    """
    if not subject.state.exists():
        raise _no_copy(subject)  # before the lock makes a state folder for a mistyped name
    with tracker_lock(subject):
        try:
            good = read_tracker(subject)
            found: bytes | None = good.data
        except Unreadable:
            found = current_bytes(subject)
            good = _with_what_is_shown(subject, _last_good(subject), found or b"")
        data = with_states(good, rows_behind(good, Owners(good, whole_histories(subject)))).data
        if data == found:
            cause = "the tracker is whole and lacks no answer, so it was left alone"
            fix = f"the last good copy is {subject.last_good}, should you want it all the same"
            raise Refusal("not-damaged", arising_in(subject.path, f"{cause}; {fix}", 1))
        kept = None
        if found:
            replace_file(kept := spare_name(subject), found)
        if not swap(subject, found, data, "join"):
            raise keeps_changing(subject)
        return kept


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


def _with_what_is_shown(subject: Subject, good: Tracker, damaged: bytes) -> Tracker:
    """The good copy with the rows and the marks that the damaged file has besides, from another device."""
    salvage = Salvage(good, damaged)
    good = after_steps(good, partial(_add_rows, salvage))
    owners, states = Owners(good, whole_histories(subject)), dict[str, PointState]()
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
    return [
        splices.insert_below(tracker.data, above.line.start, [splices.row_for(above.within, cells)])
        for above, cells in salvage.new_rows
    ]
