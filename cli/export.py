"""`weakspot export`."""

import click

from weakspot.app.exports import export
from weakspot.cli.left_out import say_left_out
from weakspot.cli.shared import json_option, print_json, say, subject_argument, tag_option, topic_option
from weakspot.home.words import count


@click.command("export")
@subject_argument
@click.argument("file")
@topic_option
@tag_option
@click.option("--force", is_flag=True, help="Replace FILE even if it is not an earlier export.")
@json_option
def command(subject: str, file: str, topic: str | None, tag: str | None, force: bool, as_json: bool) -> None:
    """Write a subject as an Anki deck (.apkg) or a spreadsheet (.csv).

    In Anki, a later export updates the notes of an earlier one.

    \b
    weakspot export bookkeeping bookkeeping.apkg
    """
    done = export(subject, file, topic=topic, tag=tag, overwrite=force)
    if as_json:
        losses = [{"place": place, "cause": cause} for place, cause in done.left_out]
        print_json({"file": str(done.file), "rows": done.rows, "pictures": done.pictures, "losses": losses})
        return
    pictures = f" and {count(done.pictures, 'picture')}" if done.pictures else ""
    say(f"{done.file}: {count(done.rows, 'point')}{pictures}.")
    say_left_out(done.left_out)
