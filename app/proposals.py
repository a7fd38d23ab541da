"""What a model has proposed, and the learner has yet to judge.

Proposals may be seen and judged during a session, with two exceptions: they are not shown while one would
give away the open question's key, and no judgement may take that question's row out of study.
"""

from collections.abc import Sequence
from typing import NamedTuple

from weakspot.app.exercise_jobs import open_exercise_jobs
from weakspot.app.subjects import load_subject
from weakspot.home.clock import At
from weakspot.home.places import Subject, SubjectName
from weakspot.material.course import Course
from weakspot.points.building.record import load_record
from weakspot.points.courses import course_of
from weakspot.points.coverage.gaps import coverage_of
from weakspot.points.exercises.preview import ExercisePreview, preview_of
from weakspot.points.proposing.proposals import Lecture, Proposal, by_lecture, proposals_in
from weakspot.points.provenance import source_excerpts
from weakspot.session.spoilers import OpenSession, in_session, open_session
from weakspot.trackers.model import Tracker
from weakspot.trackers.splice import Splice

_FEW = 5


class WaitingProposals(NamedTuple):
    subject: Subject
    tracker: Tracker
    course: Course
    lectures: list[Lecture]
    session: OpenSession | None

    @property
    def proposals(self) -> list[Proposal]:
        return [one for lecture in self.lectures for one in lecture.proposals]

    @property
    def are_few(self) -> bool:
        """Whether they are to be shown each in full, and not a lecture at a time."""
        return len(self.proposals) <= _FEW

    @property
    def are_secret(self) -> bool:
        """Whether showing them would give away the open question's key."""
        return _would_spoil(self.proposals, self.session)

    def keep_open_rows(self, edited: Tracker) -> list[Splice]:
        """An edit's last step. It refuses the edit if a row that is being asked could be asked no more."""
        asked = self.session.open_points if self.session else ()
        rows = (row for row in self.tracker.points.values() if row.id in asked and row.askable)
        if any(row.id in edited.points and not edited.points[row.id].askable for row in rows):
            raise in_session(self.subject)
        return []

    def sections_unbuilt(self) -> int:
        """How many sections no model has been through."""
        return coverage_of(self.course, self.tracker, load_record(self.subject)).unbuilt

    def has_worked_examples(self) -> bool:
        """Whether some sections look like worked calculations, and no model has tried them."""
        return bool(open_exercise_jobs(self.subject, self.tracker, self.course))

    def passages_behind(self, proposal: Proposal) -> list[tuple[str, list[str]]]:
        """Each source with its passages, for a proposal that is not judged against other rows."""
        if proposal.kind not in ("point", "inferred", "exercise"):
            return []
        found = list(source_excerpts(self.subject, self.tracker, proposal.point))
        if preview := exercise_preview(proposal):  # its first source is its own file
            found = [one._replace(passages=preview.printing(one.passages)) for one in found[1:]]
        shown = [(str(one.source), [passage.shown for passage in one.passages]) for one in found]
        return [one for one in shown if not (self.session and self.session.is_spoilt_by("\n".join(one[1])))]


def proposals_to_show(name: SubjectName, *, at: At = None) -> WaitingProposals:
    """As `waiting_proposals`, but refused while they are secret."""
    waiting = waiting_proposals(name, at=at)
    if waiting.are_secret:
        raise in_session(waiting.subject)
    return waiting


def waiting_proposals(name: SubjectName, *, at: At = None) -> WaitingProposals:
    subject, tracker = load_subject(name)
    course = course_of(subject, tracker)
    return WaitingProposals(subject, tracker, course, by_lecture(course, tracker), open_session(subject, at))


def list_proposals(name: SubjectName) -> list[Proposal]:
    """Every waiting proposal, with no lectures, so that no course file is read."""
    subject, tracker = load_subject(name)
    if _would_spoil(proposals := proposals_in(tracker), open_session(subject)):
        raise in_session(subject)
    return proposals


def exercise_preview(proposal: Proposal) -> ExercisePreview | None:
    """None unless it is an exercise whose file can be read."""
    return preview_of(proposal.file) if proposal.file else None


def _would_spoil(proposals: Sequence[Proposal], session: OpenSession | None) -> bool:
    if not session:
        return False
    texts = [f"{row.cue} {row.answer}" for one in proposals for row in (one.point, *one.beside)]
    for preview in filter(None, map(exercise_preview, proposals)):
        texts.append(" ".join([preview.question, *(" ".join(step) for step in preview.steps)]))
    return any(map(session.is_spoilt_by, texts))
