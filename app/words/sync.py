"""What a join of two devices' work came to, in words."""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from pathlib import Path
from typing import Any

from weakspot.app.mending import Mending
from weakspot.app.sync import Synced
from weakspot.home.messages import strung
from weakspot.home.words import count, shorten, some_of
from weakspot.session.wording.events import FINISH_THE_MERGE, guessed_order
from weakspot.trackers.markup import in_brief
from weakspot.writer.joining.deciding import Dispute
from weakspot.writer.joining.join import JoinReport

__all__ = ["FINISH_THE_MERGE"]

_MOST_NAMED = 10


def why_mend(mending: Mending) -> str:
    """The reason that goes with an offer to join or to restore."""
    if mending.way == "restore":
        return mending.cause
    if mending.lacking:
        return f"Saved answers to {some_of(mending.lacking)} are not in the tracker yet."
    if mending.has_markers:
        return "Git could not merge two devices' work. The subject can't be studied until you join it."
    if not mending.copies:
        return strung(
            ". ", [mending.cause, "That happens when two devices each add a point. Joining keeps both."]
        )
    names = some_of([copy.name for copy in mending.copies])
    copies = "a copy" if len(mending.copies) == 1 else "copies"
    until = "The work there is not counted" if mending.is_readable else "The subject can't be studied"
    return f"A sync tool seems to have left {copies} of this tracker: {names}. {until} until you join them."


def put_back(files: Sequence[Path]) -> str:
    return f"Put back {some_of([file.name for file in files])}."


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
        ("Deleted in one copy but edited or linked to in the other, and kept", report.kept),
    ):
        if points:
            yield f"{label}: {some_of(points, _MOST_NAMED)}."
    for was, now, cue in report.renumbered[:_MOST_NAMED]:
        yield f"{was} is now {now}: {shorten(in_brief(cue))}"
    if others := report.renumbered[_MOST_NAMED:]:
        yield f"{count(len(others), 'more ID')} changed."
    if report.in_loops:
        names = some_of(report.in_loops, _MOST_NAMED)
        yield f"Linked or merged in a loop, and not asked until you take one link out: {names}."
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


def origins(dispute: Dispute) -> list[str]:
    """Where each value is from, or nothing for one whose origin is not known."""
    return [f"From {origin}" if origin else "" for origin in dispute.origins]


def numbered(dispute: Dispute, values: Sequence[str]) -> Iterator[str]:
    """The lines that offer the two values, as these texts show them."""
    for number, (value, origin) in enumerate(zip(values, origins(dispute), strict=True), 1):
        yield f"{number}. {value or '(empty)'}"
        if origin:
            yield f"   {origin}"


def compared(dispute: Dispute) -> list[list[tuple[str, bool]]]:
    """Each value in pieces, with whether the other value lacks that piece."""
    one, other = (re.findall(r"<br>|\w+|\W", value) for value in dispute.values)
    runs = SequenceMatcher(None, one, other).get_opcodes()
    return [
        [("".join(one[a:b]), kind != "equal") for kind, a, b, _, _ in runs if a < b],
        [("".join(other[c:d]), kind != "equal") for kind, _, _, c, d in runs if c < d],
    ]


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
            "origins": one.origins,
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
