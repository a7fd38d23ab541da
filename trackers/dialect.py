"""mistune's parsers, held to the Markdown that a cell is written in.

A cell has no HTML, headings, quotes or rules, since in one `<file>` is a name, `#` a comment and `>>>` a
prompt. Maths, emphasis and links are as narrow as in `markup.py`, so that a learner is shown the very text
that code marks against.
"""

import re
from collections.abc import Sequence
from html import unescape
from itertools import takewhile, zip_longest
from typing import Any

from mistune import BlockParser, BlockState, InlineParser, InlineState

from weakspot.trackers.markup import EMPHASIS, FORMULA, MATHS, SHIELDED, plain

Token = dict[str, Any]

_NEVER = "(?!)"
_CODE_LINE = r"(?P<ticks>`+)(?!`)(?:(?!(?<!`)(?P=ticks)(?!`)).)+(?<!`)(?P=ticks)\n"
_TARGET = r"\]\([^()\s]+\)"
_RULE = re.compile(r"(?=.*-)[\s:-]*\|[\s|:-]*")
_NOT_A_BORDER = rf"`[^`]*`|{MATHS}|\\\|"
_BORDER = re.compile(rf"{_NOT_A_BORDER}|(?P<border>\|)")
_SPACED_BORDER = re.compile(rf"{_NOT_A_BORDER}|(?P<border> \|(?= |$))")


class CellBlockParser(BlockParser):
    """Paragraphs, lists, code, tables, and formulas that have their lines to themselves."""

    DEFAULT_RULES = ("fenced_code", "formula", "list", "table", "blank_line")  # type: ignore[assignment]
    SPECIFICATION = BlockParser.SPECIFICATION | {
        # A list looks for these four whether or not they are among the rules.
        **dict.fromkeys(["thematic_break", "atx_heading", "block_quote", "block_html"], _NEVER),
        "fenced_code": rf"^(?P<code_lines>(?:{_CODE_LINE}\n*)+)|{BlockParser.SPECIFICATION['fenced_code']}",
        "formula": r"^ *\$\$(?P<latex>[^$`]+)\$\$(?P<stop>[.,]?) *\n",
        # `+ 5` is a sum, and `-` or `1412.` with nothing after it is an answer.
        "list": r"(?! *\+| *\d*[-*.)][ \t]*$)" + BlockParser.SPECIFICATION["list"],
        "table": r"^(?:[^|\n]*\|.*\n){2,}",
    }

    def parse_fenced_code(self, m: re.Match[str], state: BlockState) -> int | None:
        """Besides a fence, there is the tracker's own form: one code span a line."""
        if not m["code_lines"]:
            return super().parse_fenced_code(m, state)
        if state.depth():  # it is only a list's item
            return None
        code = "\n".join(map(plain, m["code_lines"].split("\n")))
        state.append_token({"type": "block_code", "raw": code})
        return m.end()

    def parse_formula(self, m: re.Match[str], state: BlockState) -> int:
        latex = m["latex"].replace("\n", " ") + m["stop"]
        state.append_token({"type": "maths", "raw": latex, "attrs": {"opening": "$$", "display": "block"}})
        return m.end()

    def parse_table(self, m: re.Match[str], state: BlockState) -> int | None:
        """mistune's own needs a rule under the first row, and gives up at a short row or a pipe in maths."""
        lines = m[0].split("\n")[:-1]
        if _RULE.fullmatch(lines[1]):
            head, rule, *body = map(_ruled_cells, lines)
        else:
            rows = (_cells(line, _SPACED_BORDER) for line in lines)
            head, rule = next(rows), []
            body = list(takewhile(lambda row: len(row) == len(head) > 1, rows))
            if not body:
                return None
            lines = lines[: 1 + len(body)]
        thead = {"type": "thead", "children": [_row("th", head, rule)]}
        tbody = {"type": "tbody", "children": [_row("td", row, rule) for row in body]}
        state.append_token({"type": "table", "children": [thead, tbody]})
        return m.start() + sum(len(line) + 1 for line in lines)


class CellInlineParser(InlineParser):
    """Maths, code, emphasis, links, pictures and line breaks."""

    DEFAULT_RULES = ("maths", "escape", "codespan", "styled", "link", "link_close", "entity", "linebreak")  # type: ignore[assignment]
    SPECIFICATION = InlineParser.SPECIFICATION | {
        "maths": f"{SHIELDED}|{FORMULA}",
        "escape": r"\\[!-/:-@\[-`{-~]",  # one at a time, since the next may open a formula
        "styled": EMPHASIS,
        "link": rf"!\[(?=[^\[\]\n]*{_TARGET})|(?<![\w!\]])\[(?=[^\[\]\n]+{_TARGET})",
        "entity": r"&#?\w+;",
    }

    def parse_maths(self, m: re.Match[str], state: InlineState) -> int:
        opening = m[0][:2] if m[0].startswith(("$$", "\\(")) else "$"
        latex = m["shielded"] or m[0][len(opening) : -len(opening)]
        state.append_token({"type": "maths", "raw": latex, "attrs": {"opening": opening}})
        return m.end()

    def parse_styled(self, m: re.Match[str], state: InlineState) -> int:
        children = self(m["strong"] or m["stress"], state.env)
        state.append_token({"type": "strong" if m["strong"] else "emphasis", "children": children})
        return m.end()

    def parse_entity(self, m: re.Match[str], state: InlineState) -> int:
        self.process_text(unescape(m[0]), state)
        return m.end()


def _row(tag: str, cells: Sequence[str], rule: Sequence[str]) -> Token:
    pairs = zip_longest(cells, map(str.strip, rule), fillvalue="")
    tokens = [{"type": tag, "text": text, "attrs": _alignment(dashes)} for text, dashes in pairs]
    return {"type": "tr", "children": tokens}


def _alignment(dashes: str) -> dict[str, str]:
    return {"class": "centre" if dashes.startswith(":") else "right"} if dashes.endswith(":") else {}


def _ruled_cells(row: str) -> list[str]:
    without_edges = re.sub(r"^\||(?<!\\)\|$", "", row.strip())
    return [cell.replace("\\|", "|") for cell in _cells(without_edges, _BORDER)]


def _cells(row: str, borders: re.Pattern[str]) -> list[str]:
    cells, start = [], 0
    for found in borders.finditer(row):
        if found["border"]:
            cells.append(row[start : found.start()])
            start = found.end()
    return [*cells, row[start:]]
