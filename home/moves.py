"""Finding the state folder of a tracker that was renamed by hand."""

import re
from contextlib import suppress
from pathlib import Path

from weakspot.home.devices import ANY_DEVICE

_ID_AND_POINT = re.compile(rb"^\|? *([A-Za-z]*[0-9][0-9a-z]*) *\| *([^|\r\n]*[^|\s])", re.M)
_SHARE_ALIKE = 0.8


def follow_move(tracker: Path, state: Path) -> None:
    """Give a tracker that has no state folder the one that it left under its earlier name.

    That is the only folder whose own tracker is gone, and whose last good copy has much the same rows.
    """
    with suppress(OSError):
        if not (left := [folder for folder in state.parent.iterdir() if _is_left(folder)]):
            return
        rows = _rows(tracker)
        alike = [one for one in left if any(_are_alike(_rows(copy), rows) for copy in last_good_copies(one))]
        if len(alike) == 1:
            alike[0].rename(state)
            if (state / "exercises").exists():  # which rows name by their path
                alike[0].mkdir()
                (state / "exercises").rename(alike[0] / "exercises")


def last_good_copies(state: Path) -> list[Path]:
    """Those of every device, and format 1's."""
    return [*state.glob(f"{ANY_DEVICE}/last-good.bak"), *state.glob("last-good.bak")]


def _is_left(state: Path) -> bool:
    return not any((state.parent.parent / name).is_file() for name in (f"{state.name}.md", state.name))


def _rows(file: Path) -> set[tuple[bytes, bytes]]:
    return set(_ID_AND_POINT.findall(file.read_bytes()))


def _are_alike(earlier: set[tuple[bytes, bytes]], now: set[tuple[bytes, bytes]]) -> bool:
    return len(earlier & now) > _SHARE_ALIKE * max(len(earlier), len(now))
