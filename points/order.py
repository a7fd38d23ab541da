"""The order of a course's points: lecture by lecture, with the points of one example kept apart."""

from collections import deque
from collections.abc import Iterator, Sequence
from itertools import groupby, zip_longest

from weakspot.points.candidates import Candidate

MORE_EXAMPLES = "More examples"

_APART = 2  # other points between two from one example, since each shows the next one's working


def in_order(points: Sequence[Candidate]) -> list[Candidate]:
    by_lecture = sorted(points, key=lambda point: point.lecture)
    return [
        point
        for _, own in groupby(by_lecture, key=lambda p: (p.lecture, p.title))
        for point in _spaced(list(own))
    ]


def with_diagrams(points: Sequence[Candidate], diagrams: Sequence[Candidate]) -> list[Candidate]:
    """Each diagram goes after the last point that comes no later in its file."""
    placed = list(points)
    for diagram in diagrams:
        file, _, place = diagram.sources[0]
        own = [n for n, point in enumerate(placed) if point.sources[0].file == file]
        earlier = [n + 1 for n in own if placed[n].sources[0].number <= place]
        placed.insert(max(earlier, default=own[0] if own else len(placed)), diagram)
    return placed


def _spaced(points: Sequence[Candidate]) -> list[Candidate]:
    """Within each section as far as it has room. What is left closes the document, one from each in turn."""
    placed: list[Candidate] = []
    left: dict[int, list[Candidate]] = {}
    for _, section in groupby(points, key=lambda point: point.section):
        for point in _place(list(section), placed):
            left.setdefault(point.example, []).append(point)
    in_turn = [point for round_ in zip_longest(*left.values()) for point in round_ if point]
    if len(left) == 1 and in_turn[0].section == placed[-1].section:  # there is nothing to put between them
        return placed + in_turn
    return placed + [point._replace(section=MORE_EXAMPLES) for point in in_turn]


def _place(section: Sequence[Candidate], placed: list[Candidate]) -> Iterator[Candidate]:
    """Add to `placed` what fits, and give back the rest."""

    def fits(point: Candidate) -> bool:
        return not point.example or all(other.example != point.example for other in placed[-_APART:])

    coming, waiting = deque(section), list[Candidate]()
    while True:
        if ready := next(filter(fits, waiting), None):
            waiting.remove(ready)
            placed.append(ready)
        elif coming:
            waiting.append(coming.popleft())
        else:
            yield from waiting
            return
