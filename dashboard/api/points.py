"""A subject and its points, with their passages and pictures."""

import json
from typing import Annotated

from fastapi import APIRouter, Query
from starlette.responses import FileResponse, Response

from weakspot.app.agreement import agree_to, folders_to_agree
from weakspot.app.answers import replay
from weakspot.app.corrections import bring_back_points, drop_points
from weakspot.app.course_pictures import pictures_beside
from weakspot.app.covers import picture_with_covers
from weakspot.app.mending import mending_for
from weakspot.app.overview import subject_overview
from weakspot.app.pictures import pdf_page
from weakspot.app.points import (
    PAGE_SIZE,
    PointSummary,
    StateFilter,
    page_of_points,
    point_details,
    point_fields,
)
from weakspot.app.redating import redate
from weakspot.app.sources import placed_sources
from weakspot.app.words.agreement import WHAT_IT_ALLOWS, asking_for
from weakspot.app.words.redating import future_in_words, redated_in_words
from weakspot.app.words.sources import first_place
from weakspot.app.words.today import plan_fields
from weakspot.dashboard.api.mending import mending_json
from weakspot.dashboard.api.shared import Body, Json, Offset, Place, Short, Time
from weakspot.dashboard.passages import excerpt_json
from weakspot.dashboard.rich import inline, rich
from weakspot.home.messages import for_page
from weakspot.points.selection import Choice
from weakspot.trackers.markup import printable

router = APIRouter(prefix="/subjects/{name}")


class AllowedFolder(Body):
    folder: Short


class Retire(Body):
    point: Short
    retired: bool


@router.get("")
def subject(place: Place, at: Time) -> Json:
    overview = subject_overview(place, at=at)
    return overview._asdict() | {
        "coverage": [*map(inline, overview.coverage)],
        "problems": [*map(for_page, overview.problems)],
        "plan": plan_fields(overview.plan),
        "mending": mending_json(mending_for(place)),
        "future": overview.future and future_in_words(overview.future),
    }


@router.post("/redate")
def mend_dates(place: Place, at: Time) -> Json:
    done = redate(place, at=at)
    return {"points": done.points, "answers": len(done.answers), "said": redated_in_words(done)}


@router.get("/points")
def points(
    place: Place,
    at: Time,
    search: Annotated[str, Query(max_length=200)] = "",
    state: StateFilter | None = None,
    topic: str | None = None,
    offset: Offset = 0,
) -> Json:
    """The best matches first. With no search, dated states go by date, and the rest in file order."""
    page = page_of_points(place, search=search, state=state, topic=topic, offset=offset, at=at)
    return {"total": page.total, "page_size": PAGE_SIZE, "points": [*map(_row, page.points)]}


@router.get("/point")
def point_in_full(place: Place, at: Time, point: str) -> Json:
    details = point_details(place, point, at=at)
    row = details.summary.point
    return _row(details.summary) | {
        "view": {"point": rich(row.cue), "answer": rich(row.answer), "notes": rich(details.notes)},
        "place": first_place(row.source),
        "askable": row.askable,
        "history": [
            {"at": one.at, "result": one.result, "saved": one.saved, "words": one.words}
            for one in details.history
        ],
    }


@router.get("/sources")
def sources(place: Place, point: str) -> Json:
    found = placed_sources(place, point)
    answer = found.point.answer
    return {"sources": [excerpt_json(one, answer, pictures_beside(place, one)) for one in found.excerpts]}


@router.get("/folders")
def folders_not_agreed(place: Place) -> Json:
    return {
        "folders": [
            {"folder": printable(str(one)), "words": f"{asking_for(one)} {WHAT_IT_ALLOWS}"}
            for one in folders_to_agree(place)
        ]
    }


@router.post("/folders")
def allow_folder(place: Place, body: AllowedFolder) -> Json:
    return {"allowed": printable(str(agree_to(place, body.folder)))}


@router.get("/page", response_class=Response)
def page_of_a_pdf(place: Place, file: str, page: int) -> Response:
    return Response(pdf_page(place, file, page), media_type="image/png")


@router.get("/picture", response_class=Response)
def picture(place: Place, file: str) -> Response:
    path, covers = picture_with_covers(place, file)
    return FileResponse(path, headers={"Weakspot-Covers": json.dumps(covers)})


@router.post("/retire")
def retire(place: Place, body: Retire) -> Json:
    choice = Choice([body.point])
    points = drop_points(place, choice).points if body.retired else bring_back_points(place, choice)
    return {"changed": [point.id for point in points]}


@router.post("/replay")
def save_queued(place: Place) -> Json:
    return {"answers": replay(place)}


def _row(summary: PointSummary) -> Json:
    point, state, spot = summary.point, summary.state, summary.weak_spot
    return point_fields(point) | {
        "topics": summary.topics,
        "state": state.name,
        "weight": point.weight_tags,
        "next": state.next,
        "waits_on": state.waits_on,
        "level": summary.level,
        "mastery": summary.mastery,
        "weak_spot": spot and {"since": spot.since, "retest": spot.retest, "note": inline(spot.note)},
        "view": {"point": inline(point.cue), "answer": inline(point.answer)},
    }
