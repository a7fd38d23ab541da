"""The trackers of the home folder."""

from collections.abc import Callable, Iterator, Sequence

from weakspot.home.places import Subject, home_files
from weakspot.trackers.model import Tracker
from weakspot.trackers.problems import Unreadable
from weakspot.trackers.read import NO_TABLE, read_tracker

Reader = Callable[[Subject], Tracker]


def home_trackers(
    others: Sequence[Subject] = (), *, read: Reader = read_tracker
) -> Iterator[tuple[Subject, Tracker | Unreadable]]:
    """Each subject with its tracker, or with why that can't be read. Other Markdown files are left out."""
    for subject in dict.fromkeys([*home_files(), *others]):
        try:
            yield subject, read(subject)
        except Unreadable as error:
            if error.problems[-1].cause != NO_TABLE or subject.state.exists():
                yield subject, error
