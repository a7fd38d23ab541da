"""A cell's Markdown as nodes, which the page builds one by one and never parses as HTML."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from weakspot.app.overlap import answer_ranges, highlight
from weakspot.dashboard.maths import maths
from weakspot.trackers.markup import GAP
from weakspot.trackers.rendering import Element, Node, render_blocks, render_inline

_GAP = Element("span", {"class": "gap", "role": "img", "aria-label": "gap"}, [])
_BLOCKS, _CELLS = ("p", "ul", "ol", "li", "pre", "table", "thead", "tbody", "tr"), ("th", "td")


def rich(markdown: str) -> list[Node]:
    """Blocks, each with its own direction of writing."""
    blocks = render_blocks(markdown)
    return _drawn(block._replace(attributes={"dir": "auto"} | block.attributes) for block in blocks)


def inline(markdown: str) -> list[Node]:
    """For a list's row or a sentence, where nothing may stand on a line of its own."""
    blocks = render_blocks(markdown) if "|" in markdown and "\n" in markdown else []
    has_table = any(block.tag == "table" for block in blocks)
    nodes = [*_run_together(blocks)] if has_table else render_inline(markdown)
    return _drawn("\n" if isinstance(node, Element) and node.tag == "br" else node for node in nodes)


def with_overlap(nodes: Sequence[Node], other: str) -> list[Node]:
    """Mark the words that the other text has too, or has a form of."""

    def marked(text: str) -> Iterator[Node]:
        for match, piece in highlight(text, other):
            yield piece if match == "none" else Element("mark", {"class": match}, [piece])

    return _with_text(nodes, marked) if other.strip() else list(nodes)


def with_answer(nodes: Sequence[Node], answer: str) -> list[Node]:
    """Mark each place where a passage has a line of the answer, which is Markdown."""

    def marked(text: str) -> Iterator[Node]:
        position = 0
        for start, end in answer_ranges(text, answer):
            if start >= position:
                yield from (text[position:start], Element("mark", {"class": "found"}, [text[start:end]]))
                position = end
        yield text[position:]

    return _with_text(nodes, marked)


def _run_together(nodes: Sequence[Node]) -> Iterator[Node]:
    """Blocks and a table's rows become lines, with a dot between a row's cells."""
    for number, node in enumerate(nodes):
        if isinstance(node, str) or node.tag not in _BLOCKS + _CELLS:
            yield node
            continue
        if number:
            yield " · " if node.tag in _CELLS else "\n"
        yield from _run_together(node.children)


def _drawn(nodes: Iterable[Node]) -> list[Node]:
    return [drawn for node in nodes for drawn in _draw(node)]


def _draw(node: Node) -> Iterator[Node]:
    match node:
        case str():
            yield from _with_gaps(node)
        case Element("maths", attributes, [str(latex)]):
            drawn, dollars = (
                maths(latex, is_block="display" in attributes),
                "$$" if "display" in attributes else "$",
            )
            # As it was written, so that a selection which takes it in can become a point.
            yield drawn._replace(
                attributes=drawn.attributes | {"data-latex": f"{dollars}{' '.join(latex.split())}{dollars}"}
            )
        case Element("code" | "pre"):
            yield node._replace(attributes={"dir": "ltr"})
        case Element("img", {"src": file, "alt": description}):  # the page fetches it, with the token
            yield Element("img", {"alt": description or "A picture", "data-picture": file}, [])
        case Element("a", {"class": "absent"}, words):
            yield Element("span", {"class": "absent"}, words)
        case Element("a", _, label):  # no cell leads away from the page
            yield from _drawn(label)
        case _:
            yield node._replace(children=_drawn(node.children))


def _with_gaps(text: str) -> Iterator[Node]:
    for number, part in enumerate(text.split(GAP)):
        if number:
            yield _GAP
        if part:
            yield part


def _with_text(nodes: Sequence[Node], change: Callable[[str], Iterator[Node]]) -> list[Node]:
    changed: list[Node] = []
    for node in nodes:
        if isinstance(node, str):
            changed += filter(None, change(node))
        else:
            is_maths = node.tag == "math"
            changed.append(node if is_maths else node._replace(children=_with_text(node.children, change)))
    return changed
