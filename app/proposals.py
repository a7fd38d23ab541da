"""What a model has proposed, and the learner has yet to judge."""

from typing import NamedTuple

from weakspot.app.own_files import is_inside
from weakspot.app.subjects import load_subject
from weakspot.home.places import Subject, SubjectName
from weakspot.material.course import Course
from weakspot.points.building.record import load_record
from weakspot.points.courses import course_of
from weakspot.points.coverage.gaps import coverage_of
from weakspot.points.proposing.proposals import Lecture, Proposal, by_lecture, proposals_in
from weakspot.points.provenance import source_excerpts
from weakspot.trackers.model import Tracker


class WaitingProposals(NamedTuple):
    subject: Subject
    tracker: Tracker
    course: Course
    lectures: list[Lecture]

    @property
    def proposals(self) -> list[Proposal]:
        return [one for lecture in self.lectures for one in lecture.proposals]

    def sections_unbuilt(self) -> int:
        """How many sections no model has been through."""
        return coverage_of(self.course, self.tracker, load_record(self.subject)).unbuilt

    def passages_behind(self, proposal: Proposal) -> list[tuple[str, list[str]]]:
        """Each source with its passages, for a proposal that is not judged against other rows."""
        if proposal.kind not in ("point", "inferred"):
            return []
        found = source_excerpts(self.subject, self.tracker, proposal.point)
        return [(str(one.source), [passage.shown for passage in one.passages]) for one in found]


def waiting_proposals(name: SubjectName, *, own_files_only: bool = False) -> WaitingProposals:
    """With `own_files_only`, a lecture with a file outside goes by its number, to hide the file's title."""
    subject, tracker = load_subject(name)
    course = course_of(subject, tracker)
    outside = {
        number
        for number, files in enumerate(course.lectures, 1)
        if own_files_only and not all(is_inside(file.path, course.folders) for file in files)
    }
    lectures = [
        one._replace(title=f"Lecture {one.number}") if one.number in outside else one
        for one in by_lecture(course, tracker)
    ]
    return WaitingProposals(subject, tracker, course, lectures)


def list_proposals(name: SubjectName) -> list[Proposal]:
    """Every waiting proposal, with no lectures, so that no course file is read."""
    return proposals_in(load_subject(name).tracker)
