"""A document's blocks made ready to be read as a paper or a mark scheme."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

from weakspot.material.blocks import Block, Document, Zone
from weakspot.material.choices import one_choice_each
from weakspot.material.exams.marks import marks_in
from weakspot.material.exams.numbering import EMPHASIS, SECTION, opens_with_a_number
from weakspot.material.labels import TELLS
from weakspot.material.text import REFERENCE, bare, word_count

_NEW_LINE = re.compile(
    rf"\n(?={EMPHASIS}(?:\(?(?:[ivx]{{1,4}}|[a-z])[.)]|\d{{1,3}}(?:[a-h]?[.)]| ?\([a-z]\))"
    r"|Q(?:uestion)? ?\d)\W)"
)
_LABELS_IN_A_CELL = re.compile(r"(?:Q\w* ?)?(\d{1,3})?\.? ?(?:\(?([a-h])\)?)?\.? ?(?:\(?([ivx]{1,4})\)?)?")
_NUMBER_COLUMN = re.compile(r"q\w*\.?(?: \w+\.?)?|no\.?|number|#|item", re.I)
_MARKS_COLUMN = re.compile(r"marks?|points?|pts\.?", re.I)
_ANSWER_COLUMN = re.compile(r"\b(?:answers?|solutions?|key)\b", re.I)
_TURN_OVER = re.compile(r"\W*(?:(?:please )?turn over|blank page|go on to the next page)\W*", re.I)
_LISTED = re.compile(r"\W?(?:[A-Za-z]|[ivx]+)[.)]")
_FEWEST_LABELS, _LONGEST_LABEL_WORDS = 5, 4
_DRAWN = Zone("aside", -1)


def tidied(document: Document) -> list[Block]:
    """One block for each thing that has a label, without what is repeated on every page."""
    blocks = [piece for block in document.blocks for piece in _rows_apart(block)]
    if document.unit == "page":
        headings = Counter(block.text for block in blocks if block.kind == "heading")
        running = {text for text, times in headings.items() if times > 1 and not TELLS.match(f"{text}:")}
        blocks = [_unbroken(one) for one in blocks if one.text not in running and not _is_small_print(one)]
        blocks = list(_with_drawings(blocks))
    return [piece for block in blocks for line in _lines_apart(block) for piece in one_choice_each(line)]


def is_drawn(block: Block) -> bool:
    """Whether it is a label in a PDF's drawing, which means nothing apart from that."""
    return block.zone == _DRAWN


def _is_small_print(block: Block) -> bool:
    if _TURN_OVER.fullmatch(bare(block.text)):
        return True
    is_furniture = block.purpose == "furniture" and word_count(block.text) > _LONGEST_LABEL_WORDS
    return is_furniture and bool(re.search(r"©|\b(?:19|20)\d\d\b", block.text)) and not block.marker


def _unbroken(block: Block) -> Block:
    """Without the signs by which the reader marks a sentence that runs on."""
    return block._replace(text=block.text.removeprefix(f"{REFERENCE} ").removesuffix(f" {REFERENCE}"))


def _with_drawings(blocks: Sequence[Block]) -> Iterator[Block]:
    """A long run of scraps, with figures among them, is the labels of a chart."""

    def is_a_scrap(block: Block) -> bool:
        text = bare(block.text)
        has_label = block.marker or _LISTED.match(text) or TELLS.match(block.text) or SECTION.match(text)
        is_short = word_count(text) <= _LONGEST_LABEL_WORDS and not text.endswith((".", "?", ":"))
        is_plain = block.kind == "text" and not (has_label or marks_in([block]) or opens_with_a_number(block))
        return is_short and is_plain

    for are_scraps, group in groupby(blocks, key=is_a_scrap):
        run = list(group)
        has_scale = sum(bool(re.fullmatch(r"[-−\d. ]+", bare(block.text))) for block in run) > 2
        is_chart = are_scraps and len(run) >= _FEWEST_LABELS and has_scale
        yield from (block._replace(zone=_DRAWN) if is_chart else block for block in run)


def _lines_apart(block: Block) -> Iterator[Block]:
    first, *rest = _NEW_LINE.split(block.text) if block.kind == "text" else [block.text]
    yield block._replace(text=first)
    yield from (block._replace(text=text, marker="") for text in rest)


def _rows_apart(table: Block) -> Iterator[Block]:
    """A table with a row for each question, as the same in lines. Any other block is left as it is."""
    names = [*map(bare, table.rows[0].cells)] if table.rows else []
    labels = [_LABELS_IN_A_CELL.fullmatch(bare(row.cell(0))) for row in table.rows[1:]]
    numbers = [name for name in names if _NUMBER_COLUMN.fullmatch(name)]
    is_listing = names and numbers[:1] == names[:1] and len(numbers) == len(set(numbers)) and all(labels)
    if not is_listing or not any(_MARKS_COLUMN.fullmatch(one) or _ANSWER_COLUMN.search(one) for one in names):
        yield table
        return
    for row, label in zip(table.rows[1:], labels, strict=True):
        assert label
        opening = (f"{label[1]}. " if label[1] else "") + "".join(
            f"({one}) " for one in label.groups()[1:] if one
        )
        cells = [(name, row.cell(n)) for n, name in enumerate(names) if n and row.cell(n)]
        marks = [f"[{bare(cell)} marks]" for name, cell in cells if _MARKS_COLUMN.fullmatch(name)]
        answers = [cell for name, cell in cells if _ANSWER_COLUMN.search(name)]
        others = [cell for name, cell in cells if not _MARKS_COLUMN.fullmatch(name) and cell not in answers]
        asks = len(numbers) > 1 or not answers
        lines = (
            [*others, *marks, *(f"Answer: {one}" for one in answers)] if asks else [*answers, *marks, *others]
        )
        for n, text in enumerate(lines):
            yield Block("text", row.line, text if n else opening + text)
