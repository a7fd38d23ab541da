"""What is due now, what is coming up and what is blocked, in one subject or all."""

from collections import Counter
from datetime import date
from typing import NamedTuple

from weakspot.app.subjects import LoadedSubject, load_library
from weakspot.engine.days import Now
from weakspot.engine.order import Plan, default_length
from weakspot.engine.overview import Overview
from weakspot.engine.pacing import DayPlan
from weakspot.home.clock import At, local_time
from weakspot.home.places import Subject, SubjectName
from weakspot.reports.due import Agenda, agenda
from weakspot.session.planning import todays_plan
from weakspot.trackers.model import Tracker


class SubjectAgenda(NamedTuple):
    subject: Subject
    tracker: Tracker
    now: Now
    points: Agenda
    counts: Overview
    coming_per_day: Counter[date]  # the nearest day first
    plan: DayPlan | None  # for an exam
    usual: Plan  # the session that is begun when no option is given


class DueReport(NamedTuple):
    agendas: list[SubjectAgenda]
    unreadable: dict[Subject, str]  # with the reason for each


def due_report(name: SubjectName | None = None, *, at: At = None) -> DueReport:
    library, time = load_library(name), local_time(at)
    return DueReport([_agenda_of(one, one.now(time)) for one in library.subjects], library.unreadable)


def _agenda_of(loaded: LoadedSubject, now: Now) -> SubjectAgenda:
    subject, tracker = loaded
    points = agenda(tracker, now)
    weak_spots = sum(one.is_weak_spot for one in points.due)
    counts = Overview(len(points.due), weak_spots, len(points.new), len(points.blocked))
    per_day = Counter(now.day_of(one.due) for one in points.coming if one.due)
    plan, usual = todays_plan(subject, tracker, now), Plan(default_length(tracker))
    return SubjectAgenda(subject, tracker, now, points, counts, per_day, plan, usual)
