"""A model's proposals, a lecture at a time or one by one."""

from fastapi import APIRouter
from pydantic import Field

from weakspot.app.confirm import confirm_listed, decide, undo_confirmation
from weakspot.app.proposals import exercise_preview, list_proposals, proposals_to_show
from weakspot.app.words.proposals import (
    confirmation_in_words,
    lecture_in_words,
    printed_in_words,
    undoing_in_words,
)
from weakspot.app.words.sources import first_place
from weakspot.dashboard.api.shared import Body, Json, Offset, Place, Short
from weakspot.dashboard.rich import rich
from weakspot.points.proposing.confirmation import Judgement
from weakspot.points.proposing.proposals import Lecture, Proposal
from weakspot.points.selection import Choice
from weakspot.trackers.markup import escape
from weakspot.trackers.model import Point

router = APIRouter(prefix="/subjects/{name}")

_PAGE_ROWS = 10


class Confirm(Body):
    points: list[Short]
    leaving_out: list[Short] = Field(default_factory=list)
    trusting_captions: bool = False


class Decision(Body):
    point: Short
    need: Short = ""
    confirmed: bool


@router.get("/lectures")
def lectures(place: Place, number: int = 0) -> Json:
    """Only one has its proposals in full: that of this number, or else the next that has any."""
    found = proposals_to_show(place).lectures
    opened = next((one for one in found if one.number >= number), found[0] if found else None)
    return {
        "lectures": [*map(_lecture, found)],
        "open": opened and opened.number,
        "proposals": [*map(_proposal, opened.proposals)] if opened else [],
    }


@router.post("/confirmation")
def confirm(place: Place, body: Confirm) -> Json:
    """The request names its rows, so it confirms none that the page had not listed."""
    done = confirm_listed(place, Judgement(Choice(body.points), body.leaving_out, body.trusting_captions))
    return done._asdict() | {"words": confirmation_in_words(done)}


@router.post("/confirmation/undo")
def undo(place: Place) -> Json:
    restored = undo_confirmation(place).restored
    return {"restored": restored, "words": undoing_in_words(restored)}


@router.get("/proposals")
def proposals(place: Place, offset: Offset = 0) -> Json:
    found = list_proposals(place)
    rows = [*map(_proposal, found[offset : offset + _PAGE_ROWS])]
    return {"total": len(found), "page_size": _PAGE_ROWS, "proposals": rows}


@router.post("/proposals")
def judge(place: Place, body: Decision) -> Json:
    decide(place, body.point, body.need, is_confirmed=body.confirmed)
    return {"point": body.point, "confirmed": body.confirmed}


def _lecture(lecture: Lecture) -> Json:
    return {
        "number": lecture.number,
        "title": lecture.title,
        "words": lecture_in_words(lecture),
        "points": list(dict.fromkeys(one.point.id for one in lecture.proposals)),
        "from_captions": lecture.from_captions,
    }


def _proposal(proposal: Proposal) -> Json:
    """`beside` is what it is to be judged against, where that is not a passage."""
    return {
        "kind": "inferred" if proposal.kind == "deduced" else proposal.kind,
        "need": proposal.need,
        "point": _statement(proposal.point),
        "beside": [_statement(row, proposal.said) for row in proposal.beside],
        **_exercise(proposal),
    }


def _exercise(proposal: Proposal) -> Json:
    if not (preview := exercise_preview(proposal)):
        return {}
    steps = [
        {"ask": rich(step.ask), "working": rich(step.working), "printed": printed_in_words(step)}
        for step in preview.steps
    ]
    wording = {"question": rich(preview.question), "fresh": rich(preview.fresh)}
    return {"exercise": {"title": preview.title, **wording, "steps": steps}}


def _statement(point: Point, said: str = "") -> Json:
    return {
        "id": point.id,
        "point": [] if said else rich(point.cue),
        "answer": rich(escape(said) if said else point.answer),
        "place": first_place(point.source),
        "status": point.status,
        "weight": point.weight_tags,
    }
