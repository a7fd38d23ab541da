"""Unverified points, each beside the written words that come closest."""

from fastapi import APIRouter

from weakspot.app.undoing import last_change
from weakspot.app.verify import WouldAsk, accept_written_words, unverified_claims, would_ask
from weakspot.app.words.sources import first_place, place_of
from weakspot.dashboard.api.changes import change_json
from weakspot.dashboard.api.shared import Body, Json, Offset, Place, Short
from weakspot.dashboard.rich import rich, with_overlap
from weakspot.points.verify import SpokenClaim
from weakspot.trackers.markup import escape

router = APIRouter(prefix="/subjects/{name}")

_PAGE_ROWS = 10


class Verify(Body):
    point: Short


@router.get("/unverified")
def unverified(place: Place, offset: Offset = 0) -> Json:
    """Those that have written words to set beside them come first."""
    claims = unverified_claims(place)
    asks = would_ask(place, shown := claims[offset : offset + _PAGE_ROWS])
    rows = [_claim(claim, asks.get(claim.point.id)) for claim in shown]
    return {"total": len(claims), "page_size": _PAGE_ROWS, "points": rows}


@router.post("/verify")
def verify(place: Place, body: Verify) -> Json:
    (point,) = accept_written_words(place, [body.point])
    return {"point": point.id, "merged_into": point.merged_into} | change_json(last_change(place))


def _claim(claim: SpokenClaim, made: WouldAsk | None) -> Json:
    return {
        "id": claim.point.id,
        "said": with_overlap(rich(escape(claim.said)), claim.written_text),
        "said_at": first_place(claim.point.source),
        "written": claim.written and with_overlap(rich(claim.written_markdown), claim.said),
        "written_at": claim.written and place_of(claim.written.source),
        "would_ask": made
        and {"question": rich(made.question), "answer": rich(made.answer), "joins": made.merged_into},
        "conflict": claim.conflict,
        "can_be_trusted": claim.point.can_be_trusted,
    }
