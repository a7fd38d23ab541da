"""Joining the work of two devices."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from weakspot.app import turns
from weakspot.home.clock import At
from weakspot.home.errors import Refusal
from weakspot.home.places import Subject, SubjectName, find_subject
from weakspot.home.program import module_program
from weakspot.session.spoilers import open_session
from weakspot.trackers.read import read_tracker
from weakspot.writer.joining import files, git
from weakspot.writer.joining.deciding import ANY, Choices, Dispute
from weakspot.writer.joining.join import JoinReport, join
from weakspot.writer.joining.markers import with_markers


class Synced(NamedTuple):
    """What a join did or, if it is not saved, would do."""

    subject: Subject
    report: JoinReport
    copies: list[Path]
    had_markers: bool
    is_needed: bool
    kept_in: Path | None  # the folder with what it replaced, once it is saved
    is_in_a_merge: bool  # which git waits for the learner to finish
    lacks_the_driver: bool

    @property
    def disputes(self) -> list[Dispute]:
        """While there are any, nothing is saved. Each needs a choice."""
        return self.report.disputes


def sync(
    name: SubjectName, choices: Choices | None = None, *, dry_run: bool = False, at: At = None
) -> Synced:
    """Join the tracker with its conflict copies, the two sides of git's markers, and every history."""
    subject, choices = find_subject(name), choices or {}
    if wrong := [token for token, value in choices.items() if value not in (1, 2)]:
        raise Refusal("bad-choice", f"the choice for {wrong[0]} is neither 1 nor 2; give one of those")

    if dry_run:
        joining, kept = files.work_out(subject, choices), None
    else:
        joining, kept = files.join_files(subject, choices, lambda joining: not joining.report.disputes)
    if kept:
        _follow(subject, at)
    return Synced(
        subject,
        joining.report,
        list(joining.copies),
        joining.had_markers,
        joining.changes_anything,
        kept,
        git.is_unmerged(subject),
        git.lacks_the_driver(subject),
    )


def _follow(subject: Subject, at: At) -> None:
    """Have an open question follow its row."""
    with suppress(Refusal):
        if open_session(subject, at):
            turns.refresh(subject, at=at)


def undo_sync(name: SubjectName, *, at: At = None) -> list[Path]:
    """Put back the files that the last join replaced, and return them."""
    put_back = files.undo_join(subject := find_subject(name))
    _follow(subject, at)
    return put_back


def may_undo_sync(name: SubjectName) -> bool:
    """Whether the tracker is still as the last join left it."""
    return files.may_undo_join(find_subject(name))


def set_up_git(name: SubjectName) -> list[str]:
    """Have `git pull` join this tracker. Returns the private files that git had been tracking."""
    read_tracker(subject := find_subject(name))
    return git.set_up(subject, module_program("cli.merge_driver"))


def merge_for_git(base: Path, ours: Path, theirs: Path, tracker: Path) -> JoinReport:
    """Write the join of two versions over `ours`, with markers around any row that needs a choice."""
    subject = find_subject(tracker)
    evidence = files.evidence_for(subject, base.read_bytes())
    evidence.histories = [*evidence.histories, *git.incoming_histories(subject)]
    texts = [(tracker, file.read_bytes()) for file in (ours, theirs)]
    try:
        joined, report = join(texts, evidence, {ANY: 1})
    except Refusal:
        git.merge_lines(base, ours, theirs)
        raise
    other = join(texts, evidence, {ANY: 2})[0] if report.disputes else joined
    ours.write_bytes(with_markers(joined.data, other.data) if report.disputes else joined.data)
    return report
