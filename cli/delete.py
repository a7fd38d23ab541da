"""`weakspot delete`."""

from collections.abc import Iterator

import click

from weakspot.app.delete import NoIds, delete, undo_deletion
from weakspot.cli.columns import labelled
from weakspot.cli.prompts import read_yes
from weakspot.cli.shared import say
from weakspot.home.places import Subject
from weakspot.home.words import count
from weakspot.points.cards.deleting import DeletionPlan
from weakspot.trackers.markup import in_brief


@click.command("delete")
@click.argument("words", metavar="[SUBJECT] ID...", nargs=-1)
@click.option("--yes", "-y", is_flag=True, help="Do not ask first.")
@click.option("--undo", is_flag=True, help="Undo the last deletion, or the one that took this ID.")
def command(words: tuple[str, ...], yes: bool, undo: bool) -> int:
    """Delete points, with their cards and weak spots. No ingest brings them back.

    SUBJECT may be left out where only one subject has the ID.

    \b
    weakspot delete biology P41 c3f9a1
    weakspot delete --undo
    """
    if undo:
        subject, ids = undo_deletion(words)
        say(f"Brought back {', '.join(ids)} in {subject.name}.")
        return 0
    try:
        deleted = delete(words, None if yes else _agrees)
    except NoIds as refusal:
        raise click.UsageError(refusal.message) from None
    if not deleted:
        say("Nothing was deleted.")
        return 1
    say(f"Deleted {', '.join(deleted.ids)}. To undo: weakspot delete {deleted.subject.argument} --undo")
    return 0


def _agrees(subject: Subject, plan: DeletionPlan) -> bool:
    say("\n".join(_described(plan)))
    return read_yes(f"Delete {count(len(plan.rows), 'point')} from {subject.name}?")


def _described(plan: DeletionPlan) -> Iterator[str]:
    width = max(len(row.id) for row in plan.rows)
    for row in plan.rows:
        note = f"merged into {row.merged_into}" if row.merged_into else row.schedule.marks
        yield labelled(f"{row.id:<{width}}  ", in_brief(row.cue) + (f" ({note})" if note else ""))
    yield from (f"Its card goes too: {card}" for card in plan.cards)
    if plan.needing:
        yield labelled("", f"Links are taken out of {', '.join(row.id for row in plan.needing)}.")
