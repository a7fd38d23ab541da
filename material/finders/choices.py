"""Make a point of an exercise, with a choice's key resolved to its text."""

import re
from collections.abc import Sequence
from string import ascii_lowercase

from weakspot.material.blocks import Block, Found, render, without, words_in
from weakspot.material.finders import cues
from weakspot.material.finders.exercises import OPTION, TICKED, Exercise
from weakspot.material.text import REFERENCE, bare, markdown, sentences

_LEADING_REFERENCE = re.compile(rf"{REFERENCE}\s+(?=[A-Z])")
_KEY = re.compile(
    r"(?:(?:The )?(?:correct )?answer is:? |Option )?\(?([A-H1-8])(?:\)?\.?$|[.)]\s|\s[-–—:])", re.I
)
_LONGEST_QUESTION_WORDS, _LONGEST_ANSWER_WORDS = 110, 160


def is_unsolved(exercise: Exercise) -> bool:
    return not exercise.answer and not any(TICKED.match(block.text) for block in exercise.question)


def as_point(exercise: Exercise) -> Found | None:
    """None if it has no answer, is too long for one turn, or needs the page that it was on."""
    question = [without(block, _LEADING_REFERENCE) for block in exercise.question]
    answer = [without(block, _LEADING_REFERENCE) for block in exercise.answer]
    stem, options = _split_options(question)
    if words_in(question) > _LONGEST_QUESTION_WORDS or words_in(answer) > _LONGEST_ANSWER_WORDS:
        return None
    asks = sum(block.text.count("?") for block in question if block.kind == "text")
    is_practical = not asks and sum(block.kind == "code" for block in answer) > 2
    if is_practical or asks > 3:  # a task for the keyboard, or for a discussion
        return None
    if not _is_clear(stem, has_options=bool(options)):
        return None
    texts = [without(option, OPTION).text for option in options]
    right = _right_option(options, texts, answer)
    if right is not None:
        listed = [f"{letter}. {markdown(text)}" for letter, text in zip(ascii_lowercase, texts, strict=False)]
        cue = "\n".join([render(stem), *listed])
        return Found(cue, markdown(texts[right]), options[right].line, asked_at=stem[0].line)
    if not answer or (options and re.fullmatch(r"\W*[A-Za-z]\W*", render(answer))):  # a key to no choice
        return None
    return Found(render(question), render(answer), answer[0].line, asked_at=stem[0].line)


def _split_options(question: Sequence[Block]) -> tuple[list[Block], list[Block]]:
    """The stem, and the list that ends the question if it could be a set of choices."""
    start = len(question)
    while start > 1 and _could_be_an_option(question[start - 1]):
        start -= 1
    options = list(question[start:])
    return (list(question[:start]), options) if 2 <= len(options) <= 8 else (list(question), [])


def _could_be_an_option(block: Block) -> bool:
    return block.kind == "text" and bool(block.marker or OPTION.match(block.text))


def _right_option(options: Sequence[Block], texts: Sequence[str], answer: Sequence[Block]) -> int | None:
    if not options or not answer:
        ticked = [n for n, option in enumerate(options) if TICKED.match(option.text)]
        return ticked[0] if len(ticked) == 1 else None
    told, said = bare(answer[0].text), [bare(text).casefold().rstrip(".") for text in texts]
    key = _KEY.match(told)
    if key and key[1].isalpha():
        number = ascii_lowercase.index(key[1].lower())
        return number if number < len(options) else None
    if told.casefold().rstrip(".") in said:
        return said.index(told.casefold().rstrip("."))
    return next((n for n, option in enumerate(options) if key and option.marker == key[1]), None)


def _is_clear(stem: Sequence[Block], *, has_options: bool) -> bool:
    prose = " ".join(block.text for block in stem if block.kind == "text")
    if not prose.strip():
        return False
    if has_options or len(stem) > 1:  # then "these" and "the following" are in the question
        return not cues.points_elsewhere(re.sub(r"(?i)the following|as follows|below", "", prose))
    first, _ = next(sentences(prose, 0))
    leans = re.search(
        r"(?i)\b(?:this|these)\b|^(?:\S+ ){0,3}it\b(?! mean| called| \w+ (?:for|to|that)\b)", first
    )
    return not leans and not cues.points_elsewhere(prose)
