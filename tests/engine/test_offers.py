from datetime import timedelta

import pytest

from support import TODAY
from weakspot.engine.offers import session_to_offer
from weakspot.engine.order import Plan
from weakspot.engine.overview import Overview
from weakspot.engine.pacing import DayPlan


def exam_plan(new, due):
    return DayPlan(TODAY + timedelta(8), 8, new, due, TODAY + timedelta(5))


@pytest.mark.parametrize(
    ("due", "new", "for_the_exam", "offer"),
    [
        (0, 0, None, None),
        (0, 4, None, "study"),
        (3, 20, None, "study"),
        (4, 20, None, "review"),
        (10, 0, None, "study"),
        (11, 0, None, "review"),
        (0, 20, exam_plan(5, 0), "plan"),
        (40, 20, exam_plan(5, 40), "plan"),
        (0, 20, exam_plan(0, 0), "study"),
        (0, 0, exam_plan(0, 0), None),
    ],
)
def test_an_exams_plan_comes_before_a_review_and_a_review_before_a_usual_session(
    due, new, for_the_exam, offer
):
    assert session_to_offer(Overview(due=due, new=new), Plan(10), for_the_exam) == offer


def test_points_that_wait_on_others_are_no_reason_for_a_session():
    assert session_to_offer(Overview(blocked=3), Plan(10), None) is None
