"""The pool: questions that a model has written ahead."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from weakspot.app.today import today
from weakspot.home.clock import At, local_time
from weakspot.home.errors import Refusal
from weakspot.home.places import Subject, SubjectName, find_subject
from weakspot.home.settings import load_settings
from weakspot.trackers.read import read_tracker
from weakspot.tutor import orders, pool, worker
from weakspot.tutor.failures import ModelFailure
from weakspot.tutor.usage import tokens_today
from weakspot.tutor.written import row_key


class Refill(NamedTuple):
    subject: Subject
    in_pool: int = 0
    is_left_to_a_worker: bool = False  # that was running already
    problem: str = ""  # that stopped it


class PoolStatus(NamedTuple):
    subject: Subject
    waiting: int
    written: int
    asked: int
    voided: int
    dropped: Counter[str]  # by cause
    is_writing: bool
    trouble: str  # that stopped the last worker
    tokens_today: int  # in all subjects


def refill_pools(
    names: Sequence[SubjectName], report: Callable[[pool.PoolEvent], None], *, at: At = None
) -> Iterator[Refill]:
    """Write for today's and tomorrow's sessions, in these subjects or else in all of the home folder.

    `report` is told of each question. One subject's problem stops no other.
    """
    time = local_time(at)
    if not load_settings().has_model:
        raise Refusal("no-model", "there is no model to write questions; set one with `weakspot config`")
    for subject in [*map(find_subject, names)] or [day.subject for day in today(at=time)]:
        try:
            has_run = worker.refill(subject, time, report)
        except Refusal as refusal:
            yield Refill(subject, problem=refusal.message)
        except ModelFailure as failure:
            yield Refill(subject, problem=f"{subject.path}: the model stopped: {failure}")
        else:
            yield Refill(subject, len(pool.names(subject)), is_left_to_a_worker=not has_run)


def pool_status(name: SubjectName) -> PoolStatus:
    subject = find_subject(name)
    points = read_tracker(subject).points.values()
    stocked = {file.partition("-")[0] for file in pool.names(subject)}
    events = list(pool.events(subject))
    fates = Counter(event.what for event in events)
    return PoolStatus(
        subject,
        waiting=sum(
            row_key(point) in stocked and bool(pool.ready_for(subject, point, "")) for point in points
        ),
        written=fates["written"],
        asked=fates["asked"],
        voided=fates["voided"],
        dropped=Counter(event.cause for event in events if event.what == "dropped"),
        is_writing=orders.is_working(subject),
        trouble=str(pool.read_note(subject, "trouble").get("cause") or ""),
        tokens_today=tokens_today(),
    )
