"""`weakspot merge`."""

import click

from weakspot.cli.shared import say
from weakspot.home.places import find_subject
from weakspot.subjects.merge import merge
from weakspot.trackers.dates import write_date


@click.command("merge")
@click.argument("subject")
@click.argument("point", metavar="ID")
@click.argument("into", metavar="INTO_ID")
def command(subject: str, point: str, into: str) -> None:
    """Merge a point into another that says the same.

    The answers given to both then count toward the one that stays.

    \b
    weakspot merge biology P41 P12
    """
    schedule = merge(find_subject(subject), point, into).schedule
    standing = (
        f"has {schedule.marks}, due {write_date(schedule.due) or 'now'}" if schedule.marks else "is new"
    )
    say(f"{point} is merged into {into}, which {standing}.")
