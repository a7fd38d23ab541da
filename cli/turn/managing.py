"""The calls that read a subject's files, and look after them and the subject."""

from datetime import datetime
from pathlib import Path
from typing import Any, get_args

import click

from weakspot.cli.turn.printing import subject_call
from weakspot.home.places import Subject
from weakspot.skill import joining, managing, reading
from weakspot.skill.calls import Said

_part_option = click.option(
    "--part", type=int, default=1, metavar="N", help="Of a reply that comes in parts."
)
_yes_option = click.option("--yes", is_flag=True, help="The learner has been asked, and has said yes.")


@subject_call
@click.option("--file", metavar="NAME", default="", help="Without it, the files are listed.")
@click.option("--section", type=int, default=0, metavar="N", help="Without it, the sections are listed.")
@_part_option
def read(subject: Subject, **options: Any) -> Said:
    """Give a section of a course file to read, with its points marked."""
    return reading.read(subject, **options)


@subject_call
@click.argument("action", type=click.Choice(get_args(managing.Filing)), default="list")
@click.option("--file", metavar="NAME", default="", help="The upload, as the list names it.")
@click.option(
    "--path",
    "newer",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="The newer file that replaces it.",
)
@click.option("--drop", is_flag=True, help="Also drop the points that have no other source.")
@_yes_option
@_part_option
def files(subject: Subject, **options: Any) -> Said:
    """List a subject's files, remove or replace an upload, or undo a removal."""
    return managing.files(subject, **options)


@subject_call
@click.argument("action", type=click.Choice(get_args(managing.Managing)))
@click.option("--to", metavar="NAME", default="", help="The new name.")
@_yes_option
def manage(subject: Subject, action: managing.Managing, to: str, yes: bool, at: datetime | None) -> Said:
    """Rename a subject, delete it, or bring it back."""
    return managing.manage(subject, action, to, yes=yes)[1]


@subject_call
@click.option("--choose", metavar="CODE=N,…", default="", help="The learner's choices so far, each 1 or 2.")
@click.option("--dry-run", is_flag=True, help="Say what it would do, and change nothing.")
@click.option("--undo", is_flag=True, help="Put back the files that the last join replaced.")
def sync(subject: Subject, choose: str, **options: Any) -> Said:
    """Join a tracker with its conflict copies, or the two sides of git's merge."""
    return joining.join(subject, choose.split(",") if choose else (), **options)
