"""Reduce the Markdown of Pandoc, kramdown, Jekyll, MkDocs and Obsidian to CommonMark, line for line."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import groupby
from textwrap import dedent
from typing import NamedTuple

from weakspot.material.blocks import Block, Role, Unread, Zone
from weakspot.material.readers.holes import INLINE_NOTES, OBJECT
from weakspot.material.readers.html_tables import html_blocks
from weakspot.material.readers.lines import CODE_SPAN, SameLines
from weakspot.material.readers.pandoc_tables import with_html_tables
from weakspot.material.readers.roles import is_only_a_control, names_a_solution, offers_a_solution, role_of
from weakspot.material.readers.typed_maths import MATHS_REWRITES
from weakspot.material.text import REFERENCE, raised, unmask
from weakspot.trackers.fences import markdown_lines
from weakspot.trackers.front_matter import split_front_matter

# Notes may also begin with a rule, so front matter must have a one-word key on its first line.
_OPENS_FRONT_MATTER = re.compile(r"\s*---[ \t]*\n[\w-]+:")


class _LeftOut(NamedTuple):
    """What can't be read, as Coverage names it, and what stands in its place."""

    what: str
    stand_in: str = ""


_NUMBER = r"(?:\\?\[)?(?:\d{1,3}|\\?\*|[†‡])(?:\\?\])?"
_TARGET = r"(?:\([^()\n]*\)|\[[^\[\]\n]*\])"
_LINKED_NOTE_MARK = re.compile(
    rf"{CODE_SPAN}|(?P<mark>(?:<sup\b[^<>]*>|\^)(?: ?\[?\[{_NUMBER}\]{_TARGET}\]?,?)+ ?(?:</sup>|\^)"
    rf"|\[(?:<sup>{_NUMBER}</sup>|\^{_NUMBER}\^|[⁰¹²³⁴-⁹]+)\]{_TARGET})"
)
_HIDING = r"\.(?:hidden|d-none|del(?:etion|eted)?|strike\w*|comment-start)\b|display: ?none|line-through"
# Each is tried where it starts, after code spans, so that what one quotes is safe from the others.
_REWRITES: list[tuple[str, str | _LeftOut | Callable[[str], str]]] = [
    (CODE_SPAN, lambda text: text),
    (r"\\[$`~]|^[ \t]*:{3,}.*", lambda text: text),
    (r"<!--(?s:(?:(?!<!--).)*?)-->|(?<!\S)%%(?s:.*?)%%", ""),
    (r"\{%-? *comment *-?%\}(?s:.*?)\{%-? *endcomment *-?%\}", ""),
    (r"\{::comment\}(?s:.{0,4000}?)\{:/(?:comment)?\}|<nav\b(?s:(?:(?!<nav).)*?)</nav>", ""),
    *MATHS_REWRITES,
    (r"\{~~[^{}]*?~>[^{}]*?~~\}", lambda text: text[:-3].partition("~>")[2]),  # CriticMarkup
    (r"\{\+\+[^{}]*?\+\+\}|\{==[^{}]*?==\}", lambda text: text[3:-3]),
    (r"\{--[^{}]*?--\}|\{>>[^{}]*?<<\}|\\(?:sout|st|xout)\{[^{}]*\}", ""),
    # Editors strike out more than CommonMark does, such as `~~not ~~`, and GitHub takes single tildes.
    (
        r"(?<!~)~~(?=[^\s~])(?:[^~\n]|~(?!~)|\n(?!\s*\n)){1,2000}?(?<!\s)~~(?!~)"
        r"|(?<!~)~~[^\s~][^~\n]{0,200} ~~(?![~\d])",
        "",
    ),
    (r"(?<!\S)~[^\W\d][^~\n/]{0,200}(?<=\w)~(?![\w~/])", ""),
    (rf"\[[^\[\]]{{0,2000}}\]\{{[^{{}}\n]*(?:{_HIDING})[^{{}}\n]*\}}", ""),
    (r"(?<=[\w)])\^(?:[-−+]?\d{1,3}|\d?[-−+])\^(?![\d(])", lambda text: raised("sup", text[1:-1])),
    (r"(?<=[A-Za-z)])~\d{1,2}~(?!~)", lambda text: raised("sub", text[1:-1])),
    (r"(?<=\d)\*(?=\d)", r"\*"),  # a product, which is no emphasis
    (
        r"^\\begin\{(?P<raw>\w+)\}(?s:(?:(?!\\begin\{(?P=raw)\}).)*?)\\end\{(?P=raw)\}",
        _LeftOut("LaTeX environments"),
    ),
    (r"^\\(?:\w*[Ii]nput\w*|include)(?:\[[^\]\n]*\])?\{[^\n]*\}[ \t]*$", _LeftOut("included files")),
    (r"^\\[a-zA-Z]+(?:\{[^\n]*\})?[ \t]*$", ""),
    (r"\{%-? *include[^\n]*?%\}", _LeftOut("parts that a site's template adds")),
    (r"(?<=[(\"])\{\{[^{}\n]*\}\}(?=[/)\"])", "."),  # in an address
    (
        r"\{\{[<%][^{}\n]*[>%]\}\}|\{\{ *[A-Za-z_][\w.]* *(?:\|[^{}\n]*)?\}\}",
        _LeftOut("parts that a site's template adds", OBJECT),
    ),
    (r"(?<![^\W\d]{2})(?<=[^\W\d])\^\[\w{1,3}\]", lambda text: text),  # a symbol's index
    (r"\^\[(?:[^\[\]]|\[[^\[\]]*\]){0,4000}\]|\\footnote\{[^{}\n]*\}", _LeftOut(INLINE_NOTES)),
    (r"\\(?:index|label|cite)\{[^{}\n]*\}|\{:[^{}\n]*\}|\{[#.][\w-][^{}\n]*\}|\{%[^\n]*?%\}", ""),
    (r"[ \t]*\{-(?: [^{}\n]*)?\}[ \t]*$|(?<=\))\{[a-z-]{2,}=[^{}\n]+\}", ""),  # Pandoc's attributes
    (r"(?<=\S)\[\^[^\]\n]+\]|(?<= )\[\^\d+\]|\[@[^\]\n]+\]|^\^[ \t]*$| \^[a-z0-9-]{6,}$", ""),
    (r"^[ \t]*(?:[-+*]|\d+\.) +\**\[[^\]\n]+\]\((?:#|[^()\s:]+\.(?:md|html)\))[^\n]*", ""),  # a contents line
    (r"!\[\[[^\]\n]*\]\]|\\ref\{[^{}\n]*\}", REFERENCE),
    (r"\[\[[^\[\]\n]+\]\](?!\()", lambda text: re.split(r"\\?\|", text[2:-2])[-1].rpartition("#")[2]),
    (r"(?<![=\w])==(?=[^\s=])[^=\n]+(?<=\S)==(?!=)", lambda text: f"**{text[2:-2]}**"),
]
_REWRITE = re.compile("|".join(f"(?P<rule{n}>{pattern})" for n, (pattern, _) in enumerate(_REWRITES)), re.M)
_HTML_BLOCK = re.compile(r"^[ \t]*(<(table|dl)\b(?:(?!<\2\b).)*?</\2>)", re.I | re.S | re.M)
_FOOTNOTE = re.compile(r"^\[\^[^\]\s]+\]:(.*(?:\n(?!\[\^|#)[ \t]*\S.*|\n\s*?\n(?: {4}|\t)\S.*)*)", re.M)
_BARE_SESSION = re.compile(r"^[ \t]*>>> \S.*(?:\n[ \t]*\S.*)*", re.M)

