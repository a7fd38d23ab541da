"""The files of covered and uncovered pictures, which lie with those of imported decks.

A name is a checksum, so it gives no answer away, and the same picture is stored once.
"""

from collections.abc import Mapping
from contextlib import suppress
from hashlib import sha256
from io import BytesIO
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

from weakspot.home.places import Subject
from weakspot.points.diagrams.rows import STORED
from weakspot.trackers.bounds import lies_in
from weakspot.writer.disk import make_folder, remove_file, replace_file

if TYPE_CHECKING:
    from PIL.Image import Image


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
    """Remove the pictures that this earlier text showed, if nothing needs them now.

    A copy of the tracker may, and so may an open question, or an edit or a deletion that can be undone.
    Any other file stays, since its row may be on its way from another device.
    """
    with suppress(OSError):
        names = set(STORED.findall(earlier))
        states = {*subject.state.glob("*.json*"), *subject.local.glob("*.json")} - {subject.ledger}
        for holder in chain([subject.file], subject.file.parent.glob("*.md"), states):
            if not names:
                return
            names -= set(STORED.findall(holder.read_bytes().decode(errors="replace")))
        for name in names:
            if file := stored_file(subject, subject.pictures / name):
                remove_file(file)


def stored_file(subject: Subject, file: Path) -> Path | None:
    """The file, if it is one of those stored here and is in the tracker's folder."""
    is_ours = STORED.fullmatch(file.name) and lies_in(subject.file.parent, file) and file.is_file()
    return file if is_ours else None
