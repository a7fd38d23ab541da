"""How a mark is shown."""

from weakspot.session.reply import Key
from weakspot.trackers.model import SIGNS, Result

OWN_WORDS = "In the model's own words, not the course's"


def sign_of(result: Result) -> str:
    """The sign that stands for this result in a tracker's Marks, such as ✓."""
    return SIGNS[result]


def key_title(key: Key) -> str:
    return "The model's key" if key.is_a_models else "Key"