_CONTAINER_TAG = re.compile(r"<(/?)(?:div|details|section|aside|figure|article)\b([^<>]*)>", re.I)
_ID = re.compile(r"""(\bid=["']?|#)([\w.:-]+)""")
_TITLE = re.compile(r"""[\w-]*(?:title|label)=(?:"[^"]*"|'[^']*')""")
_COLON_FENCE = re.compile(r"\s*:{3,}\s*(.*?)[\s:]*$")
_SUMMARY = re.compile(r"<summary\b[^<>]*>(.*?)</summary>", re.I)
_CALLOUT = re.compile(r"(?:> ?\[!(\w+)\][+-]?|(?:!!!|\?\?\?\+?) +(\w+)) *\"?(.*?)\"?\s*$")


@dataclass
class CommonMark:
    title: str = ""
    lines: list[str] = field(default_factory=list)
    zones: list[Zone] = field(default_factory=list)  # one for each line
    blocks: list[Block] = field(default_factory=list)  # taken out, since CommonMark would not see them
    notes: list[Block] = field(default_factory=list)  # footnotes, which are taken out too
    unread: list[Unread] = field(default_factory=list)


def as_commonmark(source: str, *, has_html: bool = True) -> CommonMark:
    """The text as CommonMark with the same line numbers, with its title and each line's zone."""
    common = CommonMark()
    if _OPENS_FRONT_MATTER.match(source):
        front, source = split_front_matter(source)
        title = " ".join(front.values("title"))
        common.title = title if re.match(r"\w", title) else ""  # and not a template's {{ placeholder }}
    source, common.unread = with_html_tables(source)
    if "](" in source or "][" in source:
        source = _outside_fences(source, lambda text: _LINKED_NOTE_MARK.sub(_unless_a_mark, text))
    if has_html and re.search(r"</\w|/>|<(?i:img|embed|input) ", source):
        from weakspot.material.readers.markdown_html import as_seen  # slow to import

        source, unseen = as_seen(source)
        common.unread += unseen
    containers, hidden = _Containers(), set[int]()
    source_lines = markdown_lines(source.split("\n"), nested=True)
    for fenced, group in groupby(source_lines, key=lambda line: line.is_fenced):
        lines = [line.text for line in group]
        if not fenced:
            lines = _rewritten("\n".join(lines), common).split("\n")
        for line in lines:
            number = len(common.lines) + 1
            text, zone = containers.read_code(line) if fenced else containers.read(line, number)
            if not fenced and _has_a_title_left_out(line, zone):
                common.unread.append(Unread("titles of boxes", number))
            if containers.hidden_depth:
                common.unread += [] if number - 1 in hidden else [Unread("hidden passages", number)]
                hidden.add(number)
            common.lines.append("" if containers.hidden_depth else text)
            common.zones.append(zone)
    common.blocks = [block for block in common.blocks if block.line not in hidden]
    return common


