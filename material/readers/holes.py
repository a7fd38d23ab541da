"""The last step in reading HTML, Markdown and text: mark the holes in sentences, and drop notes' marks."""

import re
from collections.abc import Callable, Iterator, Sequence

from weakspot.material.blocks import Block, Row, Unread
from weakspot.material.readers.runs import Run, Style
from weakspot.material.readers.typed_notes import DOUBTFUL_MARKS, drop_note_marks
from weakspot.material.text import END_STRESS, END_STRONG, REFERENCE, STRESS, STRONG, UNREAD, unmask

INLINE_NOTES = "notes within a paragraph"
OBJECT = "\ufffc"  # stands for what is no text, until it is known whether a sentence runs through it

_EMPHASIS = STRONG + END_STRONG + STRESS + END_STRESS
_WITHIN_A_SENTENCE = re.compile(
    rf"((?:\w\w|\b[A-Za-z]|[,:=])[{_EMPHASIS}]*\s*{REFERENCE})(?=\s*(?:[a-z\d](?![.)]\s)|[.,;?=]))"
)
_SIGNS = {
    "pictures within a sentence": re.compile(REFERENCE + UNREAD),
    "signs in a symbol font": re.compile("[\ue000-\uf8ff]"),
}
_OVERSTRUCK = re.compile("(?:.[\u0335\u0336])+")  # how text with no styles is struck out
_RAISED, _LEVEL = "⁰¹²³⁴⁵⁶⁷⁸⁹", "0123456789"
_RAISED_NUMBER = re.compile(f"((?<![⁻⁺{_RAISED}])[{_RAISED}]{{1,2}}(?![⁻⁺{_RAISED}]))")
_OPENS_A_NOTE = re.compile(rf"^[{_RAISED}]", re.M)
_NOTES_HEADING = re.compile(r"\W*(?:foot|end) ?notes?\W*", re.I)


def with_pictures_as_holes(text: str) -> str:
    """A picture that a sentence runs through is a part of what it says, such as a formula."""
    return _WITHIN_A_SENTENCE.sub(rf"\1{UNREAD}", text) if REFERENCE in text else text


def settled(blocks: Sequence[Block]) -> tuple[list[Block], list[Unread]]:
    """The blocks as they are to be kept, and what can't be read in them, at the blocks' lines."""
    blocks = [_rewritten(block, _without_objects) for block in blocks]
    unread = [
        Unread(what, line)
        for line, text in _texts(blocks)
        if not text.isascii()
        for what, sign in _SIGNS.items()
        if sign.search(text)
    ]
    kept, doubtful = _without_note_marks(blocks)
    return [one for one in kept if one.text or one.kind != "text"], unread + doubtful


def _texts(blocks: Sequence[Block]) -> Iterator[tuple[int, str]]:
    """Each block's text and then its cells, in the order in which `_rewritten` takes them."""
    for block in blocks:
        yield block.line, block.text
        yield from ((row.line, cell) for row in block.rows for cell in row.cells)


def _rewritten(block: Block, change: Callable[[str], str]) -> Block:
    text = change(block.text)
    if text == block.text and not block.rows:
        return block
    return block._replace(text=text, rows=[Row(row.line, list(map(change, row.cells))) for row in block.rows])


def _without_objects(text: str) -> str:
    def stand_in(found: re.Match[str]) -> str:
        before = unmask(text[: found.start()]).rstrip(f' \n{_EMPHASIS}{OBJECT})”"')
        after = text[found.end() :].lstrip(f" \n{_EMPHASIS}{OBJECT}")
        return UNREAD if (before and before[-1] not in ".?!。？") or re.match(r"[a-z,.]", after) else ""

    if text.isascii():
        return text
    if "\u0336" in text or "\u0335" in text:
        text = _OVERSTRUCK.sub("", text).strip()
    return re.sub(f"{OBJECT}+", stand_in, text).strip() if OBJECT in text else text


def _without_note_marks(blocks: list[Block]) -> tuple[list[Block], list[Unread]]:
    """Without the raised figures that mark a note which is typed further down, with no link to it."""
    at_the_foot, is_under_notes = [], False
    for block in blocks:
        if block.kind == "heading":
            is_under_notes = bool(_NOTES_HEADING.fullmatch(block.text))
        elif is_under_notes:
            at_the_foot += [[Run(line)] for line in f"{block.marker} {block.text}".lstrip("- ").split("\n")]
    if not at_the_foot and not any(_OPENS_A_NOTE.search(block.text) for block in blocks):
        return blocks, []
    texts = list(_texts(blocks))
    lines = [(place + n, _runs(line)) for place, text in texts for n, line in enumerate(text.split("\n"))]
    doubtful = drop_note_marks([runs for _, runs in lines], at_the_foot)
    written = (_written(runs) for _, runs in lines)

    def next_text(old: str) -> str:
        return "\n".join(next(written) for _ in old.split("\n"))

    unread = [Unread(DOUBTFUL_MARKS, lines[n][0]) for n in doubtful]
    changed = [_rewritten(block, next_text) for block in blocks]
    return [old if old.kind == "code" else new for old, new in zip(blocks, changed, strict=True)], unread


def _runs(line: str) -> list[Run]:
    return [
        Run(part.translate(str.maketrans(_RAISED, _LEVEL)), Style(shift="sup")) if n % 2 else Run(part)
        for n, part in enumerate(_RAISED_NUMBER.split(line))
        if part
    ]


def _written(runs: Sequence[Run]) -> str:
    return "".join(
        text.translate(str.maketrans(_LEVEL, _RAISED)) if style.shift else text for text, style in runs
    )
