"""A model's proposals, a lecture at a time."""

from fastapi import APIRouter
from pydantic import Field

from weakspot.app import proposals
from weakspot.app.own_files import reach_of
from weakspot.app.proposals import Choice, Lecture, can_be_trusted
from weakspot.dashboard.api.judging import proposal_json
from weakspot.dashboard.api.shared import Body, Current, Json, Place, Short
from weakspot.home.errors import Refusal
from weakspot.points.proposing.proposals import waiting_proposals

router = APIRouter(prefix="/subjects/{name}")


class Confirm(Body):
    points: list[Short]
    leaving_out: list[Short] = Field(default_factory=list)
    trusting_captions: bool = False


@router.get("/lectures")
def lectures(loaded: Current, number: int = 0) -> Json:
    """Only one has its proposals in full: that of this number, or else the next that has any."""
    found = proposals.waiting_by_lecture(loaded.subject, reach_of(loaded.tracker))
    opened = next((one for one in found if one.number >= number), found[0] if found else None)
    return {
        "lectures": [*map(_lecture, found)],
        "open": opened and opened.number,
        "proposals": [proposal_json(loaded.tracker, one) for one in opened.proposals] if opened else [],
    }


@router.post("/confirmation")
def confirm(loaded: Current, body: Confirm) -> Json:
    """The request names its rows, so it confirms none that the page had not listed."""
    waiting = {one.point.id for one in waiting_proposals(loaded.tracker)}
    if body.trusting_captions:
        waiting |= {point.id for point in loaded.tracker.points.values() if can_be_trusted(point)}
    if stale := [one for one in (*body.points, *body.leaving_out) if one not in waiting]:
        cause = f"no proposal is waiting for {stale[0]}, so nothing was changed"
        raise Refusal("row-changed", f"{loaded.subject.path}: {cause}")
    done = proposals.confirm(
        loaded.subject,
        Choice(body.points),
        leaving_out=body.leaving_out,
        trusting_captions=body.trusting_captions,
    )
    return done._asdict() | {"words": proposals.confirmation_in_words(done)}


@router.post("/confirmation/undo")
def undo(place: Place) -> Json:
    restored = proposals.undo_confirmation(place)
    return {"restored": restored, "words": proposals.undoing_in_words(restored)}


def _lecture(lecture: Lecture) -> Json:
    return {
        "number": lecture.number,
        "title": lecture.title,
        "words": proposals.lecture_in_words(lecture),
        "points": list(dict.fromkeys(one.point.id for one in lecture.proposals)),
        "from_captions": sum(map(can_be_trusted, lecture.points)),
    }
