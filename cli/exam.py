"""`weakspot exam`."""

from datetime import datetime

import click

from weakspot.app.courses import coverage, readiness_caveat, share_in_words
from weakspot.app.exams import set_exam
from weakspot.cli.columns import labelled
from weakspot.cli.listings import say_problems
from weakspot.cli.shared import at_option, json_option, print_json, say, subject_argument
from weakspot.engine.days import now_at
from weakspot.engine.readiness import readiness
from weakspot.home.clock import local_time
from weakspot.home.places import find_subject
from weakspot.home.words import count, day_name
from weakspot.session.planning import todays_plan
from weakspot.session.wording import exam_plan
from weakspot.trackers.dates import write_date
from weakspot.trackers.read import read_tracker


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
    place, time = find_subject(subject), local_time(at)
    tracker = set_exam(place, " ".join(words), time) if words else read_tracker(place)
    now, exam = now_at(time, tracker.settings.day_starts), tracker.settings.exam
    say_problems(tracker)
    if not (plan := todays_plan(place, tracker, now)):
        past = f"its exam, on {exam}, is past" if exam else "no exam is set"
        how = "" if words else f" To set one: weakspot exam {place.argument} DATE"
        if as_json:
            print_json({"exam": write_date(exam) or None})
        else:
            say(f"{place.name}: {past}.{how}")
        return
    ready, share = readiness(tracker, now, plan), coverage(place, tracker).share
    if as_json:
        days = {"exam": str(plan.exam), "days_left": plan.days_left, "new_until": str(plan.new_until)}
        print_json(
            {
                **days,
                **ready._asdict(),
                "coverage": share._asdict(),
                "today": {"new": plan.new, "due": plan.due},
            }
        )
        return
    say(labelled("", f"{place.name}: {exam_plan(plan)}") + "\n")
    recalled = f", {ready.recalled} of them recalled after a gap" if ready.seen else ""
    say(labelled("  Points  ", f"{ready.unseen} unseen, {ready.seen} seen{recalled}"))
    say(labelled("  Covered ", f"{share_in_words(share)}\n{readiness_caveat(share)}".rstrip()))
    if plan.days_left:
        stopped = f"{ready.recall_now:.0%} on the day if you stopped now"
        say(labelled("  Recall  ", f"{stopped}, {ready.recall_planned:.0%} with the plan"))
        pace = f"about {count(ready.questions_a_day, 'question')} a day"
        if ready.heaviest_day > ready.questions_a_day:
            pace += f", and {ready.heaviest_day} on the heaviest"
        if ready.unseen:
            pace += f"\nnew points until {day_name(plan.new_until)}"
        say(labelled("  Pace    ", pace))
    else:
        say(f"  Recall  {ready.recall_now:.0%} as things stand")
    if plan.next_session:
        say(f"\nNext: weakspot study {place.argument} --plan")
