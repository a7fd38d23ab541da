"""Joining a tracker with its conflict copies on disk, and taking that back."""

import shutil
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from weakspot.home.conflicts import conflict_copies
from weakspot.home.errors import Refusal
from weakspot.home.messages import arising_in
from weakspot.home.places import Subject
from weakspot.trackers.model import Tracker
from weakspot.trackers.read import read_tracker
from weakspot.writer import deletions, history
from weakspot.writer.catching_up import whole_histories
from weakspot.writer.disk import make_folder, remove_file, replace_file
from weakspot.writer.drain import Drain
from weakspot.writer.joining import git
from weakspot.writer.joining.deciding import Choices
from weakspot.writer.joining.join import Evidence, JoinReport, join
from weakspot.writer.joining.markers import has_markers, sides_of
from weakspot.writer.records import new_id
from weakspot.writer.tracker_file import current_bytes, holds, keeps_changing, swap, tracker_lock
from weakspot.writer.versions import Versions, keep_version, versions_of

_RESULT = "joined"  # in the folder of what a join replaced


class Joining(NamedTuple):
    """A join that has been worked out."""

    tracker: Tracker
    report: JoinReport
    found: bytes | None  # the tracker's own file, which rclone may have left none of
    copies: Mapping[Path, bytes]
    had_markers: bool

    @property
    def changes_anything(self) -> bool:
        return bool(self.copies) or self.tracker.data != self.found


def work_out(subject: Subject, choices: Choices) -> Joining:
    """The join of the tracker, its conflict copies and its histories. Nothing is written."""
    found = current_bytes(subject)
    copies = {path: path.read_bytes() for path in conflict_copies(subject.file)}
    had_markers, base = bool(found and has_markers(found)), None
    if found and had_markers and not copies:
        base = git.merge_base(subject) or sides_of(found, subject.path).base
    # An empty file is one that a sync tool has yet to fill, or has failed to.
    files = {path: data for path, data in {subject.path: found, **copies}.items() if data}
    if not files:
        read_tracker(subject)  # which refuses
    texts = [(path, side) for path, data in files.items() for side in _sides(data, path)]
    return Joining(*join(texts, evidence_for(subject, base), choices), found, copies, had_markers)


def _sides(data: bytes, path: Path) -> Sequence[bytes]:
    return sides_of(data, path)[:2] if has_markers(data) else [data]


def evidence_for(subject: Subject, base: bytes | None) -> Evidence:
    """`base` is the very text that two copies parted from, where git knows it."""
    versions = [Versions([base], begins_shared=True)] if base else versions_of(subject)
    reserved = deletions.deleted_ids(subject)
    return Evidence(subject.path, whole_histories(subject), versions, reserved, is_exact=bool(base))


def join_files(
    subject: Subject, choices: Choices, is_wanted: Callable[[Joining], bool]
) -> tuple[Joining, Path | None]:
    """Work out the join, and save it if it is wanted. The path is where what it replaced is then kept."""
    if not subject.file.is_file() and not conflict_copies(subject.file):
        read_tracker(subject)  # refuses before the lock makes a state folder for a mistyped name
    with tracker_lock(subject):
        Drain(subject).run()
        joining, kept = work_out(subject, choices), None
        if not is_wanted(joining):
            return joining, None
        if joining.changes_anything:
            kept = _save(subject, joining)
        history.append(subject, *joining.report.moves)
        Drain(subject).run()  # for the answers that the markers held up
        return joining, kept


def _save(subject: Subject, joining: Joining) -> Path:
    """Whatever instant it stops at, nothing is lost, and joining again finishes it."""
    make_folder(kept := subject.local / "joins" / new_id())
    originals = {**joining.copies, subject.file: joining.found, Path(_RESULT): joining.tracker.data}
    for path, data in originals.items():
        if data is not None:
            replace_file(kept / f"{path.name}.bak", data)
    if joining.tracker.data != joining.found and not swap(
        subject, joining.found, joining.tracker.data, "join"
    ):
        shutil.rmtree(kept)
        raise keeps_changing(subject)
    for path, data in joining.copies.items():
        if holds(path, data):
            remove_file(path)
    keep_version(subject, joining.tracker.data)
    return kept


def undo_join(subject: Subject) -> list[Path]:
    """Put back the files that the last join replaced, and return them."""
    if not (kept := max(subject.local.glob(f"joins/*/{_RESULT}.bak"), default=None)):
        raise Refusal(
            "nothing-to-undo", arising_in(subject.path, "no join is left to undo; nothing was changed", 1)
        )
    with tracker_lock(subject):
        if not holds(subject.file, joined := kept.read_bytes()):
            cause = "it has changed since the join, so that can't be undone"
            raise Refusal(
                "row-changed",
                arising_in(subject.path, f"{cause}; the files from before are in {kept.parent}", 1),
            )
        backups = {subject.file.with_name(one.stem): one for one in kept.parent.glob("*.bak") if one != kept}
        for path, backup in backups.items():
            if path != subject.file and not path.exists():
                replace_file(path, backup.read_bytes())
        if subject.file not in backups:
            remove_file(subject.file)
        elif not swap(subject, joined, backups[subject.file].read_bytes(), "join"):
            raise keeps_changing(subject)
        remove_file(kept)
        return sorted(backups)
