"""`weakspot import`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from weakspot.app.imports import Imported, columns_named, import_decks
from weakspot.app.words.imports import reviews_in_words
from weakspot.cli.columns import labelled
from weakspot.cli.left_out import say_left_out
from weakspot.cli.progress import progress_bar
from weakspot.cli.shared import at_option, json_option, print_json, say, subject_argument
from weakspot.decks.model import Options
from weakspot.home.clock import At
from weakspot.home.errors import Refusal
from weakspot.home.words import count


def _columns(_context: click.Context, _option: click.Parameter, values: tuple[str, ...]) -> dict[str, str]:
    try:
        return columns_named(values)
    except Refusal as refusal:
        raise click.BadParameter(refusal.message) from None


@click.command("import")
@subject_argument
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@click.option(
    "--column",
    "columns",
    metavar="ROLE=NAME",
    multiple=True,
    callback=_columns,
    help="The column, by name or number, that holds the point, answer, topic, tags, marks, last or due.",
)
@click.option(
    "--header/--no-header", default=None, help="Whether a spreadsheet's first row names its columns."
)
@click.option("--html/--no-html", default=None, help="Whether a spreadsheet's cells are HTML.")
@click.option(
    "--dates", type=click.Choice(["dmy", "mdy", "ymd"]), help="How to read a date such as 03/04/27."
)
@click.option("--encoding", metavar="NAME", help="The code page of a file that is not Unicode, as in cp1250.")
@click.option("--between-sides", metavar="TEXT", help="What parts question from answer in a Quizlet export.")
@click.option("--between-cards", metavar="TEXT", help="What parts its cards, such as ';' or newline.")
@click.option("--deleted", is_flag=True, help="Bring back the cards whose rows you have deleted.")
@click.option("--dry-run", is_flag=True, help="Show what would be added, and write nothing.")
@json_option
@at_option
def command(
    subject: str, files: Sequence[str], deleted: bool, dry_run: bool, as_json: bool, at: At, **options: Any
) -> None:
    """Bring in cards from Anki, Quizlet, Obsidian, Logseq, hashcards, a spreadsheet or your own table.

    Their progress comes too. FILE may be a folder, and is never changed.
    Importing it again adds only the cards that are new. Reviews made in Anki on an export come back.

    \b
    weakspot import biology Biology.apkg
    weakspot import french words.csv --column point=French --column answer=English
    """
    with progress_bar("Importing") as progress:
        done = import_decks(
            subject,
            files,
            Options(**options),
            with_deleted=deleted,
            dry_run=dry_run,
            at=at,
            progress=progress,
        )
    if as_json:
        print_json(_fields(done))
        return
    say(labelled("", f"{done.subject.path}: {_tally(done)}."))
    for remark in [*reviews_in_words(done), *(done.remarks if done.added else ())]:
        say(labelled("", remark))
    if done.deleted:
        say(f"Left out: {count(done.deleted, 'card')} that you deleted. Use --deleted to undo that.")
    is_one_file = len(files) == 1 and not Path(files[0]).is_dir()
    say_left_out(
        (place if is_one_file else ", ".join(filter(None, [Path(file).name, place])), cause)
        for file, place, cause in done.losses
    )
    if dry_run:
        say("\nThis was a dry run, and nothing was written.")
    elif done.added or done.caught_up or done.reviews:
        say(f"\nNext: weakspot study {done.subject.argument}")


def _tally(done: Imported) -> str:
    details = [
        (done.with_progress, f"{done.with_progress} with progress"),
        (done.retired, f"{done.retired} retired"),
        (done.pictures, count(done.pictures, "picture")),
    ]
    said = count(done.added, "new point")
    if listed := ", ".join(text for number, text in details if number):
        said += f" ({listed})"
    if done.known:
        said += f", {done.known} there already"
    if done.caught_up:
        said += f" ({done.caught_up} of them now with progress)"
    return said


def _fields(done: Imported) -> dict[str, object]:
    fields = done._asdict() | {"losses": [loss._asdict() for loss in done.losses]}
    del fields["subject"]
    return {"tracker": str(done.subject.path), **fields}
