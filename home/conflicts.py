"""The copies that a sync tool leaves beside a file that was changed in two places."""

import re
from contextlib import suppress
from pathlib import Path

from weakspot.home.devices import HIDDEN
from weakspot.home.moves import rows_in

# What each tool adds to the name.
_SAYS_SO = re.compile(
    r"\.sync-conflict-\d{8}-\d{6}.*"  # Syncthing
    r"| \(.*conflicted copy.*\)"  # Dropbox, Nextcloud and Obsidian Sync
    r"| \(conflict[ _].*on[ _]\d{4}-.*\)"  # Unison
    r"|\.conflict\d+|\.\.path[12]"  # rclone, which by default puts it after the suffix
    r"|_conflict-\d{8}-\d{6}|_conf\(\d+\)",  # older Nextcloud, and Google Drive
    re.I,
)
# iCloud's "Physics 2", OneDrive's "Physics-LAPTOP", Google Drive's "Physics (1)", and "conflicted copy" in
# another language could all be subjects, so there the rows decide. A computer's name has a capital, and
# the other names a number or a date, which "Physics-midterm" and "Physics (backup)" lack.
_MAY_BE = re.compile(r" \d{1,3}|-.*[A-Z].*| ?\(.*\d.*\)| \[.+\]")
_BYTES_COMPARED = 2**16


def conflict_copies(tracker: Path) -> list[Path]:
    """The copies of this tracker that a sync tool has left in its folder."""
    try:
        return sorted(file for file in tracker.parent.iterdir() if is_conflict_copy(file, tracker))
    except OSError:
        return []


def is_conflict_copy(file: Path, tracker: Path) -> bool:
    """Whether a sync tool made the file from the tracker. One that has been studied is a subject."""
    with suppress(OSError):
        if is_named_a_copy(file, tracker) or (
            _MAY_BE.fullmatch(_added(file, tracker)) and _is_like(file, tracker)
        ):
            is_studied = any((file.parent / HIDDEN / file.stem).glob("history*"))
            return not is_studied and file.is_file() and not file.is_symlink()
    return False


def is_named_a_copy(file: Path, tracker: Path) -> bool:
    """Whether its name leaves no doubt. Any other could be a copy that the learner made on purpose."""
    return bool(_SAYS_SO.fullmatch(_added(file, tracker)))


def _added(file: Path, tracker: Path) -> str:
    """What the file's name has besides the tracker's, before its suffix or after it."""
    if file.suffix == tracker.suffix:
        return file.stem.removeprefix(tracker.stem) if file.stem.startswith(tracker.stem) else ""
    return file.name.removeprefix(tracker.name) if file.name.startswith(tracker.name) else ""


def _is_like(file: Path, tracker: Path) -> bool:
    """Whether most of the file's first rows are the tracker's too."""
    if file.suffix != tracker.suffix:
        return False
    rows = rows_in(file, _BYTES_COMPARED)
    return len(rows & rows_in(tracker, _BYTES_COMPARED)) * 2 > len(rows)
