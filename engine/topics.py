"""Whether a topic's name may be shown beside an open question."""

import re

from weakspot.engine.labels import labels_of
from weakspot.engine.questions import Posed, choices, mentions
from weakspot.engine.words import FILLERS, is_near, words
from weakspot.trackers.markup import plain, with_pictures_as

_BETWEEN_PARTS = re.compile(r"[\n;()—]|[,:.]\s|\s[-–]\s|\b(?:and|because|which)\b")
_NUMBER = re.compile(r"^\d\d?[.)]\s", re.M)


def gives_key_away(topic: str, question: Posed) -> bool:
    """Whether it has the key, or half of what any line, item or clause of the key adds to the question.

    Another form of a word counts, and so do initials. It errs towards hiding, which costs little.
    """
    options = choices(question.text)
    key = options.get(question.expected.strip("(). ").lower(), question.expected)
    stem = question.text.rsplit("\n", len(options))[0]
    named, asked = _telling_words(topic), _telling_words(stem)
    initials = "".join(word[0] for word in named)

    def gives(part: str) -> bool:
        own = _telling_words(part)
        added = [word for word in own if not _is_among(word, asked)]
        are_initials = len(initials) > 1 and part.strip(" .") == initials.upper()
        are_initials |= len(own) > 1 and "".join(word[0] for word in own).upper() in topic.split()
        return are_initials or 0 < len(added) <= 2 * sum(_is_among(word, named) for word in added)

    labels = [*filter(None, labels_of(question.text, key))]
    parts = _BETWEEN_PARTS.split(_NUMBER.sub("", _words_of(key)))
    return any(mentions(topic, one) for one in (key, *labels)) or any(map(gives, parts))


def _words_of(markdown: str) -> str:
    return plain(with_pictures_as(markdown, lambda *_: ""))


def _telling_words(markdown: str) -> list[str]:
    return [word for word in words(_words_of(markdown)) if word not in FILLERS]


def _is_among(word: str, others: list[str]) -> bool:
    return any(word == other or is_near(word, other) for other in others)
