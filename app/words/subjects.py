"""Looking after a subject and its files, in words."""

from weakspot.app.subject_files import FileRemoval, RemovedFile, SubjectFile
from weakspot.app.upload_batches import SET_ASIDE
from weakspot.app.uploads import UploadReport
from weakspot.app.words.ingest import added_in_words, change_headings
from weakspot.home.places import Subject
from weakspot.home.words import count, first_few

NO_FILES = "This subject has no files."

_KINDS = {"course": "uploaded course file", "decks": "uploaded cards", "papers": "uploaded past paper"}
_MOST_IDS = 12


def asking_to_delete(subject: Subject) -> str:
    return f"Delete {subject.name}, with its history, cards, pictures and uploads?"


def file_in_words(file: SubjectFile) -> str:
    return f"{file.name} ({_KINDS.get(file.kind, 'read from its own folder')}, {count(file.points, 'point')})"


def removed_in_words(file: SubjectFile, removed: RemovedFile) -> str:
    dropped = f", and dropped {count(len(removed.dropped), 'point')}" if removed.dropped else ""
    stay = " Its points are still asked." if file.points and not removed.dropped else ""
    return f"Removed {file.name}{dropped}.{stay} A copy is kept as {removed.kept_as}."


def brought_back_in_words(removal: FileRemoval) -> str:
    points = f", and {count(len(removal.dropped), 'point')}" if removal.dropped else ""
    return f"Brought back {removal.name}{points}."


def replaced_in_words(subject: Subject, file: SubjectFile, report: UploadReport) -> list[str]:
    if not report.replaced:
        return [f"That is the same as {file.name}, so nothing was replaced."]
    lines = [f"Replaced {file.name}. The earlier copy is kept in {subject.uploads / SET_ASIDE}."]
    if done := report.imported:
        lines.append(f"{count(done.added, 'new point')}, and {done.known} there already.")
        lines += [
            f"Not carried: {cause}." for cause in [*dict.fromkeys(one.cause for one in done.losses)][:3]
        ]
    if ingested := report.ingested:
        lines.append(added_in_words(ingested))
        for kind, heading in change_headings().items():
            if ids := [change.id for change in ingested.changes if change.kind == kind]:
                lines.append(f"{heading}: {first_few(ids, _MOST_IDS)}.")
    return lines
