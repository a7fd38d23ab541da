"""Which kind of session to suggest: on the home screen, as a session opens, and after one."""

from typing import Literal

from weakspot.engine.order import Plan
from weakspot.engine.overview import Overview
from weakspot.engine.pacing import DayPlan

Offer = Literal["review", "study", "plan"] | None


def session_to_offer(waiting: Overview, usual: Plan, for_the_exam: DayPlan | None) -> Offer:
    """Today's plan for an exam, a review, a usual session or, if there is nothing to ask, None.

    The exam's plan comes first, because it begins with a review whenever one is called for.
    """
    if for_the_exam and for_the_exam.next_session:
        return "plan"
    if waiting.is_backlog(usual):
        return "review"
    return "study" if waiting.due or waiting.new else None
