"""`weakspot ingest`."""

from collections.abc import Iterator, Sequence

import click

from weakspot.app import courses
from weakspot.app.courses import Ingested
from weakspot.cli.columns import labelled
from weakspot.cli.coverage import say_coverage
from weakspot.cli.progress import progress_bar
from weakspot.cli.shared import say, subject_argument
from weakspot.cli.terminal import can_draw
from weakspot.home.errors import Refusal
from weakspot.home.places import Subject, find_subject
from weakspot.home.settings import Settings, load_settings
from weakspot.home.words import count, first_few
from weakspot.points.ingest.updating import RowUpdate
from weakspot.trackers.markup import plain
from weakspot.tutor.usage import tokens_today

_CUE_LETTERS = 70
_GONE_NAMED = 10


@click.command("ingest")
@subject_argument
@click.argument("paths", metavar="PATH...", nargs=-1)
@click.option("--syllabus", metavar="FILE", help="Name the topics in this file that the material lacks.")
@click.option(
    "--transcripts",
    metavar="PATTERN",
    multiple=True,
    help="Read the files or folders with such a name as speech, as in 'lecture*.txt'.",
)
@click.option(
    "--rebuild",
    is_flag=True,
    help="Also retire the unstudied, unedited rows that would no longer be made. PATH may be left out.",
)
@click.option("--undo", is_flag=True, help="Bring back the rows that the last --rebuild retired.")
@click.option("--dry-run", is_flag=True, help="Show what would change, and write nothing.")
@click.option("--no-proposals", is_flag=True, help="Do not ask the model for proposals this time.")
def command(
    subject: str,
    paths: tuple[str, ...],
    syllabus: str | None,
    transcripts: tuple[str, ...],
    rebuild: bool,
    undo: bool,
    dry_run: bool,
    no_proposals: bool,
) -> None:
    """Make or update a tracker from notes, slides, books and captions.

    Rows that are there already keep their IDs, marks and edits.
    The tracker remembers --syllabus and --transcripts.

    \b
    weakspot ingest biology courses/biology --syllabus outline.pdf
    weakspot ingest biology --rebuild --dry-run
    """
    if undo:
        if dry_run:
            raise click.UsageError("--undo and --dry-run don't go together; give one of them")
        restored = courses.undo_rebuild(find_subject(subject))
        say(f"Brought back {count(len(restored), 'point')}: {first_few(restored, _GONE_NAMED)}.")
        return
    if not (paths or rebuild):
        raise click.UsageError("name the files or folders to read")
    with progress_bar("Reading") as progress:
        done = courses.ingest(
            subject,
            paths,
            syllabus=syllabus,
            transcripts=transcripts,
            rebuild=rebuild,
            dry_run=dry_run,
            progress=progress,
        )
    _report(done, dry_run=dry_run)
    if dry_run:
        say("\nThis was a dry run, and nothing was written.")
        return
    settings = _settings()
    if done.coverage.unbuilt and not no_proposals:
        _offer_to_build(done.subject, settings)
    if settings.has_model:
        _follow_up(done.subject, settings, proposes=not no_proposals)
    if done.added or done.known or not done.coverage.unbuilt:
        say(f"\nNext: weakspot study {done.subject.argument}")


def _report(done: Ingested, *, dry_run: bool) -> None:
    argument, known = done.subject.argument, f", {done.known} there already" if done.known else ""
    say(f"{done.subject.path}: {count(done.added, 'new point')} from {count(done.files, 'file')}{known}.")
    for title, lines in _sections(done, dry_run=dry_run):
        if lines:
            say(f"\n{title}:\n" + "\n".join(labelled("  ", line, "      ") for line in lines))
    if not dry_run and (retired := sum(change.kind == "retired" for change in done.changes)):
        say(f"\nRetired {count(retired, 'point')} that would no longer be made.")
        say(f"To bring them back: weakspot ingest {argument} --undo")
    if done.coverage.share.sections or done.coverage.gaps:
        say("")
        say_coverage(done.coverage)
    if done.unverified:
        say(f"\nUnverified, and not asked: {count(done.unverified, 'point')} from captions alone.")
        say(f"`weakspot verify {argument}` sets each beside the closest written words.")


