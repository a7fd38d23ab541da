"""How a section's lines hang together, and which of them can stand in one answer."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile

from weakspot.points.recall.lines import LONGEST_ANSWER_WORDS, ProseLine
from weakspot.points.recall.signs import promised_by

Lines = Sequence[ProseLine]

LONGEST_NAME_WORDS, LONGEST_LABEL_WORDS = 6, 4
_MOST_SENTENCES, _MOST_BULLETS, _MOST_NAMES = 5, 8, 12
_WORDS_OF_A_GIST = 25


def words_in(lines: Lines) -> int:
    return sum(line.words for line in lines)


def fits(lines: Lines) -> bool:
    """Whether they are few enough for one answer."""
    most = _MOST_BULLETS if any(line.marker for line in lines) else _MOST_SENTENCES
    return words_in(lines) <= LONGEST_ANSWER_WORDS and len(lines) <= (
        _MOST_NAMES if are_names(lines) else most
    )


def are_names(lines: Lines) -> bool:
    """Whether they are a list of things, as against sentences about something."""
    return len(lines) > 1 and all(line.marker and line.words <= LONGEST_LABEL_WORDS for line in lines)


def opening_of(lines: Lines) -> list[ProseLine]:
    """As much of a paragraph or a bullet as fits in an answer, up to a line that can't stand in one."""

    def ends_at(n: int) -> bool:
        line, above = lines[n], lines[n - 1]
        if n and line.marker and line.level <= lines[0].level:
            return True
        is_prose = line.kind == above.kind == "text" and not (above.leads_in or above.runs_on or line.marker)
        return bool(n and is_prose and line.opens_a_paragraph) or not (line.is_sound and fits(lines[: n + 1]))

    end = next(filter(ends_at, range(len(lines))), len(lines))
    is_cut_short = end < len(lines) and not lines[end].opens_a_paragraph
    if is_cut_short and end > 1 and lines[end - 2].leads_in and lines[end - 1].kind == "text":
        end -= 2  # one sentence of the paragraph that was announced
    return usable(_with_promises_kept(lines[:end]) if is_cut_short else lines[:end])


def gist_of(lines: Lines) -> Lines:
    """The opening sentences of a paragraph that would make an answer by themselves, if it has more."""
    if any(line.marker or line.kind != "text" or line.leads_in or promised_by(line.text) for line in lines):
        return []
    ends = (n for n in range(2, len(lines)) if words_in(lines[:n]) >= _WORDS_OF_A_GIST)
    return next((lines[:n] for n in ends if not lines[n - 1].runs_on), [])


def groups(lines: Lines) -> Iterator[Lines]:
    """A paragraph or list item, with what is nested in it, what it leads into and what refers to it."""
    start = 0
    for index, (above, line) in enumerate(pairwise(lines), 1):
        first = lines[start]
        is_a_name = above is first and first.words <= LONGEST_NAME_WORDS
        is_announced = above.leads_in or above.asks or first.marker or is_a_name or above.level > first.level
        goes_on = not line.opens_a_paragraph or (line.leans and line.level >= first.level)
        if not (
            goes_on or (line.level > first.level and is_announced) or (above.leads_in and not line.marker)
        ):
            yield lines[start:index]
            start = index
    if lines:
        yield lines[start:]


def usable(lines: Lines) -> list[ProseLine]:
    """The sound lines that have all that they depend on, and all that they lead into."""
    parents = [_parent(lines, index) for index in range(len(lines))]
    has_its_own: list[bool] = []
    for line, parent in zip(lines, parents, strict=True):
        # A sentence that is left out may have changed the subject for the rest of its paragraph.
        is_after_a_gap = not line.opens_a_paragraph and has_its_own[-1:] == [False]
        stands = not line.leans or (line.kind == "text" and bool(line.marker))
        is_whole = stands if parent is None else has_its_own[parent]
        has_its_own.append(line.is_sound and is_whole and not is_after_a_gap)
    kept: set[int | None] = set()
    for index, line in reversed(list(enumerate(lines))):
        if index in kept or (has_its_own[index] and not (line.leads_in or line.runs_on)):
            kept |= {index, parents[index]}
    left = [line for index, line in enumerate(lines) if index in kept]
    return left if not lines or len(lines) - 1 in kept else _with_promises_kept(left)


def _with_promises_kept(lines: Lines) -> list[ProseLine]:
    """Lines that were cut short, up to any later "There are two reasons" that now lacks one."""
    broken = (n for n in range(1, len(lines)) if len(lines) - n <= promised_by(lines[n].text))
    return list(lines[: next(broken, len(lines))])


def folded(lines: Lines) -> list[ProseLine]:
    """A label is nothing to tick by itself, so it goes on one line with the bullets under it."""
    folded, at = list[ProseLine](), 0
    while at < len(lines):
        line = lines[at]
        is_a_label = (
            line.marker and line.words <= LONGEST_LABEL_WORDS and not re.search("[.=;]|:.", line.text)
        )
        if inner := _nested_in(line, lines[at + 1 :]) if is_a_label else []:
            text = f"{line.text.rstrip(':：')}: {_in_one_line(inner)}"
            covers = range(line.covers.start, inner[-1].covers.stop)
            line = line._replace(text=text, words=line.words + words_in(inner), covers=covers)
        folded.append(line)
        at += 1 + len(inner)
    return folded


def _nested_in(line: ProseLine, later: Lines) -> list[ProseLine]:
    return list(takewhile(lambda one: one.kind == "text" and one.marker and one.level > line.level, later))


def _in_one_line(bullets: Lines) -> str:
    """What is nested in a bullet goes in brackets, or it would seem to be said of the label."""
    said, at = [], 0
    while at < len(bullets):
        bullet, inner = bullets[at], _nested_in(bullets[at], bullets[at + 1 :])
        said.append(f"{bullet.text.rstrip(':：')} ({_in_one_line(inner)})" if inner else bullet.text)
        at += 1 + len(inner)
    return "; ".join(said)


def _parent(lines: Lines, index: int) -> int | None:
    """The line that this one can't be understood without."""
    line, above = lines[index], lines[index - 1]
    if index and (line.leans or (above.leads_in and line.level >= above.level)):
        return index - 1
    return next((n for n in reversed(range(index)) if lines[n].level < line.level), None)
