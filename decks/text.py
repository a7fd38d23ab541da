"""Plain text and Markdown notes, as the Markdown that a tracker's cell holds."""

import re
from itertools import groupby
from textwrap import dedent
from urllib.parse import quote, unquote

from weakspot.decks.struck import struck, unstruck
from weakspot.trackers.fences import markdown_lines
from weakspot.trackers.markup import MATHS, code_lines, escape

CODE_SPAN = r"(?<!`)(?P<ticks>`{1,9})(?!`)[^\n]+?(?<!`)(?P=ticks)(?!`)"
VERBATIM = rf"{CODE_SPAN}|{MATHS}|\\\([^\n]{{1,500}}?\\\)"
SOUND = r"\[sound:(?P<sound>[^\[\]\n]+)\]"

_KEPT = re.compile(rf"{VERBATIM}|_{{3,}}|{SOUND}")
_ESCAPED_BOLD = re.compile(r"(?<![\w*])\\\*\\\*(\w[^*`\n]{0,500}?)(?<!\s)\\\*\\\*(?![\w\\])")
_DISPLAYED = re.compile(rf"{CODE_SPAN}|\$\$(?P<maths>[^$]+)\$\$")
_EMBED = re.compile(
    rf"{VERBATIM}|(?P<embedded>!?)\[\[(?P<note>[^\[\]|\n]+)(?:\|(?P<alias>[^\[\]\n]*))?\]\]"
    r"|!\[(?P<alt>[^\[\]\n]*)\]\(<?(?P<file>(?:[^()<>\"\n]|\([^()\n]*\))+)>?(?: ?\"[^\"\n]*\")?\)"
    r"|(?P<comment><!--[^\n]{0,500}?-->)|(?P<line_break><br ?/?>)"
)
_STRUCK = re.compile(
    rf"{VERBATIM}|(?P<struck>(?<![~\\])~~(?![\s~])(?s:.{{1,2000}}?)(?<!\s)~~|%%[^\n]{{1,2000}}?%%"
    r"|<(?P<tag>s|del|strike)>(?s:.{0,2000}?)</(?P=tag)>"
    r"|<(?P<styled>\w+) [^<>]{0,200}(?:line-through|display: ?none|visibility: ?hidden)[^<>]{0,200}>"
    r"(?s:.{0,2000}?)</(?P=styled)>)"
)
_TABLE_RULE = re.compile(r"(?=.*-)[\s:-]*\|[\s|:-]*")


def embed(file: str, alt: str = "") -> str:
    """A link to a picture or a sound, by the name that its deck knows it by."""
    label = " ".join(re.sub(r"[\[\]\\`$]", " ", alt).split())
    return f"![{label}]({quote(file.strip(), safe='/:@;,=+?&#')})"


def from_plain(text: str) -> str:
    """Markdown that shows the text as it stands, but for what was typed as code, maths or a gap."""
    parts, position = [], 0
    for found in _KEPT.finditer(text):
        parts += [
            escape(text[position : found.start()]),
            embed(found["sound"]) if found["sound"] else found[0],
        ]
        position = found.end()
    return "".join([*parts, escape(text[position:])])


def from_typed(cell: str) -> str:
    """As `from_plain`, but people also type bold into a spreadsheet."""
    return _ESCAPED_BOLD.sub(r"**\1**", from_plain(cell))


def from_note(markdown: str) -> str:
    """A note's Markdown as a cell's: fences become code spans, and displayed maths takes one line."""
    lines: list[str] = []
    for is_fenced, run in groupby(markdown_lines(markdown.split("\n")), lambda line: line.is_fenced):
        if not is_fenced:
            lines += [_flattened(line.text) for line in run if not _TABLE_RULE.fullmatch(line.text)]
        elif code := [line.text for line in run if line.kind == "code"]:
            lines.append(code_lines(dedent("\n".join(code))))
    text = _DISPLAYED.sub(_on_one_line, "\n".join(lines))
    return tidy(with_struck_marked(_EMBED.sub(_embedded, text)))


def with_struck_marked(markdown: str) -> str:
    """The Markdown with marks around what it strikes out or hides, as `struck.py` has them."""
    if not re.search("~~|%%|</", markdown):
        return markdown
    return _STRUCK.sub(lambda found: struck(found[0]) if found["struck"] else found[0], markdown)


def from_heading(markdown: str) -> str:
    """A note's heading, to be shown before a question."""
    return " ".join(re.sub(r"!\[[^\[\]]*\]\([^()]*\)", "", unstruck(from_note(markdown[:500]))).split())


def tidy(markdown: str) -> str:
    return re.sub(r"\n{3,}", "\n\n", "\n".join(line.rstrip() for line in markdown.split("\n"))).strip()


def _flattened(line: str) -> str:
    """A line of prose. A table's row loses its outer pipes and its padding."""
    return " ".join(line.strip(" |").split()) if line.startswith("|") else line.rstrip()


def _on_one_line(found: re.Match[str]) -> str:
    return f"$${' '.join(found['maths'].split())}$$" if found["maths"] else found[0]


def _embedded(found: re.Match[str]) -> str:
    if found["note"]:
        return embed(found["note"]) if found["embedded"] else found["alias"] or found["note"]
    if found["file"]:
        return embed(unquote(found["file"]), found["alt"])
    if found["line_break"]:
        return "\n"
    return "" if found["comment"] else found[0]
