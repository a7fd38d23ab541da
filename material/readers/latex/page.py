"""The blocks that a LaTeX document prints, as they are put together from its words."""

from typing import NamedTuple

from weakspot.material.blocks import Block, Unread, Zone
from weakspot.material.readers.latex.notation import with_whole_formulas
from weakspot.material.readers.latex.tokens import Token
from weakspot.material.readers.runs import Run, Style, marked_up
from weakspot.material.text import UNREAD, bare, without_asides


class PlacedBlock(NamedTuple):
    block: Block  # its line is its line in the file
    file: int
    slide: int


class Graphic(NamedTuple):
    """A picture file that is included."""

    name: str
    options: str
    at: Token
    slide: int


class LatexPage:
    def __init__(self) -> None:
        self.printed: list[PlacedBlock] = []
        self.unread: list[tuple[Unread, int, int]] = []  # by its line, with its file and its slide
        self.graphics: list[Graphic] = []
        self.slide = 0
        self.caption = ""  # of the figure or table that this page is an inset for
        self.open_counts = 0  # how many numbered lists are open
        self.last_number = 0  # of the list that ended last
        self.style, self.zone, self.level = Style(), Zone(), 0
        self.marker, self.label = "", ""  # for the next block
        self.notes: list[
            PlacedBlock
        ] = []  # footnotes and captions, which wait for the end of their paragraph
        self.blanks: list[str] = []  # the answers to the gaps in the open question
        self.runs: list[Run] = []
        self._start, self._line = Token(""), 0

    def inset(self) -> "LatexPage":
        """For a figure or a cell, whose blocks are kept apart. What it does not read is listed here."""
        page = LatexPage()
        page.slide, page.unread, page.graphics = self.slide, self.unread, self.graphics
        return page

    def write(self, text: str, at: Token, *, is_ready: bool = False) -> None:
        """Add to the open paragraph. It keeps its source's lines, so that each sentence knows its own."""
        if not self.runs:
            if not text.strip():
                return
            self._start, self._line = at, at.line
        elif text == " " and self.runs[-1].text.endswith(" "):
            return
        elif at.file == self._start.file and at.line > self._line and self._is_between_words():
            self.runs.append(Run("\n " * (at.line - self._line), Style(ready=True)))
            self._line = at.line
        self.runs.append(Run(text, Style(ready=True) if is_ready else self.style))

    def _is_between_words(self) -> bool:
        return self.runs[-1].text.endswith(" ") and self.runs[-1].style == Style()

    def miss(self, what: str, at: Token, *, in_sentence: bool = True) -> None:
        if what:
            self.unread.append((Unread(what, at.line), at.file, self.slide))
        if in_sentence:
            self.write(UNREAD, at, is_ready=True)

    def end_paragraph(self, *, goes_on: bool = False) -> None:
        """`goes_on` says that a formula or a list continues its last sentence, which no footnote may part."""
        runs, self.runs = self.runs, []
        text = without_asides(with_whole_formulas(marked_up(runs))).strip()
        if bare(text).strip(f"{UNREAD} .,;"):
            self.add(Block("text", 0, text), self._start)
        for block, file, slide in self.notes:
            zone = block.zone if block.zone.role else self.zone
            if block.kind == "text" and (goes_on or self.zone.role):
                zone = Zone("aside")
            line = max(block.line, self._line if runs else 0)
            self.printed.append(PlacedBlock(block._replace(line=line, zone=zone), file, slide))
        self.notes = []

    def add(self, block: Block, at: Token) -> None:
        """A block in the list and the zone that are open."""
        if self.label and block.kind != "heading":
            label, self.label = self.label, ""
            if block.kind == "text":
                block = block._replace(text=f"{label} {block.text}")
            else:
                self.add(Block("text", 0, label), at)
        if block.kind != "heading":
            block, self.marker = block._replace(level=self.level, marker=self.marker), ""
        self.printed.append(
            PlacedBlock(block._replace(line=block.line or at.line, zone=self.zone), at.file, self.slide)
        )

    def note(self, block: Block, at: Token) -> None:
        self.notes.append(PlacedBlock(block, at.file, self.slide))
