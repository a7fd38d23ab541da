"""`weakspot exam`."""

from datetime import datetime

import click

from weakspot.app.exams import ExamForecast, exam_outlook, set_exam
from weakspot.app.words.due import exam_headline
from weakspot.app.words.exams import forecast_in_words, why_no_forecast
from weakspot.cli.columns import labelled
from weakspot.cli.shared import at_option, json_option, print_json, say, say_problems, subject_argument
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
        for label, part in forecast_in_words(forecast).items():
            say(labelled(f"  {label:<8}", part))
        if forecast.plan.next_session:
            say(f"\nNext: weakspot study {place.argument} --plan")
    else:
        how = "" if words else f" To set one: weakspot exam {place.argument} DATE"
        say(f"{place.name}: {why_no_forecast(tracker)}.{how}")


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
