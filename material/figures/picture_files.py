"""The picture that a layer's link names, which is inside its course file or is a file of its own."""

import json
from base64 import b64decode
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from functools import cache, lru_cache
from hashlib import sha256
from io import BytesIO
from pathlib import Path
from typing import IO
from zipfile import BadZipFile, ZipFile

from weakspot.material.files import ARCHIVES, NOTEBOOK, read_text
from weakspot.material.limits import LARGEST_PICTURE_MIB, MIB, CannotRead

_IN_A_NOTEBOOK = "/"  # no path from one file to another begins so
_KINDS = ("image/png", "image/jpeg", "image/gif", "image/webp")


class PictureTooLarge(CannotRead):
    """It is past a limit, and so is not unpacked."""


def file_holding(file: Path, link: str) -> Path:
    """The file on disk that has the picture: the course file itself, or one that it links to."""
    is_inside = file.suffix.lower() in ARCHIVES or link.startswith(_IN_A_NOTEBOOK)
    return file if is_inside else file.parent / link


@contextmanager
def pictures_of(file: Path) -> Iterator[Callable[[str], IO[bytes]]]:
    """A function that opens a course file's picture by its link, or raises CannotRead."""

    def opened(link: str) -> IO[bytes]:
        try:
            if file.suffix.lower() in ARCHIVES:
                _check_size(archive().getinfo(link).file_size)
                return archive().open(link)
            status = file_holding(file, link).stat()
            if file.suffix.lower() == NOTEBOOK and link.startswith(_IN_A_NOTEBOOK):
                return BytesIO(b64decode(_in_notebook(file, status.st_mtime_ns, status.st_size)[link]))
            _check_size(status.st_size)
            return file_holding(file, link).open("rb")
        except (OSError, KeyError, ValueError, BadZipFile) as error:
            raise CannotRead("its picture is missing or damaged") from error

    with ExitStack() as stack:
        archive = cache(lambda: stack.enter_context(ZipFile(file)))
        yield opened


def picture_in(bundle: Mapping[str, object]) -> dict[str, str]:
    """The picture among the forms of a notebook's attachment or output, if any, in base 64 by its link."""
    stored = next((bundle[kind] for kind in _KINDS if kind in bundle), None)
    text = "".join(map(str, stored)) if isinstance(stored, list) else stored
    return (
        {_IN_A_NOTEBOOK + sha256(ascii(text).encode()).hexdigest()[:16]: text}
        if isinstance(text, str)
        else {}
    )


@lru_cache(maxsize=1)
def _in_notebook(file: Path, *_state: int) -> dict[str, str]:
    found: dict[str, str] = {}

    def note(bundle: Mapping[str, object]) -> None:
        found.update(picture_in(bundle))

    json.loads(read_text(file), object_hook=note)
    return found


def _check_size(size: int) -> None:
    if size > LARGEST_PICTURE_MIB * MIB:
        raise PictureTooLarge(f"its picture is over {LARGEST_PICTURE_MIB} MiB, which is the limit")