def _has_a_title_left_out(line: str, zone: Zone) -> bool:
    """A box's title is kept only if it asks. That of an exercise or a solution is just its label."""
    callout = _CALLOUT.match(line)
    has_title = (callout and callout[3]) or '<span data-type="title">' in line
    return bool(has_title) and zone.role in ("", "box")


def _outside_fences(source: str, change: Callable[[str], str]) -> str:
    groups = groupby(markdown_lines(source.split("\n"), nested=True), key=lambda line: line.is_fenced)
    texts = ((fenced, "\n".join(line.text for line in lines)) for fenced, lines in groups)
    return "\n".join(text if fenced else change(text) for fenced, text in texts)


def _unless_a_mark(found: re.Match[str]) -> str:
    return "" if found["mark"] else found[0]


def _blank(text: str) -> str:
    return "\n" * text.count("\n")


def _rewritten(text: str, common: CommonMark) -> str:
    """The lines that come next, which hold no fence."""
    first_line, taken = len(common.lines) + 1, common.blocks

    def line_of(found: re.Match[str]) -> int:
        return first_line + found.string.count("\n", 0, found.start())

    def take_session(found: re.Match[str]) -> str:
        taken.append(Block("code", line_of(found), dedent(found[0])))
        return _blank(found[0])

    def take_html(found: re.Match[str]) -> str:
        taken.extend(html_blocks(found[1], line_of(found)))
        return _blank(found[0])

    def take_note(found: re.Match[str]) -> str:
        from weakspot.material.readers.inline import inline_text  # markdown-it is slow to import

        common.notes.append(Block("text", line_of(found), inline_text(" ".join(found[1].split()))))
        return _blank(found[0])

    text, out, end = _BARE_SESSION.sub(take_session, text), SameLines(), 0
    for found in _REWRITE.finditer(text):
        change = _REWRITES[int((found.lastgroup or "").removeprefix("rule"))][1]
        if isinstance(change, _LeftOut):
            common.unread.append(Unread(change.what, line_of(found)))
            change = change.stand_in
        new = change if isinstance(change, str) else change(found[0])
        out.keep(text[end : found.start()])
        out.replace(found[0], new and new + "\n" * (found[0].count("\n") - new.count("\n")))
        end = found.end()
    out.keep(text[end:])
    return _FOOTNOTE.sub(take_note, _HTML_BLOCK.sub(take_html, out.text()))


