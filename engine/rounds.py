"""The order of new points before an exam: round the topics, heaviest first."""

from collections import Counter
from collections.abc import Collection, Sequence
from functools import cache

from weakspot.trackers.model import CORE, DETAIL, EXAM_HINT, Point
from weakspot.trackers.sections import INFERRED, POINTS

_TIERS = {EXAM_HINT: 0, CORE: 1, DETAIL: 3}
_UNTAGGED = 2


def round_the_topics(rows: Sequence[Point]) -> list[Point]:
    """Each topic's first row of a weight, then each one's second, and so on.

    Give it the marked rows too. They keep their turns, so a session takes up the round where it was left.
    """
    tables = {row.within.table.header.number: row.within for row in rows}
    paths = {
        line: tuple(name for name in table.topics if name not in (POINTS, INFERRED))
        for line, table in tables.items()
    }
    depth = _depth_of_topics(paths.values())
    return in_rounds(rows, [(_tier(row.tags), paths[row.within.table.header.number][:depth]) for row in rows])


def in_rounds(rows: Sequence[Point], groups: Sequence[tuple[int, tuple[str, ...]]]) -> list[Point]:
    """Tier by tier, each topic's first row and then each one's second.

    `groups` has each row's tier and topic.
    """
    taken = Counter[tuple[int, tuple[str, ...]]]()
    turns = {}
    for row, (tier, topic) in zip(rows, groups, strict=True):
        taken[tier, topic] += 1
        turns[row.id] = tier, taken[tier, topic]
    return sorted(rows, key=lambda row: turns[row.id])


@cache
def _tier(tags: tuple[str, ...]) -> int:
    names = {tag.casefold().removeprefix("#") for tag in tags}
    return min((tier for name, tier in _TIERS.items() if name in names), default=_UNTAGGED)


def _depth_of_topics(paths: Collection[tuple[str, ...]]) -> int:
    """How many headings name a topic: those down to the outermost that differ."""
    deepest = max(map(len, paths), default=0)
    for depth in range(deepest):
        if len({path[depth] for path in paths if len(path) > depth}) > 1:
            return depth + 1
    return deepest
