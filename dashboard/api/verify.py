"""Unverified points, each beside the written words that come closest."""

from fastapi import APIRouter

from weakspot.app.verify import accept_written_words, unverified_claims
from weakspot.app.words.sources import first_place, place_of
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
    rows = [*map(_claim, claims[offset : offset + _PAGE_ROWS])]
    return {"total": len(claims), "page_size": _PAGE_ROWS, "points": rows}


@router.post("/verify")
def verify(place: Place, body: Verify) -> Json:
    (point,) = accept_written_words(place, [body.point])
    return {"point": point.id, "merged_into": point.merged_into}


def _claim(claim: SpokenClaim) -> Json:
    return {
        "id": claim.point.id,
        "said": with_overlap(rich(escape(claim.said)), claim.written_text),
        "said_at": first_place(claim.point.source),
        "written": claim.written and with_overlap(rich(claim.written_markdown), claim.said),
        "written_at": claim.written and place_of(claim.written.source),
        "conflict": claim.conflict,
        "can_be_trusted": claim.point.can_be_trusted,
    }
