"""A whole paper: its questions in order, each with the passages that it rests on and its answer."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from weakspot.material.blocks import Block, words_in
from weakspot.material.exams.marks import marks_for_each, marks_in
from weakspot.material.exams.numbering import SECTION, Numbered, by_number, opens_with_a_number
from weakspot.material.exams.parts import QuestionPart, as_part, read_part
from weakspot.material.exams.schemes import ANOTHER_QUESTION, Answered, answered, repeats, unanswered
from weakspot.material.exams.tidying import is_drawn, tidied
from weakspot.material.labels import MARK_SCHEME
from weakspot.material.papers import key_in, questions_sharing
from weakspot.material.reading import Reading
from weakspot.material.text import bare

ANOTHER_PAPER = "the mark scheme's numbers do not fit this paper"

_WHOLE_QUESTION_WORDS = 40


class SetQuestion(NamedTuple):
    label: str
    scene: Sequence[Block]  # that is printed for it and for its neighbours
    usual_marks: float  # that its section gives to each question, or 0
    parts: Sequence[Answered]


class PaperOutline(NamedTuple):
    cover: Sequence[Block]
    questions: Sequence[SetQuestion]
    missing: Sequence[str]  # the numbers that were skipped
    ending: Sequence[Block]  # after the last question
    own_scheme: Sequence[Block]  # at the paper's end


def outline_of(paper: Reading, scheme: Reading | None) -> PaperOutline:
    """A separate mark scheme goes before any answers in the paper, which may be a student's own."""
    is_pdf = paper.unit == "page"
    blocks, own_scheme = _apart_from_scheme(tidied(paper.document))
    cover, numbered = by_number(blocks, is_pdf=is_pdf)
    if not _are_questions(numbered, paper):
        asked = (
            as_part(one, str(n))
            for n, one in enumerate((q for q in paper.questions if q.stem and q.is_set), 1)
        )
        questions = [SetQuestion(part.label, (), 0, list(answered(part, None))) for part in asked]
        return PaperOutline((), questions, (), (), ())
    unnumbered = [] if is_pdf else _take_unnumbered(numbered[-1].blocks)
    read = [read_part(_label(one, numbered), one.blocks) for one in numbered]
    parts = [_with_drawn_choices(part) for part, _ in read]
    if scheme:
        before, after = _apart_from_scheme(tidied(scheme.document))
        answers = _answers(parts, numbered, after or before, is_pdf=scheme.unit == "page")
    elif own_scheme:
        answers = _answers(parts, numbered, own_scheme, is_pdf=is_pdf)
    else:
        answers = [list(answered(part, None)) for part in parts]
    scenes = _scenes([cover, *(rest for _, rest in read[:-1])])
    questions = [
        SetQuestion(part.label, *scene, own) for part, scene, own in zip(parts, scenes, answers, strict=True)
    ]
    if unnumbered:
        last = QuestionPart(f"{parts[-1].label}+", unnumbered)
        questions.append(SetQuestion(last.label, (), 0, [Answered((), last)]))
    return PaperOutline(cover, questions, list(_skipped(numbered)), read[-1][1], own_scheme)


def _apart_from_scheme(blocks: Sequence[Block]) -> tuple[Sequence[Block], Sequence[Block]]:
    """The questions, and the answers that follow them under a heading of their own."""
    for index, block in enumerate(blocks):
        if MARK_SCHEME.fullmatch(bare(block.text)) and not block.marker:
            asked, later = (by_number(one, is_pdf=True)[1] for one in (blocks[:index], blocks[index + 1 :]))
            goes_on = asked and later and later[0].number > asked[-1].number
            if any(map(opens_with_a_number, blocks[:index])) and not goes_on:
                return blocks[:index], blocks[index + 1 :]
    return blocks, ()


def _are_questions(numbered: Sequence[Numbered], paper: Reading) -> bool:
    """ "Q:" and "A:" have no numbers, some papers number their choices, and slides number anything."""
    choices = {one.line for question in paper.questions for one in question.choices if one.marker.isdigit()}
    are_choices = any(one.blocks[0].line in choices for one in numbered)
    asking = sum(
        any("?" in it.text for it in one.blocks[:2]) or bool(marks_in(one.blocks)) for one in numbered
    )
    return bool(numbered) and not are_choices and (paper.kind != "slides" or 2 * asking > len(numbered))


