"""The calls of a session. Their options are named as the arguments in `session` are."""

from pathlib import Path
from typing import Any

import click

from weakspot.app import turns
from weakspot.cli.shared import RESULT, session_options
from weakspot.cli.turn.arguments import (
    file_option,
    listed_option,
    question_option,
    required_text,
    text_from,
)
from weakspot.cli.turn.printing import subject_call
from weakspot.home.places import Subject
from weakspot.session import Reply

_note_option = click.option(
    "--note", metavar="TEXT", help="What went wrong, for the weak spot's entry; - reads standard input."
)


@subject_call
@session_options
@click.option("--examine", is_flag=True, help="Go on by `examine`: begin with the first point's brief.")
def start(subject: Subject, **arguments: Any) -> Reply:
    """Begin a session, or resume today's."""
    return turns.start(subject, **arguments)


@subject_call
@click.argument("text", required=False)
@file_option
@click.option("--result", type=RESULT, help="Mark the answer in the same call.")
@question_option
def answer(subject: Subject, text: str | None, file: Path | None, **arguments: Any) -> Reply:
    """Store the learner's words. TEXT may be - to read standard input."""
    return turns.answer(subject, words=required_text(text, file), **arguments)


answer.context_settings["ignore_unknown_options"] = True  # an answer may be -12500


@subject_call
@click.argument("result", type=RESULT, metavar="[RESULT]", required=False)
@listed_option("--findings", "LIST", "In place of RESULT: met, missing or contradicted, for each criterion.")
@_note_option
@file_option
@question_option
def mark(
    subject: Subject, findings: list[str] | None, note: str | None, file: Path | None, **arguments: Any
) -> Reply:
    """Mark the stored answer correct, easy, weak or missed."""
    if bool(findings) == bool(arguments["result"]):
        raise click.UsageError("give either RESULT (correct, easy, weak or missed) or --findings")
    return turns.mark(subject, findings=findings or (), note=text_from(note, file), **arguments)


@subject_call
@click.argument("result", type=RESULT, metavar="RESULT")
@_note_option
@question_option
def overrule(subject: Subject, note: str | None, **arguments: Any) -> Reply:
    """Replace the last mark."""
    return turns.overrule(subject, note=text_from(note), **arguments)


@subject_call
@click.option("--last", is_flag=True, help="Void the question that was just marked.")
@question_option
def void(subject: Subject, **arguments: Any) -> Reply:
    """Throw out an unfair question, leaving no mark."""
    return turns.void(subject, **arguments)


@subject_call
@question_option
def hint(subject: Subject, **arguments: Any) -> Reply:
    """Show a hint, after which a right answer counts as weak."""
    return turns.hint(subject, **arguments)


@subject_call
@question_option
def skip(subject: Subject, **arguments: Any) -> Reply:
    """Pass over the open question."""
    return turns.skip(subject, **arguments)


@subject_call
@question_option
def undo(subject: Subject, **arguments: Any) -> Reply:
    """Take back the last mark or skip."""
    return turns.undo(subject, **arguments)


@subject_call
def end(subject: Subject, **arguments: Any) -> Reply:
    """Close the session, and retry any queued answers."""
    return turns.end(subject, **arguments)
