"""Studying: a route for each verb of `weakspot.session`, with its arguments as the body."""

from collections.abc import Callable
from typing import Annotated

from fastapi import APIRouter
from pydantic import Field, model_validator

from weakspot.app import examining, turns
from weakspot.app.undoing import undo_last
from weakspot.app.words.changes import undone_in_words
from weakspot.app.words.marks import OWN_WORDS
from weakspot.app.words.sessions import start_instead_in_words
from weakspot.dashboard.api.shared import Body, Json, Place, Short, Words
from weakspot.dashboard.replies import lesson_json, reply_json
from weakspot.dashboard.rich import rich
from weakspot.session import Reply
from weakspot.session.options import SessionOptions
from weakspot.trackers.model import Result
from weakspot.tutor.verdicts import Finding
from weakspot.tutor.written import Level, Teaching

router = APIRouter(prefix="/subjects/{name}/turn")

Length = Annotated[int, Field(le=100_000)]


class Timed(Body):
    at: Short | None = None


class Start(Timed):
    length: Length | None = None
    review: bool = False
    topic: Short | None = None
    tag: Short | None = None
    plan: bool = False
    cram: bool = False
    mock: Length | None = None
    shuffle: bool = False
    instead: bool = False  # of any that is open


class Move(Timed):
    question: Short | None = None


class AnswerBody(Move):
    words: Words
    result: Result | None = None


class Mark(Move):
    result: Result | None = None
    findings: list[Finding] = Field(default_factory=list)
    note: Short | None = None

    @model_validator(mode="after")
    def _has_a_mark(self) -> "Mark":
        if not (self.result or self.findings):
            raise ValueError("give a result, or findings")
        return self


class Overrule(Move):
    result: Result
    note: Short | None = None


class Void(Move):
    last: bool = False


class Refresh(Timed):
    last_mark: bool = False


class Undo(Move):
    last_mark: bool = False


class Adjust(Move):
    level: Level


class Explain(Move):
    how: Teaching


class DraftBody(Body):
    question: Short
    words: Words


@router.post("/start")
def start(place: Place, body: Start) -> Json:
    options = SessionOptions(**body.model_dump(exclude={"at", "instead"}))
    if body.instead:
        reply = turns.start_instead(place, options, at=body.at)
    else:
        reply = turns.start(place, **options._asdict(), at=body.at)
    return reply_json(reply) | {
        "other_choice": start_instead_in_words(options) if turns.is_another_open(reply) else None,
        "draft": turns.draft_for(place, reply.question.token) if reply.question else "",
        "mock": turns.position(place).is_mock,
        "should_offer": turns.should_offer(place, reply),
    }


@router.post("/answer")
def answer(place: Place, body: AnswerBody) -> Json:
    reply = turns.answer(place, **dict(body))
    return reply_json(reply) | {"is_anothers": turns.is_anothers_answer(reply, body.words, body.result)}


@router.post("/undo")
def undo(place: Place, body: Undo) -> Json:
    reply, undone = undo_last(place, **dict(body))
    return reply_json(reply) | {"undone_change": undone and undone_in_words(undone)}


def _add_route(verb: Callable[..., Reply], shape: type[Body]) -> None:
    @router.post(f"/{verb.__name__}", name=verb.__name__)
    def route(place: Place, body: shape) -> Json:  # type: ignore[valid-type]
        return reply_json(verb(place, **dict(body)))


_add_route(turns.mark, Mark)
_add_route(turns.overrule, Overrule)
_add_route(turns.void, Void)
_add_route(turns.hint, Move)
_add_route(turns.skip, Move)
_add_route(turns.end, Timed)
_add_route(turns.refresh, Refresh)
_add_route(examining.adjust, Adjust)


@router.post("/lesson")
def lesson(place: Place, body: Move) -> Json:
    return lesson_json(examining.lesson(place, **dict(body)))


@router.post("/explain")
def explain(place: Place, body: Explain) -> Json:
    return {"label": OWN_WORDS, "text": rich(examining.explain(place, **dict(body)))}


@router.get("")
def open_question(place: Place) -> Json:
    """Changes nothing, so a tab can ask whether the session has moved on without it."""
    position = turns.position(place)
    return {"question": position.token, "answered": position.is_answered}


@router.put("/draft")
def draft(place: Place, body: DraftBody) -> Json:
    return {"kept": turns.keep_draft_if_open(place, body.question, body.words)}
