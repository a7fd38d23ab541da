"""How a mark is shown."""

from weakspot.trackers.model import SIGNS, Result


def sign_of(result: Result) -> str:
    """The sign that stands for this result in a tracker's Marks, such as ✓."""
    return SIGNS[result]
