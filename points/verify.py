"""Unverified points beside the written words that come closest, for the learner to judge."""

from collections.abc import Sequence
from typing import NamedTuple

from weakspot.home.errors import Refusal
from weakspot.home.places import Subject
from weakspot.material.passages import holds
from weakspot.points.courses import course_of
from weakspot.points.rows import set_cells, status_cell
from weakspot.points.speech.agreement import Likeness, Written, conflict
from weakspot.trackers.markup import GAP, plain
from weakspot.trackers.model import MERGED_INTO, SOURCE_GONE, Point, Tracker
from weakspot.trackers.read import read_tracker
from weakspot.trackers.sources import read_sources, write_sources
from weakspot.trackers.splice import Splice
from weakspot.writer.changes import find_point
from weakspot.writer.edit import edit_tracker


class SpokenClaim(NamedTuple):
    point: Point
    said: str
    written: Written | None
    conflict: str = ""


def spoken_claims(subject: Subject, tracker: Tracker) -> list[SpokenClaim]:
    claims = [
        (point, said_in(point))
        for point in tracker.points.values()
        if point.is_waiting and "proposed" not in point.status
    ]
    likeness = Likeness(course_of(subject, tracker).readable if claims else [])
    found = [(point, said, next(iter(likeness.closest(said, 1)), None)) for point, said in claims]
    return [
        SpokenClaim(point, said, one, conflict(said, one.sentence) if one else "")
        for point, said, one in found
    ]


def question_for(written: Written, tracker: Tracker) -> tuple[str, str, Point | None]:
    """A cue and an answer in the written words, and the row that has them if one does."""
    rows = (
        row
        for row in tracker.points.values()
        if row.askable and any(map(written.may_be_at, read_sources(row.source)))
    )
    same = next((row for row in rows if written.gave(row.cue, row.answer)), None)
    return (same.cue, same.answer, same) if same else (*written.question(), None)


def accept(subject: Subject, point_ids: Sequence[str]) -> list[Point]:
    """Give each row the written words that were offered for it, and both sources.

    If a row asks about those words already, this one is merged into it.
    """
    offered = {offer.point.id: offer for offer in spoken_claims(subject, read_tracker(subject))}

    def take_written_words(tracker: Tracker) -> list[Splice]:
        edits = []
        for point in (find_point(tracker, point_id) for point_id in dict.fromkeys(point_ids)):
            where, offer = f"{tracker.path}:{point.line.number}", offered.get(point.id)
            if not offer or not point.is_waiting:
                raise Refusal(
                    "not-unverified", f"{where}: {point.id} is not waiting to be verified; name one that is"
                )
            if not offer.written:
                cause = f"no written material comes close to {point.id}"
                raise Refusal(
                    "no-match", f"{where}: {cause}; ingest the slides or notes that say it, or drop it"
                )
            cue, answer, same = question_for(offer.written, tracker)
            source = write_sources([offer.written.source, *read_sources(point.source)])
            status = status_cell(
                point, add=[MERGED_INTO + same.id] if same else [], remove=["unverified", SOURCE_GONE]
            )
            edits.append(
                set_cells(
                    tracker, point, {"Point": cue, "Answer": answer, "Source": source, "Status": status}
                )
            )
        return edits

    tracker = edit_tracker(subject, take_written_words)
    return [tracker.points[point_id] for point_id in dict.fromkeys(point_ids)]


def said_in(point: Point) -> str:
    """Ingest stores the whole claim as the answer. A row written by hand may have a part of it in the cue."""
    cue, answer = plain(point.cue), plain(point.answer)
    return cue.replace(GAP, answer) if GAP in cue and not holds(answer, "\n".join(cue.split(GAP))) else answer
