"""Whether a server dropped part of a prompt without saying so, as Ollama does when its context is full.

The only sign is the count of tokens that it read. A low count alone proves nothing, since some servers leave
out what they had cached, or make the figure up.
"""

import re
import string
from collections.abc import Mapping, Sequence
from typing import Any

from weakspot.tutor.failures import ODD_REPLY

_SMALLEST_CUT = 1000  # tokens: half of the smallest usual context
_UNSPACED = r"\u3040-\u9fff\uac00-\ud7af"  # Chinese, Japanese and Korean
_PUNCTUATION = re.escape(string.punctuation)
# Each takes at least one token: two such signs, a number, a word, or punctuation before a space.
_PIECE = re.compile(rf"[{_UNSPACED}]{{1,2}}|\d+|[^\s\d{_PUNCTUATION}{_UNSPACED}]+|[{_PUNCTUATION}](?=\s)")


def truncated_to(reply: Mapping[str, Any], prompt: Sequence[str]) -> int | None:
    """The tokens that the prompt's messages were cut to, or None if an OpenAI-style reply shows no cut."""
    try:
        read = int(reply["usage"]["prompt_tokens"])
        cached = int((reply["usage"].get("prompt_tokens_details") or {}).get("cached_tokens") or 0)
    except ODD_REPLY:
        return None
    if read < _SMALLEST_CUT or cached > read:
        return None
    fewest = [len(_PIECE.findall(message)) for message in prompt]
    # A context is nearly always a multiple of 2,048 tokens. A cut leaves about all of it, or half.
    if (read + 1) % 1024 <= 5 and read < sum(fewest):
        return read
    # Ollama counts cached tokens too, so less will do: a context that is exactly full, or any shortfall.
    is_ollama = reply.get("system_fingerprint") == "fp_ollama"
    return read if is_ollama and ((read + 1) % 2048 <= 1 or read < fewest[-1]) else None
