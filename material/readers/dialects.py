"""Reduce the Markdown of Pandoc, kramdown, Jekyll, MkDocs and Obsidian to CommonMark, line for line."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import groupby
from textwrap import dedent

from weakspot.material.blocks import Block, Role, Zone
from weakspot.material.readers.html_tables import html_blocks
from weakspot.material.text import REFERENCE, maths, unmask
from weakspot.trackers.fences import markdown_lines
from weakspot.trackers.front_matter import split_front_matter
from weakspot.trackers.markup import MATHS

# Notes may also begin with a rule, so front matter must have a one-word key on its first line.
_OPENS_FRONT_MATTER = re.compile(r"\s*---[ \t]*\n[\w-]+:")
_SPAN_LIMIT = "{1,4000}?"  # so that an opener with no closer can't make a search quadratic

_MATHS_REWRITES: list[tuple[str, Callable[[str], str]]] = [
    (rf"\$\$(?s:.{_SPAN_LIMIT})\$\$|{MATHS}", maths),
    (r"\\\((?=[^\n]*?[\\^_=])[^\n]+?\\\)", lambda text: maths(f"${text[2:-2].strip()}$")),
    (rf"^[ \t]*\\\[(?s:.{_SPAN_LIMIT})\\\][ \t]*$", lambda text: maths(f"$${text.strip()[2:-2]}$$")),
    (
        rf"\\begin\{{(?P<env>(?:equation|align|gather)\*?)\}}(?s:.{_SPAN_LIMIT})\\end\{{(?P=env)\}}",
        lambda text: maths(f"$${text}$$"),
    ),
]
# Each is tried where it starts, after code spans, so that what one quotes is safe from the others.
_REWRITES: list[tuple[str, str | Callable[[str], str]]] = [
    (r"(?<!`)(?P<ticks>`+)(?!`)(?:[^\n]|\n(?!\n)){1,600}?(?<!`)(?P=ticks)(?!`)", lambda text: text),
    (r"\\[$`]", lambda text: text),
    (r"<!--(?s:(?:(?!<!--).)*?)-->|(?<!\S)%%(?s:.*?)%%", ""),
    (r"\{%-? *comment *-?%\}(?s:.*?)\{%-? *endcomment *-?%\}", ""),
    (r"<(?P<tag>script|style|figcaption|nav|svg|iframe|cnx-pi)\b(?s:.*?)</(?P=tag)>", ""),
    *_MATHS_REWRITES,
    (r"^\\begin\{(?P<raw>\w+)\}(?s:.*?)\\end\{(?P=raw)\}|^\\[a-zA-Z]+(?:\{[^\n]*\})?[ \t]*$", ""),
    (r"\\(?:index|label|footnote|cite)\{[^{}\n]*\}|\{:[^{}\n]*\}|\{[#.][\w-][^{}\n]*\}|\{%[^\n]*?%\}", ""),
    (r"[ \t]*\{-(?: [^{}\n]*)?\}[ \t]*$|(?<=\))\{[a-z-]{2,}=[^{}\n]+\}", ""),  # Pandoc's attributes
    (r"\^\[[^\[\]]*\]|^\[\^[^\]\n]+\]:.*|\[\^[^\]\n]+\]|\[@[^\]\n]+\]|^\^[ \t]*$| \^[a-z0-9-]{6,}$", ""),
    (r"^[ \t]*(?:[-+*]|\d+\.) +\**\[[^\]\n]+\]\((?:#|[^()\s:]+\.(?:md|html)\))[^\n]*", ""),  # a contents line
    (r"!\[\[[^\]\n]*\]\]|\\ref\{[^{}\n]*\}", REFERENCE),
    (r"\[\[[^\[\]\n]+\]\](?!\()", lambda text: re.split(r"\\?\|", text[2:-2])[-1].rpartition("#")[2]),
    (r"(?<![=\w])==(?=[^\s=])[^=\n]+(?<=\S)==(?!=)", lambda text: f"**{text[2:-2]}**"),
]
_REWRITE = re.compile("|".join(f"(?P<rule{n}>{pattern})" for n, (pattern, _) in enumerate(_REWRITES)), re.M)
_HTML_BLOCK = re.compile(r"^[ \t]*(<(table|dl)\b(?:(?!<\2\b).)*?</\2>)", re.I | re.S | re.M)
_BARE_SESSION = re.compile(r"^[ \t]*>>> \S.*(?:\n[ \t]*\S.*)*", re.M)

_CONTAINER_TAG = re.compile(r"<(/?)(?:div|details|section|aside|figure|article)\b([^<>]*)>", re.I)
_COLON_FENCE = re.compile(r"\s*:{3,}\s*(.*?)[\s:]*$")
_SUMMARY = re.compile(r"<summary\b[^<>]*>(.*?)</summary>", re.I)
_CALLOUT = re.compile(r"(?:> ?\[!(\w+)\][+-]?|(?:!!!|\?\?\?\+?) +(\w+)) *\"?(.*?)\"?\s*$")
_ROLES: list[tuple[Role, str]] = [
    ("solution", r"solution|answer|success"),
    ("aside", r"abstract|objectives|questions|title|prereq\w*|instructor|toc|footer|checklist"),
    ("problem", r"problem|exercise|challenge|question|quiz|faq"),
    ("box", r"callout|note|spoiler|keypoints|tip|warning|info|sidebar|discussion"),
]


@dataclass
class CommonMark:
    title: str = ""
    lines: list[str] = field(default_factory=list)
    zones: list[Zone] = field(default_factory=list)  # one for each line
    blocks: list[Block] = field(default_factory=list)  # taken out, since CommonMark would not see them


def as_commonmark(source: str) -> CommonMark:
    """The text as CommonMark with the same line numbers, with its title and each line's zone."""
    common = CommonMark()
    if _OPENS_FRONT_MATTER.match(source):
        front, source = split_front_matter(source)
        title = " ".join(front.values("title"))
        common.title = title if re.match(r"\w", title) else ""  # and not a template's {{ placeholder }}
    containers = _Containers()
    source_lines = markdown_lines(source.split("\n"), nested=True)
    for fenced, group in groupby(source_lines, key=lambda line: line.is_fenced):
        lines = [line.text for line in group]
        if not fenced:
            lines = _rewritten("\n".join(lines), len(common.lines) + 1, common.blocks).split("\n")
        for line in lines:
            number = len(common.lines) + 1
            text, zone = containers.read_code(line) if fenced else containers.read(line, number)
            common.lines.append(text)
            common.zones.append(zone)
    return common


