"""What is due in each subject of the home folder."""

import math
from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from weakspot.engine.days import now_at
from weakspot.engine.order import Plan, default_length, next_pick
from weakspot.engine.pacing import DayPlan
from weakspot.home.errors import Refusal
from weakspot.home.places import Subject
from weakspot.session import state
from weakspot.session.overview import overview
from weakspot.session.planning import SessionOptions, plan_for, todays_plan
from weakspot.session.reply import Offer
from weakspot.session.wording import backlog, whats_due
from weakspot.trackers.library import Reader, home_trackers
from weakspot.trackers.model import Tracker
from weakspot.trackers.read import read_tracker


class Today(NamedTuple):
    subject: Subject
    news: str
    is_open: bool = False
    due: int = 0
    new: int = 0
    backlog: str = ""  # in words, if more re-tests wait than a usual session holds
    plan: DayPlan | None = None

    @property
    def has_work(self) -> bool:
        return bool(self.is_open or self.due or self.new)

    @property
    def offer(self) -> Offer:
        """The session to suggest. `study` resumes one that is open."""
        if self.plan and self.plan.next_session and not self.is_open:
            return "plan"
        if self.backlog:
            return "review"
        return "study" if self.has_work else None

    @property
    def urgency(self) -> tuple[bool, float, int, bool]:
        """Least is first: an open session, the nearest exam with some of today's plan left, the most due."""
        exam_in = self.plan.days_left if self.plan and self.plan.next_session else math.inf
        return not self.is_open, exam_in, -self.due, not self.new


def today(at: datetime, others: Sequence[Subject] = (), *, read: Reader = read_tracker) -> list[Today]:
    """Most urgent first. A tracker that can't be read is listed with its problem, and stops no other."""
    found = (
        _today(subject, tracker, at) if isinstance(tracker, Tracker) else Today(subject, tracker.message)
        for subject, tracker in home_trackers(others, read=read)
    )
    return sorted(found, key=lambda one: one.urgency)


def can_ask(one: Today, tracker: Tracker, options: SessionOptions, at: datetime) -> bool:
    """Whether a session of this kind would have a question."""
    now = now_at(at, tracker.settings.day_starts)
    try:
        return one.is_open or bool(next_pick(tracker, now, plan_for(one.subject, tracker, now, options), []))
    except Refusal:  # it lacks the topic, the tag or an exam
        return False


def _today(subject: Subject, tracker: Tracker, at: datetime) -> Today:
    now = now_at(at, tracker.settings.day_starts)
    seen = overview(tracker, now)
    try:
        session = state.load(subject)
    except Refusal:
        session = None  # `study` explains, and starts afresh
    is_open = bool(session and not session.ended and session.lasts_into(now.day))
    usual = Plan(default_length(tracker))
    waits = backlog(seen, usual) if not is_open and seen.is_backlog(usual) else ""
    news = whats_due(seen, now) + ("; a session is open" if is_open else "")
    return Today(subject, news, is_open, seen.due, seen.new, waits, todays_plan(subject, tracker, now))
