"""Verifying what only captions say, by the written words that come closest."""

from collections.abc import Sequence

from weakspot.app.subjects import load_subject
from weakspot.home.errors import Refusal
from weakspot.home.places import SubjectName, find_subject
from weakspot.points.coverage.block import refresh_coverage
from weakspot.points.rows import set_cells, status_cell
from weakspot.points.verify import SpokenClaim, question_for, spoken_claims
from weakspot.trackers.model import MERGED_INTO, SOURCE_GONE, Point, Tracker
from weakspot.trackers.sources import read_sources, write_sources
from weakspot.trackers.splice import Splice
from weakspot.writer.changes import find_point
from weakspot.writer.edit import edit_tracker


def unverified_claims(name: SubjectName) -> list[SpokenClaim]:
    """Every unverified point. Those that have written words to set beside them come first."""
    subject, tracker = load_subject(name)
    return sorted(spoken_claims(subject, tracker), key=lambda claim: not claim.written)


def accept_written_words(name: SubjectName, ids: Sequence[str]) -> list[Point]:
    """The rows, once each has the written words that were offered for it, and both sources.

    If another row asks about those words already, this one is merged into it.
    """
    subject, ids = find_subject(name), list(dict.fromkeys(ids))
    claims = {one.point.id: one for one in unverified_claims(subject)}
    after = edit_tracker(
        subject,
        lambda tracker: [_verified(tracker, find_point(tracker, one), claims.get(one)) for one in ids],
    )
    refresh_coverage(subject)
    return [after.points[one] for one in ids]


def _verified(tracker: Tracker, point: Point, claim: SpokenClaim | None) -> Splice:
    where = f"{tracker.path}:{point.line.number}"
    if not claim or not point.is_waiting:
        raise Refusal(
            "not-unverified", f"{where}: {point.id} is not waiting to be verified; name one that is"
        )
    if not claim.written:
        cause = f"no written material comes close to {point.id}"
        raise Refusal("no-match", f"{where}: {cause}; add the slides or notes that say it, or drop it")
    cue, answer, same = question_for(claim.written, tracker)
    source = write_sources([claim.written.source, *read_sources(point.source)])
    status = status_cell(
        point, add=[MERGED_INTO + same.id] if same else [], remove=["unverified", SOURCE_GONE]
    )
    return set_cells(tracker, point, {"Point": cue, "Answer": answer, "Source": source, "Status": status})
