"""Find a paper's questions, or a mark scheme's answers, by their numbers."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from weakspot.material.blocks import Block
from weakspot.material.text import END_STRESS, STRONG, bare

EMPHASIS = f"[{STRONG}-{END_STRESS}]*"
SECTION = re.compile(r"(?i:section|part|teil|partie|parte) ([A-Z]|[IVX]+|\d)\b")

_WORD = r"(?i:q|question|problem|exercise|task|aufgabe|frage|exercice|pregunta|ejercicio)"
_NAMED = rf"\.? ?#?(?P<number>\d{{1,3}})(?![.,]?\d|(?-i: [a-z]{{2}})){EMPHASIS}(?:[.):]| [-–—])?"
_IN_A_PAPER = re.compile(rf"{EMPHASIS}{_WORD}{_NAMED}{EMPHASIS}\s*")
_IN_A_SCHEME = re.compile(rf"{EMPHASIS}(?:{_WORD}|(?i:answer|solution)(?: to {_WORD})?){_NAMED}{EMPHASIS}\s*")
_PLAIN = re.compile(
    rf"{EMPHASIS}(?P<number>\d{{1,3}})(?:[.)](?={EMPHASIS}(?:\s|$|\(|[A-Z]))|[．、]|(?= ?\([a-z]\))"
    rf"|(?=[a-h][.)]{EMPHASIS}\s)|(?<={STRONG}\d)\x02|(?<={STRONG}\d\d)\x02){EMPHASIS}\s*"
)
_UNPUNCTUATED = re.compile(rf"(?P<number>\d{{1,2}})(?:\s+(?={EMPHASIS}[A-Z])|$)")
_CONTINUED = re.compile(r"\W*cont(?:inued|'d|d)?\W*$", re.I)
_GOES_ON = re.compile(rf"{EMPHASIS}\(?[a-z][.)]")
_RULES = re.compile(r"\b(?:instructions?|directions|rules|advice|information (?:for|to))\b", re.I)
_LONGEST_JUMP = 3


@dataclass
class Numbered:
    section: int  # counts from 0, and goes up where the numbers begin again
    number: int
    blocks: list[Block] = field(default_factory=list)  # up to the next number, and without its own


class _Start(NamedTuple):
    position: int  # of its block
    number: int
    style: tuple[bool, int]  # whether it has a word such as "Question", and how deep it is in lists
    rest: Block


def by_number(
    blocks: Sequence[Block], *, is_pdf: bool, is_scheme: bool = False
) -> tuple[list[Block], list[Numbered]]:
    """What comes before the first number, and what stands under each. A question keeps its own lists."""
    patterns = (_IN_A_SCHEME if is_scheme else _IN_A_PAPER, _PLAIN)
    starts = list(_starts(blocks, patterns, is_pdf=is_pdf))
    if len(starts) < 2:
        starts = list(_starts(blocks, (*patterns, _UNPUNCTUATED), is_pdf=is_pdf))
    starts = [start for start in starts if start.number]
    chosen = {
        start.position: (section, start)
        for section, start in _outermost(_without_rules(starts, blocks), blocks, is_pdf, is_scheme)
    }
    before: list[Block] = []
    found: list[Numbered] = []
    for index, block in enumerate(blocks):
        if index in chosen:
            section, start = chosen[index]
            if not found or (found[-1].section, found[-1].number) != (section, start.number):
                found.append(Numbered(section, start.number))
            block = start.rest._replace(text="") if _CONTINUED.match(bare(start.rest.text)) else start.rest
        (found[-1].blocks if found else before).append(block)
    return before, found


def opens_with_a_number(block: Block) -> bool:
    return any(_starts([block], (_IN_A_SCHEME, _PLAIN), is_pdf=False))


def _starts(
    blocks: Sequence[Block], patterns: Sequence[re.Pattern[str]], *, is_pdf: bool
) -> Iterator[_Start]:
    """A PDF's depths are only guessed from its margins, so they tell nothing here."""
    for index, block in enumerate(blocks):
        depth = 0 if is_pdf else -1 if block.kind == "heading" else max(block.level, 1)
        rest = block._replace(marker="", kind="text" if block.kind == "heading" else block.kind)
        if block.marker.isdigit():
            yield _Start(index, int(block.marker), (False, depth), rest)
            continue
        matches = (pattern.match(block.text) for pattern in patterns if block.kind in ("text", "heading"))
        if found := next(filter(None, matches), None):
            style = found.re is patterns[0], depth
            yield _Start(index, int(found["number"]), style, rest._replace(text=block.text[found.end() :]))


def _without_rules(starts: Sequence[_Start], blocks: Sequence[Block]) -> Sequence[_Start]:
    """A cover often numbers its instructions."""
    end = _end_of_run(starts, 0)
    if end >= len(starts) or starts[end].number != 1:
        return starts
    above = " ".join(bare(block.text) for block in blocks[: starts[0].position])
    asks = any("?" in block.text for block in blocks[starts[0].position : starts[end].position])
    is_outranked = starts[end].style[0] and not starts[0].style[0]
    is_parted = any(SECTION.match(bare(block.text)) for block in blocks[: starts[0].position])
    return starts[end:] if not (asks or is_parted) and (_RULES.search(above) or is_outranked) else starts


def _end_of_run(starts: Sequence[_Start], first: int) -> int:
    """Where the numbers from this one on stop counting up in one style."""
    end = first + 1
    while end < len(starts) and starts[end][1:3] == (starts[end - 1].number + 1, starts[first].style):
        end += 1
    return end


def _outermost(
    starts: Sequence[_Start], blocks: Sequence[Block], is_pdf: bool, is_scheme: bool
) -> Iterator[tuple[int, _Start]]:
    """The starts that are a question's, each with its section."""
    section, at, last = 0, 0, None
    while at < len(starts):
        start, end = starts[at], _end_of_run(starts, at)
        step = start.number - last.number if last else 1
        if last and step == 0 and start.style == last.style and _continues(start):
            pass
        elif last and start.number == 1:
            between = blocks[last.position + 1 : start.position]
            has_heading = any(one.kind == "heading" or SECTION.match(bare(one.text)) for one in between)
            resumes = end < len(starts) and starts[end][1:3] == (last.number + 1, last.style)
            is_alike = start.style == last.style
            is_named = any(SECTION.match(bare(one.text)) for one in between)
            if resumes or not (is_named or (is_alike and (has_heading or not is_pdf))):
                at = end if resumes or not is_alike else min(end, at + last.number)
                continue
            section += 1
        elif last and step != 1:
            is_skipped = not any(last.number < one.number < start.number for one in starts[at:])
            if (
                step < 1
                or start.style != last.style
                or not is_skipped
                or (step > _LONGEST_JUMP and not is_scheme)
            ):
                at += 1
                continue
        yield section, start
        at, last = at + 1, start


def _continues(start: _Start) -> bool:
    """As `1(b)` does after `1(a)`, and `Question 1 (continued)`."""
    return bool(_GOES_ON.match(start.rest.text) or _CONTINUED.match(bare(start.rest.text)))
