"""Whether a tracker waits to be joined or restored, so that a front end can offer it."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Literal, NamedTuple

from weakspot.home.conflicts import conflict_copies
from weakspot.home.errors import Refusal
from weakspot.home.moves import last_good_copies
from weakspot.home.places import Subject
from weakspot.trackers.cache import current_tracker
from weakspot.trackers.problems import Unreadable
from weakspot.writer.catching_up import recently_behind


class Mending(NamedTuple):
    """The way to mend a tracker, and the reason for it."""

    way: Literal["join", "restore"]
    is_readable: bool
    copies: Sequence[Path] = ()
    has_markers: bool = False
    lacking: Sequence[str] = ()  # points whose saved answers are not in the tracker
    cause: str = ""  # why it can't be read


def mending_for(subject: Subject, *, reads_histories: bool = True) -> Mending | None:
    """None if the tracker needs neither, or neither would help. Without the histories it is quicker."""
    try:
        tracker = current_tracker(subject)
    except Unreadable as error:
        return _for_unreadable(subject, error)
    if copies := conflict_copies(subject.file):
        return Mending("join", is_readable=True, copies=copies)
    lacking = recently_behind(subject, tracker).rows if reads_histories else []
    return Mending("join", is_readable=True, lacking=lacking) if lacking else None


def _for_unreadable(subject: Subject, error: Unreadable) -> Mending | None:
    from weakspot.writer.joining.files import work_out  # here, so that sound trackers skip the import

    with suppress(Refusal, OSError):
        joining = work_out(subject, {})
        # With one file, a join mends only markers and repeated IDs. It would leave lost rows lost.
        if joining.copies or joining.had_markers or joining.report.renumbered:
            return Mending("join", False, [*joining.copies], joining.had_markers, cause=error.in_both_forms)
    if error.code != "disk" and any(last_good_copies(subject.state)):
        return Mending("restore", is_readable=False, cause=error.in_both_forms)
    return None
