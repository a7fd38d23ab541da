"""Adding a batch of uploaded files to a subject: course files are ingested, and decks are imported."""

from pathlib import Path
from typing import NamedTuple

from weakspot.app.imports import Imported, import_decks
from weakspot.app.ingest import FollowUp, IngestOptions, IngestWatcher, ingest
from weakspot.app.upload_batches import batch_folder, files_in, moved_in
from weakspot.decks.pictures import PICTURES
from weakspot.decks.read import WORKBOOKS
from weakspot.home.errors import Refusal
from weakspot.home.places import Subject, SubjectName, find_subject, home_folder
from weakspot.material.files import FORMATS, MARKDOWN, TEXT, course_files
from weakspot.material.limits import UnusableFiles
from weakspot.material.ocr.reader import is_installed
from weakspot.material.other_files import is_support
from weakspot.trackers.sources import as_on_disk

_PACKAGES, _SHEETS = (".apkg", ".colpkg"), (".csv", ".tsv", ".tab", *WORKBOOKS)


class Upload(NamedTuple):
    """A batch's files, by their names within it, sorted by what is to be done with them."""

    subject: Subject
    batch: Path
    course: list[Path]
    decks: list[Path]
    pictures: list[Path]
    others: list[Path]

    @property
    def folder(self) -> Path:
        """Where the subject's uploads are kept."""
        return home_folder() / f"{self.subject.name}-uploads"

    @property
    def support(self) -> list[Path]:
        """Those of the others that serve a course file, as a LaTeX package does."""
        return [file for file in self.others if is_support(self.batch / file, self.batch)]

    @property
    def course_files(self) -> set[Path]:
        """Where the course's files are once they have been added."""
        return {as_on_disk(self.folder / "course", name).resolve() for name in self.course}


class UploadReport(NamedTuple):
    follow_up: FollowUp | None
    imported: Imported | None
    refusals: list[Refusal]


class UploadWatcher(IngestWatcher):
    def importing(self) -> None:
        """Called before the decks are read."""


def formats_in_words() -> str:
    """What may be uploaded."""
    *most, last = FORMATS
    return f"{', '.join(most)} and {last}, or an Anki deck or a spreadsheet of cards."


def sort_upload(name: SubjectName, batch: str, *, as_cards: bool) -> Upload:
    """With `as_cards`, Markdown and text files are decks."""
    upload = Upload(find_subject(name), batch_folder(batch), [], [], [], [])
    material = {file.relative_to(root) for root, file in course_files([upload.batch])}
    for file in files_in(upload.batch):
        if _is_deck(file, as_cards=as_cards):
            upload.decks.append(file)
        elif file in material:
            upload.course.append(file)
        elif file.suffix.lower() in PICTURES:
            upload.pictures.append(file)
        else:
            upload.others.append(file)
    if upload.pictures and not (upload.course or upload.decks):  # so they are no part of another file
        return upload._replace(course=upload.pictures, pictures=[]) if is_installed() else upload
    return upload


def add_upload(upload: Upload, watcher: UploadWatcher) -> UploadReport:
    """The course's files and the decks each go in or are refused, whatever becomes of the others."""
    follow_up, imported, refusals = None, None, []
    if upload.course:
        folder = upload.folder / "course"
        beside = [] if upload.decks else upload.pictures
        staging = moved_in(upload.batch, [*upload.course, *upload.support, *beside], folder)
        try:
            follow_up = ingest(upload.subject, [folder], IngestOptions(), watcher, staging).follow_up
        except (Refusal, OSError) as error:
            refusals.append(_by_uploaded_names(error, folder))
    if upload.decks:
        folder = upload.folder / "decks"
        watcher.importing()
        try:
            with moved_in(upload.batch, upload.decks + upload.pictures, folder):
                tops = dict.fromkeys(as_on_disk(folder, file.parts[0]) for file in upload.decks)
                imported = import_decks(upload.subject, tops)
        except (Refusal, OSError) as error:
            refusals.append(_by_uploaded_names(error, folder))
    return UploadReport(follow_up, imported, refusals)


def _is_deck(name: Path, *, as_cards: bool) -> bool:
    """A spreadsheet inside a course's folder is more likely its data than its cards."""
    suffix = name.suffix.lower()
    is_named_sheet = suffix in _SHEETS and len(name.parts) == 1
    return suffix in _PACKAGES or is_named_sheet or (as_cards and suffix in (*_SHEETS, *MARKDOWN, *TEXT))


def _by_uploaded_names(error: Refusal | OSError, folder: Path) -> Refusal:
    """The refusal without the folder in its files' names, since they have been taken out of it again."""

    def uploaded_name(file: Path) -> str:
        root = next((one for one in (folder, folder.resolve()) if file.is_relative_to(one)), None)
        if file == root:
            return "These files"
        return str(file.relative_to(root) if root else file)

    if isinstance(error, UnusableFiles):
        return UnusableFiles(error.code, error.faults, uploaded_name)
    return Refusal.of(error)