def _settings() -> Settings:
    try:
        return load_settings()
    except Refusal as refusal:
        say(f"\nNo model is used: {refusal.message}")
        return Settings()


def _offer_to_build(subject: Subject, settings: Settings) -> None:
    if not settings.has_model:
        offer = (
            "A model writes better questions than code can. "
            "Ask an assistant that has the skill (`weakspot skill install`), or set a model and run"
        )
        say("\n" + labelled("", f"{offer} `weakspot build {subject.argument}`."))
        return
    from weakspot.app.building import Scope, plan_build, plan_in_words  # here, for pydantic is slow to import
    from weakspot.cli.build import run_build
    from weakspot.cli.prompts import read_yes

    plan = plan_build(subject, settings, Scope())
    say(
        "\n"
        + labelled("", f"Your model can write the points that a lecturer would ask. {plan_in_words(plan)}")
    )
    if can_draw() and read_yes("Build them now?", default=True):
        run_build(subject, settings, plan)
    else:
        say(f"To do that: weakspot build {subject.argument}")


def _follow_up(subject: Subject, settings: Settings, *, proposes: bool) -> None:
    """The tracker is whole by now, so the learner may interrupt this."""
    if proposes:
        say(
            "\nAsking the model for matches and links. Ctrl+C stops this, "
            "and the next ingest goes on from there."
        )
    with progress_bar("Proposing") as progress:
        proposals = courses.follow_up(subject, settings, progress, proposes=proposes)
    if proposals:
        made, left, cause = proposals
        kinds = [f"{n} matches" if kind == "match" and n != 1 else count(n, kind) for kind, n in made.items()]
        if kinds:
            say(f"Proposed: {', '.join(kinds)}. Judge them with `weakspot confirm {subject.argument}`.")
        if left:
            say(f"Not done: {count(left, 'request')}, because {cause}. The next ingest tries again.")
        elif not kinds:
            say("Nothing new is proposed.")
    say(f"Questions are being written in the background. Used today: {tokens_today():,} tokens.")


def _sections(done: Ingested, *, dry_run: bool) -> Iterator[tuple[str, Sequence[str]]]:
    def of(kind: str) -> list[RowUpdate]:
        return [change for change in done.changes if change.kind == kind]

    def named(kind: str) -> list[str]:
        return [f"{c.id} ({c.source})" for c in of(kind)]

    def both(kind: str, before: str, now: str) -> list[str]:
        lines = []
        for c in of(kind):
            lines += [f"{c.id} ({c.source})", f"  {before} {_line(c.before)}", f"  {now} {_line(c.now)}"]
        return lines

    if dry_run:
        yield "New", [f"{c.id} {_line(c.now)[:_CUE_LETTERS]} ({c.source})" for c in of("added")]
        yield (
            "No longer made, and to be retired",
            [f"{c.id} {_line(c.now)[:_CUE_LETTERS]} ({c.source})" for c in of("retired")],
        )
        yield "Found in a new place", named("moved")
    yield "Verified by written material", both("verified", "said:   ", "written:")
    yield "Unverified, now that their source counts as speech", named("unverified")
    yield "Answers that changed with their source", both("changed", "was:", "now:")
    yield "Questions that changed with their source", both("reworded", "was:", "now:")
    yield "Answers that differ from their source's, and stay as they are", both("kept", "yours: ", "source:")
    gone = named("gone")
    if len(gone) > _GONE_NAMED:
        gone[_GONE_NAMED:] = [f"and {len(gone) - _GONE_NAMED} more"]
    yield "Marked `source gone`, and still asked until you drop them", gone
    yield "No longer missing", done.closed_gaps


def _line(markdown: str) -> str:
    return " ".join(plain(markdown).split())
