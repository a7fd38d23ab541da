"""What other programs have done around a tracker, as warnings for a session's start and for `check`."""

from weakspot.home.conflicts import conflict_copies
from weakspot.home.places import Subject
from weakspot.trackers.model import Tracker
from weakspot.trackers.problems import Problem, warning
from weakspot.writer import history
from weakspot.writer.missing import missing_saves

_RECENT_BYTES = 200_000  # some 300 answers, so that a start costs the same however long the history is
_POINTS_NAMED = 5


def copies_left(subject: Subject) -> list[Problem]:
    fix = "copy what you need from it, and delete it; if it is another subject, rename it"
    return [
        warning(1, f"{copy.name} beside it looks like a sync tool's conflict copy, and is not read", fix)
        for copy in conflict_copies(subject.file)
    ]


def answers_overwritten(subject: Subject, tracker: Tracker) -> list[Problem]:
    recent = history.own_since(subject, max(history.size(subject) - _RECENT_BYTES, 0))
    # A row that lacks only a probe's weak spot is likelier to have had it deleted on purpose.
    missing = missing_saves(tracker, recent)
    if not (points := [point for point, saves in missing.items() if not all(one.probe for one in saves)]):
        return []
    more = f" and {len(points) - _POINTS_NAMED} more" if len(points) > _POINTS_NAMED else ""
    cause = f"saved answers to {', '.join(points[:_POINTS_NAMED])}{more} are not in the file"
    fix = (
        f"if an editor or a sync tool wrote an older copy over it, run `weakspot restore {subject.argument}`"
    )
    return [warning(tracker.points[points[0]].line.number, cause, fix)]
