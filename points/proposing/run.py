"""Make the requests that a subject still has open."""

from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from weakspot.home.places import Subject
from weakspot.home.settings import Settings
from weakspot.points.proposing.jobs import jobs_for
from weakspot.points.proposing.log import ProposalLog
from weakspot.trackers.read import read_tracker
from weakspot.tutor.failures import ModelFailure
from weakspot.tutor.model import ask


class ProposalRun(NamedTuple):
    made: Counter[str]  # by kind
    left: int  # requests that the next ingest will make
    cause: str = ""


def propose(
    subject: Subject, settings: Settings, progress: Callable[[float, str], None] = lambda *_: None
) -> ProposalRun:
    """Each request is saved and remembered as it succeeds, so the next run makes only the others."""
    log, made, failures = ProposalLog(subject), Counter[str](), list[str]()
    jobs = jobs_for(subject, read_tracker(subject), log)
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
