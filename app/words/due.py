"""What is due in a subject, in words."""

from collections import Counter
from datetime import timedelta

from weakspot.app.due import Agenda, OpenWeakSpot
from weakspot.engine.order import Plan, default_length
from weakspot.engine.overview import Overview
from weakspot.engine.pacing import DayPlan
from weakspot.home.places import Subject
from weakspot.home.words import day_name
from weakspot.session.wording import backlog, exam_plan, whats_due

_DAYS_NAMED = 3


def headlines(agenda: Agenda) -> list[str]:
    """How much is due, and then the exam's plan or the size of a backlog, if there is either."""
    weak_spots = sum(one.is_weak_spot for one in agenda.due)
    counts = Overview(len(agenda.due), weak_spots, len(agenda.new), len(agenda.blocked))
    lines = [f"{agenda.subject.name}: {whats_due(counts, agenda.now)}."]
    if agenda.plan:
        lines.append(exam_plan(agenda.plan))
    elif counts.is_backlog(usual := Plan(default_length(agenda.tracker))):
        lines.append(backlog(counts, usual))
    return lines


def coming_by_day(agenda: Agenda) -> str:
    """As in `2 later today, 5 tomorrow, 9 later`."""
    now, coming = agenda.now, agenda.coming
    nearest = list(Counter(now.day_of(one.next) for one in coming if one.next).items())[:_DAYS_NAMED]
    names = {now.day: "later today", now.day + timedelta(1): "tomorrow"}
    parts = [f"{points} {names.get(day) or f'on {day_name(day)}'}" for day, points in nearest]
    if later := len(coming) - sum(points for _, points in nearest):
        parts.append(f"{later} later")
    return ", ".join(parts)


def exam_headline(subject: Subject, plan: DayPlan) -> str:
    return f"{subject.name}: {exam_plan(plan)}"


def weak_spot_in_words(spot: OpenWeakSpot) -> str:
    return f"{day_name(spot.retest)}: {spot.point.cue}" if spot.retest else spot.point.cue
