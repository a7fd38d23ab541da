"""Which parts of a section are asked, and in which form. A part for which no cue is clear is not asked."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby, takewhile
from typing import NamedTuple

from weakspot.material.text import bare
from weakspot.points.recall import cues
from weakspot.points.recall.cues import Asking, parts_of
from weakspot.points.recall.lines import ProseLine
from weakspot.points.recall.signs import connects, promised_by
from weakspot.points.recall.stretches import (
    Lines,
    are_names,
    fits,
    folded,
    groups,
    opening_of,
    usable,
    words_in,
)

_MOST_OF_A_SECTION, _MOST_OF_A_LIST = 0.55, 0.7
_WORDS_OF_A_QUESTION = range(6, 41)
_MOST_LABELS, _OPENING_BULLETS = 3, 5


class Surroundings(NamedTuple):
    heading: str
    is_first: bool  # under that heading, which names nothing later, such as a slide that carries on
    is_news: Callable[[Lines], bool]  # whether most of some lines have no point yet

    def by_heading(self, lines: Lines) -> Asking | None:
        if not (self.is_first and lines and fits(lines) and self.is_news(lines)):
            return None
        carries_on = connects(lines[0].text) or re.match(r"(?:This|These|That|Then)\b", bare(lines[0].text))
        return None if carries_on else cues.by_heading(self.heading, lines)


def askings_of(lines: Lines, around: Surroundings) -> Iterator[Asking]:
    """A short section is asked whole by its heading, unless it is all lists that have leads of their own."""
    parts = list(groups(lines))
    general = takewhile(lambda part: not bare(part[0].text).startswith("Example") or part[0].marker, parts)
    whole = folded([line for part in general for line in usable(part)])
    is_led = all(
        _start_of_items(part) == 1
        and (len(parts) == 1 or not part[0].marker)
        and cues.by_lead(part[0], folded(usable(part[1:])))
        for part in parts
    )
    is_whole = not (is_led or lines[0].asks) and _is_most_of(whole, lines, _MOST_OF_A_SECTION)
    asking = around.by_heading(whole) if is_whole else None
    yield from [asking] if asking else _of_parts(parts, around)


def _of_parts(parts: Sequence[Lines], around: Surroundings) -> Iterator[Asking]:
    later = around._replace(is_first=False)
    for are_bullets, run in groupby(parts, key=lambda part: bool(part[0].marker) and len(folded(part)) == 1):
        if are_bullets:
            yield from _of_bullets([part for part in map(usable, run) if part], around)
        for part in () if are_bullets else run:
            yield from _of_part(part, around)
            around = later
        around = later


def _of_part(part: Lines, around: Surroundings) -> Iterator[Asking]:
    start = _start_of_items(part)
    yield from _of_prose(part[: start - 1] if start else part, around)
    if start:
        yield from _of_list(part[start - 1], part[start:], around._replace(is_first=False))


def _start_of_items(part: Lines) -> int:
    """Where a list begins that runs to the end of the part, or 0."""
    start = next((n for n, line in enumerate(part) if line.level > part[0].level), 0)
    return start if all(line.level > part[0].level for line in part[start:]) else 0


def _of_list(lead: ProseLine, items: Lines, around: Surroundings) -> Iterator[Asking]:
    """A list that is too long, or whose items have points, is asked for their names and item by item."""
    listed, inner = folded(usable(items)), list(groups(items))
    is_whole = listed and fits(listed) and _is_most_of(listed, items, _MOST_OF_A_LIST)
    if is_whole and around.is_news(listed) and (asking := cues.by_lead(lead, listed)):
        yield asking
        return
    names = [part[0]._replace(text=cues.label_of(folded(part)[0]), words=1) for part in inner]
    if are_names(names) and all(name.text for name in names) and promised_by(lead.text):
        yield from filter(None, [cues.by_lead(lead, names)])
    yield from _of_parts(inner, around)


def _of_bullets(parts: Sequence[Lines], around: Surroundings) -> Iterator[Asking]:
    """Those that open a section go by its heading, and the others by what each is about."""
    lines = [folded(part)[0] for part in parts]
    opening = lines if fits(lines) or are_names(lines) else lines[:_OPENING_BULLETS]
    is_cut = len(opening) < len(lines) and cues.by_labels(lines[:2])
    asking = around.by_heading(opening) if len(opening) > 1 and not is_cut else None
    yield from filter(None, [asking])
    later = around._replace(is_first=False)
    left = [part for part in parts[len(opening) if asking else 0 :] if around.is_news(part)]
    while left:
        runs = ([folded(part)[0] for part in left[:size]] for size in range(_MOST_LABELS, 1, -1))
        asking = next(filter(None, (cues.by_labels(run) for run in runs if len(run) > 1 and fits(run))), None)
        yield from [asking] if asking else _of_part(left[0], around if left[0] is parts[0] else later)
        left = left[len(asking.lines) if asking else 1 :]


def _of_prose(lines: Lines, around: Surroundings) -> Iterator[Asking]:
    """A paragraph is asked from its start, and from each later sentence that has a cue of its own."""
    at = 0
    while at < len(lines):
        line, above = lines[at], lines[at - 1]
        is_after_talk = at == 1 and not (above.is_sound or above.asks or line.follows_on)
        opens = line.opens_a_paragraph or is_after_talk
        asking = _by_question(lines[at:]) if line.asks else _by_opening(lines[at:], around, opens=opens)
        yield from filter(None, [asking])
        at = lines.index(asking.lines[-1], at) + 1 if asking else at + 1
        around = around._replace(is_first=False)


def _by_question(lines: Lines) -> Asking | None:
    question = lines[0]
    is_plain = (
        question.words in _WORDS_OF_A_QUESTION and not question.follows_on and question.text.count(",") < 2
    )
    answer = opening_of([question._replace(is_sound=True), *lines[1:]])[1:]
    return cues.by_lead(question, answer) if is_plain and answer and not connects(answer[0].text) else None


def _by_opening(lines: Lines, around: Surroundings, *, opens: bool) -> Asking | None:
    """Up to the next sentence that brings in a term. Of "three kinds", all are asked or none."""
    first, is_a_set = lines[0], promised_by(lines[0].text)
    afresh = (
        n for n in range(2, len(lines)) if not is_a_set and lines[n].is_sound and cues.by_term([lines[n]])
    )
    own = lines[: next(afresh, len(lines))]
    told = opening_of(own)
    if told[:1] != [first]:
        return None
    if is_a_set and any(line.is_sound or not line.opens_a_paragraph for line in own[len(told) :][:1]):
        return cues.by_stem([first]) if re.search(r"[:：]|分为|包括", first.text) else None
    named, said = parts_of(around.heading), parts_of(bare(first.text))
    is_on_topic = len(named & said) * 2 > len(named)
    is_its_subject = bare(first.text).casefold().startswith(around.heading.casefold())
    is_told = len(told) > 2 or len(told) * 2 >= len(own) or told[-1].leans
    is_a_claim = is_told and (opens or is_a_set) and bool(named & said or not connects(first.text))
    return (
        (around.by_heading(told) if is_on_topic and (len(told) > 1 or is_its_subject) else None)
        or (labelled._replace(lines=told) if (labelled := cues.by_labels([first])) else None)
        or cues.by_term(told)
        or (cues.by_formula(told) if named & said else None)
        or cues.by_stem(told)
        or (cues.by_claim(told) if is_a_claim else None)
    )


def _is_most_of(kept: Lines, lines: Lines, share: float) -> bool:
    return words_in(kept) >= share * words_in([line for line in lines if line.kind == "text"])
