"""`weakspot subject`."""

import click

from weakspot.app.subject_deleting import bring_back_subject, delete_subject, subject_to_delete
from weakspot.app.subject_renaming import rename_subject
from weakspot.cli.prompts import read_yes
from weakspot.cli.shared import say, subject_argument


@click.group("subject")
def command() -> None:
    """Rename or delete a whole subject, with its history, cards, pictures and uploads.

    \b
    weakspot subject rename bio biology
    weakspot subject delete biology
    """


@command.command()
@subject_argument
@click.argument("new")
def rename(subject: str, new: str) -> None:
    """Give a subject a new name and title."""
    say(f"Renamed it. Its tracker is now {rename_subject(subject, new).path}.")


@command.command()
@click.argument("name", metavar="SUBJECT", required=False)
@click.option("--yes", "-y", is_flag=True, help="Do not ask first.")
@click.option("--undo", is_flag=True, help="Bring back this subject, or else the last that was deleted.")
def delete(name: str | None, yes: bool, undo: bool) -> int:
    """Delete a subject. Course files that you ingested from elsewhere stay."""
    if undo:
        say(f"Brought back {bring_back_subject(name).name}.")
        return 0
    if name is None:
        raise click.UsageError("name the subject to delete")
    subject = subject_to_delete(name)
    if not (yes or read_yes(f"Delete {subject.name}, with its history, cards, pictures and uploads?")):
        say("Nothing was deleted.")
        return 1
    say(f"Deleted {subject.name}. It is kept in {delete_subject(subject).kept_in}.")
    say(f"To undo: weakspot subject delete {subject.argument} --undo")
    return 0