def with_maths(text: str) -> str:
    """Text from another format, with the LaTeX that it holds set apart."""
    for pattern, change in _MATHS_REWRITES if "$" in text or "\\" in text else ():
        for found in reversed(list(re.finditer(pattern, text, re.M))):
            text = text[: found.start()] + change(found[0]) + text[found.end() :]
    return text


def _blank(text: str) -> str:
    return "\n" * text.count("\n")


def _rewritten(text: str, first_line: int, taken: list[Block]) -> str:
    def line_of(found: re.Match[str]) -> int:
        return first_line + found.string.count("\n", 0, found.start())

    def take_session(found: re.Match[str]) -> str:
        taken.append(Block("code", line_of(found), dedent(found[0])))
        return _blank(found[0])

    def take_html(found: re.Match[str]) -> str:
        taken.extend(html_blocks(found[1], line_of(found)))
        return _blank(found[0])

    def rewrite(found: re.Match[str]) -> str:
        change = _REWRITES[int((found.lastgroup or "").removeprefix("rule"))][1]
        new = change if isinstance(change, str) else change(found[0])
        return new + "\n" * (found[0].count("\n") - new.count("\n"))

    return _HTML_BLOCK.sub(take_html, _REWRITE.sub(rewrite, _BARE_SESSION.sub(take_session, text)))


class _Containers:
    """Follows divs, `:::` fences and callouts, to tell an exercise and its solution from the prose."""

    def __init__(self) -> None:
        self.open = [Zone()]
        self.callout: Zone | None = None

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
            return "", zone
        if re.search(r"`|^(?: {4}|\t)\s*[^<\s]", line):
            return line, zone
        for tag in _CONTAINER_TAG.finditer(line):
            self._step(None if tag[1] else tag[2], number)
            zone = zone if tag[1] else self.open[-1]
        if summary := _SUMMARY.search(line):
            asks = "?" in unmask(summary[1])
            if len(self.open) > 1 and (asks or role_of(summary[1]) == "solution"):
                self.open[-1] = Zone("solution", number)
            rest = _CONTAINER_TAG.sub("", line[summary.end() :]).strip()
            return (summary[1], Zone("problem", number)) if asks else (rest, self.open[-1])
        stripped = _CONTAINER_TAG.sub("", line)
        return (line if stripped == line else stripped.strip()), zone

    def _step(self, opened_with: str | None, number: int) -> None:
        if opened_with is not None:
            role = role_of(opened_with)
            self.open.append(Zone(role, number) if role else self.open[-1])
        elif len(self.open) > 1:
            self.open.pop()


def role_of(attributes: str) -> Role:
    return next((role for role, names in _ROLES if re.search(rf"\b(?:{names})\b", attributes, re.I)), "")
