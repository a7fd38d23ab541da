"""Agreeing, once, that a folder which a tracker names outside its own may be read."""

import os
from collections.abc import Sequence
from pathlib import Path

from weakspot.app.subjects import load_subject
from weakspot.home.allowed import allow_paths
from weakspot.home.errors import Refusal
from weakspot.home.messages import advising, arising_in
from weakspot.home.places import SubjectName
from weakspot.trackers.bounds import Barred, awaiting_agreement, bounds_of
from weakspot.trackers.markup import printable
from weakspot.trackers.sections import coverage_items


def folders_to_agree(name: SubjectName, *, unused_too: bool = False) -> list[Path]:
    """Those that are not read until the learner agrees. One may be a single file, the syllabus."""
    _, tracker = load_subject(name)
    return bounds_of(tracker).not_agreed() if unused_too else awaiting_agreement(tracker)


def agree_to(name: SubjectName, folder: str | Path, *, within: Sequence[Path] | None = None) -> Path:
    """Let the folder be read from now on. The tracker must name it, and it must be `within` any given."""
    subject, tracker = load_subject(name)
    bounds, given = bounds_of(tracker), os.fspath(folder)
    real = "" if "\0" in given else os.path.realpath(given)
    named = next((one for one in bounds.named if real in (str(one), printable(str(one)))), None)
    if not named:
        cause = f"{given[:200]} is not a folder of its `material`"
        raise Refusal(
            "no-material",
            arising_in(subject.path, advising(cause, f"`weakspot allow {subject.argument}` names them")),
        )
    if named not in bounds.not_agreed() and bounds.bar_to(named):
        raise Refusal("out-of-reach", f"{named}: it is hidden or is not on disk, so it can't be allowed")
    if within is not None and not any(map(named.is_relative_to, within)):
        fix = f"to allow it, run `weakspot allow {subject.argument}` in a terminal"
        raise Refusal("out-of-reach", f"{named}: it is outside the folders that this server may read; {fix}")
    allow_paths([named])
    if any(Barred.NOT_AGREED in text for text, _ in coverage_items(tracker)):
        from weakspot.points.coverage.block import refresh_coverage  # the readers are slow to import

        refresh_coverage(subject)
    return named
