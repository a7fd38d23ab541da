"""An exam's outlook, in words."""

from weakspot.app.exams import ExamForecast
from weakspot.app.words.coverage import share_with_caveat
from weakspot.home.words import count, day_name
from weakspot.trackers.model import Tracker


def forecast_in_words(forecast: ExamForecast) -> dict[str, str]:
    """By its label, each part of the forecast. The share that is covered always comes with the recall."""
    plan, ready, share = forecast
    recalled = f", {ready.recalled} of them recalled after a gap" if ready.seen else ""
    parts = {
        "Points": f"{ready.unseen} unseen, {ready.seen} seen{recalled}",
        "Covered": share_with_caveat(share),
    }
    if not plan.days_left:
        return parts | {"Recall": f"{ready.recall_now:.0%} as things stand"}
    recall = f"{ready.recall_now:.0%} on the day if you stopped now, {ready.recall_planned:.0%} with the plan"
    pace = f"about {count(ready.questions_a_day, 'question')} a day"
    if ready.heaviest_day > ready.questions_a_day:
        pace += f", and {ready.heaviest_day} on the heaviest"
    if ready.unseen:
        pace += f"\nnew points until {day_name(plan.new_until)}"
    return parts | {"Recall": recall, "Pace": pace}


def why_no_forecast(tracker: Tracker) -> str:
    exam = tracker.settings.exam
    return f"its exam, on {exam}, is past" if exam else "no exam is set"
