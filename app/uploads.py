"""Adding a batch of uploaded files to a subject: course files are ingested, and decks are imported."""

from codecs import BOM_UTF8
from collections.abc import Callable
from contextlib import AbstractContextManager
from pathlib import Path
from typing import NamedTuple

from weakspot.app.imports import Imported, import_decks
from weakspot.app.ingest import FollowUp, IngestOptions, IngestWatcher, ingest
from weakspot.app.upload_batches import batch_folder, files_in, moved_in
from weakspot.app.upload_names import clashing, free_names
from weakspot.decks.model import Options
from weakspot.decks.pictures import PICTURES
from weakspot.decks.read import WORKBOOKS
from weakspot.home.errors import Refusal
from weakspot.home.places import Subject, SubjectName, find_subject
from weakspot.home.words import some_of
from weakspot.material.figures.model import PICTURES_ONLY
from weakspot.material.files import FORMATS, HIDDEN_STARTS, LATEX, MARKDOWN, RECORDINGS, TEXT, course_files
from weakspot.material.limits import FileFault, UnusableFiles
from weakspot.material.ocr.reader import is_installed
from weakspot.material.other_files import is_support
from weakspot.material.reading import Treatment, linked_pictures, read
from weakspot.points.ingest.run import Ingested
from weakspot.trackers.sources import as_on_disk

_PACKAGES, _SHEETS = (".apkg", ".colpkg"), (".csv", ".tsv", ".tab", *WORKBOOKS)
_BLANK_BYTES, _NAMED = 1024, 10

# How the names of the files that are never read begin or end, so that they need not be sent at all.
NOT_WANTED = {"hidden": HIDDEN_STARTS, "recordings": RECORDINGS}


class Upload(NamedTuple):
    """A batch's files, by their names within it, sorted by what is to be done with them."""

    subject: Subject
    batch: Path
    course: list[Path]
    decks: list[Path]
    pictures: list[Path]
    others: list[Path]
    empty: list[Path]  # of those that would be course files or decks

    @property
    def support(self) -> list[Path]:
        """Those of the others that serve a course file, as a LaTeX package does."""
        return [file for file in self.others if is_support(self.batch / file, self.batch)]


class UploadReport(NamedTuple):
    follow_up: FollowUp | None
    imported: Imported | None
    refusals: list[Refusal]
    renamed: dict[Path, Path]  # the files that are kept beside an earlier one, with their new names
    replaced: list[Path]
    ingested: Ingested | None = None


class UploadWatcher(IngestWatcher):
    def placed(self, files: set[Path]) -> None:
        """Called with where the course's files will be, before they are read."""

    def importing(self, share: float, name: str) -> None:
        """Called as the decks are read and added, with the share that is done and the file being read."""


def formats_in_words() -> str:
    """What may be uploaded."""
    *most, last = FORMATS
    return f"{', '.join(most)} and {last}, or an Anki deck or a spreadsheet of cards."


def sort_upload(name: SubjectName, batch: str, *, as_cards: bool) -> Upload:
    """With `as_cards`, Markdown and text files are decks."""
    upload = Upload(find_subject(name), batch_folder(batch), [], [], [], [], [])
    material = {file.relative_to(root) for root, file in course_files([upload.batch])}
    for file in files_in(upload.batch):
        is_deck = _is_deck(file, as_cards=as_cards)
        if (is_deck or file in material) and _is_blank(upload.batch / file):
            upload.empty.append(file)
        elif is_deck:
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


