"""Plain Markdown that is put together from a notebook's parts, and the document that it comes to."""

import re
from itertools import groupby
from typing import NamedTuple

from weakspot.material.blocks import Block, Document, Row, Unread
from weakspot.material.readers.inline import inline_text
from weakspot.material.readers.markdown import read_document
from weakspot.material.readers.statements import as_statement
from weakspot.material.text import MATHS, bare, maths, unmask, unwrapped
from weakspot.trackers.sources import Unit

_DEFINITIONS = re.compile(r"\\(?:(?:new|renew|provide)command|DeclareMathOperator|def(?=\\)).*(?:\n.+)*")


class DraftLine(NamedTuple):
    text: str
    place: int  # its line in the file, or its cell


class StatedRange(NamedTuple):
    kind: str
    name: str
    first: int  # the lines of the draft that it takes, from its opening fence
    last: int


class Draft:
    def __init__(self) -> None:
        self.lines: list[DraftLine] = []
        self.unread: list[Unread] = []
        self.statements: list[StatedRange] = []
        self.definitions: list[str] = []  # of macros, for the formulas

    def add(self, text: str, place: int) -> None:
        self.lines += (DraftLine(part, place) for part in text.split("\n"))

    def add_code(self, lines: list[DraftLine], language: str, margin: str = "") -> None:
        if any(line.text.strip() for line in lines):
            longest = max((len(run) for line in lines for run in re.findall("`+", line.text)), default=0)
            fence = margin + "`" * max(longest + 1, 3)
            self.lines += [
                DraftLine(fence + language, lines[0].place),
                *lines,
                DraftLine(fence, lines[-1].place),
            ]

    def miss(self, what: str, place: int) -> None:
        self.unread.append(Unread(what, place))

    def note_macros(self, prose: str) -> None:
        self.definitions += _DEFINITIONS.findall(prose)

    def document(self, unit: Unit, fallback_title: str) -> Document:
        read = read_document("\n".join(line.text for line in self.lines), fallback_title)
        places = [self.lines[read.place(n) - 1].place for n in range(1, len(read.places or self.lines) + 1)]
        blocks = self._with_statements(self._with_macros(read.blocks))
        if unit != "L":  # or a sentence's place would be counted on from its paragraph's
            blocks = [one if one.kind == "code" else one._replace(text=unwrapped(one.text)) for one in blocks]
        unread = [one._replace(place=self.lines[one.place - 1].place) for one in read.unread]
        unread = sorted({*unread, *self.unread}, key=lambda one: (one.place, one.what))
        return read._replace(blocks=blocks, unit=unit, places=places, unread=unread)

    def _with_statements(self, blocks: list[Block]) -> list[Block]:
        at = {n: one for one in reversed(self.statements) for n in range(one.first, one.last + 1)}
        done: list[Block] = []
        for statement, group in groupby(blocks, key=lambda block: at.get(block.line)):
            body = list(group)
            if statement:
                body = (
                    as_statement(statement.kind, inline_text(statement.name), body, statement.first) or body
                )
            done += body
        return done

    def _with_macros(self, blocks: list[Block]) -> list[Block]:
        if not self.definitions:
            return blocks
        from weakspot.material.readers.latex.formulas import formula_expander  # slow to import

        expand = formula_expander(self.definitions)

        def formula(found: re.Match[str]) -> str:
            latex = expand(unmask(found[0]))
            return maths(latex) if latex.strip("$ \n") else ""

        def expanded(block: Block) -> Block:
            rows = [Row(row.line, [re.sub(MATHS, formula, cell) for cell in row.cells]) for row in block.rows]
            return block._replace(text=re.sub(MATHS, formula, block.text), rows=rows)

        return [block for block in map(expanded, blocks) if block.rows or bare(block.text)]
