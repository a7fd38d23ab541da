"""The calls by which an assistant examines and teaches."""

from datetime import datetime
from pathlib import Path

import click

from weakspot.app.examiners_turn import examine_by
from weakspot.cli.turn.arguments import file_option, json_object, text_from
from weakspot.cli.turn.printing import subject_call
from weakspot.home.places import Subject
from weakspot.session import Reply
from weakspot.skill.calls import Said
from weakspot.skill.examining import explain as material_to_explain


@subject_call
@click.argument("turn", metavar="[JSON]", required=False)
@file_option
def examine(subject: Subject, turn: str | None, file: Path | None, at: datetime | None) -> Reply:
    """Take an assistant's whole turn. JSON may be - to read standard input.

    It may have the learner's `words`, their `result` or `findings` with a `note`, a `probe`, the `wordings`
    of points to come, a `level`, and the `question` that it is for. With none, it goes on.
    """
    return examine_by(subject, json_object(text_from(turn, file) or "{}"), at=at)


@subject_call
def explain(subject: Subject, at: datetime | None) -> Said:
    """Get the last question, its key, what went wrong, and its whole section, to teach from."""
    return material_to_explain(subject, at=at)
