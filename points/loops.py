"""Edits that must not leave rows waiting on each other."""

from collections import deque

from weakspot.engine.prerequisites import survivor
from weakspot.home.errors import Refusal
from weakspot.home.messages import arising_in
from weakspot.home.places import Subject
from weakspot.trackers.model import Tracker
from weakspot.trackers.splice import Splice
from weakspot.writer.edit import EditStep, edit_tracker

Links = dict[str, list[str]]


def edit_without_loops(subject: Subject, *steps: EditStep) -> Tracker:
    """The check is made under the write lock, so two edits at one moment can't make a loop between them."""
    before: Links = {}

    def look(tracker: Tracker) -> list[Splice]:
        before.clear()
        before.update(links_of(tracker))
        return []

    def look_again(tracker: Tracker) -> list[Splice]:
        links = links_of(tracker)
        for point_id, needs in links.items():
            for need in (need for need in needs if need not in before.get(point_id, ())):
                if way_back := way(links, need, point_id):
                    cause = f"this would make a loop ({' needs '.join([point_id, *way_back])})"
                    line = tracker.points[point_id].line.number
                    raise Refusal(
                        "loop", arising_in(tracker.path, f"{cause}; take one of those links out first", line)
                    )
        return []

    return edit_tracker(subject, look, *steps, look_again)


def links_of(tracker: Tracker, *, with_proposed: bool = False) -> Links:
    """The rows that each row waits on. A row that is set aside counts too, since it may come back."""
    rows = (point for point in tracker.points.values() if not point.merged_into)
    links: Links = {}
    for point in rows:
        needs = [need.rstrip("?") for need in point.needs] if with_proposed else point.needs
        others = (survivor(need, tracker.points) for need in needs)
        links[point.id] = [other.id for other in others if other and other.id != point.id]
    return links


def way(links: Links, start: str, goal: str) -> list[str]:
    """The shortest chain of rows by which `start` waits on `goal`. It is empty if there is none."""
    ways, queue = {start: [start]}, deque([start])
    while queue and goal not in ways:
        for need in links.get(at := queue.popleft(), ()):
            if need not in ways:
                ways[need] = [*ways[at], need]
                queue.append(need)
    return ways.get(goal, [])
