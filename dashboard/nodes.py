"""Marking words in formatted text, which the page builds node by node and never parses as HTML."""

from collections.abc import Callable, Iterator, Sequence

from weakspot.app.overlap import answer_ranges, highlight
from weakspot.trackers.rendering import Element, Node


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


def _with_text(nodes: Sequence[Node], change: Callable[[str], Iterator[Node]]) -> list[Node]:
    changed: list[Node] = []
    for node in nodes:
        if isinstance(node, str):
            changed += filter(None, change(node))
        else:
            is_maths = node.tag == "math"
            changed.append(node if is_maths else node._replace(children=_with_text(node.children, change)))
    return changed
