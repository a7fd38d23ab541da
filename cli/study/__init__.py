"""`weakspot study`."""

import os
import sys
from datetime import datetime

import click

from weakspot.cli.shared import at_option, length_option, review_option, topic_option
from weakspot.cli.study.flow import Study
from weakspot.cli.study.piped import PipedScreen
from weakspot.cli.today import FIRST_STEPS
from weakspot.home.clock import local_time
from weakspot.home.errors import Refusal
from weakspot.home.places import find_subject, home_folder
from weakspot.subjects.today import today


@click.command("study")
@click.argument("subject", required=False)
@length_option
@review_option
@topic_option
@at_option
def command(
    subject: str | None, length: int | None, review: bool, topic: str | None, at: datetime | None
) -> None:
    """Study a subject, or the most urgent one. Every answer is saved as you go.

    \b
    weakspot study bookkeeping
    weakspot study biology --topic osmosis --length 20
    """
    if subject is not None:
        place = find_subject(subject)
    elif subjects := today(local_time(at)):
        place = subjects[0].subject
    else:
        raise Refusal("no-subject", f"There are no subjects in {home_folder()} yet.\n\n{FIRST_STEPS}")

    if not (sys.stdin.isatty() and sys.stdout.isatty()) or os.environ.get("TERM") == "dumb":
        Study(place, PipedScreen(), length, topic, at).run(review=review)
        return
    from weakspot.cli.study.live import live_screen  # prompt_toolkit is slow to import

    with live_screen(place) as screen:
        Study(place, screen, length, topic, at).run(review=review)
