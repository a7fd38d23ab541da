"""The rows that a session could still need, so that a turn may leave all the others unread."""

from collections.abc import Iterable
from datetime import datetime

from weakspot.engine.prerequisites import merge_chain, waits_on
from weakspot.engine.waiting import Waiting
from weakspot.trackers.model import Tracker


def within_reach(tracker: Tracker, left: Waiting, length: int, asked: Iterable[str]) -> set[str]:
    """Holds for the rest of the study day, while nothing is skipped and only this session saves."""
    reach = set(asked)
    reach.update(retest.point.id for retest in left.cold[:length] + left.weak_spots[:length])
    reach.update(point.id for point in left.new[:length])
    reach.update(point.id for point in left.later if isinstance(point.schedule.due, datetime))

    blocked = {point.id: waits_on(point, tracker.points) for point in left.blocked}
    for _ in range(length):  # each right answer can open one more layer
        opened = [point_id for point_id, needs in blocked.items() if reach.issuperset(needs)]
        if not opened:
            break
        reach.update(opened)
        for point_id in opened:
            del blocked[point_id]

    # A needed row is shown so that it can be judged, and then its own needs must be too:
    # a blocked row would look free without them.
    # A miss names the weak rows that it needs, so those of a marked row are shown as well.
    rows = [tracker.points[point_id] for point_id in reach if point_id in tracker.points]
    reach.update(
        other.id for point in rows for need in point.needs for other in merge_chain(need, tracker.points)
    )
    unseen = [point_id for point_id in reach if point_id in tracker.points]
    while unseen:
        point = tracker.points[unseen.pop()]
        if point.schedule.marks:
            continue
        for need in point.needs:
            fresh = [other.id for other in merge_chain(need, tracker.points) if other.id not in reach]
            reach.update(fresh)
            unseen += fresh
    return reach
