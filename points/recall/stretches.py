"""A section's lines in stretches that each make one answer: a short section, a list, or a paragraph's run."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from weakspot.points.recall.lines import LONGEST_ANSWER_WORDS, ProseLine
from weakspot.points.recall.signs import announced_by, connects, is_talk, promises_several

IsTaught = Callable[[ProseLine], bool]  # whether a line has a point already

_MOST_SENTENCES, _MOST_BULLETS = 5, 8
_SLIGHT_WORDS, _NEAR_LINES = 30, 12
_WORDS_OF_A_QUESTION = range(6, 41)
_LONGEST_LEAD_WORDS, _LONGEST_NAME_WORDS, _LONGEST_LABEL_WORDS = 30, 6, 4


class Stretch(NamedTuple):
    lines: Sequence[ProseLine]
    lead: ProseLine | None = None  # the question, the name or the words that the lines stand under
    is_whole: bool = False  # it is all that its section says

    @property
    def words(self) -> int:
        return sum(line.words for line in self.lines)

    @property
    def is_a_list(self) -> bool:
        return any(line.marker for line in self.lines)

    @property
    def fits(self) -> bool:
        most = _MOST_BULLETS if self.is_a_list else _MOST_SENTENCES
        return self.words <= LONGEST_ANSWER_WORDS and len(self.lines) <= most


def stretches_of(lines: Sequence[ProseLine], is_taught: IsTaught) -> list[Stretch]:
    groups = list(_groups(lines))
    parts = [stretch for group in groups for stretch in _within(group)]
    parts = [part for part in parts if _is_news(part, is_taught)]
    whole = Stretch(_folded([line for group in groups for line in _usable(group)]), is_whole=True)
    is_all_asked = bool(lines) and lines[0].asks and len(groups) == 1
    is_most_of_it = whole.words * 2 > Stretch([line for line in lines if line.kind == "text"]).words
    if whole.fits and is_most_of_it and _is_news(whole, is_taught) and not is_all_asked:
        return parts if len(groups) == len(parts) == 1 and parts[0].lead else [whole]
    stretches: list[Stretch] = []
    for part in parts:
        if stretches and _go_together(stretches[-1], part):
            part = Stretch([*stretches.pop().lines, *part.lines])
        stretches.append(part)
    return stretches


def _is_news(stretch: Stretch, is_taught: IsTaught) -> bool:
    return sum(line.words for line in stretch.lines if is_taught(line)) * 2 < stretch.words


def _groups(lines: Sequence[ProseLine]) -> Iterator[Sequence[ProseLine]]:
    """A paragraph or list item, with what is nested in it, what it leads into and what refers to it."""
    start = 0
    for index, (above, line) in enumerate(pairwise(lines), 1):
        first = lines[start]
        is_a_name = above is first and first.words <= _LONGEST_NAME_WORDS
        is_announced = above.leads_in or above.asks or first.marker or is_a_name or above.level > first.level
        goes_on = not line.opens_a_paragraph or (line.leans and line.level >= first.level)
        if not (
            goes_on or (line.level > first.level and is_announced) or (above.leads_in and not line.marker)
        ):
            yield lines[start:index]
            start = index
    if lines:
        yield lines[start:]


def _within(group: Sequence[ProseLine]) -> Iterator[Stretch]:
    """A list under a question, a name or a lead-in is asked by those words."""
    start = next((n for n, line in enumerate(group) if line.level > group[0].level), 0)
    lead, items = group[start - 1], group[start:]
    is_a_lead = lead.asks or (lead.is_sound and (lead.leads_in or lead.words <= _LONGEST_NAME_WORDS))
    is_clear = is_a_lead and lead.words <= _LONGEST_LEAD_WORDS and not (lead.leans or is_talk(lead.text))
    if not (start and is_clear and all(line.level > lead.level for line in items)):
        yield from _runs(group)
        return
    yield from _runs(group[: start - 1])
    usable = _usable(items)
    listed = Stretch(_folded(usable), lead)
    if not listed.fits:
        yield from (part for inner in _groups(items) for part in _within(inner))
    elif len(usable) * 4 >= len(items) * 3:
        yield listed


def _usable(lines: Sequence[ProseLine]) -> list[ProseLine]:
    """The sound lines that have all that they depend on, and all that they lead into."""
    parents = [_parent(lines, index) for index in range(len(lines))]
    has_its_own: list[bool] = []
    for line, parent in zip(lines, parents, strict=True):
        stands = not line.leans or (line.kind == "text" and bool(line.marker))
        has_its_own.append(line.is_sound and (stands if parent is None else has_its_own[parent]))
    kept: set[int | None] = set()
    for index, line in reversed(list(enumerate(lines))):
        if index in kept or (has_its_own[index] and not (line.leads_in or line.runs_on)):
            kept |= {index, parents[index]}
    return [line for index, line in enumerate(lines) if index in kept]


def _folded(lines: Sequence[ProseLine]) -> list[ProseLine]:
    """A label is nothing to tick by itself, so it goes on one line with the bullets under it."""
    folded: list[ProseLine] = []
    joint = ""  # while bullets are being added to a label
    for line in lines:
        if joint and line.kind == "text" and line.marker and line.level > folded[-1].level:
            label = folded.pop()
            folded.append(
                label._replace(
                    text=f"{label.text.rstrip(':：')}{joint}{line.text}", words=label.words + line.words
                )
            )
            joint = "; "
        else:
            is_a_label = (
                line.marker and line.words <= _LONGEST_LABEL_WORDS and not re.search("[.=;]|:.", line.text)
            )
            folded.append(line)
            joint = ": " if is_a_label else ""
    return folded


def _parent(lines: Sequence[ProseLine], index: int) -> int | None:
    """The line that this one can't be understood without."""
    line, above = lines[index], lines[index - 1]
    if index and (line.leans or (above.leads_in and line.level >= above.level)):
        return index - 1
    return next((n for n in reversed(range(index)) if lines[n].level < line.level), None)


