"""What is due in each subject of the home folder."""

from datetime import datetime
from typing import NamedTuple

from weakspot.engine.days import now_at
from weakspot.engine.order import Plan, default_length
from weakspot.home.errors import Refusal
from weakspot.home.places import Subject, home_files
from weakspot.session import state
from weakspot.session.overview import overview
from weakspot.session.wording import whats_due
from weakspot.trackers.problems import Unreadable
from weakspot.trackers.read import NO_TABLE, read_tracker


class Today(NamedTuple):
    subject: Subject
    news: str
    is_open: bool = False
    due: int = 0
    new: int = 0
    backlog: bool = False

    @property
    def has_work(self) -> bool:
        return bool(self.is_open or self.due or self.new)


def today(at: datetime) -> list[Today]:
    """Most urgent first. A tracker that can't be read is listed with its problem, and stops no other."""
    found = filter(None, (_today(subject, at) for subject in home_files()))
    return sorted(found, key=lambda one: (not one.is_open, -one.due, not one.new))


def _today(subject: Subject, at: datetime) -> Today | None:
    try:
        tracker = read_tracker(subject)
    except Unreadable as error:
        is_other_file = error.problems[-1].cause == NO_TABLE and not subject.state.exists()
        return None if is_other_file else Today(subject, error.message)
    now = now_at(at, tracker.settings.day_starts)
    seen = overview(tracker, now)
    try:
        session = state.load(subject)
    except Refusal:
        session = None  # `study` explains, and starts afresh
    is_open = bool(
        session and not session.ended and (session.day == now.day.isoformat() or session.awaits_mark)
    )
    backlog = not is_open and seen.is_backlog(Plan(default_length(tracker)))
    news = whats_due(seen, now) + "; a session is open" * is_open
    return Today(subject, news, is_open, seen.due, seen.new, backlog)
