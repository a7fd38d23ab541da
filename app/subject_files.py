"""The files that a subject's points come from, and removing or replacing one that was uploaded."""

import shutil
from collections import defaultdict
from contextlib import suppress
from pathlib import Path
from secrets import token_hex
from typing import NamedTuple

import msgspec

from weakspot.app.corrections import bring_back_points, drop_points
from weakspot.app.subject_folders import folders_of, require_no_job
from weakspot.app.subjects import load_subject
from weakspot.app.upload_batches import (
    SET_ASIDE,
    batch_folder,
    clear_batch,
    files_in,
    place_in_batch,
    set_aside,
)
from weakspot.app.uploads import Upload, UploadReport, UploadWatcher, add_upload, sort_upload
from weakspot.home.errors import Refusal
from weakspot.home.messages import advising
from weakspot.home.places import Subject, SubjectName, home_folder
from weakspot.home.words import quoted
from weakspot.material.files import is_exercise
from weakspot.points.coverage.block import refresh_coverage
from weakspot.points.ingest.ledger import load_ledger
from weakspot.points.selection import Choice
from weakspot.session.papers.sitting import require_no_sitting
from weakspot.trackers.bounds import bounds_of
from weakspot.trackers.model import Point
from weakspot.trackers.sources import composed, source_files
from weakspot.writer.disk import replace_file

_KINDS = ("course", "decks", "papers")  # the folders of a subject's uploads
_NOTE = ".removed.json"  # beside a removed file's copy. No upload's name begins with a dot


class SubjectFile(NamedTuple):
    name: str
    kind: str  # the folder of uploads that it is in, or nothing if it is read from where the learner keeps it
    points: int  # that cite it, and have not been dropped
    only_source_of: list[str]  # the IDs of those that cite no other file
    read_as: str = ""  # its name in the course, if it is one of the course's files

    @property
    def is_replaceable(self) -> bool:
        return self.kind in ("course", "decks")

    @property
    def ending(self) -> str:
        """The suffix that a newer file must have to replace it."""
        return Path(self.name).suffix.lower()


class RemovedFile(NamedTuple):
    kept_as: Path
    dropped: list[str]


class FileRemoval(msgspec.Struct):
    """What was removed, so that it can be brought back."""

    kind: str
    name: str
    dropped: list[str]


def subject_files(name: SubjectName) -> list[SubjectFile]:
    """The uploads, and then the files that were ingested from elsewhere. Cards of one's own are left out."""
    subject, tracker = load_subject(name)
    ingested = load_ledger(subject).files
    citing = defaultdict[str, list[Point]](list, {one: [] for one in ingested})
    for point in (one for one in tracker.points.values() if one.is_live):
        for cited in set(source_files(point.source)):
            citing[cited].append(point)
    bounds, cards = bounds_of(tracker), folders_of(subject)["cards"]
    names, rows, read_as = _uploads(subject), defaultdict[Path, list[Point]](list), {}
    for cited in sorted(citing):
        if (file := bounds.find(cited)) and not (file := file.resolve()).is_relative_to(cards):
            names.setdefault(file, (cited, ""))
            rows[file] += citing[cited]
            if cited in ingested and not is_exercise(file):
                read_as[file] = cited
    return [
        SubjectFile(
            *named,
            len(rows[file]),
            [one.id for one in rows[file] if _has_one_file(one)],
            read_as.get(file, ""),
        )
        for file, named in names.items()
    ]


def upload_named(name: SubjectName, typed: str) -> SubjectFile:
    """The upload of this name, which may begin with its kind, as in `decks/words.csv`, if two share it."""
    subject, _ = load_subject(name)
    files, wanted = subject_files(subject), composed(typed)
    found = [one for one in files if composed(one.name) == wanted]
    found = found or [one for one in files if _ends_with(one, typed)]
    if not found:
        fix = f"`weakspot subject files {subject.argument}` lists them"
        raise Refusal("no-file", f"{typed[:200]} is not one of the subject's files; {fix}")
    if not (uploads := [one for one in found if one.kind]):
        raise Refusal(
            "no-file",
            f"{found[0].name} is read from your own folder, which Weakspot never changes. Replace or delete "
            f"it there, and run `weakspot ingest {subject.argument}`. "
            f"`weakspot drop {subject.argument} --file {quoted(found[0].name)}` drops its points",
        )
    if len(uploads) > 1:
        names = " or ".join(f"{one.kind}/{one.name}" for one in uploads[:5])
        raise Refusal("no-file", f"several files are named {typed}; give {names}")
    return uploads[0]


def upload_listed(name: SubjectName, kind: str, file: str) -> SubjectFile:
    """The upload that has exactly this kind and name."""
    for one in subject_files(name):
        if kind and (one.kind, one.name) == (kind, file):
            return one
    raise Refusal("no-file", f"{file[:200]} is not one of the subject's uploads; reload the list")


