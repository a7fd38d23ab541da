"""`weakspot find`."""

from collections.abc import Sequence

import click

from weakspot.app.find import open_search
from weakspot.app.points import point_fields
from weakspot.cli.shared import json_option, print_json, say, say_unreadable, tag_option, topic_option
from weakspot.cli.terminal import can_draw, drawing
from weakspot.home.errors import Refusal
from weakspot.reports.search import Entry, Search
from weakspot.trackers.markup import plain


@click.command("find")
@click.argument("words", metavar="[QUERY]...", nargs=-1)
@click.option("--in", "--subject", "subject", metavar="SUBJECT", help="Search this subject alone.")
@topic_option
@tag_option
@json_option
def command(
    words: tuple[str, ...], subject: str | None, topic: str | None, tag: str | None, as_json: bool
) -> None:
    """Search questions and answers as you type, and edit one. `f` is short for this.

    Ctrl+J and Ctrl+K move, and Enter opens the point in $VISUAL or $EDITOR.
    In a pipe the matches are printed, and the exit status is 1 if there are none.

    \b
    weakspot find
    weakspot f ledger --in bookkeeping
    """
    query = " ".join(words)
    search, unreadable, why_empty = open_search(subject, topic=topic, tag=tag)
    say_unreadable(unreadable)
    if as_json:
        print_json([{"subject": one.subject.name} | point_fields(one.point) for one in search.matches(query)])
    elif why_empty:
        raise why_empty
    elif can_draw():
        _choose_and_edit(search, query)
    else:
        _print_matches(search.matches(query), query)


def _choose_and_edit(search: Search, query: str) -> None:
    from weakspot.cli.find.editor import edit
    from weakspot.cli.find.finder import Finder  # prompt_toolkit is slow to import

    with drawing():
        chosen = Finder(search, query).run()
    if chosen:
        edit(chosen.subject, chosen.point.id)


def _print_matches(matches: Sequence[Entry], query: str) -> None:
    if not matches:
        raise Refusal("no-match", f"Nothing matches {query!r}.")
    cells = (
        (one.subject.name, one.point.id, plain(one.point.cue), plain(one.point.answer)) for one in matches
    )
    say("\n".join("\t".join(" ".join(cell.split()) for cell in row) for row in cells))
