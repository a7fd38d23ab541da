"""What a version that kept no list of allowed folders is known to have ingested on this disk.

A state folder can come with someone else's tracker, so its word is not enough. But such a version stamped
each reading with the file's size and its two times, to the nanosecond. The system alone sets the second
time, and sets it afresh for a copy, so a stamp that still fits was made here.
"""

import json
import os
import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from weakspot.home.places import Subject
from weakspot.trackers.sources import find_source

_STAMP_BYTES = 200


def ingested_earlier(subject: Subject, folders: Sequence[Path], syllabuses: Sequence[Path]) -> list[Path]:
    """The files that are proved, and those beside them that the ledger lists, which may have been edited.

    The ledger vouches for no other folder, since someone else's may have been copied over the learner's.
    """
    try:
        names = [*map(str, json.loads(_ledger(subject).read_bytes())["files"])]
    except (OSError, ValueError, KeyError, TypeError):
        return []
    found = filter(None, (find_source(name, folders) for name in names))
    listed = [Path(os.path.normpath(file)) for file in found if os.path.isfile(file)]  # noqa: PTH113
    proved = [file for file in (*listed, *syllabuses) if _was_ingested(subject, file)]
    beside = {file.parent for file in proved if file not in syllabuses} - {subject.file.parent}
    return [*proved, *(file for file in listed if file.parent in beside and not file.name.startswith("."))]


def _ledger(subject: Subject) -> Path:
    """This device's, which takes the place of format 1's."""
    return subject.ledger if subject.ledger.exists() else subject.state / "ingested.json"


def _was_ingested(subject: Subject, file: Path) -> bool:
    """An ingest writes its ledger after its readings. Showing a row writes a reading, and no ledger."""
    with suppress(OSError, ValueError), (kept := subject.reading_of(file)).open("rb") as reading:
        status = file.stat()
        stamp = rf"\b{status.st_size}[, ]+{status.st_mtime_ns}[, ]+{status.st_ctime_ns}\b"
        fits = re.search(stamp.encode(), reading.read(_STAMP_BYTES))
        is_before_the_ledger = kept.stat().st_ctime_ns <= _ledger(subject).stat().st_ctime_ns
        return bool(fits) and is_before_the_ledger and os.path.realpath(file) == str(file)
    return False
