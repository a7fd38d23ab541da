"""`weakspot drop`, `rename`, `merge`, `link`, `tag`, `move` and `undo`."""

from collections.abc import Callable, Sequence

import click

from weakspot.app import curate
from weakspot.app.arranging import move_points, tag_points
from weakspot.app.corrections import bring_back_points, drop_points
from weakspot.app.merge import merge_into, merge_repeats
from weakspot.app.undoing import change_made_by, last_change, undo_change
from weakspot.app.words.changes import change_in_words, done_to, undone_in_words
from weakspot.cli.shared import say, subject_argument
from weakspot.home.words import quoted
from weakspot.points.selection import Choice
from weakspot.trackers.dates import write_date

ids_argument = click.argument("ids", metavar="[ID]...", nargs=-1)
rows_of_file = click.option("--file", metavar="NAME", help="Every row from this file. NAME may hold a *.")
rows_under_topic = click.option(
    "--topic", metavar="TEXT", help="Every row under a heading with this in its name."
)


def _choice(ids: Sequence[str], file: str | None, topic: str | None) -> Choice:
    if "" in (file, topic) or not (ids or file or topic):
        raise click.UsageError("name some IDs, a --file or a --topic")
    return Choice(ids, file, topic)


@click.command("drop")
@subject_argument
@ids_argument
@rows_of_file
@rows_under_topic
@click.option("--undo", is_flag=True, help="Bring them back.")
def drop(subject: str, ids: tuple[str, ...], file: str | None, topic: str | None, undo: bool) -> None:
    """Retire points. Their rows and marks stay, and no ingest brings them back.

    \b
    weakspot drop biology P41 P42
    weakspot drop biology P26-P43
    weakspot drop biology --file week1.pdf
    """
    choice = _choice(ids, file, topic)
    points = bring_back_points(subject, choice) if undo else drop_points(subject, choice).points
    say(done_to("Brought back" if undo else "Dropped", [point.id for point in points]))


@click.command("rename")
@subject_argument
@click.argument("words", metavar="[ID] NEW", nargs=-1, required=True)
@click.option("--file", metavar="NAME", help="Rename this file in every row's Source.")
@click.option("--topic", metavar="TEXT", help="Rename this heading.")
def rename(subject: str, words: tuple[str, ...], file: str | None, topic: str | None) -> None:
    """Reword a point's question, or rename a topic or a source. IDs and marks stay.

    \b
    weakspot rename biology P41 "What does the nucleolus make?"
    weakspot rename biology --topic "Lecture 3" Membranes
    """
    match words:
        case [point_id, cue] if not (file or topic):
            say(done_to("Reworded", curate.rename_point(subject, point_id, cue)))
        case [name] if file and not topic:
            say(done_to("Renamed the source of", curate.rename_file(subject, file, name)))
        case [name] if topic and not file:
            say(done_to("Renamed the topic of", curate.rename_topic(subject, topic, name)))
        case _:
            raise click.UsageError("give an ID, a --file or a --topic, and then the new words in quotes")


@click.command("merge")
@subject_argument
@click.argument("ids", metavar="[ID]... [INTO_ID]", nargs=-1)
@rows_of_file
@rows_under_topic
def merge(subject: str, ids: tuple[str, ...], file: str | None, topic: str | None) -> None:
    """Merge points into the last one named. The answers given to them all then count toward it.

    With a file or a topic and no ID, each of its rows that repeats another row is merged into that one.

    \b
    weakspot merge biology P41 P12
    weakspot merge biology --file revision.md
    """
    if not ids:
        pairs = merge_repeats(subject, _choice((), file, topic))
        say(done_to("Merged", [f"{point_id} into {into}" for point_id, into in pairs.items()]))
        return
    if len(ids) == 1 and not (file or topic):
        raise click.UsageError("name the row to merge, and then the row that stays")
    schedule = merge_into(subject, _choice(ids[:-1], file, topic), ids[-1]).schedule
    standing = (
        f"has {schedule.marks}, due {write_date(schedule.due) or 'now'}" if schedule.marks else "is new"
    )
    change = last_change(subject)
    merged = f"{ids[0]} is" if change and change.ids == [*ids[:-1]] == [ids[0]] else "The rows are"
    say(f"{merged} merged into {ids[-1]}, which {standing}.")


@click.command("link")
@subject_argument
@ids_argument
@rows_of_file
@rows_under_topic
@click.option("--needs", metavar="ID", multiple=True, help="A row to wait on. The default is the last ID.")
@click.option("--remove", is_flag=True, help="Take the links out, proposed ones too.")
def link(
    subject: str,
    ids: tuple[str, ...],
    file: str | None,
    topic: str | None,
    needs: tuple[str, ...],
    remove: bool,
) -> None:
    """Make points wait until another has been answered rightly. A loop is refused.

    \b
    weakspot link biology P41 --needs P12
    weakspot link biology --topic osmosis --needs P12
    """
    if not needs:
        ids, needs = ids[:-1], ids[-1:]
    if not needs or not (ids or file or topic):
        raise click.UsageError("name the rows that wait, and with --needs the row that they wait on")
    edit = curate.unlink if remove else curate.link
    say(done_to("Unlinked" if remove else "Linked", edit(subject, _choice(ids, file, topic), needs)))


@click.command("tag")
@subject_argument
@ids_argument
@rows_of_file
@rows_under_topic
@click.option(
    "--as", "tags", metavar="NAME", multiple=True, required=True, help="The tag. Repeat this for more."
)
@click.option("--remove", is_flag=True, help="Take the tag off.")
def tag(
    subject: str,
    ids: tuple[str, ...],
    file: str | None,
    topic: str | None,
    tags: tuple[str, ...],
    remove: bool,
) -> None:
    """Tag points, so that `study --tag` can ask just those.

    \b
    weakspot tag biology P26-P43 --as midterm
    """
    _change(subject, lambda: tag_points(subject, _choice(ids, file, topic), tags, remove=remove))


@click.command("move")
@subject_argument
@ids_argument
@rows_of_file
@rows_under_topic
@click.option("--to", metavar="TOPIC", required=True, help="A heading, which is made if it is new.")
def move(subject: str, ids: tuple[str, ...], file: str | None, topic: str | None, to: str) -> None:
    """Move points to another topic, with their IDs and marks.

    \b
    weakspot move biology P26-P43 --to Membranes
    """
    _change(subject, lambda: move_points(subject, _choice(ids, file, topic), to))


@click.command("undo")
@subject_argument
def undo(subject: str) -> None:
    """Undo the last change to points. Run it again for the one before.

    That is an edit, a new point, a drop, a tag, a move, a merge, a link, a rename or a verification.
    Answers that you have given since then stay.

    \b
    weakspot undo biology
    """
    say(undone_in_words(undo_change(subject)))


def _change(subject: str, work: Callable[[], object]) -> None:
    change = change_made_by(subject, work)
    say(change_in_words(change) + (f" To undo: weakspot undo {quoted(subject)}" if change else ""))
