"""The requests to make for a subject, each with what to do about the reply."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Literal, NamedTuple

from weakspot.home.digest import digest
from weakspot.home.places import Subject
from weakspot.home.settings import Settings
from weakspot.material.course import Progress
from weakspot.material.text import bare
from weakspot.points.courses import course_of
from weakspot.points.exercises.jobs import ExerciseJob, exercise_jobs
from weakspot.points.proposing.log import ProposalLog, ProposalRun
from weakspot.points.proposing.rows import ProposedRow, add_links, add_rows
from weakspot.points.speech.agreement import Likeness, Written, conflict
from weakspot.points.verify import question_for, said_in
from weakspot.trackers.model import Point, Tracker
from weakspot.trackers.read import read_tracker
from weakspot.trackers.sources import read_sources, write_sources
from weakspot.tutor import proposals
from weakspot.tutor.briefs import statement
from weakspot.tutor.exercises import WrittenExercises
from weakspot.tutor.failures import ModelFailure
from weakspot.tutor.model import ask
from weakspot.tutor.tasks import Task

_ROWS_A_REQUEST, _FEWEST_ROWS = 20, 2
_CANDIDATES = 4


JobKind = Literal["match", "inferred point", "link", "exercise"]


class ProposalJob(NamedTuple):
    kind: JobKind
    name: str
    key: str  # of what is sent, so that it is sent once
    task: Task[int]  # how many proposals it added


def propose(subject: Subject, settings: Settings, progress: Progress = lambda *_: None) -> ProposalRun:
    """Each request is saved and remembered as it succeeds, so the next run makes only the others."""
    log, made, failures = ProposalLog(subject), Counter[str](), list[str]()
    tracker = read_tracker(subject)
    jobs = jobs_for(subject, tracker, log)
    jobs += [
        ProposalJob("exercise", job.sections[-1].title, job.id, _exercises(subject, settings, job))
        for job in exercise_jobs(course_of(subject, tracker), tracker)
        if job.id not in log
    ]
    for done, job in enumerate(jobs):
        progress(done / len(jobs), job.name)
        try:
            made[job.kind] += ask(settings, job.task)
            log.add(job.key)
        except ModelFailure as failure:
            if not failure.is_about_the_reply:
                return ProposalRun(+made, len(jobs) - done + len(failures), str(failure))
            failures.append(str(failure))
    return ProposalRun(+made, len(failures), "".join(failures[-1:]))


def jobs_for(subject: Subject, tracker: Tracker, log: ProposalLog) -> list[ProposalJob]:
    """The requests that have not been made before."""
    return [job for job in _jobs(subject, tracker, log) if job.key not in log]


def _jobs(subject: Subject, tracker: Tracker, log: ProposalLog) -> Iterator[ProposalJob]:
    waiting = [
        point for point in tracker.points.values() if point.is_waiting and "proposed" not in point.status
    ]
    likeness = Likeness(course_of(subject, tracker).readable if waiting else [])
    for point in waiting:
        said = said_in(point)
        candidates = likeness.closest(said, _CANDIDATES, loosely=True)
        if close := [one for one in candidates if not conflict(said, one.sentence)]:
            key = digest("match", said, *(one.sentence for one in close))
            yield ProposalJob("match", point.id, key, _match(subject, tracker, point, close))

    for name, points in _parts(tracker):
        told = [statement(point) for point in points]
        yield ProposalJob("inferred point", name, digest("inferences", *told), _inferences(subject, points))
        links = proposals.links_task(points).then(lambda links: add_links(subject, links, log))
        yield ProposalJob("link", name, digest("links", *told), links)


def _match(subject: Subject, tracker: Tracker, claim: Point, close: Sequence[Written]) -> Task[int]:
    """The task of finding a sentence that says what the claim does. It proposes a row in those words."""
    labelled = {f"S{number}": one for number, one in enumerate(close, 1)}

    def add(label: str | None) -> int:
        if not label:
            return 0
        source = write_sources([labelled[label].source, *read_sources(claim.source)])
        cue, answer, _ = question_for(labelled[label], tracker)
        return add_rows(subject, [ProposedRow(cue, answer, source)], claim.topic)

    sentences = {label: bare(one.sentence) for label, one in labelled.items()}
    return proposals.match_task(said_in(claim), sentences).then(add)


def _inferences(subject: Subject, points: Sequence[Point]) -> Task[int]:
    sources = {point.id: point.source.partition("; ")[0] for point in points}

    def add(found: list[proposals.InferredPoint]) -> int:
        rows = [ProposedRow(one.cue, one.answer, sources[one.labels[0]], one.labels) for one in found]
        return add_rows(subject, rows, None)

    return proposals.inferences_task(points).then(add)


def _exercises(subject: Subject, settings: Settings, job: ExerciseJob) -> Task[int]:
    """What is refused goes back to the model once. If nothing is kept even then, the job stays open."""

    def add(reply: WrittenExercises) -> int:
        kept, refused = job.check(subject, reply)
        try:
            if refused:
                mended, refused = job.check(subject, ask(settings, job.task(refused)))
                kept += mended
        except ModelFailure:
            if not kept:
                raise
        if refused and not kept:
            raise ModelFailure(f"its exercise was refused: {refused[0].reasons[0]}", is_about_the_reply=True)
        return kept

    return job.task().then(add)


def _parts(tracker: Tracker) -> Iterator[tuple[str, list[Point]]]:
    """Each document's askable rows, a request's worth at a time.

    Code examples and recall points give nothing to build on.
    """
    rows = (
        one
        for one in tracker.points.values()
        if one.askable
        and one.answer
        and "inferred" not in one.status
        and not (one.is_exercise or one.is_recall)
        and "\n`" not in one.cue
    )
    for name, group in groupby(
        rows,
        key=lambda point: next((h.title for h in point.within.table.headings if h.level == 3), point.topic),
    ):
        points = list(group)
        for start in range(0, len(points), _ROWS_A_REQUEST):
            if len(part := points[start : start + _ROWS_A_REQUEST]) >= _FEWEST_ROWS:
                yield name, part
