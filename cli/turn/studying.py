"""The calls of a session. Their options are named as the arguments in `session` are."""

from collections.abc import Callable
from datetime import datetime
from pathlib import Path
from typing import Any

import click

from weakspot.app import turns
from weakspot.cli.shared import RESULT, at_option, session_options, subject_argument
from weakspot.cli.turn.arguments import (
    file_option,
    listed_option,
    question_option,
    required_text,
    text_from,
)
from weakspot.cli.turn.printing import respond
from weakspot.session import Reply
from weakspot.skill.guidance import guided

_note_option = click.option(
    "--note", metavar="TEXT", help="What went wrong, for the weak spot's entry; - reads standard input."
)


def _turn(verb: Callable[..., Reply], subject: str, at: datetime | None, **arguments: Any) -> int:
    return respond(subject, at, lambda place: guided(place, verb(place, at=at, **arguments)))


@click.command()
@subject_argument
@session_options
def start(**arguments: Any) -> int:
    """Begin a session, or resume today's."""
    return _turn(turns.start, **arguments)


@click.command(context_settings={"ignore_unknown_options": True})  # an answer may be -12500
@subject_argument
@click.argument("text", required=False)
@file_option
@click.option("--result", type=RESULT, help="Mark the answer in the same call.")
@question_option
@at_option
def answer(text: str | None, file: Path | None, **arguments: Any) -> int:
    """Store the learner's words. TEXT may be - to read standard input."""
    return _turn(turns.answer, words=required_text(text, file), **arguments)


@click.command()
@subject_argument
@click.argument("result", type=RESULT, metavar="[RESULT]", required=False)
@listed_option("--findings", "LIST", "In place of RESULT: met, missing or contradicted, for each criterion.")
@_note_option
@file_option
@question_option
@at_option
def mark(findings: list[str] | None, note: str | None, file: Path | None, **arguments: Any) -> int:
    """Mark the stored answer correct, easy, weak or missed."""
    if bool(findings) == bool(arguments["result"]):
        raise click.UsageError("give either RESULT (correct, easy, weak or missed) or --findings")
    return _turn(turns.mark, findings=findings or (), note=text_from(note, file), **arguments)


@click.command()
@subject_argument
@click.argument("result", type=RESULT, metavar="RESULT")
@_note_option
@question_option
@at_option
def overrule(note: str | None, **arguments: Any) -> int:
    """Replace the last mark."""
    return _turn(turns.overrule, note=text_from(note), **arguments)


@click.command()
@subject_argument
@click.option("--last", is_flag=True, help="Void the question that was just marked.")
@question_option
@at_option
def void(**arguments: Any) -> int:
    """Throw out an unfair question, leaving no mark."""
    return _turn(turns.void, **arguments)


@click.command()
@subject_argument
@question_option
@at_option
def hint(**arguments: Any) -> int:
    """Show a hint, after which a right answer counts as weak."""
    return _turn(turns.hint, **arguments)


@click.command()
@subject_argument
@question_option
@at_option
def skip(**arguments: Any) -> int:
    """Pass over the open question."""
    return _turn(turns.skip, **arguments)


@click.command()
@subject_argument
@at_option
def undo(**arguments: Any) -> int:
    """Take back the last mark or skip."""
    return _turn(turns.undo, **arguments)


@click.command()
@subject_argument
@at_option
def end(**arguments: Any) -> int:
    """Close the session, and retry any queued answers."""
    return _turn(turns.end, **arguments)
