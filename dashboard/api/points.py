"""A subject and its points, with their passages and pictures."""

from collections import Counter
from datetime import datetime
from typing import Annotated, Literal

from fastapi import APIRouter, Query
from starlette.responses import FileResponse, Response

from weakspot.app import curating
from weakspot.dashboard.api.shared import Body, Current, Json, Offset, Place, Short, Time, weight_of
from weakspot.dashboard.api.today import plan_json
from weakspot.dashboard.own_files import READING, about_own_files, cited_pdf, shown_picture
from weakspot.dashboard.passages import first_place, sources_of
from weakspot.dashboard.rich import inline, rich
from weakspot.dashboard.shelf import Loaded
from weakspot.engine.prerequisites import merge_chain
from weakspot.home.errors import Refusal
from weakspot.material.limits import CannotRead
from weakspot.material.readers.pdf.pictures import page_picture
from weakspot.points.choosing import Choice
from weakspot.points.proposing.proposals import waiting_proposals
from weakspot.reports.listing import point_fields
from weakspot.reports.states import LEVELS, StateName, level
from weakspot.session.planning import todays_plan
from weakspot.trackers.model import Point
from weakspot.trackers.notes import notes_of
from weakspot.trackers.sections import coverage_items, topic_path
from weakspot.writer import history, pending, replay
from weakspot.writer.changes import find_point

router = APIRouter(prefix="/subjects/{name}")

PAGE_ROWS = 50

_PROBLEMS_SHOWN = 20


class Retire(Body):
    point: Short
    retired: bool


@router.get("")
def subject(loaded: Current, at: Time) -> Json:
    tracker, now = loaded.tracker, loaded.now(at)
    return {
        "name": loaded.subject.name,
        "title": tracker.settings.subject,
        "path": str(tracker.path),
        "today": now.day,
        "coverage": [*map(inline, about_own_files(tracker, [text for text, _ in coverage_items(tracker)]))],
        "problems": [problem.describe(tracker.path) for problem in tracker.problems[:_PROBLEMS_SHOWN]],
        "points": len(tracker.points),
        "states": Counter(state.name for state in loaded.states(at).values()),
        "weak_spots": len(_weak_spots(loaded)),
        "proposals": len(waiting_proposals(tracker)),
        "queued": len(pending.read(loaded.subject)[0]),
        "topics": loaded.kept("topics", None, lambda: _topics(loaded)),
        "plan": plan_json(todays_plan(loaded.subject, tracker, now)),
    }


@router.get("/points")
def points(
    loaded: Current,
    at: Time,
    search: Annotated[str, Query(max_length=200)] = "",
    state: StateName | Literal["weak-spot"] | None = None,
    topic: str | None = None,
    offset: Offset = 0,
) -> Json:
    """The best matches first. With no search, dated states go by date, and the rest in file order."""
    everything, states = loaded.tracker.points, loaded.states(at)
    if search.strip():
        found = [entry.point for entry in loaded.matches(search)]
    else:
        found = [everything[one] for one in (states if state else everything)]
    if state == "weak-spot":
        weak = _weak_spots(loaded)
        found = [point for point in found if point.id in weak]
    elif state:
        found = [point for point in found if states[point.id].name == state]
    if topic:
        found = [point for point in found if topic in point.within.topics]
    rows = [_row(loaded, point, at) for point in found[offset : offset + PAGE_ROWS]]
    return {"total": len(found), "page_size": PAGE_ROWS, "points": rows}


@router.get("/point")
def point_in_full(loaded: Current, at: Time, point: str) -> Json:
    row, points = find_point(loaded.tracker, point), loaded.tracker.points
    answers = history.marked_answers(loaded.subject)
    return _row(loaded, row, at) | {
        "view": {"point": rich(row.cue), "answer": rich(row.answer), "notes": rich(notes_of(row))},
        "place": first_place(row.source),
        "askable": row.askable,
        "history": [
            {"at": one.at, "result": one.result, "saved": one.saved, "words": one.words}
            for one in answers
            if row in merge_chain(one.point, points)
        ],
    }


@router.get("/sources")
def sources(loaded: Current, point: str) -> Json:
    return {"sources": sources_of(loaded, find_point(loaded.tracker, point))}


@router.get("/page", response_class=Response)
def pdf_page(loaded: Current, file: str, page: int) -> Response:
    path = cited_pdf(loaded, file)
    try:
        with READING:
            return Response(page_picture(path, page), media_type="image/png")
    except CannotRead as error:
        raise Refusal("no-file", f"{path}: {error}") from None


@router.get("/picture", response_class=Response)
def picture(loaded: Current, file: str) -> Response:
    return FileResponse(shown_picture(loaded, file))


@router.post("/retire")
def retire(place: Place, body: Retire) -> Json:
    change = curating.drop if body.retired else curating.bring_back
    with READING:  # for Coverage is worked out again
        return {"changed": change(place, Choice([body.point]))}


@router.post("/replay")
def save_queued(place: Place) -> Json:
    return {"answers": replay(place.path)}


def _weak_spots(loaded: Loaded) -> set[str]:
    points = loaded.tracker.points
    return {one for one in loaded.tracker.queue if one in points and points[one].askable}


def _topics(loaded: Loaded) -> list[str]:
    first_rows = {point.within.table.header.number: point for point in loaded.tracker.points.values()}
    return list(dict.fromkeys(topic for point in first_rows.values() for topic in topic_path(point)))


def _row(loaded: Loaded, point: Point, at: datetime) -> Json:
    state, spot = loaded.states(at)[point.id], loaded.tracker.spot(point.id)
    return point_fields(point) | {
        "topics": topic_path(point),
        "state": state.name,
        "weight": weight_of(point),
        "next": state.next,
        "waits_on": state.waits_on,
        "level": level(point),
        "mastery": LEVELS[level(point)],
        "weak_spot": spot and {"since": spot.since, "retest": spot.retest, "note": inline(spot.note)},
        "view": {"point": inline(point.cue), "answer": inline(point.answer)},
    }
