"""Choose a subject's scheduler, which changes one line of its tracker and no date that is set already."""

from weakspot.home.errors import Refusal
from weakspot.home.places import Subject
from weakspot.points.ingest.settings import set_setting
from weakspot.trackers.front_matter import SCHEDULERS
from weakspot.trackers.model import Tracker
from weakspot.writer.edit import edit_tracker


def set_scheduler(subject: Subject, name: str) -> Tracker:
    if name not in SCHEDULERS:
        raise Refusal("bad-setting", f"there is no scheduler {name!r}; give one of {', '.join(SCHEDULERS)}")
    return edit_tracker(subject, lambda tracker: set_setting(tracker, "scheduler", [name]))
