"""A cell's Markdown as a tree of elements, from which the dashboard and the exports are both drawn.

Text is only ever a leaf, so nothing in a cell can become a tag. The tags are HTML's, with `maths` besides.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, cast
from urllib.parse import unquote

from mistune import Markdown

from weakspot.trackers.dialect import CellBlockParser, CellInlineParser, Token

_MARKDOWN = Markdown(block=CellBlockParser(), inline=CellInlineParser(hard_wrap=True))
_TAGS = {"paragraph": "p", "list_item": "li", "emphasis": "em", "codespan": "code", "linebreak": "br"}
_TAGS |= {tag: tag for tag in ("strong", "maths", "table", "thead", "tbody", "tr", "th", "td")}
_ADDRESS = re.compile(r"[A-Za-z][\w+.-]*:|//")


class Element(NamedTuple):
    tag: str
    attributes: dict[str, str]
    children: Sequence["Node"]


Node = str | Element


def render_blocks(markdown: str) -> list[Element]:
    """Paragraphs, lists, tables and code. A single line is never a list or a block of code."""
    if "\n" in markdown or markdown.lstrip().startswith("$$"):
        blocks = _nodes(cast(list[Token], _MARKDOWN(markdown)))
        return [block for block in blocks if isinstance(block, Element)]
    return [Element("p", {}, render_inline(markdown.strip()))] if markdown.strip() else []


def render_inline(markdown: str) -> list[Node]:
    """Text, emphasis, code, maths, links, pictures and line breaks, with no block among them."""
    return _nodes(_MARKDOWN.inline(markdown, {}))


def _nodes(tokens: Iterable[Token]) -> list[Node]:
    return [node for token in tokens for node in _nodes_of(token) if node]


def _nodes_of(token: Token) -> Iterator[Node]:
    kind, attributes = token["type"], token.get("attrs", {})
    children = [token["raw"]] if "raw" in token else _nodes(token.get("children", []))
    match kind:
        case "link" if re.match("https?://", attributes["url"]):
            yield Element("a", {"href": attributes["url"]}, children)
        case "image":
            yield _picture(attributes["url"], _text(children))
        case "block_code":
            yield Element("pre", {}, [token["raw"].rstrip("\n")])
        case "list":
            start = {"start": str(attributes["start"])} if "start" in attributes else {}
            yield Element("ol" if attributes["ordered"] else "ul", start, children)
        case _ if kind in _TAGS:
            yield Element(_TAGS[kind], attributes, children)
        case _:  # text, a blank line, a tight list's item, or a link to anything but the web
            yield from children


def _picture(target: str, description: str) -> Element:
    """One that is not on this disk is only named, since loading it would tell its host who is studying."""
    if _ADDRESS.match(target):
        link = {"href": target} if re.match("https?://", target) else {}
        return Element("a", link | {"class": "absent"}, [f"A picture at {target[:80]}, which is not loaded"])
    return Element("img", {"src": unquote(target), "alt": description}, [])


def _text(nodes: Iterable[Node]) -> str:
    return "".join(node if isinstance(node, str) else _text(node.children) for node in nodes)
