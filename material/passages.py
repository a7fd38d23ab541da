"""What a file says at each place, and whether an answer can be found there."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import takewhile
from operator import attrgetter
from typing import NamedTuple

from weakspot.engine.words import fold
from weakspot.material.blocks import Block, Document, Purpose
from weakspot.material.english import word_set
from weakspot.material.text import SPACELESS, bare, colon_after, markdown, word_count
from weakspot.trackers.markup import plain
from weakspot.trackers.sources import Unit

# A figure is one token with its sign, decimals and power, so that 5 is not found in -5, 0.5, 50 or 5².
_TOKEN = re.compile(
    rf"(?:(?<![\w)\]])-)?\d+(?:[.,]\d+)*[⁰¹²³⁴-⁹⁻]*|[{SPACELESS}]|[^\W\d{SPACELESS}]+|[^\s'\"`«»„‚]"
)
_TELLING_WORDS = 4
_place = attrgetter("place")
LIST_MARKER = re.compile(r"^(?:-|\d+\.) ")

SPAN_JOINT = " … "  # between the parts of an answer that are apart in its sources
_PARTS = re.compile(rf" \| |[;:] | \(|\)(?=[;)]|$)|{SPAN_JOINT}")


class Passage(NamedTuple):
    place: int
    kind: str  # as a block's
    text: str  # as `text.py` describes, but code is as written
    purpose: Purpose
    section: int = 0  # its index among the file's sections
    level: int = 0  # as a block's
    marker: str = ""

    @property
    def shown(self) -> str:
        return self.text if self.kind == "code" else bare(self.text)

    @property
    def markdown(self) -> str:
        return markdown(self.text)

    @property
    def teaches(self) -> bool:
        return self.purpose == "fact"


def passages_of(document: Document, block: Block) -> Iterator[Passage]:
    """The block itself or, of a table, its caption and each row with its columns' names."""
    if block.text:
        kind = "text" if block.rows else block.kind
        yield Passage(
            document.place(block.line), kind, block.text, block.purpose, 0, block.level, block.marker
        )
    for row in block.rows:
        names = [block.rows[0].cell(n) if row is not block.rows[0] else "" for n in range(len(row.cells))]
        cells = (f"{name}{colon_after(name)} {row.cells[n]}".strip() for n, name in enumerate(names))
        yield Passage(document.place(row.line), "table", " | ".join(cells), block.purpose, 0, block.level)


@lru_cache(maxsize=4096)
def folded(text: str) -> str:
    """Without its letter case, spacing and quote marks. `10²` stays apart from `102`."""
    return " ".join(_TOKEN.findall(fold(text).casefold()))


def holds(text: str, answer: str) -> bool:
    """Whether the text has the answer (which is Markdown), or each of its parts."""
    within = f" {folded(text)} "

    def has(part: str) -> bool:
        return f" {folded(part).rstrip(' .。')} " in within or not folded(part).strip(" .")

    lines = plain(answer).split("\n")
    return all(has(line) or all(map(has, _PARTS.split(LIST_MARKER.sub("", line)))) for line in lines)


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
    """Whether the answer, or one of its spans, begins at this place. It may run on through the section."""
    near = around(passages, unit, place, answer.count("\n") + (unit == "t"))
    here = "\n".join(passage.shown for passage in near)
    if not near or holds(here, answer):
        return bool(near)
    later = passages[passages.index(near[-1], bisect_left(passages, near[-1].place, key=_place)) + 1 :]
    rest = "\n".join(one.shown for one in takewhile(lambda one: one.section == near[-1].section, later))
    return any(opens_in(here, span) and holds(f"{here}\n{rest}", span) for span in answer.split(SPAN_JOINT))


def opens_in(text: str, span: str) -> bool:
    """Whether the text has the span's first line, or ends with the beginning of that line."""
    line = _PARTS.split(LIST_MARKER.sub("", span.partition("\n")[0]))[0]
    wanted, ending = folded(plain(line)).split(), folded(text).split()
    sizes = range(1, min(len(wanted), len(ending) + 1))
    return holds(text, line) or any(ending[-size:] == wanted[:size] for size in sizes)


def nearest(passages: Sequence[Passage], unit: Unit, place: int, cue: str, answer: str) -> int | None:
    """The place of the answer, or of one of its spans, that is closest to where it was."""
    if is_at(passages, unit, place, answer):
        return place
    openings = (plain(span).split("\n")[0].casefold() for span in answer.split(SPAN_JOINT))
    hints = [
        max(re.findall(r"[a-z0-9]+", opening)[:_TELLING_WORDS], key=len, default="") for opening in openings
    ]
    # A short answer could be anywhere by chance, so it must stand among the words of its cue.
    context = word_set(cue) if word_count(answer) < _TELLING_WORDS else set()
    places = {one.place for one in passages if any(hint in one.shown.casefold() for hint in hints)}
    for other in sorted(places, key=lambda n: (abs(n - place), n)):
        beside = " ".join(one.shown for one in around(passages, unit, other)) if context else ""
        if len(context & word_set(beside)) * 2 >= len(context) and is_at(passages, unit, other, answer):
            return other
    return None
