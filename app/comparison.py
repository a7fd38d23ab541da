"""What helps a learner to answer a question, and to compare their answer with its key."""

import re
from collections.abc import Sequence

from weakspot.engine.answers import after_hint
from weakspot.engine.labels import by_number
from weakspot.engine.questions import choices
from weakspot.home.errors import Refusal
from weakspot.home.settings import load_settings
from weakspot.session.reply import Key, Question
from weakspot.trackers.markup import plain, without_pictures
from weakspot.trackers.model import Result
from weakspot.trackers.sources import read_sources
from weakspot.tutor.similarity import similarity
from weakspot.tutor.verdicts import result_from


def stem_and_choices(question: Question) -> tuple[str, dict[str, str]]:
    """The question's text, and its choices by letter. Choices that are not at its end stay in the text."""
    if question.exercise:
        return question.exercise.wording, {}
    options = choices(question.text)
    stem, *listed = question.text.rsplit("\n", len(options))
    return (stem, options) if choices("\n".join(["", *listed])) == options else (question.text, {})


def choice_in_full(question: Question, written: str) -> str:
    """The letter and the text of the choice, if only its letter is written. Otherwise empty."""
    letter = written.strip("().")
    chosen = choices(question.text).get(letter.lower())
    return f"{letter}. {chosen}" if chosen else ""


def apart_from_picture(line: str) -> tuple[str, str]:
    """The words of a key's last line, and any picture that ends it, which belongs to all the lines."""
    words, opening, rest = line.rpartition(" ![")
    picture = opening.lstrip() + rest
    return (words, picture) if words and without_pictures(picture) == "[picture]" else (line, "")


def parts_by_label(words: str, key: Key) -> list[tuple[int, str]]:
    """An answer to a picture point in parts, each with the number of its label, or 0 if that is not clear."""
    return by_number(words, len(key.criteria))


def result_of_ticks(question: Question, findings: Sequence[str]) -> Result:
    """The mark that these findings would be saved as, allowing for any hint."""
    result = result_from(findings)
    return after_hint(result) if question.hint or question.eased else result


def lines_asked_for(question: Question) -> int | None:
    """The number in a recall question's closing "(3 points)", which counts the lines of its key."""
    found = re.search(r" \((\d) points\)$", question.text)
    return int(found[1]) if found else None


def has_passage(question: Question, key: Key) -> bool:
    """Whether the key cites a place in a file that could be shown beside it."""
    return not question.exercise and any(source.unit for source in read_sources(key.source))


def likeness(words: str | None, key: Key) -> float | None:
    """How like the key an answer is, from 0 to 1, or None unless the learner has turned that on.

    It is refused if the similarity model is missing.
    """
    try:
        is_on = load_settings().similarity == "on"
    except Refusal:  # the settings are damaged, which the session reports
        return None
    return similarity(words, plain(key.answer)) if is_on and words and key.answer else None
