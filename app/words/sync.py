"""What a join of two devices' work came to, in words."""

from collections.abc import Iterator
from typing import Any

from weakspot.app.sync import Synced
from weakspot.home.words import count, shorten, some_of
from weakspot.session.wording.events import FINISH_THE_MERGE, guessed_order
from weakspot.trackers.markup import in_brief
from weakspot.writer.joining.deciding import Dispute
from weakspot.writer.joining.join import JoinReport


def headline(synced: Synced) -> str:
    joined = [copy.name for copy in synced.copies] + ["the two sides of git's merge"] * synced.had_markers
    what = some_of(joined) or "the tracker and its histories"
    if not synced.is_needed:
        return f"{synced.subject.name} has nothing to join."
    if synced.disputes:
        return f"Joining {what} needs {count(len(synced.disputes), 'choice')}. Nothing is changed yet."
    return f"Joined {what}." if synced.kept_in else f"This would join {what}. Nothing is changed yet."


def findings(report: JoinReport) -> Iterator[str]:
    """A line for each kind of difference that the copies had."""
    for label, points in (
        ("Answers that a copy lacked", report.answered),
        ("Edited", report.edited),
        ("Only in one copy, and kept", [point for point in report.added if point not in report.kept]),
        ("Deleted in one copy, and left out", report.deleted),
        ("Deleted in one copy but edited in the other, and kept", report.kept),
    ):
        if points:
            yield f"{label}: {some_of(points, 10)}."
    for was, now, cue in report.renumbered:
        yield f"{was} is now {now}: {shorten(in_brief(cue))}"
    if report.other_edits:
        yield f"{count(report.other_edits, 'change')} to settings, headings or notes."
    if report.guessed:
        yield guessed_order(report.guessed)


def next_steps(synced: Synced) -> Iterator[str]:
    if synced.kept_in:
        yield f"What it replaced is in {synced.kept_in}."
        yield f"To undo: weakspot sync {synced.subject.argument} --undo"
        if synced.is_in_a_merge:
            yield FINISH_THE_MERGE
    if synced.lacks_the_driver:
        yield f"To have `git pull` join it by itself: weakspot sync {synced.subject.argument} --git"


def question(dispute: Dispute) -> str:
    if not dispute.point:
        return f"The setting {dispute.name} differs."
    cue = f" ({shorten(in_brief(dispute.cue))})" if dispute.cue else ""
    return f"{dispute.point}{cue} differs in {dispute.name}."


def as_data(synced: Synced) -> dict[str, Any]:
    """For JSON, with the words beside the facts."""
    report = synced.report
    disputes = [
        {
            "code": one.token,
            "point": one.point,
            "name": one.name,
            "question": question(one),
            "values": one.values,
        }
        for one in synced.disputes
    ]
    return {
        **{
            name: getattr(report, name)
            for name in ("answered", "guessed", "edited", "added", "deleted", "kept")
        },
        "renumbered": [one._asdict() for one in report.renumbered],
        "copies": [copy.name for copy in synced.copies],
        "saved": bool(synced.kept_in),
        "disputes": disputes,
        "say": [headline(synced), *(() if disputes else findings(report))],
    }
