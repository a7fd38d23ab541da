"""What is inside one question: its parts, its choices, an answer under it, and where it ends."""

import re
from collections.abc import Sequence
from string import ascii_lowercase, ascii_uppercase
from typing import NamedTuple

from weakspot.material.blocks import Block, SourceQuestion, without
from weakspot.material.choices import OFFERS_CHOICES, first_choices
from weakspot.material.exams.marks import marks_in, without_marks, without_total
from weakspot.material.exams.numbering import EMPHASIS, SECTION
from weakspot.material.labels import ONE_ANSWER, QUESTIONS, TELLS
from weakspot.material.papers import questions_sharing
from weakspot.material.text import bare

_ROMAN = ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x")
_LABEL = re.compile(rf"{EMPHASIS}(?:Part )?\(?([A-Za-z]|[ivx]{{2,4}})(?:\)|\.(?={EMPHASIS}\s)){EMPHASIS}\s*")
_COMMAND = re.compile(
    r"(?:^|(?<=[.:] ))(?:briefly |hence,? )?"
    r"(?:calculate|compare|complete|compute|contrast|convert|define|derive"
    r"|describe|determine|differentiate|discuss|distinguish|draw|estimate|evaluate|explain|express|factori[sz]e"
    r"|find|give|identify|integrate|justify|label|list|name|outline|prove|show|simplify|sketch|solve|state"
    r"|suggest|translate|write)\b",
    re.I,
)
_FOR_EACH = re.compile(r"\beach of\b|\bfor each\b|\btrue or false\b", re.I)
_ANSWER_LABEL = re.compile(
    rf"{EMPHASIS}(?:{ONE_ANSWER.pattern}|key|explanation|rationale){EMPHASIS}:{EMPHASIS}\s*", re.I
)
_SETS_A_SCENE = re.compile(
    r"(?:use|read|refer to|consider) the following\b.*\bquestions\b|end of \w+\W*$", re.I
)


class QuestionPart(NamedTuple):
    """A question, or a part of one."""

    label: str
    stem: Sequence[Block]
    parts: Sequence["QuestionPart"] = ()
    choices: Sequence[Block] = ()
    right: Sequence[int] = ()  # the choices that are ticked or in bold
    answer: Sequence[Block] = ()  # that the paper itself prints under it


def read_part(label: str, blocks: Sequence[Block], depth: int = 0) -> tuple[QuestionPart, Sequence[Block]]:
    """The part, and the blocks at its end that belong to what comes next."""
    asking = blocks[: _answer_start(blocks)]
    for labels in (ascii_lowercase, ascii_uppercase, _ROMAN) if depth < 2 else ():
        stem, under = split_at(blocks, labels)
        if len(under) > 1 and len(stem) < len(asking) and _are_parts(stem, list(under.values())):
            return _with_parts(label, stem, under, depth)
    if found := first_choices(asking):
        question, after = found
        rest = [*after, *blocks[len(asking) :]]
        end = end_of(rest) if blocks[len(asking) :] else len(rest) - len(_after_marks(rest))
        stem, answer = [*question.stem, *rest[: min(end, len(after))]], rest[len(after) : end]
        return QuestionPart(label, stem, (), question.choices, question.right, unlabelled(answer)), rest[end:]
    end = end_of(blocks) if len(asking) < len(blocks) else end_of(blocks, at_any_heading=True)
    return QuestionPart(label, asking[:end], answer=unlabelled(blocks[len(asking) : end])), blocks[end:]


def as_part(question: SourceQuestion, label: str) -> QuestionPart:
    return QuestionPart(label, question.stem, (), question.choices, question.right, question.answer)


def split_at(
    blocks: Sequence[Block], labels: Sequence[str], *, may_skip: bool = False
) -> tuple[list[Block], dict[str, list[Block]]]:
    """What comes before the first of these labels, and what stands under each that comes in its turn."""
    before: list[Block] = []
    under: dict[str, list[Block]] = {}
    left = list(labels)
    for index, block in enumerate(blocks):
        found = _label_of(block)
        if found and under and found[1] == [*under][-1] and _LABEL.match(block.text, found.end()):
            block = without(block, _LABEL)  # as (a)(ii) follows (a)(i)
        elif found and found[1] in (left if may_skip else left[:1]) and not _is_roman(blocks, index, left):
            left = left[left.index(found[1]) + 1 :]
            under[found[1]] = []
            block = block._replace(kind="text", text=block.text[found.end() :], marker="")
        (under[[*under][-1]] if under else before).append(block)
    return before, under


