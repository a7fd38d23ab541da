"""The proposals that wait for the learner, with what each rests on."""

from collections.abc import Iterator
from typing import NamedTuple

from weakspot.home.places import Subject
from weakspot.points import curate
from weakspot.points.choosing import Choice
from weakspot.points.courses import course_of
from weakspot.points.proposing.confirmation import claim_matched_by, confirm
from weakspot.points.provenance import source_excerpts
from weakspot.points.verify import said_in
from weakspot.trackers.markup import plain
from weakspot.trackers.model import Point, Tracker
from weakspot.trackers.sources import source_files
from weakspot.tutor.briefs import statement


class Proposal(NamedTuple):
    point: Point
    need: str = ""  # if it is a link, and not the row

    @property
    def name(self) -> str:
        return f"{self.point.id}:{self.need}" if self.need else self.point.id


class Lecture(NamedTuple):
    number: int  # from 1
    title: str
    proposals: list[Proposal]

    @property
    def points(self) -> list[Point]:
        return [one.point for one in self.proposals if not one.need]


class Grounds(NamedTuple):
    kind: str
    lines: list[tuple[str, str]]  # each with its label
    passages: list[tuple[str, list[str]]]  # under each source


def waiting_proposals(tracker: Tracker) -> list[Proposal]:
    rows = [one for one in tracker.points.values() if one.is_live]
    return [Proposal(point) for point in rows if "proposed" in point.status] + [
        Proposal(point, need[:-1])
        for point in rows
        for need in point.needs
        if need.endswith("?") and need[:-1] in tracker.points
    ]


def by_lecture(subject: Subject, tracker: Tracker) -> list[Lecture]:
    """The waiting proposals in the course's order. Those that rest on no course file come last."""
    if not (waiting := waiting_proposals(tracker)):
        return []
    course = course_of(subject, tracker)
    numbers = {file.name: number for number, files in enumerate(course.lectures) for file in files}
    lectures = [Lecture(n + 1, course.lecture_title(n), []) for n in range(len(course.lectures))]
    lectures.append(Lecture(len(lectures) + 1, "Other points" if lectures else tracker.settings.subject, []))
    for proposal in waiting:
        file = course.file_named("".join(source_files(proposal.point.source)[:1]))
        lectures[numbers.get(file.name, -1) if file else -1].proposals.append(proposal)
    return [lecture for lecture in lectures if lecture.proposals]


def grounds(subject: Subject, tracker: Tracker, proposal: Proposal) -> Grounds:
    point, need = proposal
    if need:
        return Grounds("link", [(point.id, _told(point)), (f"needs {need}", _told(tracker.points[need]))], [])
    if claim := claim_matched_by(point, tracker):
        written = _told(point._replace(source=point.source.partition("; ")[0]))
        lines = [("Said", f"{said_in(claim)} ({claim.source})"), ("Written", written)]
        return Grounds(f"written words that say what {claim.id} does", lines, [])
    lines = [(point.id, plain(point.cue)), ("Answer", plain(point.answer))]
    if "inferred" in point.status and point.has_weight:
        return Grounds(
            "inferred point, in the model's words", lines, list(_passages(subject, tracker, point))
        )
    if "inferred" in point.status:
        lines += [
            (f"from {one.id}", _told(one)) for one in filter(None, map(tracker.points.get, point.needs))
        ]
        return Grounds("inferred point, not read in the material", lines, [])
    return Grounds("point", lines, list(_passages(subject, tracker, point)))


def decide(subject: Subject, proposal: Proposal, *, is_confirmed: bool) -> None:
    row = Choice([proposal.point.id])
    if proposal.need:
        (curate.link if is_confirmed else curate.unlink)(subject, row, [proposal.need])
    elif is_confirmed:
        confirm(subject, row, links=())
    else:
        confirm(subject, Choice(), leaving_out=row.ids)


def _passages(subject: Subject, tracker: Tracker, point: Point) -> Iterator[tuple[str, list[str]]]:
    for source, passages, _ in source_excerpts(subject, tracker, point):
        yield str(source), [passage.shown for passage in passages]


def _told(point: Point) -> str:
    return f"{statement(point)} ({point.source})" if point.source else statement(point)
