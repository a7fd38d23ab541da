"""Verifying what only captions say, by the written words that come closest."""

from collections.abc import Sequence
from typing import NamedTuple

from weakspot.app.subjects import load_subject
from weakspot.home.errors import Refusal
from weakspot.home.messages import arising_in
from weakspot.home.places import SubjectName
from weakspot.points.coverage.block import refresh_coverage
from weakspot.points.rows import set_cells, status_cell
from weakspot.points.selection import ids_meant
from weakspot.points.undoing import recording
from weakspot.points.verify import SpokenClaim, question_for, spoken_claims
from weakspot.trackers.model import MERGED_INTO, SOURCE_GONE, Point, Tracker
from weakspot.trackers.sources import read_sources, write_sources
from weakspot.trackers.splice import Splice
from weakspot.writer.changes import find_point
from weakspot.writer.edit import edit_tracker


class WouldAsk(NamedTuple):
    """What a point would become if its written words were accepted."""

    question: str
    answer: str
    merged_into: str | None  # the point that asks this already


def would_ask(name: SubjectName, claims: Sequence[SpokenClaim]) -> dict[str, WouldAsk]:
    """By ID, for each claim that has written words."""
    tracker = load_subject(name).tracker
    made = {one.point.id: question_for(one.written, tracker) for one in claims if one.written}
    return {
        one: WouldAsk(cue, answer, same.id if same else None) for one, (cue, answer, same) in made.items()
    }


def unverified_claims(name: SubjectName) -> list[SpokenClaim]:
    """Every unverified point. Those that have written words to set beside them come first."""
    subject, tracker = load_subject(name)
    return sorted(spoken_claims(subject, tracker), key=lambda claim: not claim.written)


def accept_written_words(name: SubjectName, ids: Sequence[str]) -> list[Point]:
    """The rows, once each has the written words that were offered for it, and both sources.

    If another row asks about those words already, this one is merged into it.
    """
    subject, before = load_subject(name)
    ids, claims = ids_meant(before, ids), {one.point.id: one for one in unverified_claims(subject)}
    with recording(subject, "verify") as verified:
        after = edit_tracker(
            subject,
            lambda tracker: [_verified(tracker, find_point(tracker, one), claims.get(one)) for one in ids],
        )
        verified += ids
    refresh_coverage(subject)
    return [after.points[one] for one in ids]


def _verified(tracker: Tracker, point: Point, claim: SpokenClaim | None) -> Splice:
    if not claim or not point.is_waiting:
        raise Refusal(
            "not-unverified",
            arising_in(
                tracker.path, f"{point.id} is not waiting to be verified; name one that is", point.line.number
            ),
        )
    if not claim.written:
        cause = f"no written material comes close to {point.id}"
        raise Refusal(
            "no-match",
            arising_in(
                tracker.path, f"{cause}; add the slides or notes that say it, or drop it", point.line.number
            ),
        )
    cue, answer, same = question_for(claim.written, tracker)
    source = write_sources([claim.written.source, *read_sources(point.source)])
    status = status_cell(
        point, add=[MERGED_INTO + same.id] if same else [], remove=["unverified", SOURCE_GONE]
    )
    return set_cells(tracker, point, {"Point": cue, "Answer": answer, "Source": source, "Status": status})
