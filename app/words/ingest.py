"""What an ingest or an upload did."""

from collections.abc import Collection
from pathlib import Path

from weakspot.app.ingest import IngestReport
from weakspot.app.words.steps import ButtonStep, step_to_build
from weakspot.home.words import count
from weakspot.points.coverage.words import gap_in_words
from weakspot.points.ingest.run import Ingested

_CHANGES = {
    "added": "New",
    "retired": "No longer made, and to be retired",
    "moved": "Found in a new place",
    "verified": "Verified by written material",
    "unverified": "Unverified, now that their source counts as speech",
    "changed": "Answers that changed with their source",
    "reworded": "Questions that changed with their source",
    "kept": "Answers that differ from their source's, and stay as they are",
    "gone": "Marked “source gone”, and still asked until you drop them",
}
_ONLY_IN_A_DRY_RUN = ("added", "retired", "moved")


def change_headings(*, dry_run: bool = False) -> dict[str, str]:
    """The kinds of change that are listed row by row, in order, each with its heading."""
    return {kind: title for kind, title in _CHANGES.items() if dry_run or kind not in _ONLY_IN_A_DRY_RUN}


def added_in_words(done: Ingested) -> str:
    known = f", {done.known} there already" if done.known else ""
    return f"{count(done.added, 'new point')} from {count(done.files, 'file')}{known}."


def unverified_in_words(done: Ingested) -> str:
    return f"Unverified, and not asked: {count(done.unverified, 'point')} from captions alone."


def gaps_in_material(done: Ingested) -> list[str]:
    """What the material lacks and what could not be read, a line for each."""
    return [gap_in_words(gap) for gap in done.coverage.gaps if gap.cause != "no point"]


def unread_in(done: Ingested, files: Collection[Path]) -> list[str]:
    """What could not be read of these files, a line for each."""
    unread = (gap for gap in done.coverage.gaps if gap.cause == "unread")
    return [gap_in_words(gap) for gap in unread if gap.file and gap.file.path in files]


def step_after_ingest(report: IngestReport) -> ButtonStep | None:
    """None if there is nothing to do but study."""
    if report.offers_build:
        reason = "A model can write the points that a lecturer would ask."
        if not report.has_points:
            reason = "Code found nothing to ask here, but a model can write the points."
        return step_to_build(reason, report.settings)
    if not report.has_points:
        return ButtonStep("Code found nothing to ask here. Add notes or slides that explain the subject.")
    return None
