"""Editing and adding a point, changing many at once, and undoing any of that."""

from typing import Annotated

from fastapi import APIRouter
from pydantic import Field, Strict

from weakspot.app.arranging import topics_to_add_to
from weakspot.app.cards import add_card, as_stored
from weakspot.app.changes import PointAction, change_points, save_edit
from weakspot.app.editing import editable_point
from weakspot.app.passage_points import PieceKind, add_from_passage, selection_as_markdown
from weakspot.app.points import topic_of
from weakspot.app.undoing import change_made_by, last_change, undo_change
from weakspot.app.words.changes import change_in_words, doubt_in_words, undone_in_words
from weakspot.dashboard.api.shared import Body, Json, Place, Short, Words
from weakspot.dashboard.rich import rich
from weakspot.points.selection import Choice
from weakspot.points.undoing import PointChange

router = APIRouter(prefix="/subjects/{name}")

_MOST_AT_ONCE = 10_000


class SidesBody(Body):
    question: Words
    answer: Words


class EditBody(Body):
    point: Short
    version: Short
    question: Words | None = None
    answer: Words | None = None


class AddBody(SidesBody):
    topic: Short | None = None
    source: Short | None = None


class SelectionBody(Body):
    pieces: list[Annotated[tuple[PieceKind, Words], Strict(False)]] = Field(max_length=_MOST_AT_ONCE)


class ManyBody(Body):
    action: PointAction
    points: list[Short] = Field(min_length=1, max_length=_MOST_AT_ONCE)
    to: Short = ""


class UndoBody(Body):
    change: Short | None = None


def change_json(change: PointChange | None) -> Json:
    return {
        "change": change and change.id,
        "points": change.ids if change else [],
        "said": change_in_words(change),
    }


@router.get("/edit")
def to_edit(place: Place, point: str, asked: str | None = None) -> Json:
    found = editable_point(place, point, asked=asked)
    return {
        "question": found.question,
        "answer": found.answer,
        "version": found.version,
        "hides_key": found.hides_key,
    }


@router.post("/edit")
def edit(place: Place, body: EditBody) -> Json:
    change, doubt = save_edit(place, body.point, body.version, body.question, body.answer)
    return change_json(change) | {"doubt": doubt and doubt_in_words(doubt)}


@router.get("/topics")
def topics(place: Place, point: str | None = None) -> Json:
    return {"topics": topics_to_add_to(place), "topic": topic_of(place, point) if point else ""}


@router.post("/add")
def add(place: Place, body: AddBody) -> Json:
    def add_it() -> object:
        if body.source:
            return add_from_passage(place, body.question, body.answer, body.source, body.topic)
        return add_card(place, body.question, body.answer, topic=body.topic)

    return change_json(change_made_by(place, add_it))


@router.post("/preview")
def preview(place: Place, body: SidesBody) -> Json:
    return {side: rich(as_stored(text)) for side, text in body}


@router.post("/selection")
def selection(place: Place, body: SelectionBody) -> Json:
    return {"answer": selection_as_markdown(body.pieces)}


@router.post("/change")
def change_many(place: Place, body: ManyBody) -> Json:
    return change_json(change_points(place, body.action, Choice(body.points), body.to))


@router.get("/change")
def latest_change(place: Place) -> Json:
    return change_json(last_change(place))


@router.post("/undo")
def undo(place: Place, body: UndoBody) -> Json:
    undone = undo_change(place, body.change)
    return {"said": undone_in_words(undone), "left": undone.left}
