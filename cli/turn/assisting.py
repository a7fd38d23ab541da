"""The calls by which an assistant does a model's other jobs."""

from datetime import datetime
from pathlib import Path
from typing import Any, get_args

import click

from weakspot.cli.shared import at_option, subject_argument
from weakspot.cli.turn.arguments import (
    file_option,
    json_object,
    listed_option,
    question_option,
    required_text,
    text_from,
)
from weakspot.cli.turn.printing import print_reply, respond
from weakspot.home.places import Subject
from weakspot.skill import confirming, looking, teaching
from weakspot.skill import jobs as working
from weakspot.subjects.lessons import Ruling


@click.command()
@at_option
def status(at: datetime | None) -> int:
    """List the subjects, with what is due and what is open."""
    return print_reply(looking.status(at=at), None)


@click.command()
@subject_argument
@click.argument("topic", required=False)
@file_option
@at_option
def lookup(subject: str, topic: str | None, file: Path | None, at: datetime | None) -> int:
    """Quote what the material says on a topic, short of answering the open question."""
    return respond(subject, at, lambda place: looking.lookup(place, required_text(topic, file), at=at))


@click.command()
@subject_argument
@click.argument("kind", type=click.Choice(get_args(working.Kind)))
@at_option
def jobs(subject: str, kind: working.Kind, at: datetime | None) -> int:
    """Get questions to write ahead, or proposals to make."""
    return respond(subject, at, lambda place: working.jobs(place, kind, at=at))


@click.command()
@subject_argument
@click.argument("replies", required=False)
@file_option
@at_option
def submit(subject: str, replies: str | None, file: Path | None, at: datetime | None) -> int:
    """Hand in jobs, as a JSON object of replies by ID. REPLIES may be - to read standard input."""
    text = required_text(replies, file)
    return respond(subject, at, lambda place: working.submit(place, json_object(text), at=at))


@click.command()
@subject_argument
@listed_option("--yes", "NAMES", "The proposals that the learner confirms.")
@listed_option("--no", "NAMES", "Those that they turn down.")
@at_option
def confirm(subject: str, yes: list[str] | None, no: list[str] | None, at: datetime | None) -> int:
    """Show the waiting proposals, after saving any decisions."""
    return respond(subject, at, lambda place: confirming.confirm(place, yes or (), no or (), at=at))


@click.command()
@subject_argument
@click.option("--about", metavar="ID_OR_TOPIC", help="Begin a teach-back.")
@click.option("--words", metavar="TEXT", help="What the learner says; - reads standard input.")
@click.option("--queries", metavar="JSON", help="The reply to the job; - reads standard input.")
@file_option
@click.option("--ruling", type=click.Choice(get_args(Ruling)), help="What the learner says of the material.")
@listed_option("--missed", "NUMBERS", "The sentences that they really missed, or '' for none.")
@question_option
@at_option
def teach(
    subject: str,
    words: str | None,
    queries: str | None,
    file: Path | None,
    missed: list[str] | None,
    **others: Any,
) -> int:
    """Take one step of a teach-back or, with no option, show where it stands."""
    if not all(number.isdecimal() for number in missed or ()):
        raise click.UsageError("--missed takes numbers, such as 1,3")
    text = text_from(words if queries is None else queries, file)
    others["missed"] = missed and [*map(int, missed)]

    def step(place: Subject) -> teaching.Teaching:
        given = {"words": text} if queries is None else {"queries": json_object(text or "")}
        return teaching.teach(place, **others | given)

    return respond(subject, others["at"], step)
