"""What is due in a subject, in words."""

from datetime import timedelta

from weakspot.app.due import SubjectAgenda
from weakspot.engine.pacing import DayPlan
from weakspot.home.places import Subject
from weakspot.home.words import day_name
from weakspot.session.wording import backlog, exam_plan, whats_due

_DAYS_NAMED = 3


def headlines(agenda: SubjectAgenda) -> list[str]:
    """How much is due, and then the exam's plan or the size of a backlog, if there is either."""
    lines = [f"{agenda.subject.name}: {whats_due(agenda.counts, agenda.now)}."]
    if agenda.plan:
        lines.append(exam_plan(agenda.plan))
    elif agenda.counts.is_backlog(agenda.usual):
        lines.append(backlog(agenda.counts, agenda.usual))
    return lines


def coming_by_day(agenda: SubjectAgenda) -> str:
    """As in `2 later today, 5 tomorrow, 9 later`."""
    now, coming = agenda.now, agenda.points.coming
    nearest = list(agenda.coming_per_day.items())[:_DAYS_NAMED]
    names = {now.day: "later today", now.day + timedelta(1): "tomorrow"}
    parts = [f"{points} {names.get(day) or f'on {day_name(day)}'}" for day, points in nearest]
    if later := len(coming) - sum(points for _, points in nearest):
        parts.append(f"{later} later")
    return ", ".join(parts)


def exam_headline(subject: Subject, plan: DayPlan) -> str:
    return f"{subject.name}: {exam_plan(plan)}"
