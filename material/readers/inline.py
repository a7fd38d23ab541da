"""Turn a line of Markdown, with any HTML in it, into searchable text with no markup left."""

import re
from collections.abc import Sequence

from markdown_it import MarkdownIt
from markdown_it.token import Token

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
_SIGNS = {"strong_open": STRONG, "strong_close": END_STRONG, "em_open": STRESS, "em_close": END_STRESS}
_TAG = re.compile(r"<(/?)([a-zA-Z][\w:-]*)")
_WRAPPERS = {"code", "kbd", "tt", "samp", "sub", "sup", "del", "s"}
_SILENT_TAGS = re.compile(
    r"a|span|u|small|big|font|abbr|cite|q|var|ins|center|label|[ou]l|nobr|wbr|\w+[:-].+"
)
_SPACING_TAGS = re.compile(r"br|hr|p|li|div|h[1-6]|blockquote|d[dlt]")
_PLACEHOLDER = re.compile(r"\[?(?:link|ref|\d+|\?+|)\]?|(?:Fig(?:ure|\.)|Table) ?[\d.]+\w?", re.I)


def inline_text(source: str) -> str:
    return from_tokens(_PARSER.parseInline(source)[0].children or []) if source else ""


def from_tokens(tokens: Sequence[Token]) -> str:
    """Searchable text from markdown-it's tokens for one line."""
    parts: list[str] = []
    opened: list[tuple[str, int]] = []  # spans whose text is changed when they close

    def close(name: str) -> None:
        if opened and opened[-1][0].removeprefix("hidden ") == name:
            kind, start = opened.pop()
            parts[start:] = [_closed(kind, "".join(parts[start:]))]

    for token in tokens:
        if token.type == "html_inline" and (tag := _TAG.match(token.content)):
            closing, name = tag[1], tag[2].lower()
            if closing:
                close(name)
            elif name in _WRAPPERS or (name == "span" and '"title"' in token.content):
                opened.append((name if name in _WRAPPERS else "hidden span", len(parts)))
            parts.append(_tag_text(name, bool(closing), token.content))
        elif token.type in ("link_open", "s_open"):
            opened.append((token.type.removesuffix("_open"), len(parts)))
        elif token.type in ("link_close", "s_close"):
            close(token.type.removesuffix("_close"))
        elif token.type == "code_inline":
            parts.append(code(unmask(token.content)))
        elif token.type == "image":
            parts.append(REFERENCE)
        elif token.type in ("softbreak", "hardbreak"):
            parts.append("\n")
        elif token.type != "html_inline":
            parts.append(_SIGNS.get(token.type, token.content))
    return without_asides("".join(parts)).strip()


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


def _closed(kind: str, text: str) -> str:
    if kind == "link":
        return REFERENCE if _PLACEHOLDER.fullmatch(text) else text
    if kind in ("sup", "sub"):
        return raised(kind, text.strip()) + (" " if text.endswith(" ") else "")
    return code(unmask(text)) if kind in ("code", "kbd", "tt", "samp") and text else ""
