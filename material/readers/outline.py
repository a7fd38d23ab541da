"""What every reader does with its blocks: number them, split them, and put them under their headings."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from weakspot.material import english
from weakspot.material.blocks import Block, Document, Row, Unread, Zone
from weakspot.material.limits import CannotRead
from weakspot.material.text import (
    END_STRONG,
    MATHS,
    REFERENCE,
    STRONG,
    bare,
    unnumbered,
    unwrapped,
    without_asides,
)
from weakspot.trackers.sources import Unit

BULLETS = "•◦▪▫‣·●○■□–\\-*∗►▶➢➤✓❖§\ue000-\uf8ff"  # for a character class; symbol fonts use private codes

_MARKER = re.compile(rf"[{BULLETS}]\s+|[•◦▪●■➢・]|(\d{{1,2}})[.)]\s+")
_MINUS = re.compile(r"[–-]\s+(?=[\d(]|[a-zA-Zα-ω](?![a-zA-Zα-ω]))")  # if it follows a bullet
_CONTINUED = re.compile(
    r"\s*(?:[-–,:]?\s*\(?\bcont(?:inued|'d|’d|d|\.)\.?\)?|\(\d+(?:/\d+| of \d+)?\))$", re.I
)
_FORMULA_LINE = re.compile(rf"{MATHS}[.,]?")
_OWN_LINE = re.compile(
    rf"[{STRONG}]?(?:Q\d*|A\d*|Question(?: \d+)?|A(?i:ns(?:wer)?)|C(?i:orrect answer)|Solution)"
    rf"[{END_STRONG}]?[:.]\W|(?:[*✓✔☑✅] ?|{STRONG})?\(?[A-Ha-h][.)]{END_STRONG}?\s"
    rf"|{STRONG}[^{END_STRONG}]+(?::{END_STRONG}|{END_STRONG}\s*[:–—-]\s)|.+\s?::\s"
    rf"|{STRONG}?(?:正确|参考)?答案"
)
_LETTERED = re.compile(rf"(?:{REFERENCE} )?\(?([A-Ha-h])[.)]\s")
_ENTRY_LINE = re.compile(r"[^.,;:=\n]{1,50}(?::\s|：|\s[-–—=]\s)\s*\S")
_FULL_LINE = 55  # characters


class Numbering:
    """Gives lines to the blocks of a format that has none, and remembers the real place of each."""

    def __init__(self) -> None:
        self.blocks: list[Block] = []
        self.places: list[int] = []
        self.unread: list[Unread] = []

    def add(self, block: Block, place: int, *, runs_on: bool = False) -> None:
        """Add a block at a page, slide or line. With `runs_on`, each of its lines is one place further."""
        if block.kind == "table":
            rows = [Row(len(self.places) + n, row.cells) for n, row in enumerate(block.rows, 1)]
            self.blocks.append(block._replace(line=rows[0].line, rows=rows))
            self.places += [row.line for row in block.rows]
            return
        text = block.text if block.kind == "code" else without_asides(block.text).strip()
        block = block._replace(line=0, text=text)
        is_negative = block.marker and _MINUS.match(block.text)
        if block.kind == "text" and not is_negative and (typed := _MARKER.match(block.text)):
            marker, level = typed[1] or "-", max(block.level, 1)
            block = block._replace(text=block.text[typed.end() :], marker=marker, level=level)
        for piece in split_lines(block) if block.text.strip() else ():
            text = piece.text if runs_on or piece.kind == "code" else unwrapped(piece.text)
            self.blocks.append(piece._replace(line=len(self.places) + 1, text=text))
            self.places += [place + (piece.line + n) * runs_on for n in range(text.count("\n") + 1)]

    def end_section(self, level: int) -> None:
        """Close the open headings of this level and deeper."""
        self.blocks.append(Block("heading", len(self.places), level=level))

    def check_has_text(self, cause_if_empty: str) -> None:
        if not any(bare(block.text) or block.rows for block in self.blocks):
            raise CannotRead("pictures only" if self.blocks else cause_if_empty)

    def notes(self, unit: Unit, title: str, fallback_title: str) -> Document:
        blocks = list(_with_bold_choices(self.blocks))
        return outlined(blocks, title, fallback_title)._replace(
            unit=unit, places=self.places, unread=self.unread
        )

    def slides(self, unit: Unit, fallback_title: str) -> Document:
        """The blocks as a deck, which takes the first slide's title if that slide says little else."""
        first = [block for block in self.blocks if self.places[block.line - 1] == 1 and not block.zone.role]
        is_cover = first and first[0].kind == "heading" and not any(block.marker for block in first)
        title = _name(first[0]) if is_cover else fallback_title
        return Document(
            title, list(_with_sections(self.blocks)), "slides", unit, self.places, unread=self.unread
        )


