"""How far an import has got."""

from collections.abc import Callable, Sequence
from pathlib import Path

from weakspot.material.course import Progress

# The shares of the time that go on reading the decks and on making rows. The rest goes on saving.
_READING, _ADDING = 0.6, 0.3


class ImportMeter:
    """Tells `progress` of each whole percent, and never goes back."""

    def __init__(self, progress: Progress, files: Sequence[Path]) -> None:
        self._progress, self._percent = progress, -1
        self._places = {file: place for place, file in enumerate(dict.fromkeys(files))}

    def reading(self, file: Path) -> Callable[[float], None]:
        """What is to be told of the share of this file that has been read."""

        def tell(share: float) -> None:
            self._tell(_READING * (self._places.get(file, 0) + share) / max(len(self._places), 1), file.name)

        tell(0)
        return tell

    def adding(self, share: float) -> None:
        self._tell(_READING + _ADDING * share, "")

    def _tell(self, share: float, name: str) -> None:
        if (percent := int(share * 100)) > self._percent:
            self._percent = percent
            self._progress(percent / 100, name)
