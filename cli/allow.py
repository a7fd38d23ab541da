"""`weakspot allow`."""

import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import click

from weakspot.app.agreement import agree_to, folders_to_agree
from weakspot.app.words.agreement import WHAT_IT_ALLOWS, asking_for
from weakspot.cli.columns import labelled
from weakspot.cli.prompts import read_yes
from weakspot.cli.shared import say, subject_argument
from weakspot.home.errors import Refusal
from weakspot.home.places import SubjectName


@click.command("allow")
@subject_argument
@click.argument("folders", metavar="[FOLDER]...", nargs=-1)
def command(subject: str, folders: tuple[str, ...]) -> None:
    """Let a tracker read a `material` folder outside its own, which you have never ingested.

    It names each such folder and asks. A FOLDER that you give is allowed with no question.

    \b
    weakspot allow biology
    """
    for folder in folders:
        say(f"Allowed: {agree_to(subject, folder)}")
    if not folders:
        if not (waiting := folders_to_agree(subject, unused_too=True)):
            say("No folder is waiting for your agreement.")
        _ask(subject, waiting)


def ask_at_a_terminal(subject: SubjectName) -> None:
    """Ask about any folder that is waiting. Piped input is never taken for an answer."""
    if sys.stdin.isatty() and sys.stdout.isatty():
        with suppress(Refusal):  # the command itself says what is wrong with the subject
            _ask(subject, folders_to_agree(subject))


def _ask(subject: SubjectName, folders: Sequence[Path]) -> None:
    for folder in folders:
        say(labelled("", f"{asking_for(folder)} {WHAT_IT_ALLOWS}"))
        is_agreed = read_yes("May it be read?")
        say(f"Allowed: {agree_to(subject, folder)}\n" if is_agreed else "It is not read.\n")
