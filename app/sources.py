"""What stands around a point in the files that it comes from."""

from typing import NamedTuple

from weakspot.app.subjects import load_subject
from weakspot.home.places import SubjectName
from weakspot.points.provenance import SourceExcerpt, source_excerpts
from weakspot.points.verify import SpokenClaim, spoken_claims
from weakspot.trackers.model import Point
from weakspot.trackers.sources import read_sources, write_sources
from weakspot.writer.changes import find_point


class PointSources(NamedTuple):
    point: Point
    excerpts: list[SourceExcerpt]
    claim: SpokenClaim | None = None  # if it is unverified: what was said, beside the closest written words


def all_sources(name: SubjectName, point_id: str) -> PointSources:
    """An excerpt for each of the point's sources."""
    subject, tracker = load_subject(name)
    point = find_point(tracker, point_id)
    claims = spoken_claims(subject, tracker) if point.is_waiting else []
    claim = next((one for one in claims if one.point is point), None)
    return PointSources(point, list(source_excerpts(subject, tracker, point)), claim)


def placed_sources(name: SubjectName, point_id: str) -> PointSources:
    """An excerpt for each source that names a place.

    An exercise's own file has none, since it holds only blanks for its figures.
    """
    subject, tracker = load_subject(name)
    point = find_point(tracker, point_id)
    placed = [source for source in read_sources(point.source)[1 if point.is_exercise else 0 :] if source.unit]
    excerpts = source_excerpts(subject, tracker, point._replace(source=write_sources(placed)))
    return PointSources(point, list(excerpts))
