"""Make a point of a question that the source sets, with a choice's key resolved to its text."""

import re
from collections.abc import Sequence
from string import ascii_lowercase

from weakspot.material import context
from weakspot.material.blocks import Block, SourceQuestion, render, without, words_in
from weakspot.material.english import word_set
from weakspot.material.text import REFERENCE, is_wordy, markdown, sentences
from weakspot.points.candidates import Found
from weakspot.points.recall.lines import is_a_fragment
from weakspot.points.recall.signs import is_talk

_LEADING_REFERENCE = re.compile(rf"{REFERENCE}\s+(?=[A-Z])")
_NEEDS_A_PICTURE = re.compile(
    r"\b(?:this|the|these|which|\w+ated) (?:\w+ ){0,3}?(?:picture|figure|graph|plot"
    r"|diagram)s?\b(?! of)|\w+ed above",
    re.I,
)
_LONGEST_QUESTION_WORDS, _LONGEST_CHOICE_QUESTION_WORDS, _LONGEST_ANSWER_WORDS = 110, 250, 160
_FIGURES_OF_AN_AXIS = 3


def as_point(question: SourceQuestion) -> Found | None:
    """None if it has no key, is too long for one turn, or needs the page that it was on."""
    stem = [without(block, _LEADING_REFERENCE) for block in question.stem]
    answer = [without(block, _LEADING_REFERENCE) for block in question.answer]
    if not question.has_key or not _is_clear(stem, has_choices=bool(question.choices)):
        return None
    if question.choices:
        return _with_choices(stem, question)
    if words_in(stem) > _LONGEST_QUESTION_WORDS or words_in(answer) > _LONGEST_ANSWER_WORDS:
        return None
    if not question.is_set and not _is_answered(stem, answer):
        return None
    asks = sum(block.text.count("?") for block in stem if block.kind == "text")
    is_practical = not asks and sum(block.kind == "code" for block in answer) > 2
    if is_practical or asks > 3:  # a task for the keyboard, or for a discussion
        return None
    opening = next((block for block in answer if render([block])), answer[0])  # a picture says nothing
    return Found(render(stem), render(answer), opening.line, asked_at=stem[0].line)


def _with_choices(stem: Sequence[Block], question: SourceQuestion) -> Found | None:
    choices = question.choices
    is_whole = all(choice.text and REFERENCE not in choice.text for choice in choices)
    if not is_whole or words_in([*stem, *choices]) > _LONGEST_CHOICE_QUESTION_WORDS:
        return None
    listed = [
        f"{letter}. {markdown(one.text)}" for letter, one in zip(ascii_lowercase, choices, strict=False)
    ]
    key = "\n".join(markdown(choices[number].text) for number in question.right)
    return Found(
        "\n".join([render(stem), *listed]), key, choices[question.right[0]].line, asked_at=stem[0].line
    )


def _is_clear(stem: Sequence[Block], *, has_choices: bool) -> bool:
    prose = " ".join(block.text for block in stem if block.kind == "text")
    if not prose.strip() or (has_choices and _NEEDS_A_PICTURE.search(prose)):
        return False
    if has_choices or len(stem) > 1:  # then "these" and "the following" are in the question
        return not context.points_elsewhere(re.sub(r"(?i)the following|as follows|below", "", prose))
    first, _ = next(sentences(prose, 0))
    leans = re.search(
        r"(?i)\b(?:this|these)\b|^(?:\S+ ){0,3}it\b(?! mean| called| \w+ (?:for|to|that)\b)", first
    )
    return not leans and not context.points_elsewhere(prose)


def _is_answered(stem: Sequence[Block], answer: Sequence[Block]) -> bool:
    """A question that is asked in passing is often rhetorical, or about the example at hand."""
    asked = " ".join(block.text for block in stem)
    goes_on_asking = any(
        re.search("[?？]|^(?:What|Why|How) (?:do|is|are|can)", block.text) or is_talk(block.text)
        for block in answer
    )
    return (
        not goes_on_asking
        and context.stands_alone(asked)
        and len(word_set(re.sub(r"\S*\d\S*", "", asked))) > 1
        and is_wordy(asked)
        and sum(map(is_a_fragment, answer)) < _FIGURES_OF_AN_AXIS
    )
