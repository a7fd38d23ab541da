"""`weakspot pool`."""

from datetime import datetime

import click

from weakspot.app.pool import pool_status, refill_pools
from weakspot.cli.shared import at_option, json_option, print_json, say, subject_argument, subjects_argument
from weakspot.home.words import count
from weakspot.tutor.pool import PoolEvent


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
    has_failed = False
    for done in refill_pools(subjects, (lambda _: None) if quiet else _say_event, at=at):
        if done.problem:
            say(done.problem, err=True)
            has_failed = True
        elif not quiet:
            rest = (
                ", and a worker that was running already will write the rest"
                if done.is_left_to_a_worker
                else ""
            )
            say(f"{done.subject.name}: {count(done.in_pool, 'question')} in the pool{rest}.")
    return int(has_failed)


def _say_event(event: PoolEvent) -> None:
    say(f"  {event.point} written" if event.what == "written" else f"  {event.point} dropped: {event.cause}")


@command.command()
@subject_argument
@json_option
def status(subject: str, as_json: bool) -> None:
    """Count the questions that are waiting, and those that were dropped, by cause."""
    pool = pool_status(subject)
    totals = {"waiting": pool.waiting, "written": pool.written, "asked": pool.asked, "voided": pool.voided}
    if as_json:
        print_json(
            {**totals, "dropped": pool.dropped, "writing": pool.is_writing, "tokens_today": pool.tokens_today}
        )
        return
    kept = ", ".join(f"{number} {what}" for what, number in totals.items())
    say(f"{pool.subject.name}: {kept}, {pool.dropped.total()} dropped.")
    for cause, number in pool.dropped.most_common():
        say(f"  {number:>4}  {cause}")
    if pool.is_writing:
        say("A worker is writing now.")
    elif pool.trouble:
        say(f"The last worker stopped: {pool.trouble}.")
    say(f"Used today, in all subjects: {pool.tokens_today:,} tokens.")
