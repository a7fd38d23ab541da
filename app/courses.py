"""Adding a course's files to a subject, and seeing how much of them it covers."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from weakspot.app.own_files import Reach, narrowed
from weakspot.home.clock import local_time
from weakspot.home.errors import Refusal
from weakspot.home.places import Subject
from weakspot.home.settings import Settings
from weakspot.material.course import Progress
from weakspot.material.files import course_files
from weakspot.points import revisions
from weakspot.points.building.record import load_record
from weakspot.points.courses import course_of
from weakspot.points.coverage.block import lines_of_ours, refresh_coverage
from weakspot.points.coverage.gaps import Coverage, Gap, Share, coverage_of
from weakspot.points.coverage.words import HEADINGS, gap_in_words, next_step, share_in_words
from weakspot.points.ingest.ledger import load_ledger
from weakspot.points.ingest.run import Ingested, ingest
from weakspot.trackers.model import Tracker
from weakspot.trackers.read import read_tracker
from weakspot.trackers.sections import coverage_items
from weakspot.tutor.orders import order_refill

if TYPE_CHECKING:
    from weakspot.points.proposing.run import ProposalRun

__all__ = [
    "HEADINGS",
    "Coverage",
    "Gap",
    "Ingested",
    "Progress",
    "Share",
    "check_within",
    "coverage",
    "coverage_fields",
    "follow_up",
    "gap_in_words",
    "ingest",
    "next_step",
    "own_coverage_lines",
    "readiness_caveat",
    "share_in_words",
    "undo_rebuild",
]


def check_within(paths: Sequence[Path], folders: Sequence[Path]) -> None:
    """Refuses a path outside these folders, and a file in one that is only a link to somewhere else."""

    def check(path: Path) -> None:
        if not any(path.resolve().is_relative_to(folder) for folder in folders):
            fix = "start the server with `--folder` and that folder" + (
                f", or name one in {', '.join(map(str, folders))}" if folders else ""
            )
            raise Refusal("out-of-reach", f"{path}: it is outside the folders that may be read; {fix}")

    for path in paths:
        check(path)
    for _, file in course_files(paths):
        check(file)


def follow_up(
    subject: Subject, settings: Settings, progress: Progress, *, proposes: bool = True
) -> "ProposalRun | None":
    """A model's small jobs after an ingest: it proposes matches, inferences and links, and writes ahead."""
    from weakspot.points.proposing.run import propose  # here, for pydantic is slow to import

    proposals = propose(subject, settings, progress) if proposes else None
    order_refill(subject, local_time())
    return proposals


def undo_rebuild(subject: Subject) -> list[str]:
    """Returns the rows that the last rebuild retired, which are asked again."""
    restored = revisions.take_back(subject, "rebuild")
    refresh_coverage(subject)
    return restored


def coverage(subject: Subject, tracker: Tracker | None = None, reach: Reach | None = None) -> Coverage:
    tracker = tracker or read_tracker(subject)
    return coverage_of(narrowed(course_of(subject, tracker), reach), tracker, load_record(subject))


def own_coverage_lines(subject: Subject, tracker: Tracker) -> list[str]:
    """The learner's lines of the Coverage section. With no course files to work from, it is all of them."""
    course = course_of(subject, tracker)
    ours = lines_of_ours(tracker, load_ledger(subject), course) if course.files else []
    return [text for text, _ in coverage_items(tracker) if text not in ours]


def readiness_caveat(share: Share) -> str:
    return "Recall is of the points, and says nothing of the rest." if share.covered < share.sections else ""


def coverage_fields(found: Coverage) -> dict[str, object]:
    """As JSON, for scripts and the dashboard."""
    gaps = [
        {
            "cause": gap.cause,
            "kind": gap.kind,
            "file": gap.file and gap.file.name,
            "places": list(gap.places),
            "text": gap_in_words(gap),
            "next": next_step(gap),
        }
        for gap in found.gaps
    ]
    return {
        **found.share._asdict(),
        "speech_minutes": found.speech_minutes,
        "unbuilt": found.unbuilt,
        "lectures": [
            {"title": title, "covered": one.covered, "sections": one.sections}
            for title, one in found.lectures
        ],
        "gaps": gaps,
    }
