"""The pictures of a course, and the covers that the learner draws on them."""

from collections import Counter
from functools import partial
from typing import Annotated

from fastapi import APIRouter
from pydantic import Field
from starlette.responses import Response

from weakspot.app.course_pictures import course_pictures, picture_jpeg
from weakspot.app.covers import cover_picture, mend_covers, point_covers
from weakspot.app.undoing import change_made_by
from weakspot.dashboard.api.changes import change_json
from weakspot.dashboard.api.shared import Body, Json, Offset, Place, Short, Time
from weakspot.dashboard.passages import picture_json
from weakspot.material.figures.model import Region
from weakspot.points.diagrams.covers import Cover

router = APIRouter(prefix="/subjects/{name}")

_PAGE_SIZE = 12

Share = Annotated[float, Field(ge=-1, le=2)]  # a little may hang over the picture's edge
Spot = Annotated[list[Share], Field(min_length=2, max_length=2)]


class DrawnCover(Body):
    box: Annotated[list[Share], Field(min_length=4, max_length=4)]
    label: Short = ""
    is_asked: bool = True
    outline: list[Spot] = Field(default_factory=list)
    group: int = 0


class Drawing(Body):
    title: Short = ""
    covers: list[DrawnCover]

    @property
    def drawn(self) -> list[Cover]:
        return [
            Cover(Region(*one.box), one.label, one.is_asked, [(x, y) for x, y in one.outline], one.group)
            for one in self.covers
        ]


class NewCovers(Drawing):
    file: Short
    place: int
    figure: int


class MendedCovers(Drawing):
    point: Short
    version: Short


@router.get("/figures")
def figures(place: Place, file: str = "", offset: Offset = 0) -> Json:
    every = course_pictures(place)
    chosen = [one for one in every if file in ("", one.source.file)]
    return {
        "files": Counter(one.source.file for one in every),
        "total": len(chosen),
        "page_size": _PAGE_SIZE,
        "pictures": [*map(picture_json, chosen[offset : offset + _PAGE_SIZE])],
    }


@router.get("/figure", response_class=Response)
def one_figure(subject: Place, file: str, place: int, figure: int = 0, small: bool = False) -> Response:
    return Response(picture_jpeg(subject, file, place, figure, is_small=small), media_type="image/jpeg")


@router.get("/covers")
def covers(place: Place, point: str) -> Json:
    if not (found := point_covers(place, point)):
        return {"covers": []}
    return found._asdict() | {"covers": [cover._asdict() for cover in found.covers]}


@router.post("/covers")
def add_covers(place: Place, body: NewCovers) -> Json:
    add = partial(cover_picture, place, body.file, body.place, body.figure, body.drawn, body.title)
    made = change_json(change_made_by(place, add))
    return made | {"point": made["points"][0]}


@router.put("/covers")
def change_covers(place: Place, at: Time, body: MendedCovers) -> Json:
    mend = partial(mend_covers, place, body.point, body.version, body.drawn, body.title, at=at)
    return change_json(change_made_by(place, mend)) | {"point": body.point}