def outlined(blocks: Sequence[Block], title: str, fallback_title: str) -> Document:
    """The blocks under their headings. A first heading that stands over all the others is the title."""
    headings = [block for block in blocks if block.kind == "heading" and block.text and not block.zone.role]
    if headings and all(other.level > headings[0].level for other in headings[1:]):
        is_title = headings[0] is blocks[0] and (headings[0].level == 1 or not title)
        if is_title and not headings[0].text.endswith("?"):
            title, blocks = _name(blocks[0]), blocks[1:]
    return Document(title or fallback_title, list(_with_sections(blocks)))


def split_lines(block: Block, zones: Sequence[Zone] = ()) -> Iterator[Block]:
    """A paragraph in pieces, if it has one entry, choice or formula on each line, as notes often do."""
    if block.kind != "text":
        yield block
        return
    lines = [line.strip() for line in block.text.split("\n")]
    starts = [0, *_starts(lines, block.line, zones)] if len(lines) > 1 else [0]
    for start, end in pairwise([*starts, len(lines)]):
        text = "\n".join(lines[start:end])
        piece = block._replace(line=block.line + start, text=text, marker="" if start else block.marker)
        if start and text.startswith("- "):  # indented further than Markdown allows a list to be
            piece = piece._replace(text=text[2:], marker="-", level=max(block.level, 1))
        yield piece._replace(kind="maths") if _FORMULA_LINE.fullmatch(text) and not piece.marker else piece


def _starts(lines: Sequence[str], first_line: int, zones: Sequence[Zone]) -> Iterator[int]:
    """The index of each line of a paragraph that does not run on from the one above."""
    entries = [bool(_ENTRY_LINE.match(line)) for line in lines]
    is_list = sum(entries) >= max(2, len(lines) / 2)
    for n, (above, line) in enumerate(pairwise(lines), 1):
        is_entry = entries[n] and (is_list or (" = " in line and line[0].isupper()))
        is_entry = is_entry and not _is_wrapped(lines[0], above, line)
        is_by_a_formula = _FORMULA_LINE.fullmatch(line) or _FORMULA_LINE.fullmatch(above)
        changes_zone = len(set(zones[first_line + n - 2 : first_line + n])) > 1
        if _OWN_LINE.match(line) or line.startswith("- ") or is_entry or is_by_a_formula or changes_zone:
            yield n


def _is_wrapped(first: str, above: str, line: str) -> bool:
    """Whether the line goes on with the sentence that filled the one above, though it has a dash or colon."""
    if len(above) < _FULL_LINE or not line[0].islower() or bare(first)[:1].islower() or above.endswith("."):
        return False
    return line.split()[0] in english.FUNCTION_WORDS or above.split()[-1] in english.FUNCTION_WORDS


def _with_bold_choices(blocks: Sequence[Block]) -> Iterator[Block]:
    """The blocks, with a bold line among lettered ones turned from a heading back into a choice."""

    def run_of(numbered: tuple[int, Block]) -> int | None:
        """A number that is the same for blocks whose letters follow on from each other."""
        letter = _LETTERED.match(numbered[1].text)
        return ord(letter[1]) - numbered[0] if letter else None

    for run, group in groupby(enumerate(blocks), key=run_of):
        own = [block for _, block in group]
        are_choices = run is not None and any(block.kind == "text" for block in own)
        for block in own:
            if are_choices and block.kind == "heading":
                block = block._replace(kind="text", text=f"{STRONG}{block.text}{END_STRONG}", level=0)
            yield block


def _with_sections(blocks: Sequence[Block]) -> Iterator[Block]:
    path: list[Block] = []
    section: tuple[str, ...] = ()
    for block in blocks:
        if block.kind == "heading" and not block.zone.role:
            path = [outer for outer in path if outer.level < block.level] + ([block] if block.text else [])
            section = tuple(map(_name, path))
            if not block.text:
                continue
        captioned = block.kind == "table" and block.text  # such a table is a topic of its own
        yield block._replace(section=(bare(block.text),) if captioned else section)


def _name(heading: Block) -> str:
    return _CONTINUED.sub("", unnumbered(bare(heading.text))[:200]).rstrip(": .")