def _label(one: Numbered, numbered: Sequence[Numbered]) -> str:
    return f"{chr(ord('A') + one.section) if numbered[-1].section else ''}{one.number}"


def _skipped(numbered: Sequence[Numbered]) -> Iterator[str]:
    for before, one in zip([Numbered(0, 0), *numbered], numbered, strict=False):
        if before.section == one.section:
            yield from map(str, range(before.number + 1, one.number))


def _take_unnumbered(blocks: list[Block]) -> list[Block]:
    """Takes from the last question a closing paragraph that sets a scene and asks a question of its own."""
    if len(blocks) != 2 or not blocks[0].level or blocks[1].level:
        return []
    both_ask = all(bare(block.text).endswith("?") for block in blocks)
    return [blocks.pop()] if both_ask and words_in(blocks[1:]) >= _WHOLE_QUESTION_WORDS else []


def _with_drawn_choices(part: QuestionPart) -> QuestionPart:
    """Charts that are lettered A, B and so on are the choices of a question that asks "which"."""
    drawn = [bare(block.text) for block in part.stem if is_drawn(block)]
    letters = "".join(sorted(text for text in drawn if re.fullmatch("[A-H]", text)))
    asks = any(re.search(r"\bwhich\b", block.text, re.I) for block in part.stem)
    if part.choices or part.parts or not asks or len(letters) < 2 or not "ABCDEFGH".startswith(letters):
        return part
    return part._replace(choices=[Block("text", part.stem[0].line) for _ in letters])


def _scenes(between: Sequence[Sequence[Block]]) -> Iterator[tuple[Sequence[Block], float]]:
    """A passage is for as many questions as it says, or else for all up to the next passage."""
    scene: Sequence[Block] = ()
    left, usual_marks = 0, 0.0
    for blocks in between:
        if blocks:
            is_new_section = any(SECTION.match(bare(block.text)) for block in blocks)
            usual_marks = marks_for_each(blocks) or (0 if is_new_section else usual_marks)
            scene, left = blocks, next(filter(None, map(questions_sharing, blocks)), len(between))
        yield scene if left > 0 else (), usual_marks
        left -= 1


def _answers(
    parts: Sequence[QuestionPart], numbered: Sequence[Numbered], scheme: Sequence[Block], *, is_pdf: bool
) -> list[list[Answered]]:
    entries = {
        (one.section, one.number): one.blocks for one in by_number(scheme, is_pdf=is_pdf, is_scheme=True)[1]
    }
    ours = [(one.section, one.number) for one in numbered]
    letters = {} if numbered[-1].section else {(0, int(n)): text for n, text in key_in(scheme).items()}
    for place, part in zip(ours, parts, strict=True):
        if place in entries:
            entries[place] = _up_to_next(entries[place], place, entries)
        elif place in letters and part.choices:  # as in a grid
            entries[place] = [Block("text", scheme[0].line, letters[place])]
    listed = {*entries, *letters}
    last = {section: max(n for own, n in ours if own == section) for section, _ in ours}
    is_beyond = any(number > last.get(section, 0) for section, number in listed)
    if is_beyond or (listed and {section for section, _ in listed} != last.keys()):
        return [list(unanswered(part, ANOTHER_PAPER)) for part in parts]
    own = [entries.get(place, []) for place in ours]
    repeated = [repeats(part, blocks) for part, blocks in zip(parts, own, strict=True)]
    prints_questions = 2 * sum(repeated) > len(entries)
    return [
        list(
            unanswered(part, ANOTHER_QUESTION)
            if prints_questions and blocks and not is_repeated
            else answered(part, blocks)
        )
        for part, blocks, is_repeated in zip(parts, own, repeated, strict=True)
    ]


def _up_to_next(
    blocks: list[Block], place: tuple[int, int], entries: dict[tuple[int, int], list[Block]]
) -> list[Block]:
    """Answers may share a line. Then the rest of the line is taken off this one, and entered as the next."""
    following = place[0], (number := place[1] + 1)
    for index, block in enumerate(blocks if following not in entries else ()):
        if block.kind == "text" and (
            found := re.search(rf"(?<![=+×/-])(?:\s{number}[.)]|\n{number}(?: [-–—]|:))\s+(?=\S)", block.text)
        ):
            entries[following] = [block._replace(text=block.text[found.end() :]), *blocks[index + 1 :]]
            return [*blocks[:index], block._replace(text=block.text[: found.start()])]
    return blocks
