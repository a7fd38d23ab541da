"""`weakspot check`."""

import click

from weakspot.cli.shared import say
from weakspot.home.places import find_subject
from weakspot.session.wording import count
from weakspot.subjects.check import check, fix
from weakspot.writer import pending


@click.command("check")
@click.argument("subject")
@click.option("--fix", "mend", is_flag=True, help="Add missing columns, and IDs for rows that have none.")
def command(subject: str, mend: bool) -> int:
    """Name every problem in a tracker, as file:line. Exits with 1 if any is an error.

    \b
    weakspot check bookkeeping --fix
    """
    place = find_subject(subject)
    for done in fix(place) if mend else ():
        say(done)
    tracker, problems = check(place)
    queued, damaged = pending.read(place)
    for message in [problem.describe(place.path) for problem in problems] + damaged:
        say(message)
    if queued:
        say(f"{count(len(queued), 'answer')} queued; `tracker-write {place.argument} --replay` retries now.")
    errors, warnings = (sum(problem.is_error is kind for problem in problems) for kind in (True, False))
    errors += len(damaged)
    if tracker:
        found = (
            f"{count(errors, 'error')}, {count(warnings, 'warning')}" if errors or warnings else "no problems"
        )
        say(f"{place.path}: {count(len(tracker.points), 'point')}, {found}.")
    return int(errors > 0)
