"""Find each question's answer in a mark scheme. Where it could be another question's, there is none."""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from weakspot.material.blocks import Block
from weakspot.material.choices import first_choices, named_by
from weakspot.material.exams.marks import without_marks, without_total
from weakspot.material.exams.parts import QuestionPart, end_of, split_at, unlabelled
from weakspot.material.exams.tidying import is_drawn
from weakspot.material.passages import folded
from weakspot.material.text import REFERENCE, bare

NOT_LISTED = "the mark scheme has no answer to it"
ANOTHER_QUESTION = "the mark scheme has another question under this number"
UNCLEAR = "the mark scheme does not say clearly which choice is right"

_WORD = re.compile(r"\w+")
_A_PLACE = r"\b(?:lecture|class|course|note|text|textbook|chapter|ch|section|page|pp?|slide)s?\b"
_NO_ANSWER = re.compile(
    rf"(?:see|refer to) (?:the |your )?{_A_PLACE}(?:[\W\d]|\band\b|{_A_PLACE})*"
    r"|(?:student )?(?:answer|response)s? (?:will|may|can) vary\W*",
    re.I,
)
_NEARLY, _FEWEST_TO_COMPARE = 0.75, 6


class Answered(NamedTuple):
    """A part that is asked on its own, with its answer."""

    above: Sequence[QuestionPart]  # the question, and any part, that it is a part of
    part: QuestionPart  # it has parts of its own only if the mark scheme answers them all at once
    answer: Sequence[Block] = ()
    right: Sequence[int] = ()
    no_key: str = ""  # why there is none
    line: int = 0  # where the right choice is marked


def answered(
    part: QuestionPart, scheme: Sequence[Block] | None, above: Sequence[QuestionPart] = ()
) -> Iterator[Answered]:
    """`scheme` is what a mark scheme has under this part's label. With None, the paper's answers count."""
    if scheme is None and not part.answer:
        if not part.parts:
            yield Answered(above, part, right=part.right)
        for inner in part.parts:
            yield from answered(inner, None, (*above, part))
    elif scheme is None:
        for one in _from_scheme(part, part.answer, above):
            is_disputed = one.part.right and one.right and one.right != one.part.right
            if is_disputed or (one.no_key and not one.part.right):
                yield Answered(one.above, one.part, no_key=UNCLEAR if one.part.choices else one.no_key)
            else:
                yield one._replace(right=one.right or one.part.right, no_key="")
    else:
        yield from _from_scheme(part, scheme, above)


def unanswered(part: QuestionPart, cause: str, above: Sequence[QuestionPart] = ()) -> Iterator[Answered]:
    if not part.parts:
        yield Answered(above, part, no_key=cause)
    for inner in part.parts:
        yield from unanswered(inner, cause, (*above, part))


def repeats(part: QuestionPart, scheme: Sequence[Block]) -> bool:
    """Whether the mark scheme prints the question again."""
    first = next((one for one in (part, *part.parts) if _words(one.stem)), part)
    own = scheme if first is part else split_at(scheme, [first.label])[1].get(first.label, ())
    return len(_words(first.stem)) > 2 and _after_repeat(first.stem, own) is not None


def _from_scheme(
    part: QuestionPart, scheme: Sequence[Block], above: Sequence[QuestionPart]
) -> Iterator[Answered]:
    before, under = split_at(scheme, [one.label for one in part.parts], may_skip=True)
    if _is_another_question(part, before):
        yield from unanswered(part, ANOTHER_QUESTION, above)
    elif under:
        for inner in part.parts:
            yield from _from_scheme(inner, without_total(under.get(inner.label, ())), (*above, part))
    elif part.choices:
        yield _choice(part, scheme[: end_of(scheme)], above)
    else:
        rest = _after_repeat(part.stem, scheme := scheme[: end_of(scheme)])
        answer = unlabelled(scheme if rest is None else rest)
        if _gives_no_answer(answer):
            yield from unanswered(part, NOT_LISTED, above)
        elif any(inner.choices for inner in part.parts):
            yield from unanswered(part, UNCLEAR, above)
        else:
            yield Answered(above, part, answer)


def _choice(part: QuestionPart, scheme: Sequence[Block], above: Sequence[QuestionPart]) -> Answered:
    """By the choice that the scheme marks where it prints them again, or else by its letter or its words."""
    marked: list[int] = []
    rest = _after_repeat(part.stem, scheme)
    if found := first_choices(scheme):
        question, after = found
        ours, theirs = ([_folded(one) for one in each] for each in (part.choices, question.choices))
        if sorted(ours) != sorted(theirs) or (ours != theirs and len(set(ours)) < len(ours)):
            return Answered(above, part, no_key=UNCLEAR)
        marked, told = list(question.right), unlabelled(after)
        named = named_by(_first_line(told), question.choices)
        if marked and named and marked != named:
            return Answered(above, part, no_key=UNCLEAR)
        right = sorted(n if ours == theirs else ours.index(theirs[n]) for n in marked or named)
        told = told if ours == theirs else []  # its letters are another version's
    else:
        told = unlabelled(scheme if rest is None else rest)
        right = named_by(_first_line(told).rstrip(",;"), part.choices)
    return (
        Answered(above, part, told, right, line=(question.choices if found else told)[0].line)
        if right
        else Answered(above, part, no_key=UNCLEAR if scheme else NOT_LISTED)
    )


def _gives_no_answer(answer: Sequence[Block]) -> bool:
    """Whether it is empty, or only points elsewhere, as "See lecture 3" does."""
    if any(one.rows or REFERENCE in one.text for one in answer):
        return False
    text = " ".join(map(_text, answer)).strip()
    return not text or bool(_NO_ANSWER.fullmatch(text))


def _first_line(blocks: Sequence[Block]) -> str:
    return next(filter(None, (bare(without_marks(one).text) for one in blocks if not is_drawn(one))), "")


def _folded(block: Block) -> str:
    return folded(bare(without_marks(block).text))


def _words(blocks: Sequence[Block]) -> list[str]:
    return [
        word for block in blocks if not is_drawn(block) for word in _WORD.findall(_text(block).casefold())
    ]


def _text(block: Block) -> str:
    return " ".join(
        [bare(without_marks(block).text), *(bare(one) for row in block.rows for one in row.cells)]
    )


def _after_repeat(stem: Sequence[Block], scheme: Sequence[Block]) -> list[Block] | None:
    """What follows the question's own words, or None if the scheme does not begin with those."""
    wanted = _words(stem)
    if not wanted or _words(scheme)[: len(wanted)] != wanted:
        return None
    left = len(wanted)
    for index, block in enumerate(scheme):
        if (own := len(_words([block]))) >= left:
            text = without_marks(block).text
            ends = [found.end() for found in _WORD.finditer(text)]
            if own > left and len(ends) != own:  # it holds code or maths, which can't be cut by its words
                return list(scheme[index:])
            tail = re.sub(r"^[?.:!)\x01-\x04]*\s*", "", text[ends[left - 1] :]) if own > left else ""
            return [block._replace(text=tail, rows=()), *scheme[index + 1 :]]
        left -= own
    return None


def _is_another_question(part: QuestionPart, scheme: Sequence[Block]) -> bool:
    """Whether the scheme begins with a question that is not this one, as that of another version would."""
    ours, theirs = _words(part.stem), _words(scheme)
    if not ours or not theirs or theirs[: len(ours)] == ours:
        return False
    likeness = SequenceMatcher(None, ours, theirs[: len(ours)], autojunk=False).ratio()
    return "?" in _first_line(scheme) or (len(ours) >= _FEWEST_TO_COMPARE and likeness >= _NEARLY)
