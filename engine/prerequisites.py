"""Which rows a new point waits on."""

from collections.abc import Iterator, Mapping

from weakspot.trackers.model import Point


def merge_chain(point_id: str, points: Mapping[str, Point]) -> Iterator[Point]:
    """The row, the row that it was merged into, and so on."""
    seen = set()
    while point_id in points and point_id not in seen:
        seen.add(point_id)
        yield points[point_id]
        point_id = points[point_id].merged_into or ""


def survivor(point_id: str, points: Mapping[str, Point]) -> Point | None:
    """The row that stands for this one after any merges."""
    return next((point for point in merge_chain(point_id, points) if not point.merged_into), None)


def with_merged(point: Point, points: Mapping[str, Point]) -> set[str]:
    """The IDs of this row and of those that were merged into it, in however many steps."""
    merged = (one.id for one in points.values() if one.status and one.merged_into)
    return {point.id, *(one for one in merged if point in merge_chain(one, points))}


def prerequisites(point: Point, points: Mapping[str, Point]) -> list[Point]:
    """The rows that can hold this one back. A proposed link such as `P1?` names no row, so it can't."""
    needed = (survivor(need, points) for need in point.needs)
    return [other for other in needed if other and other.id != point.id and not other.set_aside]


def waits_on(point: Point, points: Mapping[str, Point]) -> list[str]:
    return [other.id for other in prerequisites(point, points) if not other.schedule.was_ever_right]


def loops(points: Mapping[str, Point]) -> Iterator[list[str]]:
    """Each ring of rows that need one another, as the IDs round it."""
    from graphlib import CycleError, TopologicalSorter  # only `check` looks for loops

    graph = {point.id: [other.id for other in prerequisites(point, points)] for point in points.values()}
    while True:
        try:
            TopologicalSorter(graph).prepare()
            return
        except CycleError as error:
            ring = error.args[1][::-1]
            yield ring
            graph[ring[0]] = []
