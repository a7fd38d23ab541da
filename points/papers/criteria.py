"""The marking points of a mark scheme's answer, each with its share of the question's marks."""

import re
from collections.abc import Sequence

from weakspot.material.blocks import Block, render
from weakspot.material.english import NUMBER_WORDS
from weakspot.material.exams.marks import marks_in, without_marks
from weakspot.material.text import bare, is_wordy, markdown, sentences, word_count
from weakspot.points.papers.paper import MarkingPoint

_AWARD = re.compile(r"\s*(?:[\[(](\d(?:\.5)?)(?: marks?| points?| pts?)?[\])]|\b[MAB](\d)$)[;,.]?(?=\s|$)")
_ANY = re.compile(r"\bany (\w+)\b(?: \w+){0,3}? ?(?:from|of|:)", re.I)
_TO_THE_MARKER = re.compile(
    r"\W*(?:accept|allow|ignore|reject|do not|don't|award|deduct|note\b|max)|.*\b(?:marks?|credit)\b", re.I
)
_MOST, _FEWEST_WORDS = 10, 3


def marking_points(answer: Sequence[Block], marks: float) -> list[MarkingPoint]:
    """Those that the scheme gives marks to, or else its bullets or sentences.

    A calculation is one point, since a right answer need not take the same steps. With "any two from", the
    points add up to more than the marks.
    """
    whole = [MarkingPoint(render([without_marks(block) for block in answer]).strip(), marks)]
    if any(block.kind != "text" for block in answer):
        return whole
    awarded = [point for block in answer for point in _awarded(block.text)]
    if len(awarded) > 1 and sum(point.marks for point in awarded) >= marks:
        return awarded
    texts = [without_marks(block).text for block in answer if block.marker]
    if len(texts) < 2:
        prose = [one for block in answer for one, _ in sentences(without_marks(block).text, 0)]
        texts = [one for text in prose if not _TO_THE_MARKER.match(bare(text)) for one in text.split("; ")]
        is_prose = all(is_wordy(one) and "=" not in one and word_count(one) >= _FEWEST_WORDS for one in texts)
        if marks <= 1 or not is_prose:
            return whole
    if not 1 < len(texts) <= _MOST:
        return whole
    wanted = min(_how_many(answer) or len(texts), len(texts))
    return [MarkingPoint(markdown(text), marks / wanted) for text in texts]


def marks_given_by(answer: Sequence[Block]) -> float:
    """What the scheme says that an answer is worth, for a paper that does not. It is 0 if it does not say."""
    return (
        0
        if _how_many(answer)
        else marks_in(answer) or sum(one.marks for block in answer for one in _awarded(block.text))
    )


def _awarded(text: str) -> list[MarkingPoint]:
    """The stretches that are each followed by a mark, such as "(1)"."""
    points, start = [], 0
    for found in _AWARD.finditer(text):
        says = markdown(text[start : found.start()]).strip()
        if says and (found[0][0].isspace()):  # as "f(1)" is not
            points.append(MarkingPoint(says, float(found[1] or found[2])))
            start = found.end()
    return points


def _how_many(answer: Sequence[Block]) -> int:
    found = next(filter(None, (_ANY.search(bare(block.text)) for block in answer)), None)
    word = found[1].lower() if found else ""
    return int(word) if word.isdecimal() else NUMBER_WORDS.get(word, int(word == "one"))
