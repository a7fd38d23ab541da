"""The tokens used each day, over all subjects and processes."""

from contextlib import suppress
from datetime import date
from pathlib import Path

from weakspot.home.places import home_local
from weakspot.writer.disk import append_line
from weakspot.writer.lock import locked


def _log() -> Path:
    return home_local() / ".tokens" / f"{date.today()}.log"


def tokens_today() -> int:
    with suppress(OSError):
        lines = _log().read_bytes().split()
        return max(sum(int(line) for line in lines if line.removeprefix(b"-").isdigit()), 0)
    return 0


def reserve(tokens: int, cap: int) -> bool:
    """Count the most that a call could use before it is made, so that calls at one moment keep to the cap."""
    with locked(_log().with_name("lock"), 5):
        if tokens_today() + tokens > cap:
            return False
        append_line(_log(), b"%d" % tokens)
        return True


def settle(reserved: int, used: int) -> None:
    with suppress(OSError):
        append_line(_log(), b"%d" % (used - reserved))
