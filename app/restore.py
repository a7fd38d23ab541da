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
    news: list[str]  # of lines that were left out, and of the answers that were queued


def restore(name: SubjectName) -> Restored:
    """Put back the last good copy, with the edits that can still be read and the answers since."""
    subject = find_subject(name)
    damaged_copy, left = restoring.restore(subject)
    lines = f"{'lines' if left[1:] else 'line'} {some_of([*map(str, left)], 10)}"
    lost = f"That file is damaged on {lines}, so an edit there may not have come back."
    return Restored(subject, damaged_copy, ([lost] if left else []) + replayed(drain(subject)))
