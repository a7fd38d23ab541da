"""What waits for the learner's judgement: unverified points, and a model's proposals."""

from fastapi import APIRouter

from weakspot.app.curating import accept_written_words
from weakspot.app.own_files import leads_outside
from weakspot.app.proposals import can_be_trusted, decide
from weakspot.app.subjects import LoadedSubject
from weakspot.app.words.sources import first_place, place_of
from weakspot.dashboard.api.shared import Body, Current, Json, Offset, Short
from weakspot.dashboard.nodes import Node, with_overlap
from weakspot.dashboard.rich import rich
from weakspot.home.errors import Refusal
from weakspot.material.text import bare, markdown
from weakspot.points.proposing.confirmation import claim_matched_by
from weakspot.points.proposing.proposals import Proposal, waiting_proposals
from weakspot.points.verify import SpokenClaim, said_in, spoken_claims
from weakspot.trackers.markup import escape
from weakspot.trackers.model import Point, Tracker

router = APIRouter(prefix="/subjects/{name}")

_PAGE_ROWS = 10


class Verify(Body):
    point: Short


class Decision(Body):
    point: Short
    need: Short = ""
    confirmed: bool


@router.get("/unverified")
def unverified(loaded: Current, offset: Offset = 0) -> Json:
    """Those that have written words to set beside them come first."""
    found = sorted(_offers(loaded), key=lambda offer: not offer.written)
    rows = [*map(_offer, found[offset : offset + _PAGE_ROWS])]
    return {"total": len(found), "page_size": _PAGE_ROWS, "points": rows}


@router.post("/verify")
def verify(loaded: Current, body: Verify) -> Json:
    if any(offer.point.id == body.point and not offer.written for offer in _offers(loaded)):
        cause = f"no written material comes close to {body.point}"
        raise Refusal("no-match", f"{loaded.subject.path}: {cause}; add the notes that say it, or drop it")
    (point,) = accept_written_words(loaded.subject, [body.point])
    return {"point": point.id, "merged_into": point.merged_into}


@router.get("/proposals")
def proposals(loaded: Current, offset: Offset = 0) -> Json:
    found = waiting_proposals(loaded.tracker)
    rows = [proposal_json(loaded.tracker, one) for one in found[offset : offset + _PAGE_ROWS]]
    return {"total": len(found), "page_size": _PAGE_ROWS, "proposals": rows}


@router.post("/proposals")
def judge(loaded: Current, body: Decision) -> Json:
    for proposal in waiting_proposals(loaded.tracker):
        if (proposal.point.id, proposal.need) == (body.point, body.need):
            decide(loaded.subject, proposal, is_confirmed=body.confirmed)
            return {"point": body.point, "confirmed": body.confirmed}
    cause = f"no such proposal is waiting for {body.point}, so nothing was changed"
    raise Refusal("row-changed", f"{loaded.subject.path}: {cause}")


def _offers(loaded: LoadedSubject) -> list[SpokenClaim]:
    found = spoken_claims(loaded.subject, loaded.tracker)
    return [
        SpokenClaim(one.point, one.said, None)
        if one.written and leads_outside(loaded.tracker, one.written.source.file)
        else one
        for one in found
    ]


def _offer(offer: SpokenClaim) -> Json:
    written = offer.written
    return {
        "id": offer.point.id,
        "said": with_overlap(rich(escape(offer.said)), bare(written.sentence) if written else ""),
        "said_at": first_place(offer.point.source),
        "written": written and with_overlap(rich(markdown(written.sentence)), offer.said),
        "written_at": written and place_of(written.source),
        "conflict": offer.conflict,
        "can_be_trusted": can_be_trusted(offer.point),
    }


def proposal_json(tracker: Tracker, proposal: Proposal) -> Json:
    """`beside` is what it is to be judged against, where that is not a passage."""
    point, need = proposal
    kind, beside = "point", []
    if need:
        kind, beside = "link", [_statement(tracker.points[need])]
    elif claim := claim_matched_by(point, tracker):
        kind, beside = "match", [_statement(claim, rich(escape(said_in(claim))))]
    elif "inferred" in point.status and point.has_weight:  # which rests on passages, and not on rows
        kind = "inferred"
    elif "inferred" in point.status:
        kind = "inferred"
        beside = [_statement(tracker.points[one]) for one in point.needs if one in tracker.points]
    return {"kind": kind, "need": need, "point": _statement(point), "beside": beside}


def _statement(point: Point, said: list[Node] | None = None) -> Json:
    return {
        "id": point.id,
        "point": [] if said else rich(point.cue),
        "answer": said or rich(point.answer),
        "place": first_place(point.source),
        "status": point.status,
        "weight": point.weight_tags,
    }