class _Containers:
    """Follows divs, `:::` fences and callouts, to tell an exercise and its solution from the prose."""

    def __init__(self) -> None:
        self.open = [Zone()]
        self.callout: Zone | None = None
        self.hidden_depth = 0  # how many were open when one that hides its lines opened

    def read_code(self, line: str) -> tuple[str, Zone]:
        if self.callout and line.strip():
            if inside := re.match(r"> ?| {4}|\t", line):
                return line[inside.end() :], self.callout
            self.callout = None
        return line, self.callout or self.open[-1]

    def read(self, line: str, number: int) -> tuple[str, Zone]:
        if callout := _CALLOUT.match(line):
            role, title = role_of(callout[1] or callout[2]), callout[3]
            if title.endswith("?"):  # the title asks, and the body answers
                self.callout = Zone("solution", number)
                return title, Zone("problem", number)
            self.callout = Zone(role, number) if role else self.open[-1]
            return "", self.callout
        line, zone = self.read_code(line)
        if fence := _COLON_FENCE.match(line):
            self._step(fence[1] or None, number)
            if re.search(_HIDING, fence[1]) and not self.hidden_depth and self.open[-1].role != "solution":
                self.hidden_depth = len(self.open)
            return "", zone
        if re.search(r"`|^(?: {4}|\t)\s*[^<\s]", line):
            return line, zone
        for tag in _CONTAINER_TAG.finditer(line):
            self._step(None if tag[1] else tag[2], number)
            zone = zone if tag[1] else self.open[-1]
        if summary := _SUMMARY.search(line):
            label = re.sub(r"<[^<>]*>", "", unmask(summary[1]))
            asks = "?" in label
            if len(self.open) > 1 and (asks or offers_a_solution(label)):
                self.open[-1] = Zone("solution", number)
            rest = _CONTAINER_TAG.sub("", line[summary.end() :]).strip()
            rest = rest if is_only_a_control(label) else f"{summary[1]} {rest}".strip()
            return (summary[1], Zone("problem", number)) if asks else (rest, self.open[-1])
        stripped = _CONTAINER_TAG.sub("", line)
        return (line if stripped == line else stripped.strip()), zone

    def _step(self, opened_with: str | None, number: int) -> None:
        if opened_with is not None:
            role = _role_of_container(opened_with)
            self.open.append(Zone(role, number) if role else self.open[-1])
        elif len(self.open) > 1:
            self.open.pop()
            self.hidden_depth = self.hidden_depth if len(self.open) >= self.hidden_depth else 0


def _role_of_container(attributes: str) -> Role:
    """Its id and its title may be about anything, such as buffer solutions."""
    is_a_section = re.search(r"\blevel\d\b", attributes)  # whose id Pandoc makes from its heading
    if not is_a_section and any(names_a_solution(found[2]) for found in _ID.finditer(attributes)):
        return "solution"
    return role_of(_TITLE.sub("", _ID.sub("", attributes)))
