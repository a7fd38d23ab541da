"""What other programs have done around a tracker, as warnings for a session's start and for `check`."""

from weakspot.home.conflicts import conflict_copies
from weakspot.home.places import Subject
from weakspot.home.words import some_of
from weakspot.trackers.model import Tracker
from weakspot.trackers.problems import Problem, warning
from weakspot.writer.catching_up import Lag, recently_behind


def copies_left(subject: Subject) -> list[Problem]:
    fix = f"join it with `weakspot sync {subject.argument}`; if it is another subject, rename it"
    return [
        warning(1, f"{copy.name} beside it looks like a sync tool's conflict copy, and is not read", fix)
        for copy in conflict_copies(subject.file)
    ]


def answers_overwritten(subject: Subject, tracker: Tracker, lag: Lag | None = None) -> list[Problem]:
    if not (points := (lag or recently_behind(subject, tracker)).rows):
        return []
    cause = f"saved answers to {some_of(points)} are not in the file"
    fix = (
        f"if an editor or a sync tool wrote an older copy over it, run `weakspot restore {subject.argument}`"
    )
    return [warning(tracker.points[points[0]].line.number, cause, fix)]
