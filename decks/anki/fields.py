"""A cell's Markdown as the HTML of an Anki field."""

import re
from collections.abc import Callable
from html import escape
from urllib.parse import unquote

from weakspot.decks.text import VERBATIM
from weakspot.trackers.markup import Span, spans

_LINK = re.compile(
    rf"{VERBATIM}|\\.|!\[(?P<alt>[^\[\]\n]*)\]\((?P<picture>[^()\s]+)\)"
    r"|\[(?P<label>[^\[\]\n]+)\]\((?P<link>https?://[^()\s]+)\)"
)
_TAGS = {"strong": "b", "stress": "i", "code": "code"}


def to_html(markdown: str, picture: Callable[[str], str | None]) -> str:
    """`picture` gives the name that a linked file has in the package, if it is there."""
    parts, position = [], 0
    for found in _LINK.finditer(markdown):
        if not (target := found["picture"] or found["link"]):
            continue
        parts.append(_text(markdown[position : found.start()]))
        position = found.end()
        if found["link"]:
            parts.append(f'<a href="{escape(target)}">{_text(found["label"])}</a>')
        elif name := target if re.match("https?://", target) else picture(unquote(target)):
            alt = f' alt="{escape(found["alt"])}"' if found["alt"] else ""
            parts.append(f'<img src="{escape(name)}"{alt}>')
    return "".join([*parts, _text(markdown[position:])])


def _text(markdown: str) -> str:
    return "".join(map(_span, spans(markdown))).replace("\n", "<br>")


def _span(span: Span) -> str:
    text = escape(span.text, quote=False)
    if span.kind == "maths" and text.startswith("$"):
        return rf"\[{text[2:-2]}\]" if text.startswith("$$") else rf"\({text[1:-1]}\)"
    return f"<{tag}>{text}</{tag}>" if (tag := _TAGS.get(span.kind)) else text
