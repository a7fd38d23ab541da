"""The files that one LaTeX document reads."""

import os
import re
from pathlib import Path

from weakspot.home.encoding import decode
from weakspot.material.files import PICTURE_FILES
from weakspot.material.limits import LARGEST_TEXT_MIB, MIB, MOST_PAGES, CannotRead
from weakspot.material.reach import Reach
from weakspot.material.text import clean

_ENCODING = re.compile(rb"\\usepackage\[(latin[2-5]|cp125[0-7]|koi8-r)\]\{inputenc\}")
_PICTURE_FOLDERS = re.compile(r"^[^%\n]*\\graphicspath *\{((?:\s*\{[^{}]*\}){1,20})", re.M)
_GRAPHICS = (".pdf", ".png", ".jpg", ".jpeg", ".PDF", ".PNG", ".JPG", ".JPEG")  # as pdfTeX tries them


class Inputs:
    def __init__(self, main: Path, reach: Reach) -> None:
        self.reach, self.files = reach, [main]
        self._opened = self._size = 0
        self._picture_folders = [""]
        self._declared = ""  # the encoding that the main file names

    def find(self, name: str, suffix: str, beside: Path) -> Path | None:
        """As TeX would from the main file's folder, or else from that of the file which names it."""
        bases = dict.fromkeys((self.files[0].parent, beside.parent, self.reach.folder))
        names = (name + suffix, name) if suffix == ".tex" else (name + suffix,)
        paths = (Path(os.path.normpath(base / whole)) for base in bases for whole in names)
        return next(filter(self.reach.has, paths), None)

    def find_picture(self, name: str, beside: Path) -> Path | None:
        """As `\\includegraphics` would, which may be given no suffix and no folder."""
        name = re.sub(r'[{}"\0]', "", name).strip()
        suffixes = ("",) if name.lower().endswith((".pdf", *PICTURE_FILES)) else _GRAPHICS
        paths = (
            self.find(folder + name, end, beside) for end in suffixes for folder in self._picture_folders
        )
        return next(filter(None, paths), None)

    def open(self, path: Path) -> tuple[int, str]:
        """The file's number and its text."""
        self._opened, self._size = self._opened + 1, self._size + path.stat().st_size
        if self._size > LARGEST_TEXT_MIB * MIB:
            raise CannotRead(f"with what it includes it is over {LARGEST_TEXT_MIB} MiB, which is the limit")
        if self._opened > MOST_PAGES:
            raise CannotRead(f"it includes over {MOST_PAGES} files, which is the limit")
        if path not in self.files:
            self.files.append(path)
        data = path.read_bytes()
        if declared := _ENCODING.search(data):
            self._declared = declared[1].decode()
        try:
            text, encoding = decode(data)
            if self._declared and not encoding.startswith("utf"):  # an editor changes only the bytes
                text = data.decode(self._declared)
        except UnicodeError as error:
            raise CannotRead(f"{path.name}: {error}") from None
        for folders in _PICTURE_FOLDERS.findall(text) if "graphicspath" in text else ():
            self._picture_folders = ["", *re.findall(r"\{([^{}]*)\}", folders)]
        return self.files.index(path), clean(text)
