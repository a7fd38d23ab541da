"""The files that a subject's points come from, and removing one that was uploaded."""

from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from weakspot.app.corrections import drop_points
from weakspot.app.subject_folders import folders_of
from weakspot.app.subjects import load_subject
from weakspot.app.upload_batches import files_in, set_aside
from weakspot.home.errors import Refusal
from weakspot.home.places import Subject, SubjectName
from weakspot.points.coverage.block import refresh_coverage
from weakspot.points.ingest.ledger import load_ledger
from weakspot.points.selection import Choice
from weakspot.trackers.bounds import bounds_of
from weakspot.trackers.model import Point
from weakspot.trackers.sources import source_files

_KINDS = ("course", "decks", "papers")  # the folders of a subject's uploads


class SubjectFile(NamedTuple):
    name: str
    kind: str  # the folder of uploads that it is in, or nothing if it is read from where the learner keeps it
    points: int  # that cite it, and have not been dropped
    only_source_of: list[str]  # the IDs of those that cite no other file


class RemovedFile(NamedTuple):
    kept_as: Path
    dropped: list[str]


def subject_files(name: SubjectName) -> list[SubjectFile]:
    """The uploads, and then the files that were ingested from elsewhere. Cards of one's own are left out."""
    subject, tracker = load_subject(name)
    citing = defaultdict[str, list[Point]](list, {one: [] for one in load_ledger(subject).files})
    for point in (one for one in tracker.points.values() if one.is_live):
        for cited in set(source_files(point.source)):
            citing[cited].append(point)
    bounds, cards = bounds_of(tracker), folders_of(subject)["cards"]
    names, rows = _uploads(subject), defaultdict[Path, list[Point]](list)
    for cited in sorted(citing):
        if (file := bounds.find(cited)) and not (file := file.resolve()).is_relative_to(cards):
            names.setdefault(file, (cited, ""))
            rows[file] += citing[cited]
    return [
        SubjectFile(*named, len(rows[file]), [row.id for row in rows[file] if _has_one_file(row)])
        for file, named in names.items()
    ]


def remove_upload(name: SubjectName, kind: str, file: str, *, drop: bool = False) -> RemovedFile:
    """Set an uploaded file aside. With `drop`, the points that have no other source are retired."""
    subject, _ = load_subject(name)
    found = next(
        (one for one in subject_files(subject) if kind and (one.kind, one.name) == (kind, file)), None
    )
    if not found:
        raise Refusal("no-file", f"{file[:200]} is not one of the subject's uploads; reload the list")
    if dropped := found.only_source_of if drop else []:
        drop_points(subject, Choice(dropped))
    kept_as = set_aside(subject.uploads / kind / file, subject.uploads / kind)
    refresh_coverage(subject)
    return RemovedFile(kept_as, dropped)


def _uploads(subject: Subject) -> dict[Path, tuple[str, str]]:
    """The name and the kind of each, by where it is."""
    return {
        (subject.uploads / kind / file).resolve(): (file.as_posix(), kind)
        for kind in _KINDS
        for file in files_in(subject.uploads / kind)
    }


def _has_one_file(row: Point) -> bool:
    return len(set(source_files(row.source))) == 1
