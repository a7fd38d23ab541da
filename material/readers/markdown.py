"""Read Markdown, or plain text, into located blocks."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from string import capwords

from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.deflist import deflist_plugin

from weakspot.material.blocks import Block, Document, Row
from weakspot.material.readers.dialects import as_commonmark
from weakspot.material.readers.inline import from_tokens, inline_text
from weakspot.material.readers.outline import outlined, split_lines
from weakspot.material.text import unmask

_MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"]).use(deflist_plugin)
# In plain text an indent is layout, and angle brackets are just that.
_TEXT = MarkdownIt("commonmark", {"html": False}).enable("table").disable("code")

_BULLET = re.compile(r"^([ \t]*)[•◦▪‣·●○■–][ \t]+")
_CAPITALS = re.compile(r"[A-Z][A-Z0-9 '&,]{3,60}:?")


def read_document(source: str, fallback_title: str, *, plain_text: bool = False) -> Document:
    common = as_commonmark(source)
    lines = [_BULLET.sub(r"\1- ", line) for line in common.lines]
    if plain_text:
        lines = _with_headings(lines)
    tokens = (_TEXT if plain_text else _MARKDOWN).parse("\n".join(lines))
    pieces = [piece for block in _blocks(tokens) for piece in split_lines(block, common.zones)]
    blocks = sorted(pieces + common.blocks, key=lambda block: block.line)
    blocks = [block._replace(zone=common.zones[block.line - 1]) for block in blocks]
    return outlined(blocks, common.title, fallback_title)


def _with_headings(lines: list[str]) -> list[str]:
    """The lines of plain text, with `##` before each that is in capitals and follows a blank line."""
    marked = list(lines)
    for n, (above, line, below) in enumerate(zip(["", *lines], lines, [*lines[1:], ""], strict=False)):
        underlined = re.fullmatch(r"\s*(?:=+|-+)\s*", below)
        if _CAPITALS.fullmatch(line.strip()) and not above.strip() and not underlined:
            marked[n] = f"## {capwords(line)}"
    return marked


def _blocks(tokens: Sequence[Token]) -> Iterator[Block]:
    """A block for each heading, paragraph, listing and table, with its line and its place in a list."""
    depth, marker = 0, ""
    lists: list[tuple[str, int]] = []  # each open list's last number, as typed and as meant
    rows: list[Row] = []
    for previous, token in pairwise([Token("", "", 0), *tokens]):
        line = token.map[0] + 1 if token.map else 0
        if token.type in ("bullet_list_open", "ordered_list_open"):
            lists.append(("", 0))
        elif token.type in ("bullet_list_close", "ordered_list_close"):
            lists.pop()
        elif token.type == "list_item_open":
            # A key goes by the numbers as typed. Only a list of `1.`, `1.`, `1.` is counted.
            typed, number = lists[-1]
            lists[-1] = token.info, number + 1 if token.info in ("", typed) else int(token.info)
            depth, marker = depth + 1, str(lists[-1][1]) if token.info else "-"
        elif token.type == "dd_open":
            depth, marker = depth + 1, ":"
        elif token.type in ("list_item_close", "dd_close"):
            depth, marker = depth - 1, ""
        elif token.type == "tr_open":
            rows.append(Row(line, []))
        elif token.type == "table_close":
            yield Block("table", rows[0].line, level=depth, rows=rows)
            rows = []
        elif token.type in ("fence", "code_block"):
            language = re.sub(r"\W+", " ", token.info).lower().split()[:1]
            start = line + (token.type == "fence" and bool(token.content))
            yield Block("code", start, _trimmed(unmask(token.content)), depth, marker, "".join(language))
            marker = ""
        elif token.type in ("inline", "html_block"):
            text = from_tokens(token.children) if token.children else inline_text(token.content)
            if rows:
                rows[-1].cells.append(text)
            elif previous.type == "heading_open":
                yield Block("heading", line, text, int(previous.tag[1]))
            elif text:
                yield Block("term" if previous.type == "dt_open" else "text", line, text, depth, marker)
                marker = ""


def _trimmed(code: str) -> str:
    return "\n".join(line.rstrip() for line in code.rstrip().split("\n"))
