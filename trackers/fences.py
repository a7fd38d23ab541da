"""Which lines of Markdown are fenced code, for trackers, course notes, cards and decks alike."""

import re
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

# A line that opens a fence. Its margin may hold quote signs and a list's bullet.
FENCE = re.compile(r"(?P<margin>[ \t>]*(?:(?:[-+*]|\d{1,9}[.)]) +)?)(?P<signs>`{3,}(?=[^`]*$)|~{3,})")


class MarkdownLine(NamedTuple):
    text: str
    kind: Literal["prose", "fence", "code"]
    margin: str = ""  # of the line that opened its fence

    @property
    def is_fenced(self) -> bool:
        return self.kind != "prose"


def markdown_lines(lines: Iterable[str], *, nested: bool = False) -> Iterator[MarkdownLine]:
    """Each line with its kind. With `nested`, a fence may also open after a quote sign or a bullet."""
    opener = None
    for line in lines:
        if opener:
            bare = line.lstrip(" \t>").strip() if nested else line.strip()
            closes = bare.startswith(opener["signs"]) and not bare.strip(opener["signs"][0])
            yield MarkdownLine(line, "fence" if closes else "code", opener["margin"])
            opener = None if closes else opener
        elif (found := FENCE.match(line)) and (nested or not found["margin"].strip()):
            opener = found
            yield MarkdownLine(line, "fence", opener["margin"])
        else:
            yield MarkdownLine(line, "prose")
