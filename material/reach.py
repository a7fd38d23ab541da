"""The other files that a reader may open for one course file, such as those that LaTeX includes."""

import os
from collections.abc import Callable
from pathlib import Path

from weakspot.material.files import LATEX, is_hidden


class Reach:
    """They are in the course's folder wherever their links lead, and none is hidden."""

    def __init__(self, folder: Path, allows: Callable[[Path], bool] = lambda _: True) -> None:
        self.folder, self.allows = folder, allows
        self.seen: dict[str, str] = {}  # the state of each path that the reading rests on

    def has(self, path: Path) -> bool:
        """Whether it is a file that may be opened. The reading then rests on that."""
        return self.state_of(path).startswith("file")

    def state_of(self, path: Path) -> str:
        """Text that changes when the file does or, for a folder, when a LaTeX file comes or goes."""
        self.seen[str(path)] = state = self._state_of(path)
        return state

    def _state_of(self, path: Path) -> str:
        try:
            real = Path(os.path.realpath(path, strict=True))
            if any(map(is_hidden, real.relative_to(os.path.realpath(self.folder)).parts)):
                return ""
            if real.is_dir():
                return f"folder {sorted(one.name for one in real.iterdir() if one.suffix.lower() in LATEX)}"
            status = real.stat()
        except (OSError, ValueError):  # it is not there, or is outside the folder
            return ""
        is_open = real.is_file() and self.allows(path)
        return f"file {status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}" if is_open else ""
