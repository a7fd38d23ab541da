"""Tell a PDF's headings, lists and running headers apart. Wide pages are read as slides."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from weakspot.material.blocks import Block, Document, Row, Unread, Zone
from weakspot.material.figures.model import PicturesOnly
from weakspot.material.limits import CannotRead
from weakspot.material.readers.outline import Numbering
from weakspot.material.readers.pdf.drawings import is_in_a_chart, with_blanks, with_bullets, with_fractions
from weakspot.material.readers.pdf.figures import figures_in, whole_page
from weakspot.material.readers.pdf.footnotes import with_notes_apart
from weakspot.material.readers.pdf.handouts import slides_of
from weakspot.material.readers.pdf.lines import PdfLine, lines_of
from weakspot.material.readers.pdf.losses import picture_pages, unread_in
from weakspot.material.readers.pdf.pages import SCANS, Page, read_pages
from weakspot.material.readers.pdf.paragraphs import (
    Paragraph,
    joined_runs,
    listing,
    paragraphs_of,
    usual_leading,
)
from weakspot.material.readers.pdf.running_text import without_running_text
from weakspot.material.readers.pdf.tables import with_tables
from weakspot.material.readers.runs import as_heading, marked_up, usual_colour
from weakspot.material.readers.symbol_fonts import PRIVATE_CODE
from weakspot.material.readers.typed_notes import DOUBTFUL_MARKS
from weakspot.material.text import REFERENCE, clean, unwrapped, word_count

_CAPTION = re.compile(r"(?:Fig(?:ure|\.)|Table) ?[\d.]*[:.] |.*(?:\. ?){5}\s*\d+$")  # or a line of contents
_LARGEST_CHART = 0.6  # of a page


class _Habits(NamedTuple):
    """What is usual in one document."""

    size: float
    colour: str
    vocabulary: set[str]


def read_pdf(file: Path, fallback_title: str, tick: Callable[[float], None]) -> Document:
    return document_of(read_pages(file, tick), fallback_title)


def document_of(sheets: Sequence[Page], fallback_title: str) -> Document:
    slides = slides_of(sheets)
    pages = slides or sheets
    is_deck = bool(slides) or sum(page.width > page.height for page in pages) * 2 > len(pages)
    lines = [_lines(page, justified=not is_deck) for page in pages]
    letters = "".join(word.text for page in sheets for word in page.words)
    if len(PRIVATE_CODE.findall(letters)) > len(letters) / 3:
        raise CannotRead("its fonts do not say which letters they draw")
    habits = _habits([line for page in lines for line in page])
    noted = with_notes_apart(pages, lines, habits.size)
    lines = without_running_text(pages, [page.lines for page in noted], habits.size, is_deck=is_deck)
    leading = usual_leading(lines)
    on_pages = [
        _blocks(paragraphs_of(own, leading), habits, page, is_slide=is_deck)
        for page, own in zip(pages, lines, strict=True)
    ]
    (_set_aside_build_ups if is_deck else _mark_broken_sentences)(on_pages)
    out = Numbering()
    for page, own, blocks in zip(pages, noted, on_pages, strict=True):
        blocks += [block for note in own.notes for block in _blocks([note], habits, page, is_slide=False)]
        blocks += [Block("text", 0, text) for text in page.typed]
        for block in blocks:
            out.add(block, page.number)
        if any(REFERENCE in line.text for line in own.lines):
            out.unread.append(Unread("roots and stacked formulas", page.number))
        if own.has_doubts:
            out.unread.append(Unread(DOUBTFUL_MARKS, page.number))
    out.unread += unread_in(pages, on_pages)
    pictures = picture_pages(pages, on_pages)
    figures = [*figures_in(sheets, [] if slides else on_pages)]
    if pictures and not out.blocks:
        raise PicturesOnly(figures)
    if not out.blocks:
        causes = ", ".join(sorted({one.what for one in out.unread}))
        raise CannotRead(f"it holds only {causes}" if causes else "it is empty")
    document = out.slides("page", fallback_title) if is_deck else out.notes("page", "", fallback_title)
    scans = [whole_page(page) for page in sheets if SCANS in page.unread]
    return document._replace(pictures=pictures, figures=figures, scans=scans)


def _lines(page: Page, *, justified: bool) -> list[PdfLine]:
    words = with_blanks(with_fractions(page.words, page.shapes), page.shapes)
    return with_bullets(lines_of(words, justified=justified), page.shapes)


def _set_aside_build_ups(slides: Sequence[list[Block]]) -> None:
    """Set aside all but the last page of a slide that is uncovered step by step."""
    for slide, following in pairwise(slides):
        later = " ".join(block.text for block in following)
        is_repeated = all(block.text and block.text in later for block in slide)
        if len(slide) > 1 and slide[:1] == following[:1] and is_repeated:
            slide[1:] = [block._replace(zone=Zone("aside")) for block in slide[1:]]


def _mark_broken_sentences(pages: Sequence[list[Block]]) -> None:
    """Mark both halves of a sentence that runs over a page or a column, since neither is whole."""
    prose = [(blocks, n) for blocks in pages for n, block in enumerate(blocks) if not block.zone.role]
    for (page, at), (next_page, next_at) in pairwise(prose):
        first, second = page[at], next_page[next_at]
        if not first.kind == second.kind == "text" or second.marker or not re.search(r"[\w,-]$", first.text):
            continue
        ends_a_page = page is not next_page and word_count(first.text) > 8 and not first.marker
        if ends_a_page or second.text[:1].islower():
            page[at] = first._replace(text=f"{first.text} {REFERENCE}")
            next_page[next_at] = second._replace(text=f"{REFERENCE} {second.text}")


def _habits(lines: Sequence[PdfLine]) -> _Habits:
    sizes, vocabulary = Counter[float](), set[str]()
    broken = False
    for line in lines:
        sizes[line.main.size] += 0 if line.is_code else len(line.text)
        words = re.findall(r"\w+(?:-\w+)*", clean(line.text).lower())
        vocabulary.update(words[broken : len(words) - line.text.endswith("-")])
        broken = line.text.endswith("-")
    colour = usual_colour(run for line in lines for run in line.runs)
    return _Habits(max(sizes, key=sizes.__getitem__, default=0), colour, vocabulary)


def _blocks(paragraphs: list[Paragraph], habits: _Habits, page: Page, *, is_slide: bool) -> list[Block]:
    def text_of(paragraph: Paragraph) -> str:
        return marked_up(joined_runs(paragraph, habits.vocabulary), habits.colour) if paragraph else ""

    def heading(paragraph: Paragraph, level: int) -> Block:
        text = unwrapped(as_heading(joined_runs(paragraph, habits.vocabulary)))
        return Block("heading", 0, text if is_slide else re.sub(r"^\d\d? (?=[A-Z])", "", text), level)

    blocks, lines = [], [line for paragraph in paragraphs for line in paragraph]
    frames = [box for box in page.outlines if box.area < _LARGEST_CHART * page.width * page.height]
    if is_slide and (title := _slide_title(paragraphs, habits.size, page.height)):
        blocks.append(heading([line for part in title for line in part], 1))
        paragraphs = [paragraph for paragraph in paragraphs if paragraph not in title]
    indents: list[float] = []  # of the list items that are open
    for item in with_tables(paragraphs):
        if isinstance(item[0], list):
            cells = [Row(page.number, [unwrapped(text_of(cell)) for cell in row]) for row in item]
            blocks.append(Block("table", 0, rows=cells))
            continue
        paragraph = item
        first = paragraph[0]
        if first.is_code:
            blocks.append(Block("code", 0, listing(paragraph)))
        elif not is_slide and _is_heading(paragraph, habits.size):
            if is_in_a_chart(first, lines, frames):
                blocks.append(Block("text", 0, text_of(paragraph), zone=Zone("aside")))
            else:  # sizes stand in for levels: only their order matters
                blocks.append(heading(paragraph, max(1, 100 - round(first.main.size))))
        else:
            marker = first.marker.text.rstrip(".)") if first.marker else ""
            near = first.main.size / 2
            if marker:
                indents = [*(left for left in indents if left < first.left - near), first.left]
                marker = marker if marker.isdigit() else "-"
            else:
                indents = [left for left in indents if left < first.left + near]
            is_small_print = first.main.size < 0.6 * habits.size or _CAPTION.match(first.text)
            zone = Zone("aside" if is_small_print else "")
            blocks.append(Block("text", 0, text_of(paragraph), len(indents), marker, zone=zone))
    return blocks


def _slide_title(paragraphs: Sequence[Paragraph], size: float, height: float) -> list[Paragraph]:
    """The paragraphs of a slide's title: its largest words, if they stand near the top."""
    prose = [one for one in paragraphs if not one[0].is_code and re.match(r"(?!\S*://).*\w\w", one[0].text)]
    if not prose:
        return []
    first = max(prose, key=lambda one: (one[0].main.size, -one[0].main.baseline))[0].main
    is_large = first.size > size * 1.1
    title = [one for one in prose if one[0].main.size == first.size and not one[0].marker]
    reach = 2 * first.size if is_large else 0
    title = [one for one in title if 0 <= one[0].main.baseline - first.baseline <= reach]
    is_highest = first.baseline < height / 3 or all(one[0].main.baseline >= first.baseline for one in prose)
    return title if (is_large or first.style.bold) and is_highest and sum(map(len, title)) <= 3 else []


def _is_heading(paragraph: Paragraph, size: float) -> bool:
    first, text = paragraph[0], " ".join(line.text for line in paragraph)
    if word_count(text) > 14 or not re.search(r"[^\W\d]{2}", text) or re.search(r"[.,;]$| = ", text):
        return False
    is_bold = all(word.style.bold for line in paragraph for word in line.words) and ":" not in text
    return first.main.size > size * 1.15 or (
        is_bold and first.main.size >= size * 0.95 and (not first.marker or first.marker.text[0].isdigit())
    )
