"""A subject's points: listing them, and showing one in full."""

from typing import Any, Literal, NamedTuple

from weakspot.app.subjects import load_subject
from weakspot.engine.prerequisites import waits_on, with_merged
from weakspot.home.clock import At
from weakspot.home.places import SubjectName
from weakspot.points.moving import tables_named
from weakspot.points.selection import Choice
from weakspot.reports.search import Entry, Search
from weakspot.reports.states import LEVELS, PointStatus, StateName, level, states, status_of, weak_spots
from weakspot.trackers.cache import TrackerCache
from weakspot.trackers.dates import write_date
from weakspot.trackers.model import TAGS, Point, Tracker, WeakSpot
from weakspot.trackers.notes import notes_of
from weakspot.trackers.sections import full_topic, topic_path
from weakspot.trackers.sources import without_card_keys
from weakspot.writer import history_cache
from weakspot.writer.changes import find_point
from weakspot.writer.records import Record

StateFilter = StateName | Literal["weak-spot"]

PAGE_SIZE = 50

_searches = TrackerCache[Search]()


class ListedPoint(NamedTuple):
    point: Point
    topic: str  # with the headings above it
    waits_on: list[str]


class PointList(NamedTuple):
    tracker: Tracker
    points: list[ListedPoint]


class PointSummary(NamedTuple):
    """A point, and where it stands today."""

    point: Point
    state: PointStatus
    topics: tuple[str, ...]  # outermost first
    level: int  # from 0, for a new point
    mastery: str  # the level's name
    weak_spot: WeakSpot | None


class PointPage(NamedTuple):
    total: int  # on all pages
    points: list[PointSummary]


class PointDetails(NamedTuple):
    summary: PointSummary
    notes: str
    source: str  # as a reader should see it
    history: list[Record]  # its answers, with those of the points that were merged into it


def list_points(name: SubjectName, *, topic: str | None = None, tag: str | None = None) -> PointList:
    """All the points, or those of a topic or a tag, in file order."""
    tracker = load_subject(name).tracker
    chosen = Choice(topic=topic, tag=tag, everything=True).rows(tracker)
    listed = [ListedPoint(point, full_topic(point), waits_on(point, tracker.points)) for point in chosen]
    return PointList(tracker, listed)


def page_of_points(
    name: SubjectName,
    *,
    search: str = "",
    state: StateFilter | None = None,
    topic: str | None = None,
    offset: int = 0,
    at: At = None,
) -> PointPage:
    """The best matches come first. With no search, a dated state goes by date, and the rest in file order."""
    subject, tracker = loaded = load_subject(name)
    state_of = states(tracker, loaded.now(at))
    if search.strip():
        index = _searches.get(tracker, lambda: Search(Entry(subject, one) for one in tracker.points.values()))
        found = [state_of[entry.point.id] for entry in index.matches(search)]
    else:
        found = [state_of[point_id] for point_id in (state_of if state else tracker.points)]
    if state == "weak-spot":
        weak = weak_spots(tracker)
        found = [one for one in found if one.point.id in weak]
    elif state:
        found = [one for one in found if one.name == state]
    if topic:
        found = [one for one in found if topic in one.point.within.topics]
    return PointPage(
        len(found), [summary_of_point(tracker, one) for one in found[offset : offset + PAGE_SIZE]]
    )


def point_details(name: SubjectName, point_id: str, *, at: At = None) -> PointDetails:
    """All that the tracker and the history hold about a point. `app/sources.py` has its passages."""
    subject, tracker = loaded = load_subject(name)
    point = find_point(tracker, point_id)
    return PointDetails(
        summary_of_point(tracker, status_of(point, tracker, loaded.now(at))),
        notes_of(point),
        without_card_keys(point.source),
        history_cache.answers_to_rows(subject, tracker, with_merged(point, tracker.points)),
    )


def topic_of(name: SubjectName, point_id: str) -> str:
    """The topic for a new point that is to stand beside this one. It is empty if no such point can."""
    point = find_point(tracker := load_subject(name).tracker, point_id)
    return full_topic(point) if tables_named(tracker, full_topic(point)) else ""


def point_fields(point: Point) -> dict[str, Any]:
    """A point's row as JSON, for scripts and the dashboard."""
    return {
        "id": point.id,
        "point": point.cue,
        "answer": point.answer,
        "source": point.source,
        "status": list(point.status),
        "needs": list(point.needs),
        "marks": point.schedule.marks,
        "last": write_date(point.schedule.last) or None,
        "due": write_date(point.schedule.due) or None,
    } | ({"tags": list(point.tags)} if TAGS in point.within.columns else {})


def summary_of_point(tracker: Tracker, state: PointStatus) -> PointSummary:
    point, reached = state.point, level(state.point)
    return PointSummary(point, state, topic_path(point), reached, LEVELS[reached], tracker.spot(point.id))
