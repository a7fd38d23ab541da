"""The files of covered and uncovered pictures, which lie with those of imported decks.

A name is a checksum, so it gives no answer away, and the same picture is stored once.
"""

import os
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from hashlib import sha256
from io import BytesIO
from pathlib import Path
from time import time
from typing import TYPE_CHECKING

from weakspot.home.places import Subject
from weakspot.points.diagrams.rows import STORED
from weakspot.trackers.bounds import lies_in
from weakspot.writer.disk import make_folder, remove_file, replace_file
from weakspot.writer.shared_records import record_files

if TYPE_CHECKING:
    from PIL.Image import Image

_MADE_HERE = re.compile(r"(?:figure|scan)-[0-9a-f]{16}\.jpg")
_DAYS_KEPT = 30


def encoded(image: "Image", note: str = "") -> bytes:
    image.save(data := BytesIO(), "JPEG", quality=88, subsampling=0, comment=note)
    return data.getvalue()


def link_for(subject: Subject, data: bytes) -> str:
    """The path from the tracker's folder that a picture has once it is stored."""
    return f"{subject.pictures.name}/figure-{sha256(data).hexdigest()[:16]}.jpg"


def store_pictures(subject: Subject, files: Mapping[str, bytes]) -> None:
    for link, data in files.items():
        if not (file := subject.file.parent / link).exists():
            make_folder(file.parent)
            replace_file(file, data, sync=False)


def forget_pictures(subject: Subject, earlier: str) -> None:
    """Remove the pictures that were made here and that nothing needs now.

    A copy of the tracker may, and so may an open question, or an edit or a deletion that can be undone.
    Those that the earlier text showed go at once. Any other waits some weeks, since its row may be on its way
    from another device.
    """
    with suppress(OSError):
        shown, old = set(_MADE_HERE.findall(earlier)), time() - _DAYS_KEPT * 86_400
        names = {file.name for file in subject.pictures.iterdir() if _MADE_HERE.fullmatch(file.name)}
        for holder in _holders(subject):
            if not names:
                return
            names -= set(_MADE_HERE.findall(holder.read_bytes().decode(errors="replace")))
        for file in (subject.pictures / name for name in names):
            status = file.stat()  # a sync tool keeps the first of these times, and sets the second
            is_due = file.name in shown or max(status.st_mtime, status.st_ctime) < old
            if is_due and lies_in(subject.file.parent, file):
                remove_file(file)


def _holders(subject: Subject) -> Iterator[Path]:
    """The files that may have a row's text, without those that only say what an ingest found."""
    ledgers = record_files(subject, "ingested")
    yield subject.file
    yield from (file for file in subject.file.parent.glob("*.md") if file.is_file())
    for folder, inner, names in os.walk(subject.state):
        inner[:] = [name for name in inner if name not in ("material", "ocr")]
        files = (Path(folder, name) for name in names if not name.endswith(("lock", ".guard")))
        yield from (file for file in files if file not in ledgers and file.is_file())


def stored_file(subject: Subject, file: Path) -> Path | None:
    """The file, if it is one of those stored here and is in the tracker's folder."""
    is_ours = STORED.fullmatch(file.name) and lies_in(subject.file.parent, file) and file.is_file()
    return file if is_ours else None
