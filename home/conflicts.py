"""The copies that a sync tool leaves beside a file that was changed in two places."""

import re
from contextlib import suppress
from pathlib import Path

from weakspot.home.devices import HIDDEN

# What each tool adds to the name.
_SAYS_SO = re.compile(
    r"\.sync-conflict-\d{8}-\d{6}.*"  # Syncthing
    r"| \(.*conflicted copy.*\)"  # Dropbox, Nextcloud and Obsidian Sync
    r"|_conflict-\d{8}-\d{6}|_conf\(\d+\)",  # older Nextcloud, and Google Drive
    re.I,
)
# iCloud's "Physics 2", OneDrive's "Physics-LAPTOP", Google Drive's "Physics (1)", and "conflicted copy" in
# another language could all be subjects, so there the rows decide.
_MAY_BE = re.compile(r" \d{1,3}|-.+| ?\(.+\)| \[.+\]")
_ID_AND_POINT = re.compile(rb"(?m)^[ >|]*(\w*\d) *\|([^|\n]*)")
_BYTES_COMPARED = 2**16


def conflict_copies(tracker: Path) -> list[Path]:
    """The copies of this tracker that a sync tool has left in its folder."""
    try:
        return sorted(file for file in tracker.parent.iterdir() if is_conflict_copy(file, tracker))
    except OSError:
        return []


def is_conflict_copy(file: Path, tracker: Path) -> bool:
    """Whether a sync tool made the file from the tracker. One that has been studied is a subject."""
    added = file.stem.removeprefix(tracker.stem)
    if added == file.stem or file.suffix != tracker.suffix:
        return False
    with suppress(OSError):
        is_copy = _SAYS_SO.fullmatch(added) or (_MAY_BE.fullmatch(added) and _has_the_rows_of(file, tracker))
        is_studied = any((file.parent / HIDDEN / file.stem).glob("history*.jsonl"))
        return bool(is_copy) and not is_studied and not file.is_symlink()
    return False


def _has_the_rows_of(file: Path, tracker: Path) -> bool:
    """Whether most of the file's first rows are the tracker's too."""
    rows = _first_rows(file)
    return len(rows & _first_rows(tracker)) * 2 > len(rows)


def _first_rows(path: Path) -> set[tuple[bytes, bytes]]:
    with path.open("rb") as file:
        return {(point, cue.strip()) for point, cue in _ID_AND_POINT.findall(file.read(_BYTES_COMPARED))}
