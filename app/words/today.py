"""A subject's day, in words."""

from weakspot.app.today import Today
from weakspot.engine.pacing import DayPlan
from weakspot.home.places import home_folder
from weakspot.session.wording import backlog, exam_plan, whats_due


def news_of(day: Today) -> str:
    """What is due, or why the tracker can't be read."""
    session = "; a session is open" if day.is_open else ""
    paper = "; a past paper is open" if day.has_paper else ""
    return day.problem or whats_due(day.waiting, day.now) + session + paper


def plan_of(day: Today) -> str:
    """When the exam is, and what is left of today's plan. Empty if no exam is ahead."""
    return exam_plan(day.plan) if day.plan else ""


def plan_fields(plan: DayPlan | None) -> dict[str, object] | None:
    """What is left of today's plan, as JSON has it."""
    return plan and {"exam": str(plan.exam), "days_left": plan.days_left, "new": plan.new, "due": plan.due}


def why_a_review(day: Today) -> str:
    return backlog(day.waiting, day.usual)


def no_subjects_yet() -> str:
    return f"There are no subjects in {home_folder()} yet."
