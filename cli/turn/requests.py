"""The calls for the rest of a learner's requests: what is due, how it is going, the exam, and their cards."""

from collections.abc import Callable
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Any, TypeVar, get_args

import click
import msgspec

from weakspot.app.corrections import WhichQuestion
from weakspot.cli.curate import ids_argument, rows_of_file, rows_under_topic
from weakspot.cli.shared import at_option, input_text, optional_subject
from weakspot.cli.turn.arguments import file_option, json_object, question_option, text_from
from weakspot.cli.turn.printing import print_reply, respond, subject_call
from weakspot.home.errors import Refusal
from weakspot.home.places import Subject
from weakspot.points.selection import Choice
from weakspot.skill import curating, outlook, redating, tidying
from weakspot.skill.calls import Said

Arguments = TypeVar("Arguments", bound=msgspec.Struct)

_last_option = click.option("--last", is_flag=True, help="The question before the open one.")


class _AddArguments(msgspec.Struct, forbid_unknown_fields=True):
    question: str = ""
    answer: str = ""
    topic: str = ""
    tags: tuple[str, ...] = ()


class _EditArguments(msgspec.Struct, forbid_unknown_fields=True):
    id: str | None = None
    wording: str | None = None
    answer: str | None = None
    last: bool = False
    question: str | None = None


@click.command()
@optional_subject
@at_option
def due(subject: str | None, at: datetime | None) -> int:
    """Say what to revise now, in a subject or, with none, in the most urgent."""
    return _look(outlook.due, subject, at)


@click.command()
@optional_subject
@at_option
def stats(subject: str | None, at: datetime | None) -> int:
    """Say how study is going, in a subject or, with none, in the most urgent."""
    return _look(outlook.stats, subject, at)


@subject_call
@click.argument("words", metavar="[DATE|none]", nargs=-1)
def exam(subject: Subject, words: tuple[str, ...], at: datetime | None) -> Said:
    """Set or clear the exam's date, and say whether the learner will be ready."""
    return outlook.exam(subject, " ".join(words), at=at)


@subject_call
@click.argument("words", metavar="QUESTION...|-", nargs=-1)
@click.option("--answer", metavar="TEXT", help="Default: standard input.")
@click.option("--topic", metavar="TEXT", default="", help="The heading to put it under. Default: Own cards.")
@click.option("--tag", "tags", metavar="NAME", multiple=True, help="A tag for it. Repeat this for more.")
@file_option
def add(
    subject: Subject,
    words: tuple[str, ...],
    answer: str | None,
    topic: str,
    tags: tuple[str, ...],
    file: Path | None,
    at: datetime | None,
) -> Said:
    """Add the learner's own card.

    With -, standard input is a JSON object of `question`, `answer` and, if wanted, `topic` and `tags`.
    """
    if words == ("-",) or (file and not words):
        card = _with_object(_AddArguments("", answer or "", topic, tags), file)
    elif words:
        card = _AddArguments(
            " ".join(words), text_from("-" if answer is None else answer, file) or "", topic, tags
        )
    else:
        raise click.UsageError("give the question, or - for a JSON object on standard input")
    return curating.add(subject, card.question, card.answer, card.topic, card.tags, at=at)


add.context_settings["ignore_unknown_options"] = True  # as in: what does ls -l show


@subject_call
@click.argument("id", metavar="[ID|-]", required=False)
@click.option("--wording", metavar="TEXT", help="The point's new question.")
@click.option("--answer", metavar="TEXT", help="Its new key; - reads standard input.")
@_last_option
@question_option
@file_option
def edit(subject: Subject, file: Path | None, at: datetime | None, **options: Any) -> Said:
    """Reword a point, or correct its key. With no ID, it is the question in hand.

    With -, standard input is a JSON object of `id`, `wording` and `answer`, or those that are wanted.
    """
    given = _EditArguments(**options)
    if given.id == "-" or (file and given.answer != "-"):
        given.id = None if given.id == "-" else given.id
        given = _with_object(given, file)
    else:
        given.answer = text_from(given.answer, file)
    which = WhichQuestion(given.question, given.last)
    return curating.edit(subject, given.id, which, given.wording, given.answer, at=at)


@subject_call
@ids_argument
@rows_of_file
@rows_under_topic
@click.option("--undo", is_flag=True, help="Bring them back.")
@_last_option
@question_option
def drop(
    subject: Subject,
    ids: tuple[str, ...],
    file: str | None,
    topic: str | None,
    last: bool,
    question: str | None,
    **others: Any,
) -> Said:
    """Retire points. With none named, it is the question in hand, which gets no mark if it is open."""
    if "" in (file, topic):
        raise click.UsageError("--file and --topic can't be empty")
    return curating.drop(subject, Choice(ids, file, topic), WhichQuestion(question, last), **others)


@subject_call
@click.argument("action", type=click.Choice(get_args(tidying.Tidying)))
@ids_argument
@rows_of_file
@rows_under_topic
@click.option(
    "--to", metavar="TEXT", default="", help="The tag, the topic, or the ID of the point that stays."
)
def tidy(
    subject: Subject,
    action: tidying.Tidying,
    ids: tuple[str, ...],
    file: str | None,
    topic: str | None,
    **others: Any,
) -> Said:
    """Tag, move or merge points, or undo the last change to any point."""
    return tidying.tidy(subject, action, Choice(ids, file or None, topic or None), **others)


def _look(call: Callable[..., Said], name: str | None, at: datetime | None) -> int:
    if name is None:
        return print_reply(outlook.of_the_most_urgent(call, at=at), None)
    return respond(name, at, partial(call, at=at))


def _with_object(options: Arguments, file: Path | None) -> Arguments:
    """The options, with the JSON object on standard input or in the file laid over them."""
    try:
        return msgspec.convert(msgspec.structs.asdict(options) | json_object(input_text(file)), type(options))
    except msgspec.ValidationError as error:
        fields = ", ".join(options.__struct_fields__)
        raise Refusal("bad-reply", f"the JSON does not fit ({error}); its fields are {fields}") from None


@subject_call
def redate(subject: Subject, at: datetime | None) -> Said:
    """Move answers that a wrong clock dated in the future back to today, once the learner has said yes."""
    return redating.redate(subject, at=at)