def remove_upload(name: SubjectName, kind: str, file: str, *, drop: bool = False) -> RemovedFile:
    """Set an uploaded file aside. With `drop`, the points that have no other source are retired."""
    subject, _ = load_subject(name)
    require_no_job(subject)
    found = upload_listed(subject, kind, file)
    require_no_sitting(subject)  # whose pages and key may be in this file
    if dropped := found.only_source_of if drop else []:
        drop_points(subject, Choice(dropped))
    kept_as = set_aside(subject.uploads / kind / file, subject.uploads / kind)
    replace_file(kept_as.with_name(_NOTE), msgspec.json.encode(FileRemoval(kind, file, dropped)))
    refresh_coverage(subject)
    return RemovedFile(kept_as, dropped)


def bring_back_upload(name: SubjectName, file: str = "") -> FileRemoval:
    """Undo the last removal of this file, or else of any. The points that went with it come back too."""
    subject, tracker = load_subject(name)
    require_no_job(subject)
    notes = sorted(subject.uploads.glob(f"{SET_ASIDE}/*/{_NOTE}")) if _has_uploads(subject) else []
    for note in reversed(notes):
        removal = _removal_in(note)
        if not removal or (file and not _ends_with(removal, file)):
            continue
        if (place := subject.uploads / removal.kind / removal.name).exists():
            raise Refusal("name-taken", f"there is another {removal.name} now; remove that one first")
        place.parent.mkdir(parents=True, exist_ok=True)
        shutil.move(note.with_name(place.name), place)
        note.unlink()
        with suppress(OSError):
            note.parent.rmdir()
        rows = filter(None, map(tracker.points.get, removal.dropped))
        removal.dropped = [row.id for row in rows if "retired" in row.status]
        if removal.dropped:
            bring_back_points(subject, Choice(removal.dropped))
        refresh_coverage(subject)
        return removal
    which = f" named {file[:200]!r}" if file else ""
    raise Refusal("nothing-to-undo", f"there is no removed file{which}; nothing was changed")


def replace_upload(name: SubjectName, file: SubjectFile, newer: Path) -> UploadReport:
    """Put a copy of the newer file in its place, and read that with no model. A refusal changes nothing."""
    subject, _ = load_subject(name)
    require_no_job(subject)
    _require_a_match(file, newer)
    place = place_in_batch(batch := token_hex(8), file.name)
    try:
        place.parent.mkdir(parents=True)
        shutil.copyfile(newer, place)
        upload = sort_replacement(subject, file, batch)
        report = add_upload(upload, UploadWatcher(), replaces=True, uses_model=False)
    finally:
        clear_batch(batch)
    if report.refusals:
        refusal = report.refusals[0]
        raise Refusal(refusal.code, f"{refusal.message}\nNothing was replaced.")
    return report


def sort_replacement(name: SubjectName, file: SubjectFile, batch: str) -> Upload:
    """Give a batch's one file the name of the upload that it is to replace, or refuse it."""
    if len(sent := files_in(batch_folder(batch))) != 1:
        raise Refusal("bad-options", f"give one file to replace {file.name}")
    _require_a_match(file, sent[0])
    (place := place_in_batch(batch, file.name)).parent.mkdir(parents=True, exist_ok=True)
    (batch_folder(batch) / sent[0]).replace(place)
    upload = sort_upload(name, batch, as_cards=file.kind == "decks")
    if not (upload.empty or (upload.decks if file.kind == "decks" else upload.course)):
        raise Refusal("bad-options", f"{file.name} is only a part of another file; upload them together")
    return upload


def _require_a_match(file: SubjectFile, newer: Path) -> None:
    if not file.is_replaceable:
        fix = "sit the newer one with `weakspot paper`"
        raise Refusal("bad-options", advising(f"{file.name} is a past paper", fix))
    if newer.suffix.lower() != file.ending:
        raise Refusal("bad-options", f"only another {file.ending} file can replace {file.name}")


def _ends_with(file: SubjectFile | FileRemoval, typed: str) -> bool:
    return composed(f"/{file.kind}/{file.name}").endswith(composed(f"/{typed}"))


def _removal_in(note: Path) -> FileRemoval | None:
    """None if the note is damaged, names a place outside the uploads, or has no copy beside it."""
    with suppress(ValueError):
        removal = msgspec.json.decode(note.read_bytes(), type=FileRemoval)
        name = Path(removal.name)
        if removal.kind in _KINDS and not name.anchor and ".." not in name.parts:
            return removal if note.with_name(name.name).is_file() else None
    return None


def _has_uploads(subject: Subject) -> bool:
    """Those in the home folder are not a tracker's elsewhere, though it has the same name."""
    return subject.path.parent.resolve() == home_folder().resolve()


def _uploads(subject: Subject) -> dict[Path, tuple[str, str]]:
    """The name and the kind of each, by where it is."""
    return {
        (subject.uploads / kind / file).resolve(): (file.as_posix(), kind)
        for kind in (_KINDS if _has_uploads(subject) else ())
        for file in files_in(subject.uploads / kind)
    }


def _has_one_file(row: Point) -> bool:
    return len(set(source_files(row.source))) == 1
