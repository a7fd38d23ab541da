"""A subject's exam, in words."""

from weakspot.app.exams import ExamForecast
from weakspot.home.places import Subject
from weakspot.session.wording import exam_plan


def exam_headline(subject: Subject, forecast: ExamForecast) -> str:
    return f"{subject.name}: {exam_plan(forecast.plan)}"
