"""`weakspot restore`."""

import click

from weakspot.app.restore import restore
from weakspot.cli.shared import say, subject_argument


@click.command("restore")
@subject_argument
def command(subject: str) -> None:
    """Bring back the last good copy of a lost or damaged tracker.

    It gains the answers since, and the edits that the damaged file still shows. A tracker that is whole
    keeps its text, and regains the answers that an older copy was saved over.

    \b
    weakspot restore biology
    """
    place, kept, news = restore(subject)
    say(f"{place.path} is back." + (f" The file as it was is kept as {kept}." if kept else ""))
    for line in news:
        say(line)
