"""What is due in each subject of the home folder."""

import math
from collections.abc import Callable, Iterator
from datetime import datetime
from typing import NamedTuple

from weakspot.engine.days import now_at
from weakspot.engine.order import Plan, default_length
from weakspot.engine.pacing import DayPlan
from weakspot.home.errors import Refusal
from weakspot.home.places import Subject, home_files
from weakspot.session import state
from weakspot.session.overview import overview
from weakspot.session.planning import todays_plan
from weakspot.session.reply import Offer
from weakspot.session.wording import whats_due
from weakspot.trackers.model import Tracker
from weakspot.trackers.problems import Unreadable
from weakspot.trackers.read import NO_TABLE, read_tracker

Reader = Callable[[Subject], Tracker]


class Today(NamedTuple):
    subject: Subject
    news: str
    is_open: bool = False
    due: int = 0
    new: int = 0
    backlog: bool = False
    plan: DayPlan | None = None

    @property
    def has_work(self) -> bool:
        return bool(self.is_open or self.due or self.new)

    @property
    def offer(self) -> Offer:
        """The session to suggest. `study` resumes one that is open."""
        if self.plan and self.plan.next_session and not self.is_open:
            return "plan"
        return "review" if self.backlog else "study" if self.has_work else None

    @property
    def urgency(self) -> tuple[bool, float, int, bool]:
        """Least is first: an open session, the nearest exam with some of today's plan left, the most due."""
        exam_in = self.plan.days_left if self.plan and self.plan.next_session else math.inf
        return not self.is_open, exam_in, -self.due, not self.new


def home_trackers(read: Reader = read_tracker) -> Iterator[tuple[Subject, Tracker | Unreadable]]:
    """Other Markdown files in the home folder are passed over."""
    for subject in home_files():
        try:
            yield subject, read(subject)
        except Unreadable as error:
            if error.problems[-1].cause != NO_TABLE or subject.state.exists():
                yield subject, error


def today(at: datetime, read: Reader = read_tracker) -> list[Today]:
    """Most urgent first. A tracker that can't be read is listed with its problem, and stops no other."""
    found = (
        _today(subject, tracker, at) if isinstance(tracker, Tracker) else Today(subject, tracker.message)
        for subject, tracker in home_trackers(read)
    )
    return sorted(found, key=lambda one: one.urgency)


def _today(subject: Subject, tracker: Tracker, at: datetime) -> Today:
    now = now_at(at, tracker.settings.day_starts)
    seen = overview(tracker, now)
    try:
        session = state.load(subject)
    except Refusal:
        session = None  # `study` explains, and starts afresh
    is_open = bool(
        session and not session.ended and (session.day == now.day.isoformat() or session.holds_an_answer)
    )
    backlog = not is_open and seen.is_backlog(Plan(default_length(tracker)))
    news = whats_due(seen, now) + "; a session is open" * is_open
    return Today(subject, news, is_open, seen.due, seen.new, backlog, todays_plan(subject, tracker, now))
