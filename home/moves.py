"""Finding the state folder of a tracker that was renamed by hand, or on another device."""

import re
from contextlib import suppress
from pathlib import Path

from weakspot.home.devices import ANY_DEVICE

_ID_AND_POINT = re.compile(rb"^[ >|]*([A-Za-z]*[0-9][0-9a-z]*) *\| *([^|\r\n]*[^|\s])", re.M)
_SHARE_ALIKE = 0.8


def follow_move(tracker: Path, state: Path) -> None:
    """Give a tracker that has no state folder the one that it left under its earlier name."""
    with suppress(OSError):
        if left := _left_by(tracker, state):
            left.rename(state)
            if (state / "exercises").exists():  # which rows name by their path
                left.mkdir()
                (state / "exercises").rename(left / "exercises")


def gather_the_rest(tracker: Path, state: Path) -> None:
    """After another device has renamed the subject, bring along what git left under the earlier name."""
    with suppress(OSError):
        if left := _left_by(tracker, state):
            for one in [*left.iterdir()]:
                if one.name != "exercises" and not (state / one.name).exists():
                    one.rename(state / one.name)
            left.rmdir()


def _left_by(tracker: Path, state: Path) -> Path | None:
    """The only state folder whose own tracker is gone, and whose last good copy has much the same rows."""
    if not (left := [folder for folder in state.parent.iterdir() if folder != state and _is_left(folder)]):
        return None
    rows = rows_in(tracker)
    alike = [one for one in left if any(_are_alike(rows_in(copy), rows) for copy in last_good_copies(one))]
    return alike[0] if len(alike) == 1 else None


def last_good_copies(state: Path) -> list[Path]:
    """Those of every device, and format 1's."""
    return [*state.glob(f"{ANY_DEVICE}/last-good.bak"), *state.glob("last-good.bak")]


def _is_left(state: Path) -> bool:
    names = (f"{state.name}.md", state.name, f"{state.name}.md.conflict1")  # as rclone leaves it
    return not any((state.parent.parent / name).is_file() for name in names)


def rows_in(file: Path, most_bytes: int = -1) -> set[tuple[bytes, bytes]]:
    """The ID and the question of each row, roughly, which is enough to know a tracker by."""
    with file.open("rb") as stream:
        return set(_ID_AND_POINT.findall(stream.read(most_bytes)))


def _are_alike(earlier: set[tuple[bytes, bytes]], now: set[tuple[bytes, bytes]]) -> bool:
    return len(earlier & now) > _SHARE_ALIKE * max(len(earlier), len(now))
