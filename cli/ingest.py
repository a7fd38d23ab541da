"""`weakspot ingest`."""

import click

from weakspot.cli.shared import say
from weakspot.home.places import find_subject
from weakspot.session.wording import count
from weakspot.subjects.ingest import ingest


@click.command("ingest")
@click.argument("subject")
@click.argument("paths", metavar="PATH...", nargs=-1, required=True)
def command(subject: str, paths: tuple[str, ...]) -> None:
    """Build or update a tracker from Markdown and text notes.

    Rows that are there already keep their IDs, marks and edits.

    \b
    weakspot ingest biology notes/biology
    """
    done = ingest(subject, paths)
    known = f", {done.known} there already" if done.known else ""
    say(f"{done.tracker}: {count(done.added, 'new point')} from {count(done.files, 'file')}{known}.")
    if done.differing:
        say(f"\nThese rows keep an answer that differs from their source's: {', '.join(done.differing)}")
    if done.gaps:
        say("\nLeft out:\n" + "\n".join(f"  {gap}" for gap in done.gaps))
    say(f"\nNext: weakspot study {find_subject(subject).argument}")
