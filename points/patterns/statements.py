"""Theorems and definitions that the source sets apart and names. Each is asked whole, or not at all."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile

from weakspot.material import context
from weakspot.material.blocks import Block, render, under, words_in
from weakspot.material.text import REFERENCE, UNREAD
from weakspot.points.candidates import Found
from weakspot.points.patterns import cues

_TITLE = re.compile(r"(\w+) \((.+)\)")
_LONGEST_WORDS = 120


def _is_a_title(block: Block) -> bool:
    return block.kind == "term" and block.zone.role == "box" and bool(_TITLE.fullmatch(block.text))


def _body(blocks: Sequence[Block], index: int) -> list[Block]:
    """A list that follows the box is as deep as the statement, and is no part of it."""
    return list(takewhile(lambda block: block.zone.role, under(blocks, index)))


def lines_of_statements(blocks: Sequence[Block]) -> set[int]:
    """No other pattern takes these, since a part of a statement holds only under the rest."""
    titles = (index for index, block in enumerate(blocks) if _is_a_title(block))
    return {block.line for index in titles for block in (blocks[index], *_body(blocks, index))}


def find_statements(blocks: Sequence[Block]) -> Iterator[Found]:
    for index, block in enumerate(blocks):
        if not _is_a_title(block) or not (title := _TITLE.fullmatch(block.text)):
            continue
        (kind, name), body = title.groups(), _body(blocks, index)
        text = " ".join(one.text for one in body)
        lacks_a_part = UNREAD in text or REFERENCE in text or text.endswith(":")
        if not body or lacks_a_part or context.points_elsewhere(text) or words_in(body) > _LONGEST_WORDS:
            continue
        if kind == "Definition":
            yield Found(
                cues.ask_meaning(name), render(body), body[0].line, cues.term_key(name), cues.ENTRY_STRENGTH
            )
        else:
            what = "" if kind.casefold() in name.casefold() else f"the {kind.lower()} "
            yield Found(f"What does {what}{cues.named(name)} state?", render(body), body[0].line)
