"""A section as statements that can be quoted apart, and some of them as an excerpt."""

import re
import textwrap
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from weakspot.material.passages import Passage
from weakspot.material.text import (
    CODE,
    EMPHASISED,
    START_CODE,
    START_MATHS,
    bare,
    sentences,
    unemphasised,
    unmask,
)
from weakspot.trackers.markup import code_lines

_LONGEST = 600  # letters, beyond which a sentence or a block of code is cut
_LEFT_OUT = "[…]"


class Statement(NamedTuple):
    """A sentence, a formula or a block of code."""

    text: str  # with its maths as written, and its code between backticks
    place: int = 0
    paragraph: int = 0  # its number in the section
    stressed: str = ""  # the words that the author set apart
    is_display: bool = False  # it is a formula or code, which the statement before it introduces


def statements_of(passages: Iterable[Passage], *, by_line: bool) -> Iterator[Statement]:
    """Where places are lines, each sentence has the line that it starts on."""
    for number, passage in enumerate(passages):
        place = passage.place
        if passage.kind == "code":
            yield from (Statement(code, place, number, is_display=True) for code in _fenced(passage.text))
        elif passage.kind == "maths":
            yield Statement(_written(passage.text), place, number, is_display=True)
        elif passage.kind == "term":
            yield Statement(f"{_written(passage.text).rstrip(':')}:", place, number, passage.shown)
        else:
            marker = _marker(passage)
            for sentence, line in _sentences(passage):
                stressed = bare(" ".join(re.findall(EMPHASISED, sentence)))
                yield Statement(marker + _written(sentence), line if by_line else place, number, stressed)
                marker = ""


def excerpt(statements: Sequence[Statement], chosen: Collection[int], *, is_speech: bool = False) -> str:
    """The chosen statements, a paragraph a line, with a mark wherever some are left out between them."""
    parts, last = [], None
    for n in sorted(chosen):
        if last is not None:
            runs_on = is_speech or statements[n].paragraph == statements[last].paragraph
            space = " " if runs_on and not statements[n].is_display else "\n"
            parts.append(space if n == last + 1 else f"{space}{_LEFT_OUT}{space}")
        parts.append(statements[last := n].text)
    return "".join(parts)


def with_what_it_needs(statements: Sequence[Statement], index: int) -> set[int]:
    """A formula, code or a list goes with the statement that leads into it."""

    def leads_on(n: int) -> bool:
        is_inside = 0 <= n < len(statements) - 1
        return is_inside and (statements[n + 1].is_display or statements[n].text.endswith((":", "：")))

    return {index, *[index - 1] * leads_on(index - 1), *[index + 1] * leads_on(index)}


def _sentences(passage: Passage) -> Iterator[tuple[str, int]]:
    text, place = passage.text, passage.place
    for sentence, line in [(text, place)] if passage.kind == "table" else sentences(text, place):
        is_plain = START_MATHS not in sentence and START_CODE not in sentence
        is_long = len(sentence) > _LONGEST
        parts = textwrap.wrap(sentence, _LONGEST, break_long_words=is_plain) if is_long else [sentence]
        yield from ((part, line) for part in parts)


def _marker(passage: Passage) -> str:
    if passage.marker in ("", ":"):
        return ""
    return "  " * (passage.level - 1) + passage.marker + (". " if passage.marker.isdigit() else " ")


def _written(text: str) -> str:
    parts = re.split(f"({CODE})", unemphasised(text))
    return "".join(code_lines(unmask(part)) if n % 2 else unmask(part) for n, part in enumerate(parts))


def _fenced(code: str) -> Iterator[str]:
    """A long block is cut between lines."""
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", code))])
    for part in re.findall(rf"(?s).{{1,{_LONGEST}}}(?:\n|\Z)|.{{1,{_LONGEST}}}", code):
        yield "\n".join([fence, part.rstrip("\n"), fence])
