"""How large a course file may be. Each limit is checked before the work that it bounds."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from weakspot.home.errors import Refusal
from weakspot.home.messages import filled_in, strung

MIB = 2**20
LARGEST_TEXT_MIB = 20
LARGEST_DOCUMENT_MIB = 300  # a deck may hold video
LARGEST_UNPACKED_MIB = 600
LARGEST_XML_MIB = 60  # in memory it takes some ten times as much
MOST_PAGES = 3000
LARGEST_PICTURE_MIB = 30
MOST_MEGAPIXELS = 64
MOST_FIGURES = 500  # in one file


class CannotRead(Exception):
    """One file is left out, and the rest go in. The message is the cause."""


class FileFault(NamedTuple):
    files: Sequence[Path]
    cause: str
    place: str = ""  # within the file, as it follows the name: ":12" or ", row 12"


class UnusableFiles(Refusal):
    """Nothing could be made of the files. The message has a line for each fault, with its files `named`."""

    def __init__(self, code: str, faults: Sequence[FileFault], named: Callable[[Path], str] = str) -> None:
        lines = (
            filled_in("{}{}: {}", ", ".join(map(named, files)), place, cause) if files else cause
            for files, cause, place in faults
        )
        super().__init__(code, strung("\n", lines))
        self.faults = faults
