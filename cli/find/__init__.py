"""`weakspot find`."""

from collections.abc import Sequence

import click

from weakspot.cli.shared import json_option, print_json, say, tag_option, topic_option
from weakspot.cli.terminal import can_draw, drawing
from weakspot.home.errors import Refusal
from weakspot.home.places import home_folder
from weakspot.points.cards.places import shelf
from weakspot.reports.listing import point_fields
from weakspot.reports.search import Entry, Search, entries_of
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
    found, query = shelf(subject), " ".join(words)
    for problem in found.unreadable.values():
        say(problem, err=True)
    search = Search(entries_of(found, topic, tag))
    if as_json:
        print_json([{"subject": one.subject.name} | point_fields(one.point) for one in search.matches(query)])
    elif not search.entries:
        is_narrowed = found.trackers and (topic is not None or tag is not None)
        cause = "no point has that topic or tag" if is_narrowed else "there are no points to search"
        fix = "see `weakspot list`" if is_narrowed else "add some with `weakspot new` or `weakspot ingest`"
        raise Refusal("no-rows", f"{subject or home_folder()}: {cause}; {fix}")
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
