"""Judging what a model has proposed: a lecture or the whole course in one step, or a proposal at a time."""

from collections.abc import Collection

from weakspot.app.own_files import Reach, files_beyond
from weakspot.home.errors import Refusal
from weakspot.home.places import Subject
from weakspot.home.words import count
from weakspot.points import revisions
from weakspot.points.choosing import Choice
from weakspot.points.courses import course_of
from weakspot.points.coverage.block import refresh_coverage
from weakspot.points.proposing import confirmation, proposals
from weakspot.points.proposing.confirmation import Confirmation
from weakspot.points.proposing.proposals import Lecture, Proposal, grounds
from weakspot.trackers.model import CORE, Point
from weakspot.trackers.read import read_tracker

__all__ = [
    "Choice",
    "Confirmation",
    "Lecture",
    "Proposal",
    "can_be_trusted",
    "confirm",
    "confirmation_in_words",
    "decide",
    "grounds",
    "in_lectures",
    "lecture_in_words",
    "undo_confirmation",
    "undoing_in_words",
    "waiting_by_lecture",
]


def waiting_by_lecture(subject: Subject, reach: Reach | None = None) -> list[Lecture]:
    """A lecture with a file that is out of reach goes by its number, since its title may be that file's."""
    tracker = read_tracker(subject)
    lectures = proposals.by_lecture(subject, tracker)
    if not (reach and files_beyond(subject, tracker, reach)):
        return lectures
    numbered = enumerate(course_of(subject, tracker).lectures, 1)
    hidden = {number for number, files in numbered if not all(reach(file.path) for file in files)}
    return [one._replace(title=f"Lecture {one.number}") if one.number in hidden else one for one in lectures]


def can_be_trusted(point: Point) -> bool:
    """Whether trusting the captions would let it be asked."""
    return point.is_waiting and point.has_weight


def in_lectures(subject: Subject, numbers: Collection[int]) -> Choice:
    """The rows that have a proposal in these lectures."""
    lectures = {lecture.number: lecture for lecture in waiting_by_lecture(subject)}
    if strays := sorted(set(numbers) - lectures.keys()):
        fix = (
            f"those that have are {', '.join(map(str, lectures))}" if lectures else "no other has any either"
        )
        raise Refusal(
            "unknown-proposal", f"{subject.path}: lecture {strays[0]} has no proposals waiting; {fix}"
        )
    return Choice([one.point.id for number in numbers for one in lectures[number].proposals])


def confirm(
    subject: Subject,
    choice: Choice,
    *,
    leaving_out: Collection[str] = (),
    links: Collection[str] | None = None,
    trusting_captions: bool = False,
) -> Confirmation:
    """Those that are left out are dropped. `trusting_captions` lets points from speech alone be asked."""
    done = confirmation.confirm(
        subject, choice, leaving_out=leaving_out, links=links, trusting_captions=trusting_captions
    )
    refresh_coverage(subject)
    return done


def decide(subject: Subject, proposal: Proposal, *, is_confirmed: bool) -> None:
    proposals.decide(subject, proposal, is_confirmed=is_confirmed)
    refresh_coverage(subject)


def undo_confirmation(subject: Subject) -> list[str]:
    """Returns the rows that are proposals again, and those that they had replaced."""
    restored = revisions.take_back(subject, "confirmation")
    refresh_coverage(subject)
    return restored


def lecture_in_words(lecture: Lecture) -> str:
    """As in "12 points (8 core, 2 in the model's own words), 1 link"."""
    points = lecture.points
    kinds = {
        "core": sum(CORE in point.tags for point in points),
        "in the model's own words": sum("inferred" in point.status for point in points),
        "from captions alone": sum("unverified" in point.status for point in points),
    }
    detail = ", ".join(f"{number} {kind}" for kind, number in kinds.items() if number)
    parts = [count(len(points), "point") + (f" ({detail})" if detail else "")] if points else []
    links = len(lecture.proposals) - len(points)
    return ", ".join([*parts, *([count(links, "link")] if links else [])])


def undoing_in_words(restored: Collection[str]) -> str:
    return f"Took back the last confirmation, for {count(len(restored), 'point')}."


def confirmation_in_words(done: Confirmation) -> str:
    said = [f"Confirmed {count(len(done.confirmed), 'point')}."] if done.confirmed else []
    if done.dropped:
        said.append(f"Dropped {len(done.dropped)}.")
    if done.replaced:
        said.append(
            f"Retired {count(len(done.replaced), 'code-made point')} that the model replaced or found poor."
        )
    if done.unverified:
        said.append(f"From captions alone, and not asked unless you trust those: {len(done.unverified)}.")
    return " ".join(said) or "Nothing needed to change."
