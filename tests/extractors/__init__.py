"""The text of a course file as other code finds it. Nothing here uses Weakspot's readers.

Each extractor leaves out only what the format itself marks as no part of the text, such as a running header
or a comment. `comparison.py` sets the rest against what Weakspot read.
"""

from typing import NamedTuple


class Piece(NamedTuple):
    text: str
    places: range | None = None  # the pages, slides, cells or lines that it takes, where those are known
    may_be_named: bool = False  # it is no plain text, so Coverage may name it instead
