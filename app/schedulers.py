"""A subject's scheduler. Choosing another changes one line of its tracker, and no date that is set."""

from weakspot.home.errors import Refusal
from weakspot.home.places import SubjectName, find_subject
from weakspot.points.ingest.settings import set_setting
from weakspot.trackers.front_matter import SCHEDULERS
from weakspot.writer.edit import edit_tracker


def schedulers() -> dict[str, str]:
    """Those that a subject may have, each with its name on a screen. The first is the default."""
    return dict(SCHEDULERS)


def set_scheduler(subject: SubjectName, name: str) -> None:
    if name not in SCHEDULERS:
        raise Refusal("bad-setting", f"there is no scheduler {name!r}; give one of {', '.join(SCHEDULERS)}")
    edit_tracker(find_subject(subject), lambda tracker: set_setting(tracker, "scheduler", [name]))
