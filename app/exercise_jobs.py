"""Making exercises with an assistant, which takes the course's worked examples as jobs."""

from collections.abc import Mapping
from typing import NamedTuple

from weakspot.home.clock import At
from weakspot.home.errors import Refusal
from weakspot.home.places import Subject, SubjectName, find_subject
from weakspot.material.course import Course
from weakspot.points.building.parts import Scope
from weakspot.points.courses import course_of
from weakspot.points.exercises.jobs import CheckedExercises, ExerciseJob, exercise_jobs
from weakspot.points.proposing.log import ProposalLog
from weakspot.points.topics import sections_chosen
from weakspot.session.spoilers import require_no_question
from weakspot.trackers.model import Tracker
from weakspot.trackers.read import read_tracker
from weakspot.tutor.exercises import WrittenExercises
from weakspot.tutor.tasks import in_shape


class ExercisesHandedIn(NamedTuple):
    results: dict[str, CheckedExercises | Refusal]  # by each job's ID
    jobs_left: int  # besides these


def exercises_to_make(name: SubjectName, scope: Scope, at: At = None) -> list[ExerciseJob]:
    """The jobs that are not done. For a topic or a file, they are all of its jobs, done or not."""
    subject = find_subject(name)
    tracker = read_tracker(subject)
    require_no_question(subject, at)
    course = course_of(subject, tracker)
    if not (scope.topic or scope.file):
        return open_exercise_jobs(subject, tracker, course)
    chosen = {section.id for section in sections_chosen(course.sections, subject, scope.topic, scope.file)}
    return [job for job in exercise_jobs(course, tracker) if any(one.id in chosen for one in job.sections)]


def open_exercise_jobs(subject: Subject, tracker: Tracker, course: Course) -> list[ExerciseJob]:
    log = ProposalLog(subject)
    return [job for job in exercise_jobs(course, tracker) if job.id not in log]


def hand_in_exercises(subject: Subject, replies: Mapping[str, object]) -> ExercisesHandedIn:
    """A job stays open until a reply has nothing refused, and may be handed in again even then."""
    tracker, log = read_tracker(subject), ProposalLog(subject)
    jobs = {job.id: job for job in exercise_jobs(course_of(subject, tracker), tracker)}

    def hand_in(job_id: str) -> CheckedExercises | Refusal:
        if job_id not in jobs:
            return Refusal(
                "stale-job", "no such job is waiting: its material has changed; ask for the jobs again"
            )
        try:
            checked = jobs[job_id].check(subject, in_shape(WrittenExercises, replies[job_id]))
        except Refusal as refusal:
            return refusal
        if not checked.refused:
            log.add(job_id)
        return checked

    left = sum(job_id not in log and job_id not in replies for job_id in jobs)
    return ExercisesHandedIn({job_id: hand_in(job_id) for job_id in replies}, left)
