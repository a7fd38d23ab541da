"""A model's text as the Markdown of a cell."""

import re

from weakspot.trackers.markup import code_lines

_FENCED = re.compile(r"```[\w+-]*\n(.*?)\n?```", re.S)


def as_cell(text: str) -> str:
    """Code and maths stay as they are, with a fenced block as a span a line. Links and HTML are only text."""
    parts = _FENCED.split(text)  # prose and code by turns
    pieces = (code_lines(part) if n % 2 else _inert(part) for n, part in enumerate(parts))
    return "\n".join(filter(None, (piece.strip("\n") for piece in pieces)))


def _inert(prose: str) -> str:
    return re.sub(r"(`[^`\n]+`)|<(?=[A-Za-z/!])|\](?=\()", lambda found: found[1] or f"\\{found[0]}", prose)
