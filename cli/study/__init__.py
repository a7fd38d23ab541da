"""`weakspot study`."""

from contextlib import AbstractContextManager, nullcontext
from datetime import datetime
from itertools import zip_longest
from typing import Any

import click

from weakspot.app.today import subjects_to_study
from weakspot.cli.allow import ask_at_a_terminal
from weakspot.cli.redate import offer_at_a_terminal
from weakspot.cli.shared import at_option, optional_subject, say, session_options
from weakspot.cli.study.flow import Study
from weakspot.cli.study.piped import PipedScreen
from weakspot.cli.study.screen import Screen
from weakspot.cli.terminal import can_draw
from weakspot.cli.today import no_subjects
from weakspot.home.places import Subject
from weakspot.session.options import SessionOptions


@click.command("study")
@optional_subject
@session_options
@at_option
def command(subject: str | None, at: datetime | None, **flags: Any) -> None:
    """Study a subject, or all of them, the most urgent first. Every answer is saved as you go.

    \b
    weakspot study
    weakspot study biology --topic osmosis --length 20
    weakspot study biology --mock 30
    """
    options = SessionOptions(**flags)
    places, problems = subjects_to_study(subject, options, at=at)
    if not places:
        raise no_subjects()
    for problem in problems:
        say(problem, err=True)
    for place, following in zip_longest(places, places[1:]):
        ask_at_a_terminal(place)
        offer_at_a_terminal(place, at)
        with _screen(place) as screen:
            if not Study(place, screen, options, at, following).run():
                return


def _screen(subject: Subject) -> AbstractContextManager[Screen]:
    if not can_draw():
        return nullcontext(PipedScreen(subject))
    from weakspot.cli.study.live import live_screen  # prompt_toolkit is slow to import

    return live_screen(subject)
