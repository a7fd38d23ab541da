"""Which rows may be retired without asking: those that code made, and the learner has not touched."""

from weakspot.material.cards import OWN_CARDS, id_in_name
from weakspot.points.ingest.ledger import Ledger
from weakspot.points.patterns.cues import in_context
from weakspot.points.rows import status_cell, with_cells
from weakspot.points.scanned import own_notes
from weakspot.trackers.model import BY_OCR, RECALL, SOURCE_GONE, Point, Tracker
from weakspot.trackers.sources import source_files
from weakspot.trackers.splice import Splice

_SET_BY_INGEST = {BY_OCR, RECALL, SOURCE_GONE, "unverified"}


def is_untouched(row: Point, tracker: Tracker, ledger: Ledger) -> bool:
    """It reads as ingest wrote it, and has no marks, tags, links or notes. A card is the learner's own."""
    cue, answer = ledger.points.get(row.id, ("", ""))
    as_written = row.answer == answer and row.cue in (
        cue,
        *(in_context(cue, topic) for topic in row.within.topics),
    )
    is_studied = row.schedule.marks or row.id in tracker.queue
    is_annotated = row.tags or row.needs or own_notes(row) or not _SET_BY_INGEST.issuperset(row.status)
    is_a_card = row.id in map(id_in_name, source_files(row.source)) or row.topic == OWN_CARDS
    return (
        bool(cue)
        and as_written
        and "Status" in row.within.columns
        and not (is_studied or is_annotated or is_a_card)
    )


def retire(row: Point) -> Splice:
    return with_cells(row, {"Status": status_cell(row, add=["retired"])})
