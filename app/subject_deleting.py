"""Deleting a subject. It goes into a bin beside the state folders, from which it can be brought back."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from weakspot.app.subject_folders import at_rest, folders_of, moved, own_folders, require_a_file
from weakspot.home.errors import Refusal
from weakspot.home.places import Subject, SubjectName, find_subject, home_folder, namesake
from weakspot.writer.records import new_id


class DeletedSubject(NamedTuple):
    subject: Subject
    kept_in: Path


def subject_to_delete(name: SubjectName) -> Subject:
    """The subject, so that the learner can be asked first. Refuses if it could not be deleted."""
    require_a_file(subject := find_subject(name))
    return subject


def delete_subject(name: SubjectName) -> DeletedSubject:
    """Take away the tracker and its folders. Course files that were ingested from elsewhere stay."""
    subject = subject_to_delete(name)
    kept_in = _bin(subject.file.parent) / new_id()
    with at_rest(subject):
        folders = [(folder, kept_in / job) for job, folder in own_folders(subject).items()]
    with moved([(subject.file, kept_in / subject.file.name), *folders]):
        return DeletedSubject(subject, kept_in)


def deleted_subjects(folder: Path | None = None) -> list[DeletedSubject]:
    """Those that were deleted from this folder, or else from the home folder, latest first."""
    folder = folder or home_folder()
    kept = sorted((one for one in _bin(folder).glob("*/*") if one.is_file()), reverse=True)
    return [
        DeletedSubject(Subject(folder / one.name, folder.resolve() / one.name), one.parent)
        for one in kept
        if not one.name.startswith(".")
    ]


def bring_back_subject(name: SubjectName | None = None) -> Subject:
    """Undo the last deletion of the subject of this name, or else of any in the home folder."""
    wanted = None if name is None else find_subject(name)
    found = deleted_subjects(wanted.path.parent if wanted else None)
    found = [one for one in found if not wanted or one.subject.name.casefold() == wanted.name.casefold()]
    if not found:
        which = f" named {wanted.name!r}" if wanted else ""
        raise Refusal("nothing-to-undo", f"there is no deleted subject{which}; nothing was changed")
    subject, kept_in = found[0]
    if namesake(subject.file).exists():
        raise Refusal("name-taken", f"there is another subject {subject.name!r} now; rename that one first")
    pairs = [(kept_in / job, one) for job, one in folders_of(subject).items() if (kept_in / job).exists()]
    for kept, place in pairs:
        if place.exists():  # a page that was left open may have made it again
            place.rename(kept / f"in-the-way-{new_id()}")
    with moved([*pairs, (kept_in / subject.file.name, subject.file)]), suppress(OSError):
        kept_in.rmdir()
    return subject


def _bin(folder: Path) -> Path:
    return folder / ".weakspot" / ".deleted"
