"""A text's language, as far as its stop words go."""

import re
from collections import Counter
from functools import cache

import stopwordsiso

from weakspot.material.text import SPACELESS

_SAMPLE_LETTERS = 5000


@cache
def stop_words(language: str) -> frozenset[str]:
    return frozenset(stopwordsiso.stopwords(language))


def language_of(text: str) -> str:
    """The one whose stop words it uses most, as an ISO 639-1 code."""
    words = Counter(
        re.findall(rf"[{SPACELESS}]|[^\W\d_{SPACELESS}]{{2,}}", text[:_SAMPLE_LETTERS].casefold())
    )

    def hits(language: str) -> tuple[int, bool]:
        return sum(words[word] for word in words.keys() & stop_words(language)), language == "en"

    return max(sorted(stopwordsiso.langs()), key=hits)
