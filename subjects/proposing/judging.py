"""The proposals that wait for the learner's yes or no."""

from typing import NamedTuple

from weakspot.home.places import Subject
from weakspot.subjects import curate
from weakspot.subjects.choosing import Choice
from weakspot.trackers.model import Point, Tracker


class Proposal(NamedTuple):
    point: Point
    need: str = ""  # the ID of a proposed link; empty when the point itself is proposed


def proposals_in(tracker: Tracker) -> list[Proposal]:
    """Points first, and then links."""
    rows = [
        point for point in tracker.points.values() if "retired" not in point.status and not point.merged_into
    ]
    return [Proposal(point) for point in rows if "proposed" in point.status] + [
        Proposal(point, need[:-1])
        for point in rows
        for need in point.needs
        if need.endswith("?") and need[:-1] in tracker.points
    ]


def decide(subject: Subject, point: Point, need: str, *, is_confirmed: bool) -> None:
    row = Choice([point.id])
    if need:
        (curate.link if is_confirmed else curate.unlink)(subject, row, [need])
    elif is_confirmed:
        curate.confirm(subject, row, with_links=False)
    else:
        curate.drop(subject, row)
