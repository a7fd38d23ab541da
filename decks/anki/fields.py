"""A cell's Markdown as the HTML of an Anki field."""

from collections.abc import Callable, Iterable
from html import escape
from itertools import groupby

from weakspot.trackers.rendering import Element, Node, render_blocks

PictureName = Callable[[str], str | None]  # the name that a linked file has in the package, if it is there

_TAGS = {"strong": "b", "em": "i"}  # as Anki's editor writes them


def to_html(markdown: str, picture: PictureName) -> str:
    """Paragraphs are parted by a blank line and have no tag, as in a field that was typed in Anki."""
    parts = []
    for is_paragraph, blocks in groupby(render_blocks(markdown), key=lambda block: block.tag == "p"):
        if is_paragraph:
            parts.append("<br><br>".join(_html(block.children, picture) for block in blocks))
        else:
            parts.append(_html(blocks, picture))
    return "".join(parts)


def _html(nodes: Iterable[Node], picture: PictureName) -> str:
    return "".join(escape(one, quote=False) if isinstance(one, str) else _tag(one, picture) for one in nodes)


def _tag(element: Element, picture: PictureName) -> str:
    tag, attributes = _TAGS.get(element.tag, element.tag), element.attributes
    inner = _html(element.children, picture).replace("\n", "<br>")
    if tag == "maths":
        return rf"\[{inner}\]" if attributes["opening"] == "$$" else rf"\({inner}\)"
    if tag == "img":
        if not (name := picture(attributes["src"])):
            return ""
        attributes = attributes | {"src": name}
    written = "".join(f' {key}="{escape(value)}"' for key, value in attributes.items() if value)
    return f"<{tag}{written}>" if tag in ("br", "img") else f"<{tag}{written}>{inner}</{tag}>"
