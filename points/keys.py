"""When two cues, or two answers, count as the same."""

from functools import lru_cache

from weakspot.material.passages import folded
from weakspot.trackers.markup import plain, spans


@lru_cache(maxsize=100_000)
def text_key(markdown: str) -> str:
    return folded(plain(markdown)).rstrip(" .")


@lru_cache(maxsize=100_000)
def cue_key(cue: str) -> str:
    """The same for cues that ask the same. Quote marks count in code alone, where `'17'` is not `17`."""
    quotes = "".join(
        char for span in spans(cue) if span.kind == "code" for char in span.text if char in "'\""
    )
    return text_key(cue) + quotes
