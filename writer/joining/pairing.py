"""Which rows of two copies are one point, and the ID that each point is to have."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from itertools import count
from typing import NamedTuple

from weakspot.trackers.model import Point, Tracker
from weakspot.writer.owners import TELLING_LETTERS

Key = Callable[[Point], Hashable]
Wording = tuple[str, str]
Names = dict[str, str]  # for each ID of a copy, the ID of that point once they are joined


def wording(point: Point) -> Wording:
    return point.cue, point.answer


def _telling_answer(point: Point) -> Hashable:
    """A long one, or one whose source is a place in a file. Many points have the same short answer."""
    return (
        (point.answer, point.source) if "#" in point.source or len(point.answer) >= TELLING_LETTERS else None
    )


# Surest first. A row whose key is None matches nothing by it.
_KEYS: Sequence[Key] = (
    lambda point: (point.id, point.cue, point.answer),
    wording,
    lambda point: (point.id, point.cue),
    lambda point: (point.cue, point.source or point.topic),
    lambda point: (point.id, answer) if (answer := _telling_answer(point)) else None,
)
_KEYS_OF_A_VERSION: Sequence[Key] = (*_KEYS, lambda point: (point.id, point.answer), lambda point: point.id)


class Pair(NamedTuple):
    """A point's row in each copy."""

    first: Point | None
    second: Point | None

    @property
    def rows(self) -> list[Point]:
        return [row for row in self if row]


def pairs_of(
    first: Tracker, second: Tracker, origin: Callable[[Point], Wording], was_rewritten: Callable[[str], bool]
) -> list[Pair]:
    """`origin` is how a row was first worded. `was_rewritten` decides for rows that share only an ID."""
    own = {one.id: [one] for one in first.points.values()}
    partners = _matched(second.points.values(), own, (*_KEYS, origin))
    for name in (first.points.keys() - partners.values()) & (second.points.keys() - partners.keys()):
        if was_rewritten(name):
            partners[name] = name
    others = {name: second.points[other] for other, name in partners.items()}
    alone = [Pair(None, row) for row in second.points.values() if row.id not in partners]
    return [Pair(row, others.get(row.id)) for row in first.points.values()] + alone


def named(pairs: Sequence[Pair], reserved: Collection[str]) -> dict[str, Pair]:
    """Each point under an ID that it has in a copy if that is free, and otherwise under a new one."""
    points: dict[str, Pair] = {}
    used = {*reserved, *(row.id for pair in pairs for row in pair.rows)}
    numbers = [int(name[1:]) for name in used if re.fullmatch(r"P[0-9]{1,9}", name)]
    fresh = (f"P{number}" for number in count(max(numbers, default=0) + 1))
    # A point with two IDs was renumbered by an earlier join, and has one to spare.
    for pair in sorted(pairs, key=lambda pair: len({row.id for row in pair.rows})):
        own = sorted((row.id for row in pair.rows if row.id not in points), key=in_order)
        points[own[0] if own else next(fresh)] = pair
    return points


def in_order(point_id: str) -> tuple[int, str]:
    return len(point_id), point_id


def names_in(version: Tracker, points: Mapping[str, Pair]) -> Names:
    """The point that each row of an earlier version has become, where it has become one."""
    return _matched(
        version.points.values(), {name: pair.rows for name, pair in points.items()}, _KEYS_OF_A_VERSION
    )


def _matched(rows: Iterable[Point], points: Mapping[str, Sequence[Point]], keys: Sequence[Key]) -> Names:
    """For the ID of each row that is one of these points, that point's name."""
    found, waiting, free = Names(), list(rows), dict(points)
    for key in keys:
        if not (waiting and free):
            break
        index = defaultdict(list)
        for name, forms in free.items():
            for form in forms:
                index[key(form)].append(name)
        index.pop(None, None)
        for row in waiting:
            if name := next((name for name in index.get(key(row), ()) if name in free), ""):
                found[row.id] = name
                del free[name]
        waiting = [row for row in waiting if row.id not in found]
    return found
