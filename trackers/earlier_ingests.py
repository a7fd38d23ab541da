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

_STAMP_BYTES = 200


def ingested_earlier(subject: Subject, folders: Sequence[Path], syllabuses: Sequence[Path]) -> list[Path]:
    """The files that the ledger lists, in each folder where one of them is proved, and a proved syllabus.

    A file in the tracker's own folder proves nothing, since it may have come with the tracker.
    """
    try:
        names = [*map(str, json.loads(subject.ledger.read_bytes())["files"])]
    except (OSError, ValueError, KeyError, TypeError):
        return []
    proved = [file for file in syllabuses if _was_ingested(subject, file)]
    for folder in folders:
        listed = (folder / name for name in names if not any(part[0] == "." for part in Path(name).parts))
        files = [
            file for file in listed if folder in file.parents and subject.file.parent not in file.parents
        ]
        if any(_was_ingested(subject, file) for file in files):
            proved += filter(os.path.isfile, files)
    return proved


def _was_ingested(subject: Subject, file: Path) -> bool:
    """An ingest writes its ledger after its readings. Showing a row writes a reading, and no ledger."""
    with suppress(OSError, ValueError), (kept := subject.reading_of(file)).open("rb") as reading:
        status = file.stat()
        stamp = rf"\b{status.st_size}[, ]+{status.st_mtime_ns}[, ]+{status.st_ctime_ns}\b"
        fits = re.search(stamp.encode(), reading.read(_STAMP_BYTES))
        is_before_the_ledger = kept.stat().st_ctime_ns <= subject.ledger.stat().st_ctime_ns
        return bool(fits) and is_before_the_ledger and os.path.realpath(file) == str(file)
    return False
