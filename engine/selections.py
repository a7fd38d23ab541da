"""Sessions whose points are chosen at the start, whatever their dates: a cram, and a mock exam."""

from collections.abc import Sequence
from itertools import zip_longest

from weakspot.engine.chance import chance
from weakspot.engine.days import Now
from weakspot.engine.rounds import in_rounds
from weakspot.trackers.model import Point, Tracker


def is_weak(tracker: Tracker, point: Point) -> bool:
    return point.id in tracker.queue or bool(point.schedule.marks and not point.schedule.streak)


def to_cram(tracker: Tracker, rows: Sequence[Point], now: Now) -> list[str]:
    """Weak and missed points, and then unseen ones. Today's go last, so that a second cram moves on."""
    weak = sorted((one for one in rows if is_weak(tracker, one)), key=lambda one: one.schedule.streak)
    unseen = [point for point in rows if not point.schedule.marks and point.id not in tracker.queue]
    return [point.id for point in sorted(weak + unseen, key=lambda point: point.schedule.last == now.day)]


def for_a_mock(rows: Sequence[Point], length: int, seed: str) -> list[str]:
    """A point from each topic before a second from any, with the outer headings taking turns."""
    shuffled = sorted(rows, key=lambda point: chance(point.id, seed))
    dealt = _dealt(shuffled, depth=0)
    return [point.id for point in in_rounds(dealt, [(0, point.within.topics) for point in dealt])[:length]]


def _dealt(points: Sequence[Point], depth: int) -> list[Point]:
    """One from under each heading at this depth in turn, and likewise within each heading."""
    groups: dict[tuple[str, ...], list[Point]] = {}
    for point in points:
        groups.setdefault(point.within.topics[: depth + 1], []).append(point)
    hands = [_dealt(own, depth + 1) if len(topics) > depth else own for topics, own in groups.items()]
    return [point for turn in zip_longest(*hands) for point in turn if point]