def _runs(lines: Sequence[ProseLine]) -> Iterator[Stretch]:
    """A question in a paragraph, or a sentence that announces a topic, leads the sentences after it."""
    starts = [n for n, line in enumerate(lines) if n and not line.marker and _is_a_prompt(line)]
    for start, end in pairwise([0, *starts, len(lines)] if lines else []):
        own = lines[start:end]
        lead = own[0] if _is_a_prompt(own[0]) else None
        stretches = list(_cut(_usable([lead._replace(is_sound=True), *own[1:]] if lead else own)))
        if lead and stretches and stretches[0].lines[0].text == lead.text:
            answer = stretches.pop(0).lines[1:]
            yield from (
                [Stretch(answer, lead)]
                if answer and answer[0] == own[1] and not connects(answer[0].text)
                else []
            )
        yield from stretches


def _is_a_prompt(line: ProseLine) -> bool:
    is_a_question = (
        line.asks
        and not (line.follows_on or is_talk(line.text) or line.text.count(",") > 1)
        and line.words in _WORDS_OF_A_QUESTION
    )
    return is_a_question or len(announced_by(line.text).split()) > 1


def _cut(lines: Sequence[ProseLine]) -> Iterator[Stretch]:
    """Where a line begins afresh. What runs on for too long without such a line loses its end."""
    top = min((line.level for line in lines), default=0)
    while lines:
        end = next((n for n in range(1, len(lines)) if not Stretch(lines[: n + 1]).fits), len(lines))
        afresh = (n for n in range(1, len(lines)) if lines[n].level == top and not lines[n].follows_on)
        starts = [n for n in afresh if not lines[n - 1].leads_in]
        end = max((n for n in starts if end / 2 <= n <= end < len(lines)), default=end)
        if own := _usable(lines[:end]):
            is_half_told = len(own) < len(lines) and promises_several(own[0].text)
            yield from [] if is_half_told else [Stretch(own)]
        lines = lines[next((n for n in starts if n >= end), len(lines)) :]


def _go_together(one: Stretch, other: Stretch) -> bool:
    """Bullets do, and a stretch that is too slight for a point of its own joins its neighbour."""
    are_bullets = one.lines[0].marker and other.lines[0].marker
    is_slight = min(one.words, other.words) < _SLIGHT_WORDS and one.is_a_list == other.is_a_list
    is_near = other.lines[0].place - one.lines[-1].place <= _NEAR_LINES
    return (
        bool(are_bullets or (is_slight and is_near))
        and not (one.lead or other.lead)
        and Stretch([*one.lines, *other.lines]).fits
    )
