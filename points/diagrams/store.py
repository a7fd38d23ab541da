"""The files of covered and uncovered pictures, which lie with those of imported decks.

A name is a checksum, so it gives no answer away, and the same picture is stored once.
"""

import re
from collections.abc import Mapping
from hashlib import sha256
from io import BytesIO
from pathlib import Path

from PIL import Image

from weakspot.home.places import Subject
from weakspot.trackers.bounds import lies_in
from weakspot.writer.disk import make_folder, replace_file

_NAME = re.compile(r"figure-[0-9a-f]{16}\.jpg")


def encoded(image: Image.Image, note: str = "") -> bytes:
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


def stored_file(subject: Subject, file: Path) -> Path | None:
    """The file, if it is one of those stored here and is in the tracker's folder."""
    is_ours = _NAME.fullmatch(file.name) and lies_in(subject.file.parent, file) and file.is_file()
    return file if is_ours else None
