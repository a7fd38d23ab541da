"""`weakspot study`."""

from contextlib import AbstractContextManager, nullcontext
from datetime import datetime
from itertools import zip_longest
from typing import Any

import click

from weakspot.cli.shared import optional_subject, say, session_options
from weakspot.cli.study.flow import Study
from weakspot.cli.study.piped import PipedScreen
from weakspot.cli.study.screen import Screen
from weakspot.cli.terminal import can_draw
from weakspot.cli.today import no_subjects
from weakspot.home.clock import local_time
from weakspot.home.errors import Refusal
from weakspot.home.places import Subject, find_subject
from weakspot.reports.today import can_ask, today
from weakspot.session.planning import SessionOptions
from weakspot.trackers.read import read_tracker


@click.command("study")
@optional_subject
@session_options
def command(subject: str | None, at: datetime | None, **flags: Any) -> None:
    """Study a subject, or all of them, the most urgent first. Every answer is saved as you go.

    \b
    weakspot study
    weakspot study biology --topic osmosis --length 20
    weakspot study biology --mock 30
    """
    options = SessionOptions(**flags)
    options.check()
    places = [find_subject(subject)] if subject is not None else _by_urgency(options, local_time(at))
    for place, following in zip_longest(places, places[1:]):
        with _screen(place) as screen:
            if not Study(place, screen, options, at, following).run():
                return


def _by_urgency(options: SessionOptions, time: datetime) -> list[Subject]:
    """Those that have something to ask or, if none has, the first, which will say why."""
    if not (subjects := today(time)):
        raise no_subjects()
    places = []
    for one in subjects:
        try:
            if can_ask(one, read_tracker(one.subject), options, time):
                places.append(one.subject)
        except Refusal as refusal:
            say(refusal.message, err=True)
    return places or [subjects[0].subject]


def _screen(subject: Subject) -> AbstractContextManager[Screen]:
    if not can_draw():
        return nullcontext(PipedScreen(subject))
    from weakspot.cli.study.live import live_screen  # prompt_toolkit is slow to import

    return live_screen(subject)
