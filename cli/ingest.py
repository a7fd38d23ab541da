"""`weakspot ingest`."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Any

import click

from weakspot.app.ingest import (
    FollowUp,
    IngestOptions,
    IngestReport,
    IngestWatcher,
    ingest,
    undo_rebuild,
)
from weakspot.app.words.ingest import added_in_words, change_headings, unverified_in_words
from weakspot.cli.allow import ask_at_a_terminal
from weakspot.cli.columns import labelled
from weakspot.cli.coverage import say_coverage
from weakspot.cli.progress import progress_bar
from weakspot.cli.shared import say, subject_argument
from weakspot.home.places import Subject
from weakspot.home.words import at_most, count, first_few
from weakspot.material.course import Progress
from weakspot.points.ingest.reconciliation import RowUpdate
from weakspot.points.ingest.run import Ingested
from weakspot.trackers.markup import in_brief

_CUE_LETTERS = 70
_GONE_NAMED = 10
# For the text before and after each kind of change that has both.
_LABELS = {
    "verified": ("said:   ", "written:"),
    "changed": ("was:", "now:"),
    "reworded": ("was:", "now:"),
    "kept": ("yours: ", "source:"),
}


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
def command(subject: str, paths: tuple[str, ...], undo: bool, no_proposals: bool, **given: Any) -> None:
    """Make or update a tracker from notes, slides, books and captions.

    Rows that are there already keep their IDs, marks and edits.
    The tracker remembers --syllabus and --transcripts.

    \b
    weakspot ingest biology courses/biology --syllabus outline.pdf
    weakspot ingest biology --rebuild --dry-run
    """
    options = IngestOptions(**given, proposes=not no_proposals)
    if undo:
        if options.dry_run:
            raise click.UsageError("--undo and --dry-run don't go together; give one of them")
        restored = undo_rebuild(subject)
        say(f"Brought back {count(len(restored), 'point')}: {first_few(restored, _GONE_NAMED)}.")
        return
    if not (paths or options.rebuild):
        raise click.UsageError("name the files or folders to read")
    if not (paths or options.dry_run):
        ask_at_a_terminal(subject)
    report = ingest(subject, paths, options, _TerminalWatcher(options.dry_run))
    if options.dry_run:
        say("\nThis was a dry run, and nothing was written.")
        return
    if report.follow_up:
        _say_follow_up(report.done.subject, report.follow_up)
    if report.has_points or not report.done.coverage.unbuilt:
        say(f"\nNext: weakspot study {report.done.subject.argument}")


@dataclass
class _TerminalWatcher(IngestWatcher):
    dry_run: bool

    def reading(self) -> AbstractContextManager[Progress]:
        return progress_bar("Reading")

    def proposing(self) -> AbstractContextManager[Progress]:
        stopping = "Ctrl+C stops this, and the next ingest goes on from there."
        say(f"\nAsking the model for matches and links. {stopping}")
        return progress_bar("Proposing")

    def show(self, report: IngestReport) -> None:
        _say_changes(report.done, dry_run=self.dry_run)
        if report.trouble:
            say(f"\nNo model is used: {report.trouble}")
        if report.offers_build:
            _offer_to_build(report.done.subject, has_model=report.settings.has_model)


def _say_changes(done: Ingested, *, dry_run: bool) -> None:
    argument = done.subject.argument
    say(f"{done.subject.path}: {added_in_words(done)}")
    for kind, heading in change_headings(dry_run=dry_run).items():
        lines = [line for change in done.changes if change.kind == kind for line in _lines(change)]
        _say_under(heading, at_most(lines, _GONE_NAMED) if kind == "gone" else lines)
    _say_under("No longer missing", done.closed_gaps)
    if not dry_run and (retired := sum(change.kind == "retired" for change in done.changes)):
        say(f"\nRetired {count(retired, 'point')} that would no longer be made.")
        say(f"To bring them back: weakspot ingest {argument} --undo")
    if done.coverage.share.sections or done.coverage.gaps:
        say("")
        say_coverage(done.coverage)
    if done.unverified:
        say(f"\n{unverified_in_words(done)}")
        say(f"`weakspot verify {argument}` sets each beside the closest written words.")


def _offer_to_build(subject: Subject, *, has_model: bool) -> None:
    if not has_model:
        offer = (
            "A model writes better questions than code can. "
            "Ask an assistant that has the skill (`weakspot skill install`), or set a model and run"
        )
        say("\n" + labelled("", f"{offer} `weakspot build {subject.argument}`."))
        return
    # Imported here, since a model's libraries would slow an ingest that uses none.
    from weakspot.cli.build import offer_build

    offer_build(subject)


def _say_follow_up(subject: Subject, follow_up: FollowUp) -> None:
    if follow_up.proposals:
        made, left, cause = follow_up.proposals
        kinds = [f"{n} matches" if kind == "match" and n != 1 else count(n, kind) for kind, n in made.items()]
        if kinds:
            say(f"Proposed: {', '.join(kinds)}. Judge them with `weakspot confirm {subject.argument}`.")
        if left:
            say(f"Not done: {count(left, 'request')}, because {cause}. The next ingest tries again.")
        elif not kinds:
            say("Nothing new is proposed.")
    say(f"Questions are being written in the background. Used today: {follow_up.tokens_today:,} tokens.")


def _say_under(heading: str, lines: Sequence[str]) -> None:
    if lines:
        say(f"\n{heading}:\n" + "\n".join(labelled("  ", line, "      ") for line in lines))


def _lines(change: RowUpdate) -> list[str]:
    if change.kind in ("added", "retired"):
        return [f"{change.id} {in_brief(change.now)[:_CUE_LETTERS]} ({change.source})"]
    lines = [f"{change.id} ({change.source})"]
    if change.kind in _LABELS:
        before, now = _LABELS[change.kind]
        lines += [f"  {before} {in_brief(change.before)}", f"  {now} {in_brief(change.now)}"]
    return lines
