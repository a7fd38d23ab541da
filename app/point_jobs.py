"""Building a subject's points with an assistant, which takes the course's passages as jobs."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from weakspot.home.clock import At
from weakspot.home.errors import Refusal
from weakspot.home.places import Subject, SubjectName, find_subject
from weakspot.material.course import Course, CourseSection
from weakspot.points.building.parts import BuildState, Scope
from weakspot.points.building.record import load_record
from weakspot.points.building.replies import CheckedReply, save_reply
from weakspot.points.courses import course_of
from weakspot.points.coverage.block import refresh_coverage
from weakspot.points.topics import sections_chosen
from weakspot.session.spoilers import open_session, require_no_question
from weakspot.trackers.read import read_tracker
from weakspot.tutor.points import Points
from weakspot.tutor.tasks import Task, in_shape


class Batch(NamedTuple):
    tasks: dict[str, Task[Points]]  # by the ID that their replies are handed in under
    sections_left: int  # that are open, these among them
    lectures_ready: int  # those with proposals, and no section left open


class PointJobs(NamedTuple):
    """The sections that an assistant is to write points for."""

    state: BuildState
    sections: list[CourseSection]

    def batch(self, letters: int, after: Sequence[str] = ()) -> Batch:
        """The jobs that fit in so many letters, from the sections that follow those of the jobs `after`."""
        state = self.state
        places = {section.id: place for place, section in enumerate(state.sections)}
        handed_in = filter(None, map(state.part_named, after))
        last = max((places[part.sections[-1].id] for part in handed_in), default=-1)
        parts = next(state.batches([one for one in self.sections if places[one.id] > last], letters), [])
        ready = [
            lecture
            for lecture in state.lectures
            if any("proposed" in row.status for section in lecture for row in state.rows[section.id])
            and not any(state.is_open(section) and places[section.id] > last for section in lecture)
        ]
        tasks = {part.id: state.task_for(part) for part in parts}
        return Batch(tasks, sum(map(state.is_open, self.sections)), len(ready))


class PointsHandedIn(NamedTuple):
    results: dict[str, CheckedReply | Refusal]  # by each job's ID
    jobs: PointJobs | None  # None while a question is open


def point_jobs(name: SubjectName, scope: Scope, at: At = None) -> PointJobs:
    """Refused while a question is open, since the passages could give its answer away."""
    subject = find_subject(name)
    require_no_question(subject, at)
    return _jobs(subject, scope)


def point_jobs_if_free(name: SubjectName, at: At = None) -> PointJobs | None:
    """The jobs for the whole course, or None while a question is open."""
    subject = find_subject(name)
    return None if open_session(subject, at) else _jobs(subject, Scope())


def hand_in_points(
    name: SubjectName, replies: Mapping[str, object], scope: Scope, at: At = None
) -> PointsHandedIn:
    """Save each reply's points as proposals. A job may be handed in again, to mend what was refused."""
    subject = find_subject(name)
    state = _jobs(subject, Scope()).state
    results = {job_id: _hand_in(subject, state, job_id, reply) for job_id, reply in replies.items()}
    refresh_coverage(subject, state.course)
    return PointsHandedIn(results, None if open_session(subject, at) else _jobs(subject, scope, state.course))


def _hand_in(subject: Subject, state: BuildState, job_id: str, reply: object) -> CheckedReply | Refusal:
    try:
        points = in_shape(Points, reply)
        if not (part := state.part_named(job_id)):
            cause = "no such job is waiting: its material has changed"
            raise Refusal("stale-job", f"{cause}; ask for the jobs again")
        return save_reply(subject, state, part, points)
    except Refusal as refusal:
        return refusal


def _jobs(subject: Subject, scope: Scope, course: Course | None = None) -> PointJobs:
    tracker = read_tracker(subject)
    state = BuildState(course or course_of(subject, tracker), tracker, load_record(subject))
    return PointJobs(state, sections_chosen(state.sections, subject, scope.topic, scope.file))
