"""A model's work for an assistant to do: it is given the tutor's own tasks, and meets the same checks."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any, Literal, NamedTuple

from weakspot.app.exercise_jobs import ExercisesHandedIn, hand_in_exercises
from weakspot.app.point_jobs import PointsHandedIn, hand_in_points
from weakspot.home.clock import At, local_time
from weakspot.home.digest import digest
from weakspot.home.errors import Refusal
from weakspot.home.places import Subject, SubjectName, find_subject
from weakspot.home.settings import load_settings
from weakspot.points.building.parts import JOB_PREFIX, Scope
from weakspot.points.exercises.jobs import EXERCISES_PREFIX
from weakspot.points.proposing.jobs import JobKind, jobs_for
from weakspot.points.proposing.log import ProposalLog
from weakspot.session.spoilers import OpenSession, open_session, require_no_question
from weakspot.trackers.model import Tracker
from weakspot.trackers.read import read_tracker
from weakspot.tutor import question_jobs
from weakspot.tutor.tasks import Task

ProposalWork = Literal["matches", "inferences", "links"]

_JOB_KINDS: dict[ProposalWork, JobKind] = {
    "matches": "match",
    "inferences": "inferred point",
    "links": "link",
}
_AT_ONCE = 5


@dataclass
class Done:
    """What came of one reply."""

    id: str
    kept: int
    dropped: list[str]  # the reasons


class HandedIn(NamedTuple):
    results: list[Done]
    proposed: ProposalWork | None  # the first kind among the replies, or None if all were questions
    points: PointsHandedIn | None  # the replies that bring points, which are not among `results`
    exercises: ExercisesHandedIn | None = None  # nor are these


def questions_to_write(name: SubjectName, *, at: At = None) -> dict[str, Task[Any]]:
    """The next few tasks by job ID, for the rest of the open session or else for the next ones."""
    subject = find_subject(name)
    tracker = read_tracker(subject)
    session = open_session(subject, at, tracker)
    points = session.ahead() if session else question_jobs.for_a_refill(tracker, local_time(at))
    tasks = {}
    for job in question_jobs.wanted(subject, tracker, load_settings(), points):
        if task := _without_spoilers(job.task, session) if session else job.task:
            tasks[_id_of(job)] = task
        if len(tasks) == _AT_ONCE:
            break
    return tasks


def proposals_to_make(name: SubjectName, kind: ProposalWork, *, at: At = None) -> dict[str, Task[Any]]:
    """The next few tasks of this kind, by job ID."""
    subject = find_subject(name)
    tracker = read_tracker(subject)
    require_no_question(subject, at)
    jobs = (job for job in jobs_for(subject, tracker, ProposalLog(subject)) if job.kind == _JOB_KINDS[kind])
    return {f"{kind}-{job.key}": job.task for job in islice(jobs, _AT_ONCE)}


def hand_in(name: SubjectName, replies: Mapping[str, Any], scope: Scope, *, at: At = None) -> HandedIn:
    """Check and keep the replies, by job ID. Each stands or falls alone. `scope` is for the next points."""
    subject = find_subject(name)
    tracker = read_tracker(subject)
    session, log = open_session(subject, at, tracker), ProposalLog(subject)
    kinds = [kind for kind in _JOB_KINDS if any(job_id.startswith(f"{kind}-") for job_id in replies)]
    proposals = {job.key: job.task for job in jobs_for(subject, tracker, log)} if kinds else {}
    results, for_points, for_exercises = [], {}, {}
    for job_id, reply in replies.items():
        key = job_id.partition("-")[2]
        try:
            if job_id.startswith(JOB_PREFIX):
                for_points[job_id] = reply
            elif job_id.startswith(EXERCISES_PREFIX):
                for_exercises[job_id] = reply
            elif key in proposals:
                results.append(Done(job_id, proposals[key].accept_json(reply), []))
                log.add(key)
            else:
                results.append(_add_to_pool(subject, tracker, session, job_id, reply))
        except Refusal as refusal:
            results.append(Done(job_id, 0, [refusal.message]))
    exercises = hand_in_exercises(subject, for_exercises) if for_exercises else None
    points = hand_in_points(subject, for_points, scope, at) if for_points else None
    return HandedIn(results, kinds[0] if kinds else None, points, exercises)


def _without_spoilers(task: Task[Any], session: OpenSession) -> Task[Any] | None:
    """The task less any note that would answer the open question, or None if the rest of it would."""
    notes = {label: text for label, text in task.data["notes"].items() if not session.is_spoilt_by(text)}
    data = {**task.data, "notes": notes}
    return None if session.is_spoilt_by("\n".join(_texts(data))) else replace(task, data=data)


def _add_to_pool(
    subject: Subject, tracker: Tracker, session: OpenSession | None, job_id: str, reply: Any
) -> Done:
    point = job_id.rpartition("@")[0]
    if session and session.reply.question and session.reply.question.point == point:
        raise Refusal("open-question", "its point is the open question, which is never written for")
    job = next(question_jobs.wanted(subject, tracker, load_settings(), [point]), None)
    if not job or _id_of(job) != job_id:
        raise Refusal("stale-job", "no such job is waiting: it is done, or its material has changed")
    events = job.task.accept_json(reply)
    causes = [event.cause for event in events if event.what == "dropped"]
    return Done(job_id, len(events) - len(causes), causes)


def _id_of(job: question_jobs.QuestionJob) -> str:
    return f"{job.brief.point.id}@{digest(job.brief.key)[:6]}"


def _texts(data: Any) -> Iterator[str]:
    for value in data.values() if isinstance(data, dict) else data:
        yield from [value] if isinstance(value, str) else _texts(value)
