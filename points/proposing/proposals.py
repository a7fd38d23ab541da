"""The proposals that wait for the learner, with what each is to be judged against."""

from collections.abc import Sequence
from pathlib import Path
from typing import Literal, NamedTuple

from weakspot.material.course import Course
from weakspot.points.verify import said_in
from weakspot.trackers.bounds import bounds_of
from weakspot.trackers.model import Point, Tracker
from weakspot.trackers.sources import source_files

# An inferred point puts passages into the model's words, and a deduced one follows from other rows.
# A match is written words that say what a claim from captions does.
ProposalKind = Literal["point", "inferred", "deduced", "match", "link", "exercise"]


class Proposal(NamedTuple):
    kind: ProposalKind
    point: Point
    beside: Sequence[Point] = ()  # a link's prerequisite, a match's claim, or a deduction's premises
    file: Path | None = None  # an exercise's, if it is on disk

    @property
    def need(self) -> str:
        """The ID that a link would wait on. It is empty for other proposals."""
        return self.beside[0].id if self.kind == "link" else ""

    @property
    def said(self) -> str:
        """What the captions say, for a match. It is empty for other proposals."""
        return said_in(self.beside[0]) if self.kind == "match" else ""

    @property
    def name(self) -> str:
        return f"{self.point.id}:{self.need}" if self.need else self.point.id


class Lecture(NamedTuple):
    number: int  # from 1
    title: str
    proposals: list[Proposal]

    @property
    def name(self) -> str:
        return f"lecture-{self.number}"

    @property
    def points(self) -> list[Point]:
        return [one.point for one in self.proposals if one.kind != "link"]

    @property
    def from_captions(self) -> int:
        """How many of its points would be asked only if the learner trusted the captions."""
        return sum(point.can_be_trusted for point in self.points)


def proposals_in(tracker: Tracker) -> list[Proposal]:
    """The proposed points and then the proposed links, each in the tracker's order."""
    rows = [one for one in tracker.points.values() if one.is_live]
    return [_proposed_point(tracker, point) for point in rows if "proposed" in point.status] + [
        Proposal("link", point, [tracker.points[need[:-1]]])
        for point in rows
        for need in point.needs
        if need.endswith("?") and need[:-1] in tracker.points
    ]


def by_lecture(course: Course, tracker: Tracker) -> list[Lecture]:
    """The lectures that have proposals, in the course's order. What rests on no course file comes last."""
    numbers = {file.name: number for number, files in enumerate(course.lectures) for file in files}
    lectures = [Lecture(n + 1, course.lecture_title(n), []) for n in range(len(course.lectures))]
    lectures.append(Lecture(len(lectures) + 1, "Other points" if lectures else tracker.settings.subject, []))
    for proposal in proposals_in(tracker):
        first = 1 if proposal.kind == "exercise" else 0  # after its own file
        file = course.file_named("".join(source_files(proposal.point.source)[first : first + 1]))
        lectures[numbers.get(file.name, -1) if file else -1].proposals.append(proposal)
    return [lecture for lecture in lectures if lecture.proposals]


def claim_matched_by(match: Point, tracker: Tracker) -> Point | None:
    """The unverified row that this proposal is a match for, or None.

    A match cites its claim's captions after its own source, and has no weight.
    """
    captions = match.source.partition("; ")[2]
    if match.has_weight or not captions:
        return None
    return next((one for one in tracker.points.values() if one.is_waiting and one.source == captions), None)


def _proposed_point(tracker: Tracker, point: Point) -> Proposal:
    if point.is_exercise:
        name = "".join(source_files(point.source)[:1])
        return Proposal("exercise", point, file=bounds_of(tracker).find(name))
    if claim := claim_matched_by(point, tracker):
        return Proposal("match", point, [claim])
    if "inferred" not in point.status:
        return Proposal("point", point)
    if point.has_weight:  # which only a build gives, and a build works from passages
        return Proposal("inferred", point)
    return Proposal("deduced", point, [tracker.points[one] for one in point.needs if one in tracker.points])
