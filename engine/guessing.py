"""Joining two copies of a row when no history says what each was answered."""

from datetime import date, datetime, time
from difflib import SequenceMatcher

from weakspot.engine.answers import PointState, is_retest_day
from weakspot.engine.days import Now, now_at
from weakspot.engine.spacing import reschedule
from weakspot.trackers.model import SIGNS, Schedule, TrackerSettings, WeakSpot

_RESULTS = {sign: result for result, sign in SIGNS.items()}
_BEST_FIRST = "★✓△✗"


def includes(marks: str, others: str) -> bool:
    """Whether the others are all among these marks, in their order."""
    left = iter(marks)
    return all(sign in left for sign in others)


def is_cleared(schedule: Schedule) -> bool:
    """Whether the learner has emptied its Marks cell, to make the point new again."""
    return not schedule.marks and schedule.last is not None


def descends(later: PointState, earlier: PointState) -> bool:
    """Whether one row looks just like the other with more answers, or with none more."""
    new, old = later.schedule, earlier.schedule
    is_since = (new.last or date.min) > (old.last or date.min)
    return new == old or (new.marks[:-1] if is_since else new.marks).startswith(old.marks)


def best_guess(one: PointState, other: PointState, settings: TrackerSettings) -> PointState:
    """A row with every mark and every open weak spot that either shows, whichever is given first."""
    earlier, later = sorted((one, other), key=_lateness)
    if is_cleared(later.schedule):
        return later
    day = later.schedule.last or earlier.schedule.last
    now = now_at(datetime.combine(day, time(23)), settings.day_starts) if day else None
    schedule = _schedule(earlier.schedule, later.schedule, now, settings.scheduler)
    is_right_since = later.schedule.streak and later.schedule.last != earlier.schedule.last
    is_closed = earlier.spot and is_right_since and now and is_retest_day(earlier.spot, now, settings.exam)
    return PointState(schedule, _open_spot(None if is_closed else earlier.spot, later.spot))


def _lateness(state: PointState) -> tuple[object, ...]:
    """Of two answers on one day, the worse is taken to be the later, so that it sets the schedule."""
    marks, last, due, _ = state.schedule
    worst = _BEST_FIRST.find(marks[-1:])
    return last or date.min, not marks, len(marks), worst, -(due or date.max).toordinal(), repr(state)


def _schedule(earlier: Schedule, later: Schedule, now: Now | None, scheduler: str) -> Schedule:
    if not (earlier.marks and later.marks):
        return later if later.marks else earlier
    # A mark from a day after the other copy's last one can't be among that copy's.
    is_since = later.last != earlier.last
    shared = later.marks[:-1] if is_since else later.marks
    if includes(shared, earlier.marks):
        return later
    if now and is_since and includes(earlier.marks, shared):
        worked_out = reschedule(earlier, _RESULTS[later.marks[-1]], now, scheduler)
        is_a_short_wait = isinstance(worked_out.due, datetime) and isinstance(later.due, datetime)
        return worked_out._replace(due=later.due) if is_a_short_wait else worked_out
    marks = _interleaved(earlier.marks, shared) + later.marks[len(shared) :]
    cautious = min(earlier, later, key=lambda one: (one.due or date.max).toordinal())
    return cautious._replace(marks=marks, last=later.last)


def _interleaved(first: str, second: str) -> str:
    """Both runs of marks, with what they have in common once."""
    changes = SequenceMatcher(None, first, second, autojunk=False).get_opcodes()
    return "".join(first[a:b] + ("" if kind == "equal" else second[c:d]) for kind, a, b, c, d in changes)


def _open_spot(one: WeakSpot | None, other: WeakSpot | None) -> WeakSpot | None:
    if not (one and other):
        return one or other
    old, new = sorted((one, other), key=lambda spot: (spot.retest or date.min, spot.note))
    return WeakSpot(min(filter(None, (old.since, new.since)), default=None), new.retest, new.note or old.note)
