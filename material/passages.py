"""What a file says at each place, and whether an answer can be found there."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Container, Iterator, Sequence
from typing import NamedTuple

from weakspot.engine.words import fold
from weakspot.material.blocks import Document
from weakspot.material.english import word_set
from weakspot.material.text import SPACELESS, bare, colon_after, word_count
from weakspot.trackers.markup import plain
from weakspot.trackers.sources import Unit

# A figure is one token with its sign, decimals and power, so that 5 is not found in -5, 0.5, 50 or 5².
_TOKEN = re.compile(
    rf"(?:(?<![\w)\]])-)?\d+(?:[.,]\d+)*[⁰¹²³⁴-⁹⁻]*|[{SPACELESS}]|[^\W\d{SPACELESS}]+|[^\s'\"`«»„‚]"
)
_TELLING_WORDS = 4
_LIST_MARKER = re.compile(r"^(?:-|\d+\.) ")


class Passage(NamedTuple):
    place: int
    kind: str  # as a block's
    text: str  # as `text.py` describes, but code is as written
    teaches: bool  # it states something, and is no exercise, wrong choice or small print
    section: str = ""  # the outermost heading above it

    @property
    def shown(self) -> str:
        return self.text if self.kind == "code" else bare(self.text)


def passages_of(document: Document, teaching: Container[int]) -> Iterator[Passage]:
    for block in document.blocks:
        teaches, section = block.line in teaching, "".join(block.section[:1])
        if block.text:
            kind = "text" if block.rows else block.kind  # a table's text is its caption
            yield Passage(document.place(block.line), kind, block.text, teaches, section)
        for row in block.rows:
            names = [block.rows[0].cell(n) if row is not block.rows[0] else "" for n in range(len(row.cells))]
            cells = (f"{name}{colon_after(name)} {row.cells[n]}".strip() for n, name in enumerate(names))
            yield Passage(document.place(row.line), "table", " | ".join(cells), teaches, section)


def folded(text: str) -> str:
    """Without its letter case, spacing and quote marks. `10²` stays apart from `102`."""
    return " ".join(_TOKEN.findall(fold(text).casefold()))


def holds(text: str, answer: str) -> bool:
    """Whether the text has the answer (which is Markdown), or each of its parts."""
    within = f" {folded(text)} "

    def has(part: str) -> bool:
        return f" {folded(part).rstrip(' .。')} " in within or not folded(part).strip(" .")

    lines = plain(answer).split("\n")
    return all(has(line) or all(map(has, re.split(r" \| |; ", _LIST_MARKER.sub("", line)))) for line in lines)


def around(passages: Sequence[Passage], unit: Unit, place: int, more: int = 0) -> Sequence[Passage]:
    """A whole page or slide. For a line or a time, the passage that it falls in, and `more` after that."""
    end = bisect_right(passages, place, key=_place)
    if unit in ("L", "t") and passages:
        end = max(end, 1)
        start = bisect_left(passages, passages[end - 1].place, key=_place)
        runs_into_it = start and passages[start - 1].place + passages[start - 1].text.count("\n") >= place
        return passages[start - bool(runs_into_it and unit == "L") : end + more]
    return passages[bisect_left(passages, place, key=_place) : end]


def is_at(passages: Sequence[Passage], unit: Unit, place: int, answer: str) -> bool:
    near = around(passages, unit, place, answer.count("\n") + (unit == "t"))
    return holds("\n".join(passage.shown for passage in near), answer)


def nearest(passages: Sequence[Passage], unit: Unit, place: int, cue: str, answer: str) -> int | None:
    """The place of the answer that is closest to where it was, if the file still has it."""
    if is_at(passages, unit, place, answer):
        return place
    opening = plain(answer).split("\n")[0]
    hint = max(re.findall(r"[a-z0-9]+", opening.casefold()), key=len, default="")
    # A short answer could be anywhere by chance, so it must stand among the words of its cue.
    context = word_set(cue) if word_count(answer) < _TELLING_WORDS else set()
    places = {one.place for one in passages if hint in one.shown.casefold()}
    for other in sorted(places, key=lambda n: (abs(n - place), n)):
        beside = " ".join(one.shown for one in around(passages, unit, other)) if context else ""
        if len(context & word_set(beside)) * 2 >= len(context) and is_at(passages, unit, other, answer):
            return other
    return None


def _place(passage: Passage) -> int:
    return passage.place
