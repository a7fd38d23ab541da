"""`weakspot pool`."""

from collections import Counter
from datetime import datetime

import click

from weakspot.app.today import today
from weakspot.cli.shared import at_option, json_option, print_json, say, subject_argument, subjects_argument
from weakspot.home.clock import local_time
from weakspot.home.errors import Refusal
from weakspot.home.places import Subject, find_subject
from weakspot.home.settings import load_settings
from weakspot.home.words import count
from weakspot.trackers.read import read_tracker
from weakspot.tutor import orders, pool, worker
from weakspot.tutor.clients import ModelFailure
from weakspot.tutor.usage import tokens_today
from weakspot.tutor.written import row_key

_KEPT = ("written", "asked", "voided")


@click.group("pool")
def command() -> None:
    """The questions that a model writes ahead.

    \b
    weakspot pool refill
    weakspot pool status biology
    """


@command.command()
@subjects_argument
@click.option("--quiet", is_flag=True, help="Print only what goes wrong, as cron likes.")
@at_option
def refill(subjects: tuple[str, ...], quiet: bool, at: datetime | None) -> int:
    """Write questions for today's and tomorrow's sessions, by default in every subject of the home folder."""
    settings, time, status = load_settings(), local_time(at), 0
    if not settings.has_model:
        raise Refusal("no-model", "there is no model to write questions; set one with `weakspot config`")

    def report(event: pool.PoolEvent) -> None:
        if not quiet:
            say(f"  {event.point} {event.what if event.what == 'written' else f'dropped: {event.what}'}")

    for subject in [*map(find_subject, subjects)] or [one.subject for one in today(at=time)]:
        try:
            ran = worker.refill(subject, time, report)
        except (Refusal, ModelFailure) as error:
            cause = (
                error.message if isinstance(error, Refusal) else f"{subject.path}: the model stopped: {error}"
            )
            say(cause, err=True)
            status = 1
            continue
        if not quiet:
            busy = "" if ran else ", and a worker that was running already will write the rest"
            say(f"{subject.name}: {count(len(pool.names(subject)), 'question')} in the pool{busy}.")
    return status


@command.command()
@subject_argument
@json_option
def status(subject: str, as_json: bool) -> None:
    """Count the questions that are waiting, and those that were dropped, by cause."""
    place = find_subject(subject)
    points, rows = read_tracker(place).points.values(), {name.partition("-")[0] for name in pool.names(place)}
    waiting = sum(row_key(point) in rows and bool(pool.ready_for(place, point, "")) for point in points)
    counts = Counter(event.what for event in pool.events(place))
    totals = {"waiting": waiting} | {what: counts.pop(what, 0) for what in _KEPT}
    if as_json:
        print_json(
            {**totals, "dropped": counts, "writing": orders.is_working(place), "tokens_today": tokens_today()}
        )
        return
    kept = ", ".join(f"{number} {what}" for what, number in totals.items())
    say(f"{place.name}: {kept}, {counts.total()} dropped.")
    for cause, number in counts.most_common():
        say(f"  {number:>4}  {cause}")
    _say_worker(place)


def _say_worker(subject: Subject) -> None:
    if orders.is_working(subject):
        say("A worker is writing now.")
    elif cause := pool.read_note(subject, "trouble").get("cause"):
        say(f"The last worker stopped: {cause}.")
    say(f"Used today, in all subjects: {tokens_today():,} tokens.")
