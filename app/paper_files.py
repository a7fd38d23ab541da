"""The files that a browser may name as a paper or its key: the subject's own, and those just uploaded."""

from pathlib import Path
from typing import NamedTuple

from weakspot.app.papers import QuestionPaper, begin_paper
from weakspot.app.subjects import load_subject
from weakspot.app.upload_batches import batch_folder, clear_batch, files_in, moved_in
from weakspot.app.upload_names import free_names
from weakspot.home.clock import At
from weakspot.home.errors import Refusal
from weakspot.home.places import Subject, SubjectName
from weakspot.material.papers import is_key_to
from weakspot.points.courses import course_of
from weakspot.trackers.sources import as_on_disk

_UPLOADED = "uploaded/"


class PaperFile(NamedTuple):
    name: str
    path: Path
    may_be_a_paper: bool  # it sets questions, and is not another file's key
    key: str  # the name of the file that its name says is its key


def paper_files(name: SubjectName) -> list[PaperFile]:
    subject, tracker = load_subject(name)
    course = course_of(subject, tracker)
    written = [one for one in course.readable if one.reading.kind in ("notes", "slides")]
    uploaded = {f"{_UPLOADED}{one.as_posix()}": _folder(subject) / one for one in files_in(_folder(subject))}
    paths = {one.name: one.path for one in written} | uploaded
    asking = {one.name for one in written if any(it.is_set for it in one.reading.questions)}.union(uploaded)
    keys = {
        name: [
            other
            for other in paths
            if paths[other].parent == path.parent and is_key_to(paths[other], path, ends_alike=False)
        ]
        for name, path in paths.items()
        if name in asking
    }
    are_keys = {key for own in keys.values() for key in own}
    return [
        PaperFile(
            name, path, name in asking - are_keys, "".join(own) if len(own := keys.get(name, ())) == 1 else ""
        )
        for name, path in paths.items()
    ]


def begin_own_paper(
    name: SubjectName, file: str, key: str, *, batch: str = "", minutes: int | None = None, at: At = None
) -> QuestionPaper:
    """Each name is of a file in the batch, or else is one of `paper_files`. A refused upload is not kept."""
    subject, _ = load_subject(name)
    folder, known = _folder(subject), {one.name: one.path for one in paper_files(subject)}
    fresh = files_in(batch_folder(batch)) if batch else []
    names = free_names(batch_folder(batch), fresh, folder) if batch else {}
    known |= {one.as_posix(): as_on_disk(folder, names[one]) for one in fresh}
    try:
        if stray := next((one for one in (file, key or file) if one not in known), None):
            raise Refusal("no-file", f"{stray[:200]} is not one of the subject's files; upload it")
        with moved_in(batch_folder(batch) if batch else folder, fresh, folder, names):
            paths = [known[one] for one in (file, key) if one]
            return begin_paper(
                subject, *paths, minutes=minutes, folders=[one.resolve().parent for one in paths], at=at
            )
    finally:
        if batch:
            clear_batch(batch)


def _folder(subject: Subject) -> Path:
    return subject.uploads / "papers"
