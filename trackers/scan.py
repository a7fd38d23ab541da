"""Find the headings and tables of a Markdown file by GFM's rules, with their byte positions.

Markdown libraries give no positions and are too slow for a turn, hence this scanner.
"""

import re
from codecs import BOM_UTF8
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from io import BytesIO
from typing import NamedTuple

from weakspot.trackers.cells import split_cells
from weakspot.trackers.fences import FENCE
from weakspot.trackers.markup import plain

_QUOTES = re.compile(r"(?: {0,3}> ?)*")
_BULLET = r"(?:[-+*]|\d{1,9}[.)])"
_LIST_ITEM = re.compile(rf" {{0,3}}{_BULLET}(?:[ \t]|$)")
_HEADING = re.compile(r" {0,3}(#{1,6})(?:[ \t]+(.*))?$")
_UNDERLINE = re.compile(r" {0,3}(=+|-+)[ \t]*$")
_RULE = re.compile(r" {0,3}([-*_])[ \t]*(?:\1[ \t]*){2,}$")
_INDENTED = re.compile(r" {4}| {0,3}\t")
_DELIMITER_CELL = re.compile(r":?-+:?")
# Few trackers hold HTML, so a turn does not pay for compiling these.
_RAW_HTML = r"(?i)<(pre|script|style|textarea)(?:[\s>]|$)"
_BLOCK_HTML = (
    r"(?i)</?(?:article|aside|blockquote|center|d[dlt]|details|div|fig(?:caption|ure)|footer|h[1-6r]|header"
    r"|iframe|li|main|nav|[ou]l|p|section|summary|t(?:able|body|[dhr]|foot|head))(?:[\s>]|/>|$)"
)
_LONE_TAG = r"</?[A-Za-z][A-Za-z0-9-]*(?:\s[^<>]*)?/?>"
CONFLICT_MARKER = re.compile(r"(?:<{7}|>{7})(?: |$)")


class Line(NamedTuple):
    number: int
    start: int
    end: int  # before the line end
    stop: int  # after it
    text: str


class Heading(NamedTuple):
    level: int
    title: str
    line: Line


class Table(NamedTuple):
    headings: tuple[Heading, ...]  # outermost first
    header: Line
    delimiter: Line
    rows: Sequence[Line]


@dataclass
class Outline:
    """What a scan finds in a file."""

    headings: list[Heading] = field(default_factory=list)
    tables: list[Table] = field(default_factory=list)
    prose: list[Line] = field(default_factory=list)
    conflict_markers: list[Line] = field(default_factory=list)
    unclosed: Line | None = None  # a fence or comment that hides the rest of the file


def lines(data: bytes, start: int = 0, number: int = 1) -> Iterator[Line]:
    if start == 0 and data.startswith(BOM_UTF8):
        start = len(BOM_UTF8)
    stream = BytesIO(data)
    stream.seek(start)
    for piece in stream:
        for line in piece.splitlines(keepends=True) if b"\r" in piece else (piece,):  # a lone CR ends one too
            text, stop = line.rstrip(b"\r\n"), start + len(line)
            yield Line(number, start, start + len(text), stop, text.decode())
            start, number = stop, number + 1


def scan(source: Iterator[Line]) -> Outline:
    scanner = _Scanner()
    for line in source:
        scanner.feed(line)
    return scanner.outline


class _Scanner:
    def __init__(self) -> None:
        self.outline = Outline()
        self.path: tuple[Heading, ...] = ()
        self.depth = 0  # of block quotes
        self.table: Table | None = None
        self.rows: list[Line] = []  # of that table
        self.paragraph: Line | None = None  # the last line of the open paragraph
        self.closer: re.Pattern[str] | None = None  # ends the open fence, comment or HTML block

    def feed(self, line: Line) -> None:
        if self.table and not self.depth and line.text.startswith("| ") and len(line.text) > 2:
            self.rows.append(line)  # nearly every line of a tracker
            return
        quotes = _QUOTES.match(line.text)
        assert quotes
        depth, text = quotes[0].count(">"), line.text[quotes.end() :]
        if self.closer and depth >= self.depth:
            if self.closer.search(text if depth == self.depth else line.text):
                self.closer = self.outline.unclosed = None
            return
        if depth != self.depth or self.closer:
            self.table = self.paragraph = self.closer = self.outline.unclosed = None
            self.depth = depth
        if CONFLICT_MARKER.match(line.text):
            self.outline.conflict_markers.append(line)
        elif self._starts_block(line, text):
            self.table = self.paragraph = None
        elif self.table and text.strip() != "|" and not _LIST_ITEM.match(text):
            self.rows.append(line)
        elif self.paragraph and _is_delimiter(text, self.paragraph):
            self.outline.prose.pop()
            self.rows = []
            self.table, self.paragraph = Table(self.path, self.paragraph, line, self.rows), None
            self.outline.tables.append(self.table)
        else:
            self.outline.prose.append(line)
            self.table, self.paragraph = None, None if _LIST_ITEM.match(text) else line

    def _starts_block(self, line: Line, text: str) -> bool:
        """Take in a line that ends any table or paragraph, and say whether it was one."""
        if heading := _HEADING.match(text):
            self._heading(len(heading[1]), re.sub(r"(?:^|\s)#+\s*$", "", heading[2] or ""), line)
        elif self.paragraph and (underline := _UNDERLINE.match(text)):
            self._heading(1 if "=" in underline[1] else 2, self.outline.prose.pop().text, self.paragraph)
        elif _INDENTED.match(text) and text.strip():
            return self.paragraph is None
        elif fence := FENCE.match(text):
            self._hide(line, rf"^ {{0,{3 + len(fence['margin'])}}}{fence['signs']}+\s*$")
        elif text.lstrip().startswith("<!--"):
            self._hide(line, "-->", rest=text)
        elif text.lstrip().startswith("%%"):  # Obsidian's comments
            self._hide(line, "%%", rest=text.lstrip()[2:])
        elif text.lstrip().startswith("<"):
            return self._starts_html(line, text.strip())
        else:
            return not text.strip() or bool(_RULE.match(text))
        return True

    def _starts_html(self, line: Line, text: str) -> bool:
        if raw := re.match(_RAW_HTML, text):
            self._hide(line, f"(?i)</{raw[1]}>", rest=text)
        elif re.match(_BLOCK_HTML, text) or (re.fullmatch(_LONE_TAG, text) and not self.paragraph):
            self.closer = re.compile(r"^\s*$")
        else:
            return False
        return True

    def _heading(self, level: int, title: str, line: Line) -> None:
        heading = Heading(level, plain(title.strip()), line)
        self.outline.headings.append(heading)
        self.path = (*(outer for outer in self.path if outer.level < level), heading)

    def _hide(self, line: Line, closer: str, rest: str = "") -> None:
        if not re.search(closer, rest):
            self.closer, self.outline.unclosed = re.compile(closer), line


def _is_delimiter(text: str, header: Line) -> bool:
    if "-" not in text or header.text.strip() == "|" or _LIST_ITEM.match(text) or _INDENTED.match(text):
        return False
    cells = split_cells(text)
    return all(map(_DELIMITER_CELL.fullmatch, cells)) and len(cells) == len(split_cells(header.text))
