"""Turn a line of Markdown, with any HTML in it, into searchable text with no markup left."""

import re
from collections.abc import Sequence

from markdown_it import MarkdownIt
from markdown_it.token import Token

from weakspot.material.readers.holes import with_pictures_as_holes
from weakspot.material.text import (
    END_STRESS,
    END_STRONG,
    REFERENCE,
    STRESS,
    STRONG,
    code,
    raised,
    unmask,
    without_asides,
)

_PARSER = MarkdownIt("commonmark").enable("strikethrough")
_SIGNS = {
    "strong_open": STRONG,
    "strong_close": END_STRONG,
    "em_open": STRESS,
    "em_close": END_STRESS,
    "image": REFERENCE,
    "softbreak": "\n",
    "hardbreak": "\n",
}
_TAG = re.compile(r"<(/?)([a-zA-Z][\w:-]*)")
_STRIKING = {"del", "s", "strike"}
_WRAPPERS = {"code", "kbd", "tt", "samp", "sub", "sup", *_STRIKING}
_SILENT_TAGS = re.compile(
    r"a|span|u|small|big|font|abbr|cite|q|var|ins|center|label|[ou]l|nobr|wbr|\w+[:-].+"
)
# These are tags only where they are closed, since `sleep <time>` is no markup.
_SILENT_IF_CLOSED = re.compile(r"acronym|bd[io]|blink|button|data|output|picture|rb|ruby|time")
_SPACING_TAGS = re.compile(r"br|hr|p|li|div|h[1-6]|blockquote|d[dlt]")
_PLACEHOLDER = re.compile(r"\[?(?:link|ref|\d+|\?+|)\]?|(?:Fig(?:ure|\.)|Table) ?[\d.]+\w?", re.I)


def inline_text(source: str) -> str:
    return from_tokens(_PARSER.parseInline(source)[0].children or []) if source else ""


def from_tokens(tokens: Sequence[Token]) -> str:
    """Searchable text from markdown-it's tokens for one line."""
    tags = [token.content.lower() for token in tokens if token.type == "html_inline"]
    line = _InlineText({tag.strip("</ >") for tag in tags if tag.startswith("</")})
    for token in tokens:
        match token.type:
            case "html_inline":
                line.add_tag(token.content)
            case "link_open" | "s_open":
                line.open(token.type.removesuffix("_open"))
            case "link_close" | "s_close":
                line.close(token.type.removesuffix("_close"))
            case "code_inline":
                line.parts.append(code(unmask(token.content)))
            case _:
                line.parts.append(_SIGNS.get(token.type, token.content))
    text = without_asides("".join(line.parts)).strip()
    has_pictures = any(token.type == "image" for token in tokens) or any(
        tag.startswith("<img") for tag in tags
    )
    return with_pictures_as_holes(text) if has_pictures else text


class _InlineText:
    """Text that is being put together. What a span such as a link holds is rewritten when it closes."""

    def __init__(self, closed_tags: set[str]) -> None:
        self.closed_tags = closed_tags
        self.parts: list[str] = []
        self.spans: list[tuple[str, int]] = []  # each open one's name, and the index of its first part

    def open(self, name: str) -> None:
        self.spans.append((name, len(self.parts)))

    def close(self, name: str) -> None:
        if self.spans and self.spans[-1][0] == name:
            _, start = self.spans.pop()
            self.parts[start:] = [_span_text(name, "".join(self.parts[start:]))]

    def add_tag(self, source: str) -> None:
        if not (tag := _TAG.match(source)):  # a comment
            return
        is_closing, name = bool(tag[1]), tag[2].lower()
        if name in self.closed_tags and _SILENT_IF_CLOSED.fullmatch(name):
            return
        if self._is_text(name, source, is_closing=is_closing):
            self.parts.append(source)
            return
        if is_closing:
            self.close(name)
        elif name in _WRAPPERS or (name == "span" and '"title"' in source):
            self.open(name)
        self.parts.append(_tag_text(name, is_closing, source))

    def _is_text(self, name: str, source: str, *, is_closing: bool) -> bool:
        """Whether it only looks like a tag, as in `a<b and c>d`, or would strike out without end."""
        if is_closing:
            return name in _STRIKING and all(name != opened for opened, _ in self.spans)
        has_loose_words = len(name) == 1 and re.fullmatch(r"<\w(?:\s+\w+)+>", source)
        return name not in self.closed_tags and bool(name in _STRIKING or has_loose_words)


def _tag_text(name: str, closing: bool, source: str) -> str:
    if name in ("b", "strong", "dfn", "mark"):
        return END_STRONG if closing else STRONG
    if name in ("i", "em"):
        return END_STRESS if closing else STRESS
    if name == "img":
        return REFERENCE
    if _SPACING_TAGS.fullmatch(name):
        return " "
    # What is no HTML tag is the author's own text, as in `git add <file>`.
    return "" if name in _WRAPPERS or _SILENT_TAGS.fullmatch(name) else source


def _span_text(kind: str, text: str) -> str:
    """What a span leaves of its text: nothing, if it is struck out or is a box's title."""
    if kind == "link":
        return REFERENCE if _PLACEHOLDER.fullmatch(text) else text
    if kind in ("sup", "sub"):
        return raised(kind, text.strip()) + (" " if text.endswith(" ") else "")
    return code(unmask(text)) if kind in ("code", "kbd", "tt", "samp") and text else ""