def add_upload(
    upload: Upload,
    watcher: UploadWatcher,
    options: Options | None = None,
    *,
    replaces: bool = False,
    uses_model: bool = True,
) -> UploadReport:
    """The course's files and each deck go in or are refused, whatever becomes of the others.

    A file is kept beside a different one of its name, unless it `replaces` that.
    """
    if not (upload.course or upload.decks or upload.empty):
        given = some_of(sorted(file.as_posix() for file in upload.pictures + upload.others), _NAMED)
        fix = "Give notes, slides, captions or a deck."
        raise Refusal("no-material", f"Nothing here can be read: {given}. {fix}")
    faults = [FileFault([name], "it is empty, so it was not added") for name in upload.empty]
    if replaces and (damaged := _unreadable_replacements(upload)):
        faults += [FileFault([name], f"{cause}; the earlier file stays") for name, cause in damaged.items()]
        upload = upload._replace(course=[name for name in upload.course if name not in damaged])
    report = UploadReport(None, None, [UnusableFiles("no-material", faults)] if faults else [], {}, [])
    shown = _pictures_of_the_course(upload)
    for kind, own, files in (
        ("course", upload.course, [*upload.course, *upload.support, *shown]),
        ("decks", upload.decks, upload.decks + [one for one in upload.pictures if one not in shown]),
    ):
        if not own:
            continue
        folder = upload.subject.uploads / kind
        try:
            taken = clashing(upload.batch, files, folder)
            names = {name: name for name in files} if replaces else free_names(upload.batch, files, folder)
            places = {name: as_on_disk(folder, names[name]) for name in own}
            staging = moved_in(upload.batch, files, folder, names)
            if kind == "course":
                watcher.placed({place.resolve() for place in places.values()})
                done = ingest(
                    upload.subject, [folder], IngestOptions(uses_model=uses_model), watcher, staging
                )
                report = report._replace(follow_up=done.follow_up, ingested=done.done)
            else:
                imported, refused = _import(
                    upload, folder, places, staging, options, report.refusals, watcher
                )
                report = report._replace(imported=imported)
                taken = [one for one in taken if one not in refused]
        except (Refusal, OSError) as error:
            report.refusals.append(_by_uploaded_names(error, folder))
        else:
            report.replaced.extend(taken if replaces else [])
            report.renamed.update({} if replaces else {name: names[name] for name in taken})
    return report


def _unreadable_replacements(upload: Upload) -> dict[Path, str]:
    """Why each of the files that would replace another can't be read. A scan can, once OCR has run.

    A LaTeX file is not tried, since it may need the parts that are in place already.
    """
    taken = clashing(upload.batch, upload.course, upload.subject.uploads / "course")
    tried = (name for name in taken if name.suffix.lower() not in LATEX)
    causes = {name: read(upload.batch / name, Treatment()).cause for name in tried}
    return {name: cause for name, cause in causes.items() if cause not in ("", PICTURES_ONLY)}


def _pictures_of_the_course(upload: Upload) -> list[Path]:
    """Beside a deck, only those that a course file shows. The rest go with the deck."""
    if not (upload.decks and upload.pictures):
        return upload.pictures
    linked = {
        picture for file in upload.course for picture in linked_pictures(upload.batch / file, upload.batch)
    }
    return [one for one in upload.pictures if (upload.batch / one).resolve() in linked]


def _import(
    upload: Upload,
    folder: Path,
    places: dict[Path, Path],
    staging: AbstractContextManager[Callable[[Path], None]],
    options: Options | None,
    refusals: list[Refusal],
    watcher: UploadWatcher,
) -> tuple[Imported, list[Path]]:
    """What came of the decks, and the names of those that were refused, which are not kept."""
    tops = {name: [place, *place.parents][len(name.parts) - 1] for name, place in places.items()}
    left_out: list[Path] = []
    with staging as take_back:

        def refused(top: Path, refusal: Refusal) -> None:
            refusals.append(_by_uploaded_names(refusal, folder))
            for name in (name for name in places if tops[name] == top):
                take_back(places[name])
                left_out.append(name)

        paths = dict.fromkeys(tops.values())
        done = import_decks(upload.subject, paths, options, refused=refused, progress=watcher.importing)
    return done, left_out


def _is_blank(file: Path) -> bool:
    return file.stat().st_size < _BLANK_BYTES and not file.read_bytes().removeprefix(BOM_UTF8).strip()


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
