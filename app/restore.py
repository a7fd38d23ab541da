"""Bringing back a lost or damaged tracker."""

from pathlib import Path
from typing import NamedTuple

from weakspot.home.places import Subject, SubjectName, find_subject
from weakspot.home.words import some_of
from weakspot.session.wording import replayed
from weakspot.writer import restoring
from weakspot.writer.save import drain


class Restored(NamedTuple):
    subject: Subject
    damaged_copy: Path | None  # where the file that was replaced is kept
    news: list[str]  # of edits that were not brought back, and of the answers that were queued


def restore(name: SubjectName) -> Restored:
    """Put back the last good copy, with the answers that were saved or queued since."""
    subject = find_subject(name)
    damaged_copy, edited = restoring.restore(subject)
    lost = f"Edits to {some_of(edited, 10)} came after the last good copy, and were not brought back."
    return Restored(subject, damaged_copy, ([lost] if edited else []) + replayed(drain(subject)))
