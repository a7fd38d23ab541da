"""The calls by which an assistant does a model's other jobs."""

from datetime import datetime
from pathlib import Path
from typing import Any, get_args

import click

from weakspot.app.ingest import subject_name_for
from weakspot.cli.shared import at_option
from weakspot.cli.turn.arguments import (
    file_option,
    json_object,
    listed_option,
    question_option,
    required_text,
    text_from,
)
from weakspot.cli.turn.printing import print_reply, respond, subject_call
from weakspot.home.places import Subject
from weakspot.session.teachback.steps import Ruling
from weakspot.skill import agreement, building, confirming, teach_back
from weakspot.skill import jobs as working
from weakspot.skill.calls import Said
from weakspot.skill.lookup import lookup as look_up
from weakspot.skill.status import status as list_subjects

_topic_option = click.option(
    "--topic", metavar="TEXT", help="Of points or exercises, only those on this topic."
)


@click.command()
@at_option
def status(at: datetime | None) -> int:
    """List the subjects, with what is due and what is open."""
    return print_reply(list_subjects(at=at), None)


@subject_call
@click.argument("topic", required=False)
@file_option
def lookup(subject: Subject, topic: str | None, file: Path | None, at: datetime | None) -> Said:
    """Quote what the material says on a topic, short of answering the open question."""
    return look_up(subject, required_text(topic, file), at=at)


@click.command()
@click.argument("words", metavar="[SUBJECT] PATH...", nargs=-1, required=True)
@at_option
def ingest(words: tuple[str, ...], at: datetime | None) -> int:
    """Make or update a subject from course files, and get its first jobs. A folder alone gives its name."""
    name, *paths = words if len(words) > 1 else (subject_name_for(Path(words[0])), *words)
    return respond(
        name, at, lambda place: building.ingest(place, [Path(path).expanduser() for path in paths], at=at)
    )


@subject_call
@click.argument("folder")
def allow(subject: Subject, folder: str, at: datetime | None) -> Said:
    """Let a folder that the tracker names be read, once the learner has said yes to it."""
    return agreement.allow(subject, folder, at=at)


@subject_call
@click.argument("kind", type=click.Choice(get_args(working.Kind)))
@_topic_option
@click.option("--file", metavar="NAME", help="Of points or exercises, only this course file's.")
def jobs(subject: Subject, kind: working.Kind, **others: Any) -> Said:
    """Get passages to write points or exercises for, questions to write ahead, or proposals to make."""
    return working.jobs(subject, kind, **others)


@subject_call
@click.argument("replies", required=False)
@file_option
@_topic_option
@click.option("--source", metavar="NAME", help="Of the next points, only this course file's.")
def submit(subject: Subject, replies: str | None, file: Path | None, **others: Any) -> Said:
    """Hand in jobs, as a JSON object of replies by ID. REPLIES may be - to read standard input."""
    return working.submit(subject, json_object(required_text(replies, file)), **others)


@subject_call
@listed_option("--yes", "NAMES", "What the learner confirms: all, lecture-2, P26 or P26-P43.")
@listed_option("--no", "NAMES", "What they turn down.")
@click.option(
    "--show", metavar="NAME", default="", help="List this lecture's points, or those from this ID on."
)
@click.option("--trust-captions", is_flag=True, help="Let the points from captions alone be asked.")
@click.option("--undo", is_flag=True, help="Take back the last confirmation.")
def confirm(subject: Subject, yes: list[str] | None, no: list[str] | None, **others: Any) -> Said:
    """Show the waiting proposals, after saving any decisions."""
    return confirming.confirm(subject, yes or (), no or (), **others)


@subject_call
@click.option("--about", metavar="ID_OR_TOPIC", help="Begin a teach-back.")
@click.option("--words", metavar="TEXT", help="What the learner says; - reads standard input.")
@click.option("--queries", metavar="JSON", help="The reply to the job; - reads standard input.")
@file_option
@click.option("--ruling", type=click.Choice(get_args(Ruling)), help="What the learner says of the material.")
@listed_option("--missed", "NUMBERS", "The sentences that they really missed, or '' for none.")
@question_option
def teach(subject: Subject, words: str | None, queries: str | None, file: Path | None, **others: Any) -> Said:
    """Take one step of a teach-back or, with no option, show where it stands."""
    if missed := others["missed"]:
        if not all(number.isdecimal() for number in missed):
            raise click.UsageError("--missed takes numbers, such as 1,3")
        others["missed"] = [*map(int, missed)]
    if queries is None:
        return teach_back.teach(subject, words=text_from(words, file), **others)
    return teach_back.teach(subject, queries=json_object(required_text(queries, file)), **others)
