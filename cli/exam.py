"""`weakspot exam`."""

from datetime import datetime

import click

from weakspot.app.exams import ExamForecast, exam_outlook, set_exam
from weakspot.app.words.coverage import share_with_caveat
from weakspot.app.words.due import exam_headline
from weakspot.cli.columns import labelled
from weakspot.cli.shared import at_option, json_option, print_json, say, say_problems, subject_argument
from weakspot.home.words import count, day_name
from weakspot.trackers.dates import write_date


@click.command("exam")
@subject_argument
@click.argument("words", metavar="[DATE|none]", nargs=-1)
@json_option
@at_option
def command(subject: str, words: tuple[str, ...], as_json: bool, at: datetime | None) -> None:
    """Set or clear the exam's date, and see whether you will be ready.

    \b
    weakspot exam biology 2027-04-20
    weakspot exam biology 20 April
    weakspot exam biology
    """
    if words:
        set_exam(subject, " ".join(words), at)
    place, tracker, forecast = exam_outlook(subject, at=at)
    exam = tracker.settings.exam
    say_problems(tracker)
    if as_json:
        print_json(_fields(forecast) if forecast else {"exam": write_date(exam) or None})
    elif forecast:
        say(labelled("", exam_headline(place, forecast.plan)) + "\n")
        _say_forecast(forecast)
        if forecast.plan.next_session:
            say(f"\nNext: weakspot study {place.argument} --plan")
    else:
        past = f"its exam, on {exam}, is past" if exam else "no exam is set"
        how = "" if words else f" To set one: weakspot exam {place.argument} DATE"
        say(f"{place.name}: {past}.{how}")


def _fields(forecast: ExamForecast) -> dict[str, object]:
    plan, ready, share = forecast
    return {
        "exam": str(plan.exam),
        "days_left": plan.days_left,
        "new_until": str(plan.new_until),
        **ready._asdict(),
        "coverage": share._asdict(),
        "today": {"new": plan.new, "due": plan.due},
    }


def _say_forecast(forecast: ExamForecast) -> None:
    plan, ready, share = forecast
    recalled = f", {ready.recalled} of them recalled after a gap" if ready.seen else ""
    say(labelled("  Points  ", f"{ready.unseen} unseen, {ready.seen} seen{recalled}"))
    say(labelled("  Covered ", share_with_caveat(share)))
    if not plan.days_left:
        say(f"  Recall  {ready.recall_now:.0%} as things stand")
        return
    stopped = f"{ready.recall_now:.0%} on the day if you stopped now"
    say(labelled("  Recall  ", f"{stopped}, {ready.recall_planned:.0%} with the plan"))
    pace = f"about {count(ready.questions_a_day, 'question')} a day"
    if ready.heaviest_day > ready.questions_a_day:
        pace += f", and {ready.heaviest_day} on the heaviest"
    if ready.unseen:
        pace += f"\nnew points until {day_name(plan.new_until)}"
    say(labelled("  Pace    ", pace))
