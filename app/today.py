"""What there is to do today in each subject, and which subject comes first."""

import math
from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from weakspot.app.subjects import Reader, home_trackers, load_subject
from weakspot.engine.days import Now, now_at
from weakspot.engine.offers import Offer, session_to_offer
from weakspot.engine.order import Plan, default_length, next_pick
from weakspot.engine.overview import Overview
from weakspot.engine.pacing import DayPlan
from weakspot.home.clock import At, local_time
from weakspot.home.errors import Refusal
from weakspot.home.places import Subject, SubjectName, find_subject
from weakspot.reports.states import ahead
from weakspot.session import storage
from weakspot.session.options import SessionOptions
from weakspot.session.planning import plan_for, todays_plan
from weakspot.trackers.model import Tracker
from weakspot.trackers.read import read_tracker

SITTING_LENGTH = 20  # of a mock or a cram, where the learner gives none


class Today(NamedTuple):
    """One subject's day. If its tracker can't be read, there is only the `problem`."""

    subject: Subject
    now: Now
    tracker: Tracker | None
    problem: str = ""
    waiting: Overview = Overview()
    usual: Plan = Plan(0)  # the session that is begun when no option is given
    plan: DayPlan | None = None  # for an exam
    is_open: bool = False  # a session is
    has_teach_back: bool = False
    has_paper: bool = False  # one is being sat or marked

    @property
    def offer(self) -> Offer:
        """The session to suggest. `study` resumes one that is open."""
        return "study" if self.is_open else session_to_offer(self.waiting, self.usual, self.plan)

    @property
    def is_plan_done(self) -> bool:
        """Whether an exam's plan asks no more today, so that any further study is ahead of it."""
        return bool(self.plan and not self.plan.next_session and not self.is_open)


class StudyOrder(NamedTuple):
    subjects: list[Subject]
    problems: list[str]  # of the trackers that can't be read


def today(others: Sequence[Subject] = (), *, at: At = None, read: Reader = read_tracker) -> list[Today]:
    """The home folder's subjects and these others, the most urgent first."""
    time = local_time(at)
    days = (_today(subject, tracker, time) for subject, tracker in home_trackers(others, read=read))
    return sorted(days, key=_urgency)


def day_of_subject(subject: Subject, *, at: At = None) -> Today:
    return _today(subject, load_subject(subject).tracker, local_time(at))


def next_up(days: Sequence[Today]) -> Today | None:
    """Of the days that `today` gives, the one to study first. None if there is nothing to study."""
    return next((day for day in days if day.offer), None)


def subjects_to_study(subject: SubjectName | None, options: SessionOptions, *, at: At = None) -> StudyOrder:
    """The subject that is named, or else all that have a question of this kind, the most urgent first.

    If none has a question, the first alone is given, so that its session can say why.
    """
    options.check()
    if subject is not None:
        return StudyOrder([find_subject(subject)], [])
    days = today(at=at)
    ready = [day.subject for day in days if _has_a_question(day, options)]
    problems = [day.problem for day in days if day.problem]
    return StudyOrder(ready or [day.subject for day in days[:1]], problems)


def _today(subject: Subject, tracker: Tracker | Refusal, time: datetime) -> Today:
    if isinstance(tracker, Refusal):
        return Today(subject, now_at(time, 0), None, tracker.in_both_forms)
    now = now_at(time, tracker.settings.day_starts)
    return Today(
        subject,
        now,
        tracker,
        waiting=ahead(tracker, now).waiting,
        usual=Plan(default_length(tracker)),
        plan=todays_plan(subject, tracker, now),
        is_open=_has_open_session(subject, now),
        has_teach_back=subject.teach_back.exists(),
        has_paper=subject.sitting.exists(),
    )


def _has_open_session(subject: Subject, now: Now) -> bool:
    try:
        session = storage.load(subject)
    except Refusal:  # it is damaged, which the next `start` explains
        return False
    return bool(session and not session.ended and session.lasts_into(now.day))


def _urgency(day: Today) -> tuple[bool, float, int, bool, bool]:
    """Least is first: an open session, the nearest exam with some of today's plan left, the most due."""
    exam_in = day.plan.days_left if day.plan and day.plan.next_session else math.inf
    return not day.is_open, exam_in, -day.waiting.due, not day.waiting.new, day.is_plan_done


def _has_a_question(day: Today, options: SessionOptions) -> bool:
    if not day.tracker or day.is_open:
        return day.is_open
    try:
        return bool(next_pick(day.tracker, day.now, plan_for(day.subject, day.tracker, day.now, options), []))
    except Refusal:  # it lacks the topic, the tag or an exam
        return False
