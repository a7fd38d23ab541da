"""What is due, and when, in words."""

import math
from datetime import date, datetime

from weakspot.engine.answers import RETEST_AFTER
from weakspot.engine.days import Now
from weakspot.engine.exams import coming_exam
from weakspot.engine.order import Plan
from weakspot.engine.overview import Overview
from weakspot.engine.pacing import DayPlan
from weakspot.home.words import count, day_name

_NEAR = {0: "today", 1: "tomorrow"}


def when(due: date, now: Now) -> str:
    days = (now.day_of(due) - now.day).days
    if now.has_reached(due):
        return "in the next session"
    if isinstance(due, datetime) and days <= 0:
        return f"at {due:%H:%M}"
    if days <= 1:
        return "tomorrow"
    return f"in {days} days ({day_name(due)}{f' {due.year}' if days > 300 else ''})"


def when_retested(exam: date | None, now: Now | None) -> str:
    """When a weak spot that is found today is asked again."""
    is_near = now and (ahead := coming_exam(exam, now)) and ahead - now.day <= RETEST_AFTER
    return "before the exam" if is_near else "in a week"


def exam_plan(plan: DayPlan) -> str:
    away = _NEAR.get(plan.days_left) or f"in {plan.days_left} days ({day_name(plan.exam)})"
    left = " and ".join(count(n, noun) for n, noun in ((plan.due, "re-test"), (plan.new, "new point")) if n)
    return f"The exam is {away}. " + (f"Today's plan: {left}." if left else "Today's plan is done.")


def whats_due(seen: Overview, now: Now, elsewhere: int = 0) -> str:
    """`elsewhere` counts the re-tests that are due outside a session's topic."""
    weak = f" ({count(seen.weak_spots, 'weak spot')})" if seen.weak_spots else ""
    parts = [f"{count(seen.due, 're-test')} due{weak}" if seen.due else "no re-tests due"]
    if elsewhere:
        parts[0] += f" here and {elsewhere} in other topics"
    if seen.new:
        parts.append(count(seen.new, "new point"))
    if seen.blocked:
        parts.append(f"{seen.blocked} waiting on other points")
    if seen.next_due and not (seen.due or elsewhere):
        parts.append(f"the next re-test is {when(seen.next_due, now)}")
    return ", ".join(parts)


def backlog(seen: Overview, plan: Plan, today: DayPlan | None = None) -> str:
    sessions, room = math.ceil(seen.due / plan.length), plan.room_for_retests(seen.new)
    waiting = (
        f"{seen.due} re-tests are waiting, and a {'review' if plan.review else 'usual'} session holds {room}"
    )
    catching_up = f" At one session a day, catching up takes {sessions} days." if sessions > 1 else ""
    if plan.review:
        return f"{waiting}.{catching_up}"
    if today and today.due >= seen.due:  # the plan catches up today
        return f"{waiting}, so the plan reviews first."
    return f"{waiting}, so a review session is the better choice.{catching_up}"
