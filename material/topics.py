"""Which of a syllabus's topics have nothing behind them."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import count

from weakspot.material.english import content_words, word_set
from weakspot.material.reading import File
from weakspot.material.syllabus import SyllabusTopic
from weakspot.material.text import SPACELESS

_PUTS_IT_OFF = re.compile(
    r"\b(?:next (?:week|time|lecture|term|year)|later (?:in|on|course|lecture)|coming (?:up|soon)"
    r"|beyond the scope|not (?:be )?(?:covered|examined|discussed)|(?:will not|won't|do not|don't) (?:cover"
    r"|discuss)|stops? short)\b",
    re.I,
)
_FRAMING = frozenset(
    content_words("basic basics principles concepts methods theory understanding using working advanced")
)


class _Index:
    """The passages that each word is in. Each passage also has the words of its heading and title."""

    def __init__(self, files: Sequence[File]) -> None:
        self.holders = defaultdict[str, set[int]](set)
        self.spaceless: list[str] = []
        numbers = count()
        for file in files:
            title = heading = content_words(file.reading.title) if file.is_written else []
            for passage in file.reading.passages:
                text, number = passage.shown, next(numbers)
                heading = title + content_words(text) if passage.kind == "heading" else heading
                if not _PUTS_IT_OFF.search(text):
                    if re.search(f"[{SPACELESS}]", text):
                        self.spaceless.append(text)
                    for word in (*heading, *content_words(text)):
                        self.holders[word].add(number)

    def has(self, name: str) -> bool:
        if re.fullmatch(f"[{SPACELESS}]+", name):
            return any(name in text for text in self.spaceless)
        words = word_set(name) - _FRAMING or word_set(name)
        together = Counter(number for word in words for number in self.holders.get(word, ()))
        return not words or max(together.values(), default=0) >= len(words) * 2 / 3


def missing_topics(
    topics: Sequence[SyllabusTopic], files: Sequence[File]
) -> Iterator[tuple[SyllabusTopic, bool]]:
    """Each topic that no written material has, and whether captions do. Of "A and B", it may be one half."""
    written = _Index([file for file in files if file.is_written])
    spoken = _Index([file for file in files if not file.is_written])
    for topic in topics:
        halves = re.split(r" (?:and|&|vs\.?|versus) ", topic.name)
        missing = [half for half in halves if not written.has(half)]
        for name in [topic.name] if missing == halves else missing:
            yield topic._replace(name=name), spoken.has(name)
