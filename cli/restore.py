"""`weakspot restore`."""

import click

from weakspot.cli.shared import say, subject_argument
from weakspot.home.places import find_subject
from weakspot.session.wording import replayed
from weakspot.writer.edit import restore
from weakspot.writer.save import drain


@click.command("restore")
@subject_argument
def command(subject: str) -> None:
    """Bring back the last good copy of a lost or damaged tracker.

    Answers saved or queued since that copy are put into it. A tracker that is whole keeps its text, and
    regains the answers that an older copy was saved over.

    \b
    weakspot restore biology
    """
    place = find_subject(subject)
    kept = restore(place)
    say(f"{place.path} is back." + (f" The file as it was is kept as {kept}." if kept else ""))
    for news in replayed(drain(place)):
        say(news)
