"""Edits other than answers. They take the same lock and the same atomic replace."""

from collections.abc import Callable, Collection, Sequence
from pathlib import Path

from weakspot.home.errors import Refusal
from weakspot.home.places import Subject
from weakspot.trackers.model import Tracker
from weakspot.trackers.problems import Unreadable
from weakspot.trackers.read import parse_tracker, read_tracker
from weakspot.trackers.window import Splice
from weakspot.writer import deletions
from weakspot.writer.disk import replace_file
from weakspot.writer.drain import Drain
from weakspot.writer.records import new_id
from weakspot.writer.splices import spliced
from weakspot.writer.tracker_file import TRIES, current_bytes, keep_copy, keeps_changing, swap, tracker_lock

Step = Callable[[Tracker], Sequence[Splice]]


def edit_tracker(subject: Subject, *steps: Step, removing: Collection[str] = ()) -> Tracker:
    """Run each step on the tracker as the one before left it, and save them all at once.

    An edit that loses a row is refused, unless `removing` names it.
    """
    if not subject.file.is_file():
        read_tracker(subject)  # refuses before the lock makes a state folder for a mistyped name
    with tracker_lock(subject):
        Drain(subject).run()
        for _ in range(TRIES):
            before = read_tracker(subject)
            after = after_steps(before, *steps, removing=removing)
            if after.data == before.data or swap(subject, before.data, after.data):
                return after
    raise keeps_changing(subject)


def after_steps(before: Tracker, *steps: Step, removing: Collection[str] = ()) -> Tracker:
    """The tracker as these steps would leave it. Nothing is written."""
    after = before
    for step in steps:
        if splices := step(after):
            after = parse_tracker(spliced(after.data, splices), before.path)
    if lost := before.points.keys() - after.points.keys() - set(removing):
        line = before.points[min(lost)].line.number
        cause = f"this edit would leave {min(lost)} unreadable, so nothing was written"
        raise Refusal("no-round-trip", f"{before.path}:{line}: {cause}; run `weakspot check`")
    return after


def create_tracker(subject: Subject, text: str) -> bool:
    """Write a new tracker, unless there is one by now."""
    parse_tracker(text.encode(), subject.path)
    with tracker_lock(subject):
        if subject.file.exists():
            return False
        if subject.last_good.exists():  # all that is left of an earlier tracker with this name
            subject.last_good.replace(_spare_name(subject))
        if deletions.folder(subject).exists():
            deletions.folder(subject).replace(_spare_name(subject))
        return swap(subject, None, text.encode())


def remember_as_good(subject: Subject, tracker: Tracker) -> None:
    """Refresh the last good copy with the learner's own edits, if the lock is free."""
    try:
        if not subject.last_good.exists() or subject.last_good.read_bytes() != tracker.data:
            with tracker_lock(subject, wait_seconds=0):
                if current_bytes(subject) == tracker.data:
                    keep_copy(subject, tracker.data)
    except (Refusal, OSError):
        return


def restore(subject: Subject) -> Path | None:
    """Bring back the last good copy of a tracker that can't be read. Returns where the bad one is kept."""
    if not subject.last_good.exists():
        fix = "bring it back from git or from your own backup"
        raise Refusal("no-copy", f"{subject.path}:1: there is no last good copy; {fix}")
    with tracker_lock(subject):
        try:
            read_tracker(subject)
        except Unreadable:
            good = parse_tracker(subject.last_good.read_bytes(), subject.last_good).data
        else:
            fix = f"the last good copy is {subject.last_good}, should you want it all the same"
            raise Refusal(
                "not-damaged", f"{subject.path}:1: the tracker is whole, so it was left alone; {fix}"
            )
        bad, kept = current_bytes(subject), None
        if bad:
            replace_file(kept := _spare_name(subject), bad)
        if not swap(subject, bad, good):
            raise keeps_changing(subject)
        return kept


def _spare_name(subject: Subject) -> Path:
    return subject.state / f"replaced-{new_id()}.bak"
