"""The pictures of an assistant's jobs, as files that it can open."""

import time
from collections.abc import Mapping
from contextlib import suppress
from hashlib import sha256

from weakspot.home.places import Subject
from weakspot.writer.disk import make_folder, replace_file

_KEPT_SECONDS = 24 * 60 * 60


def picture_files(subject: Subject, pictures: Mapping[str, bytes]) -> dict[str, str]:
    """The path of each, by its label. They are in the state folder, and go once they are a day old."""
    if not pictures:
        return {}
    make_folder(folder := subject.local / "jobs")
    for old in folder.glob("job-*.jpg"):
        with suppress(OSError):
            if old.stat().st_mtime < time.time() - _KEPT_SECONDS:
                old.unlink()
    files = {label: folder / f"job-{sha256(data).hexdigest()[:12]}.jpg" for label, data in pictures.items()}
    for label, file in files.items():
        replace_file(file, pictures[label], sync=False)
    return {label: str(file) for label, file in files.items()}
