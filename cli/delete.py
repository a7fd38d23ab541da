"""`weakspot delete`."""

from collections.abc import Iterator

import click

from weakspot.app import curating
from weakspot.cli.columns import labelled
from weakspot.cli.prompts import read_yes
from weakspot.cli.shared import say
from weakspot.home.words import count
from weakspot.points.cards.deleting import DeletionPlan, plan_deletion
from weakspot.points.cards.places import subject_and_ids
from weakspot.points.cards.restoring import last_deletion
from weakspot.trackers.markup import in_brief
from weakspot.trackers.read import read_tracker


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
        subject, deletion = last_deletion(words)
        say(f"Brought back {', '.join(curating.undo_deletion(subject, deletion))} in {subject.name}.")
        return 0
    if not words or not (named := subject_and_ids(words))[1]:
        raise click.UsageError("name the IDs to delete; `weakspot find` shows them")
    subject, ids = named
    if not yes:
        plan = plan_deletion(read_tracker(subject), ids)
        say("\n".join(_described(plan)))
        if not read_yes(f"Delete {count(len(plan.rows), 'point')} from {subject.name}?"):
            say("Nothing was deleted.")
            return 1
    rows = curating.delete(subject, ids)
    say(f"Deleted {', '.join(row.id for row in rows)}. To undo: weakspot delete {subject.argument} --undo")
    return 0


def _described(plan: DeletionPlan) -> Iterator[str]:
    width = max(len(row.id) for row in plan.rows)
    for row in plan.rows:
        note = f"merged into {row.merged_into}" if row.merged_into else row.schedule.marks
        yield labelled(f"{row.id:<{width}}  ", in_brief(row.cue) + (f" ({note})" if note else ""))
    yield from (f"Its card goes too: {card}" for card in plan.cards)
    if plan.needing:
        yield labelled("", f"Links are taken out of {', '.join(row.id for row in plan.needing)}.")
