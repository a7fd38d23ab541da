"""The rows that a session could still need, however it goes."""

from collections.abc import Iterable, Mapping
from datetime import datetime

from weakspot.engine.prerequisites import merge_chain, waits_on
from weakspot.engine.waiting import Waiting
from weakspot.trackers.model import Point, Tracker


def within_reach(tracker: Tracker, left: Waiting, length: int, asked: Iterable[str]) -> set[str]:
    """Their IDs, with those in `asked`.

    It holds for the rest of the study day, while nothing is skipped and only this session saves.
    """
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

    return _with_needs(reach, tracker.points)


def _with_needs(point_ids: set[str], points: Mapping[str, Point]) -> set[str]:
    """With the rows that they need, so that a new row can be judged and a miss can name the weak ones.

    A needed row that is new brings its own needs too, which tell whether it is free. An ID that a row
    names is included even if no row has it.
    """
    reach = set(point_ids)
    to_follow = [points[point_id] for point_id in point_ids if point_id in points]
    while to_follow:
        for need in to_follow.pop().needs:
            chain = list(merge_chain(need, points))
            fresh = [other for other in chain if other.id not in reach]
            reach.update([need], (other.merged_into for other in chain if other.merged_into))
            to_follow += [other for other in fresh if not other.schedule.marks]
    return reach
