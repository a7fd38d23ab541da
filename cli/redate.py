"""`weakspot redate`."""

import sys
from contextlib import suppress

import click

from weakspot.app.redating import dates_to_mend, redate
from weakspot.app.words.redating import future_in_words, redated_in_words
from weakspot.cli.columns import labelled
from weakspot.cli.prompts import read_yes
from weakspot.cli.shared import at_option, say, subject_argument
from weakspot.home.clock import At
from weakspot.home.errors import Refusal
from weakspot.home.places import SubjectName


@click.command("redate")
@subject_argument
@at_option
def command(subject: str, at: At) -> None:
    """Move answers that a wrong clock dated in the future back to today. No mark is lost.

    Check that this computer's date is right first.

    \b
    weakspot redate biology
    """
    say(labelled("", redated_in_words(redate(subject, at=at))))


def offer_at_a_terminal(subject: SubjectName, at: At) -> None:
    """Offer to mend any dates in the future. Piped input is never taken for an answer."""
    if sys.stdin.isatty() and sys.stdout.isatty():
        with suppress(Refusal):  # the command itself says what is wrong with the subject
            if found := dates_to_mend(subject, at=at):
                say(labelled("", future_in_words(found)))
                if read_yes("Move them back to today?"):
                    say(labelled("", redated_in_words(redate(subject, at=at))))
