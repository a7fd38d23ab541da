"""A document as a flat list of located blocks, whatever format it came in."""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

from weakspot.material.figures.model import Figure
from weakspot.material.text import markdown, word_count
from weakspot.trackers.markup import code_lines
from weakspot.trackers.sources import Unit

Role = Literal["", "problem", "solution", "box", "aside"]  # a box is content, and an aside is not
# A fact is stated as true. A doubt is a choice or a myth, which may well be false.
# A figure's text was read off its picture.
Purpose = Literal["fact", "question", "doubt", "speech", "furniture", "figure"]
Kind = Literal["slides", "notes", "captions", "exercise", "card"]


class Zone(NamedTuple):
    """The part of a book that a block is in, where the markup says so."""

    role: Role = ""
    start: int = 0


class Row(NamedTuple):
    line: int
    cells: list[str]

    def cell(self, column: int) -> str:
        """Empty where the row stops short."""
        return self.cells[column] if column < len(self.cells) else ""


class Block(NamedTuple):
    kind: Literal["heading", "text", "code", "maths", "table", "term"]
    line: int
    text: str = ""  # as `text.py` describes, but code is as written; a table has its caption
    level: int = 0  # of a heading, or how deep in lists
    marker: str = ""  # on the first block of a list item: "-" or its number; of a term's meaning: ":"
    language: str = ""
    rows: Sequence[Row] = ()
    zone: Zone = Zone()
    section: tuple[str, ...] = ()  # the headings above it, outermost first
    purpose: Purpose = "fact"

    @property
    def heading(self) -> str:
        return self.section[-1] if self.section else ""


class Unread(NamedTuple):
    """Something that a reader met and could not read faithfully, which Coverage then names."""

    what: str  # as a plural for a learner, such as "embedded objects"
    place: int  # its page, slide, second or line


class Document(NamedTuple):
    title: str
    blocks: list[Block]
    kind: Kind = "notes"
    unit: Unit = "L"
    places: Sequence[int] = ()  # the page, slide, second or line of each block's line, where the two differ
    pictures: Sequence[int] = ()  # the pages or slides that hold nothing else
    unread: Sequence[Unread] = ()
    figures: Sequence[Figure] = ()
    scans: Sequence[Figure] = ()  # the pages whose text a scanner's own OCR gave

    def place(self, line: int) -> int:
        return self.places[min(line, len(self.places)) - 1] if self.places else line


def render(blocks: Sequence[Block]) -> str:
    """Blocks as the Markdown of one cell, a line for each."""
    lines = []
    for block in blocks:
        if block.kind == "table":
            columns = range(max(len(row.cells) for row in block.rows))
            lines += [" | ".join(markdown(row.cell(n)) for n in columns) for row in block.rows]
        elif text := code_lines(block.text) if block.kind == "code" else markdown(block.text):
            marker = f"{block.marker}." if block.marker.isdigit() else block.marker
            lines.append(f"{marker} {text}" if marker not in ("", ":") and len(blocks) > 1 else text)
    return "\n".join(lines)


def words_in(blocks: Sequence[Block]) -> int:
    return sum(word_count(block.text) for block in blocks)


def without(block: Block, label: re.Pattern[str]) -> Block:
    found = label.match(block.text) if block.kind == "text" else None
    return block._replace(text=block.text[found.end() :]) if found else block


def under(blocks: Sequence[Block], index: int) -> list[Block]:
    """The blocks nested in the list item at this index, or the list that follows this paragraph."""
    end = index + 1
    while end < len(blocks) and blocks[end].kind != "heading" and blocks[end].level > blocks[index].level:
        end += 1
    return list(blocks[index + 1 : end])


class SourceQuestion(NamedTuple):
    """One that the source itself sets."""

    stem: Sequence[Block]
    answer: Sequence[Block] = ()  # empty if the source gives none
    lines: Sequence[int] = ()  # of the blocks that are this question and nothing else
    choices: Sequence[Block] = ()  # without their letters
    right: Sequence[int] = ()  # which of the choices
    number: str = ""  # by which a key names it
    is_set: bool = True  # as an exercise is, where another is only asked in passing

    @property
    def has_key(self) -> bool:
        return bool(self.right if self.choices else self.answer)
