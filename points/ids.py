"""IDs for new rows."""

import re
from collections.abc import Iterator
from itertools import count

from weakspot.home.places import Subject
from weakspot.trackers.model import Tracker
from weakspot.writer import deletions, history_cache, pending


def fresh_ids(subject: Subject, tracker: Tracker, *, dry_run: bool = False) -> Iterator[str]:
    """Above every ID that anything still names, so that a new row never inherits a deleted one's past."""
    used = {*tracker.points, *tracker.left_out, *tracker.queue, *deletions.deleted_ids(subject)}
    used.update(need for point in tracker.points.values() for need in point.needs)
    used.update(history_cache.points_named(subject, dry_run=dry_run))
    used.update(record.point for record in pending.read(subject)[0])
    numbers = [int(found[1]) for name in used if (found := re.fullmatch(r"P([0-9]{1,9})\??", name))]
    return (f"P{number}" for number in count(max(numbers, default=0) + 1))
