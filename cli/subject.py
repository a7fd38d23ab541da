"""`weakspot subject`."""

from pathlib import Path

import click

from weakspot.app.subject_deleting import bring_back_subject, delete_subject, subject_to_delete
from weakspot.app.subject_files import (
    bring_back_upload,
    remove_upload,
    replace_upload,
    subject_files,
    upload_named,
)
from weakspot.app.subject_renaming import rename_subject
from weakspot.app.subjects import load_subject
from weakspot.app.words import subjects as words
from weakspot.cli.columns import labelled
from weakspot.cli.prompts import read_yes
from weakspot.cli.shared import say, subject_argument
from weakspot.home.words import quoted


@click.group("subject")
def command() -> None:
    """Rename or delete a whole subject, or list, remove and replace its files.

    \b
    weakspot subject rename bio biology
    weakspot subject delete biology
    weakspot subject replace-file biology notes.md ~/Downloads/notes.md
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
    if not (yes or read_yes(words.asking_to_delete(subject))):
        say("Nothing was deleted.")
        return 1
    say(f"Deleted {subject.name}. It is kept in {delete_subject(subject).kept_in}.")
    say(f"To undo: weakspot subject delete {subject.argument} --undo")
    return 0


@command.command()
@subject_argument
def files(subject: str) -> None:
    """List a subject's files, with the number of points from each."""
    say(
        "\n".join(labelled("", words.file_in_words(one), "    ") for one in subject_files(subject))
        or words.NO_FILES
    )


@command.command("remove-file")
@subject_argument
@click.argument("file", required=False)
@click.option("--drop", is_flag=True, help="Also drop the points that have no other source.")
@click.option("--undo", is_flag=True, help="Bring back this file, or else the last that was removed.")
def remove_file(subject: str, file: str | None, drop: bool, undo: bool) -> None:
    """Remove an uploaded file. A copy is set aside."""
    if undo:
        say(words.brought_back_in_words(bring_back_upload(subject, file or "")))
        return
    if not file:
        raise click.UsageError("name the file to remove")
    found = upload_named(subject, file)
    say(words.removed_in_words(found, remove_upload(subject, found.kind, found.name, drop=drop)))
    say(f"To undo: weakspot subject remove-file {quoted(subject)} --undo")


@command.command("replace-file")
@subject_argument
@click.argument("file")
@click.argument("newer", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def replace_file(subject: str, file: str, newer: Path) -> None:
    """Put a newer version in an uploaded file's place. The earlier one is set aside."""
    place, found = load_subject(subject).subject, upload_named(subject, file)
    report = replace_upload(place, found, newer)
    say("\n".join(words.replaced_in_words(place, found, report)))
