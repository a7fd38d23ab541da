"""`weakspot turn`: a session for assistants and scripts."""

import sys
from datetime import datetime
from typing import Any

import click

from weakspot import session
from weakspot.cli.shared import RESULT, at_option, print_json, session_options
from weakspot.trackers.model import Result

subject_argument = click.argument("subject")
question_option = click.option(
    "--question",
    metavar="TOKEN",
    help="The question that this is for, so that a repeated or stale call is harmless.",
)


@click.group("turn")
def command() -> None:
    """Study one step at a time, in JSON, for assistants and scripts.

    \b
    weakspot turn start bookkeeping
    weakspot turn answer bookkeeping "something the business owns"
    weakspot turn mark bookkeeping correct
    """


@command.command()
@subject_argument
@session_options
def start(subject: str, **options: Any) -> None:
    """Begin a session, or resume today's."""
    print_json(session.start(subject, **options).to_json())


@command.command(context_settings={"ignore_unknown_options": True})  # an answer may be -12500
@subject_argument
@click.argument("text")
@click.option("--result", type=RESULT, help="Mark the answer in the same call.")
@question_option
@at_option
def answer(subject: str, text: str, result: Result | None, question: str | None, at: datetime | None) -> None:
    """Store the learner's words. TEXT may be - to read standard input."""
    words = sys.stdin.read().removeprefix("\ufeff").removesuffix("\n") if text == "-" else text
    print_json(session.answer(subject, words, result=result, question=question, at=at).to_json())


@command.command()
@subject_argument
@click.argument("result", type=RESULT, metavar="RESULT")
@click.option("--note", metavar="TEXT", help="What went wrong, for the weak spot's entry.")
@question_option
@at_option
def mark(subject: str, result: Result, note: str | None, question: str | None, at: datetime | None) -> None:
    """Mark the stored answer correct, easy, weak or missed."""
    print_json(session.mark(subject, result, note=note, question=question, at=at).to_json())


@command.command()
@subject_argument
@click.argument("result", type=RESULT, metavar="RESULT")
@click.option("--note", metavar="TEXT", help="What went wrong, for the weak spot's entry.")
@question_option
@at_option
def overrule(
    subject: str, result: Result, note: str | None, question: str | None, at: datetime | None
) -> None:
    """Replace the last mark."""
    print_json(session.overrule(subject, result, note=note, question=question, at=at).to_json())


@command.command()
@subject_argument
@click.option("--last", is_flag=True, help="Void the question that was just marked.")
@question_option
@at_option
def void(subject: str, last: bool, question: str | None, at: datetime | None) -> None:
    """Throw out an unfair question, leaving no mark."""
    print_json(session.void(subject, last=last, question=question, at=at).to_json())


@command.command()
@subject_argument
@at_option
def hint(subject: str, at: datetime | None) -> None:
    """Show a hint, after which a right answer counts as weak."""
    print_json(session.hint(subject, at=at).to_json())


@command.command()
@subject_argument
@at_option
def skip(subject: str, at: datetime | None) -> None:
    """Pass over the open question."""
    print_json(session.skip(subject, at=at).to_json())


@command.command()
@subject_argument
@at_option
def undo(subject: str, at: datetime | None) -> None:
    """Take back the last mark or skip."""
    print_json(session.undo(subject, at=at).to_json())


@command.command()
@subject_argument
@at_option
def end(subject: str, at: datetime | None) -> None:
    """Close the session, and retry any queued answers."""
    print_json(session.end(subject, at=at).to_json())