def end_of(blocks: Sequence[Block], *, at_any_heading: bool = False) -> int:
    """Where a new section or a passage for later questions begins, or else the number of blocks."""
    for index, block in enumerate(blocks):
        text, is_heading = bare(block.text), block.kind == "heading"
        if is_heading and ONE_ANSWER.fullmatch(text.rstrip(":")):
            continue
        is_last = index == len(blocks) - 1
        opens = is_heading and (at_any_heading or is_last or QUESTIONS.fullmatch(text))
        if index and (opens or SECTION.match(text) or _SETS_A_SCENE.match(text) or questions_sharing(block)):
            return index
    return len(blocks)


def unlabelled(answer: Sequence[Block]) -> list[Block]:
    """From its "Answer:" on, if it has one, and without that. A line left blank to write on is no answer."""
    if (start := _answer_start(answer)) < len(answer):
        first, *rest = answer[start:]
        is_label = first.kind == "heading"
        answer = rest if is_label else [without(without(first, TELLS), _ANSWER_LABEL), *rest]
    return [block for block in answer if block.rows or re.search(r"[^\s._…]", bare(block.text) or block.text)]


def _answer_start(blocks: Sequence[Block]) -> int:
    for index, block in enumerate(blocks):
        is_heading = block.kind == "heading" and ONE_ANSWER.fullmatch(bare(block.text).rstrip(":"))
        is_labelled = block.kind == "text" and (TELLS.match(block.text) or _ANSWER_LABEL.match(block.text))
        if is_heading or is_labelled or block.zone.role == "solution":
            return index
    return len(blocks)


def _label_of(block: Block) -> re.Match[str] | None:
    return _LABEL.match(block.text) if block.kind in ("text", "heading") else None


def _is_roman(blocks: Sequence[Block], index: int, wanted: Sequence[str]) -> bool:
    """Whether an (i) where a letter is wanted is followed by (ii)."""
    own, *later = (found[1] for found in map(_label_of, blocks[index:]) if found)
    return own == "i" and "ii" not in wanted and later[:1] == ["ii"]


def _are_parts(stem: Sequence[Block], items: Sequence[Sequence[Block]]) -> bool:
    """Whether lettered items are each to be answered, where choices are to be picked from."""
    asked = " ".join(bare(without_marks(block).text) for block in stem).strip()
    texts = [bare(without_marks(item[0]).text) for item in items]
    if not asked or any(marks_in(item) or _answer_start(item) < len(item) for item in items[:-1]):
        return True
    if OFFERS_CHOICES.search(asked):
        return bool(_FOR_EACH.search(asked) and not asked.endswith("?"))
    if any("?" in text for text in texts):
        return True
    if asked.endswith("?") or "___" in asked:
        return False
    are_tasks = 2 * sum(bool(_COMMAND.match(text)) for text in texts) > len(texts)
    are_sentences = all(text.endswith(".") for text in (asked, *texts))  # a scene and tasks, in any language
    return are_tasks or are_sentences or bool(_COMMAND.search(asked) or _FOR_EACH.search(asked))


def _with_parts(
    label: str, stem: Sequence[Block], under: dict[str, list[Block]], depth: int
) -> tuple[QuestionPart, Sequence[Block]]:
    *earlier, last = under
    parts = []
    for name in earlier:
        part, rest = read_part(name, under[name], depth + 1)
        parts.append(part if part.parts else part._replace(stem=[*part.stem, *rest]))
    part, rest = read_part(last, without_total(under[last]), depth + 1)
    is_for_all = len(split_at(part.answer, list(under), may_skip=True)[1]) > 1
    if is_for_all or (part.answer and not any(one.answer or one.right for one in parts)):
        return QuestionPart(label, stem, [*parts, part._replace(answer=())], answer=part.answer), rest
    return QuestionPart(label, stem, [*parts, part]), rest


def _after_marks(blocks: Sequence[Block]) -> Sequence[Block]:
    """Without a first block that only gives the marks of the choices above it."""
    return blocks[1:] if blocks and blocks[0].text and not bare(without_marks(blocks[0]).text) else blocks
