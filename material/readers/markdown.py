"""Read Markdown, or plain text, into located blocks."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from itertools import pairwise
from string import capwords

from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.deflist import deflist_plugin

from weakspot.material.blocks import Block, Document, Row, Zone
from weakspot.material.readers.dialects import as_commonmark
from weakspot.material.readers.holes import settled
from weakspot.material.readers.inline import from_tokens, inline_text
from weakspot.material.readers.outline import outlined, split_lines
from weakspot.material.text import unmask

_MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"]).use(deflist_plugin)
# In plain text an indent is layout, and angle brackets are just that.
_TEXT = MarkdownIt("commonmark", {"html": False}).enable("table").disable("code")

_BULLET = re.compile(r"^([ \t]*)[•◦▪‣·●○■–][ \t]+")
_PRODUCT = re.compile(r"(?<=[^\W_]|\))\*(?=[^\W_]|\()")
_CAPITALS = re.compile(r"[A-Z][A-Z0-9 '&,]{3,60}:?")


def read_document(source: str, fallback_title: str, *, plain_text: bool = False) -> Document:
    common = as_commonmark(source, has_html=not plain_text)
    lines = [_BULLET.sub(r"\1- ", line) for line in common.lines]
    if plain_text:
        lines = [_PRODUCT.sub(r"\\*", line) for line in _with_headings(lines)]
    tokens = (_TEXT if plain_text else _MARKDOWN).parse("\n".join(lines))
    pieces = [piece for block in _blocks(tokens) for piece in split_lines(block, common.zones)]
    blocks = sorted(pieces + common.blocks, key=lambda block: block.line)
    blocks = [block._replace(zone=common.zones[block.line - 1]) for block in blocks]
    blocks, holes = settled(_with_notes(blocks, common.notes))
    return outlined(blocks, common.title, fallback_title)._replace(unread=common.unread + holes)


def _with_notes(blocks: list[Block], notes: list[Block]) -> list[Block]:
    """A footnote that does not end its section is an aside, so that it joins no question or answer."""
    placed = []
    for note in notes:
        after = bisect_left(blocks, note.line, key=lambda block: block.line)
        ends_section = after == len(blocks) or blocks[after].kind == "heading"
        placed.append(note._replace(zone=Zone("box" if ends_section else "aside", note.line)))
    return sorted(blocks + placed, key=lambda block: block.line)


def _with_headings(lines: list[str]) -> list[str]:
    """The lines of plain text, with `##` before each that is in capitals and follows a blank line."""
    marked = list(lines)
    for n, (above, line, below) in enumerate(zip(["", *lines], lines, [*lines[1:], ""], strict=False)):
        underlined = re.fullmatch(r"\s*(?:=+|-+)\s*", below)
        if _CAPITALS.fullmatch(line.strip()) and not above.strip() and not underlined:
            marked[n] = f"## {capwords(line)}"
    return marked


def _blocks(tokens: list[Token]) -> Iterator[Block]:
    """A block for each heading, paragraph, listing and table, with its line and its place in a list."""
    lists = _OpenLists()
    rows: list[Row] = []  # of the table that is open
    for opener, token in pairwise([Token("", "", 0), *tokens]):
        line = token.map[0] + 1 if token.map else 0
        match token.type:
            case "tr_open":
                rows.append(Row(line, []))
            case "inline" if rows:
                rows[-1].cells.append(_text(token))
            case "table_close":
                yield Block("table", rows[0].line, level=lists.depth, rows=rows)
                rows = []
            case "inline" if opener.type == "heading_open":
                yield Block("heading", line, _text(token), int(opener.tag[1]))
            case "inline" | "html_block":
                if text := _text(token):
                    yield lists.place(Block("term" if opener.type == "dt_open" else "text", line, text))
            case "fence" | "code_block":
                yield lists.place(_listing(token, line))
            case _:
                lists.follow(token)


class _OpenLists:
    """Follows the tokens that open and close lists, to give each block its depth and its marker."""

    def __init__(self) -> None:
        self.depth = 0
        self.marker = ""  # for the next block, which opens an item
        self.numbers: list[tuple[str, int]] = []  # each list's last number, as typed and as meant

    def follow(self, token: Token) -> None:
        match token.type:
            case "bullet_list_open" | "ordered_list_open":
                self.numbers.append(("", 0))
            case "bullet_list_close" | "ordered_list_close":
                self.numbers.pop()
            case "list_item_open":
                self.depth, self.marker = self.depth + 1, self._number(token.info) if token.info else "-"
            case "dd_open":
                self.depth, self.marker = self.depth + 1, ":"
            case "list_item_close" | "dd_close":
                self.depth, self.marker = self.depth - 1, ""

    def place(self, block: Block) -> Block:
        marker, self.marker = self.marker, ""
        return block._replace(level=self.depth, marker=marker)

    def _number(self, typed: str) -> str:
        """The number as typed, since a key goes by that. Only a list of `1.`, `1.`, `1.` is counted."""
        last_typed, last = self.numbers[-1]
        number = last + 1 if typed == last_typed else int(typed)
        self.numbers[-1] = typed, number
        return str(number)


def _text(token: Token) -> str:
    return from_tokens(token.children) if token.children else inline_text(token.content)


def _listing(token: Token, line: int) -> Block:
    language = re.findall(r"\w+", token.info)[:1]
    first_line = line + 1 if token.type == "fence" and token.content else line
    code = "\n".join(text.rstrip() for text in unmask(token.content).rstrip().split("\n"))
    return Block("code", first_line, code, language="".join(language).lower())
