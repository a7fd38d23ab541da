"""Joining a tracker with its conflict copies on disk, and taking that back."""

import shutil
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import NamedTuple

from weakspot.home.conflicts import conflict_copies
from weakspot.home.errors import Refusal
from weakspot.home.messages import advising, arising_in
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
from weakspot.writer.joining.markers import Sides, has_markers, sides_of, without_repeats
from weakspot.writer.joining.origins import with_origins
from weakspot.writer.records import new_id
from weakspot.writer.tracker_file import current_bytes, holds, keeps_changing, swap, tracker_lock
from weakspot.writer.versions import Versions, forget_versions, keep_version, versions_of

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
    # An empty file is one that a sync tool has yet to fill, or has failed to.
    if not (files := {path: data for path, data in {subject.path: found, **copies}.items() if data}):
        read_tracker(subject)  # which refuses
    texts, base = dict[Path, list[bytes]](), None
    for path, data in files.items():
        sides = _merged_sides(subject, path, data)
        texts[path] = [*sides[:2]] if sides else [data]
        base = sides.base if sides and len(files) == 1 else None
    had_markers = bool(found and has_markers(found))
    each = [(path, text) for path in texts for text in texts[path]]
    tracker, report = join(each, evidence_for(subject, base), choices)
    if report.disputes:
        report.disputes = with_origins(report.disputes, _by_name(subject, texts), subject.path)
    return Joining(tracker, report, found, copies, had_markers)


def _by_name(subject: Subject, texts: Mapping[Path, list[bytes]]) -> dict[str, list[bytes]]:
    """The copies by their files' names, or by whose they are while git is merging the tracker."""
    named = {path.name: sides for path, sides in texts.items()}
    if len(named.get(subject.path.name, ())) > 1 and (sides := git.own_and_incoming(subject)):
        del named[subject.path.name]
        return {"this device": [sides[0]], "what git brought in": [sides[1]], **named}
    return named


def _merged_sides(subject: Subject, path: Path, data: bytes) -> Sides | None:
    """The two trackers in a file that git has merged line by line, if that has left it unreadable.

    git's own are the better, unless the learner has written in the file since.
    """
    marked = sides_of(data, path) if has_markers(data) else None
    if path != subject.path or not (marked or len(without_repeats(data, path)) > 1):
        return marked
    if not (known := git.sides_in_git(subject)):
        return marked
    shown = {line for side in (marked[:2] if marked else [data]) for line in side.splitlines()}
    if shown <= {*known.ours.splitlines(), *known.theirs.splitlines()}:
        return known
    return marked and marked._replace(base=known.base or marked.base)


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


def _last_result(subject: Subject) -> Path | None:
    return max(subject.local.glob(f"joins/*/{_RESULT}.bak"), default=None)


def may_undo_join(subject: Subject) -> bool:
    return bool((kept := _last_result(subject)) and holds(subject.file, kept.read_bytes()))


def undo_join(subject: Subject) -> list[Path]:
    """Put back the files that the last join replaced, and return them."""
    if not (kept := _last_result(subject)):
        raise Refusal(
            "nothing-to-undo", arising_in(subject.path, "no join is left to undo; nothing was changed", 1)
        )
    with tracker_lock(subject):
        if not holds(subject.file, joined := kept.read_bytes()):
            cause = "the tracker has changed since the join, so that can't be undone"
            where = advising(cause, f"the files from before are in {kept.parent}")
            raise Refusal("row-changed", arising_in(subject.path, where, 1))
        backups = {subject.file.with_name(one.stem): one for one in kept.parent.glob("*.bak") if one != kept}
        for path, backup in backups.items():
            if path != subject.file and not path.exists():
                replace_file(path, backup.read_bytes())
        if subject.file not in backups:
            remove_file(subject.file)
        elif not swap(subject, joined, backups[subject.file].read_bytes(), "join"):
            raise keeps_changing(subject)
        forget_versions(subject, since=kept.parent.name)  # or the next join would repeat its choices unasked
        remove_file(kept)
        return sorted(backups)
