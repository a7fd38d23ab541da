"""`weakspot ingest`."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import repeat

import click

from weakspot.cli.columns import labelled
from weakspot.cli.shared import say, subject_argument
from weakspot.home.clock import local_time
from weakspot.home.errors import Refusal
from weakspot.home.places import Subject, find_subject
from weakspot.home.settings import load_settings
from weakspot.session.wording import count
from weakspot.subjects.ingest import Ingested, ingest
from weakspot.subjects.ingest.course import Progress
from weakspot.subjects.ingest.updating import Change
from weakspot.trackers.markup import plain, printable
from weakspot.tutor.orders import order_refill
from weakspot.tutor.usage import tokens_today

_STEPS = 1000
_NAME_LETTERS, _CUE_LETTERS = 30, 70
_GONE_NAMED = 10


@click.command("ingest")
@subject_argument
@click.argument("paths", metavar="PATH...", nargs=-1, required=True)
@click.option("--syllabus", metavar="FILE", help="Name the topics in this file that the material lacks.")
@click.option(
    "--transcripts",
    metavar="PATTERN",
    multiple=True,
    help="Read the files or folders with such a name as speech, as in 'lecture*.txt'.",
)
@click.option("--dry-run", is_flag=True, help="Show what would change, and write nothing.")
@click.option("--no-proposals", is_flag=True, help="Do not ask the model for proposals this time.")
def command(
    subject: str,
    paths: tuple[str, ...],
    syllabus: str | None,
    transcripts: tuple[str, ...],
    dry_run: bool,
    no_proposals: bool,
) -> None:
    """Build or update a tracker from notes, slides, books and captions.

    Rows that are there already keep their IDs, marks and edits.
    The tracker remembers --syllabus and --transcripts.

    \b
    weakspot ingest biology courses/biology --syllabus outline.pdf
    """
    with _progress_bar("Reading") as progress:
        done = ingest(
            subject, paths, syllabus=syllabus, transcripts=transcripts, dry_run=dry_run, progress=progress
        )
    known = f", {done.known} there already" if done.known else ""
    say(f"{done.tracker}: {count(done.added, 'new point')} from {count(done.files, 'file')}{known}.")
    for title, lines in _sections(done, dry_run=dry_run):
        if lines:
            say(f"\n{title}:\n" + "\n".join(labelled("  ", line, "      ") for line in lines))
    argument = find_subject(subject).argument
    if done.unverified:
        say(f"\nUnverified, and not asked: {count(done.unverified, 'point')} from captions alone.")
        say(f"`weakspot verify {argument}` sets each beside the closest written words.")
    if not dry_run:
        _with_a_model(find_subject(subject), proposes=not no_proposals)
    say("\nThis was a dry run, and nothing was written." if dry_run else f"\nNext: weakspot study {argument}")


def _with_a_model(subject: Subject, *, proposes: bool) -> None:
    """The tracker is whole by now, so the learner may interrupt this."""
    try:
        settings = load_settings()
    except Refusal as refusal:
        say(f"\nNo model is used: {refusal.message}")
        return
    if not settings.has_model:
        return
    if proposes:
        from weakspot.subjects.proposing.run import propose

        say("\nAsking the model for proposals. Ctrl+C stops this, and the next ingest goes on from there.")
        with _progress_bar("Proposing") as progress:
            made, left, cause = propose(subject, settings, progress)
        kinds = [f"{n} matches" if kind == "match" and n != 1 else count(n, kind) for kind, n in made.items()]
        if kinds:
            say(f"Proposed: {', '.join(kinds)}. Judge them with `weakspot confirm {subject.argument}`.")
        else:
            say("Nothing new is proposed.")
        if left:
            say(f"The model stopped with {count(left, 'request')} to go: {cause}.")
    order_refill(subject, local_time(None))
    say(f"Questions are being written in the background. Used today: {tokens_today():,} tokens.")


@contextmanager
def _progress_bar(label: str) -> Iterator[Progress]:
    """On a terminal, and gone when the work is done."""
    hidden = not sys.stderr.isatty()
    with click.progressbar(
        repeat(""),
        length=_STEPS,
        label=label,
        hidden=hidden,
        show_eta=False,
        item_show_func=lambda name: name,
        width=20,
        file=sys.stderr,
    ) as bar:
        yield lambda share, name: bar.update(int(share * _STEPS) - bar.pos, printable(name)[:_NAME_LETTERS])
    if not hidden:
        click.echo("\x1b[A\x1b[2K", nl=False, err=True)


def _sections(done: Ingested, *, dry_run: bool) -> Iterator[tuple[str, Sequence[str]]]:
    def of(kind: str) -> list[Change]:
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
    yield "Coverage", done.gaps


def _line(markdown: str) -> str:
    return " ".join(plain(markdown).split())
