"""The figures on a PDF's pages."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from weakspot.material.blocks import Block
from weakspot.material.figures.labels import joined
from weakspot.material.figures.layout import Canvas, figures_on
from weakspot.material.figures.model import Figure, Label, Region
from weakspot.material.readers.pdf.geometry import Box
from weakspot.material.readers.pdf.lines import PdfLine
from weakspot.material.readers.pdf.pages import SCANS, Page
from weakspot.material.readers.pdf.words import Word
from weakspot.material.readers.runs import as_heading
from weakspot.material.text import bare, clean

_ASCENT, _DESCENT, _WIDEST_SPACE = 0.85, 0.25, 0.9  # in ems
_OPENING_LETTERS = 30
_BACKGROUND, _BANNER = 0.8, 0.95  # shares of a page's area, and of its width


def figures_in(pages: Sequence[Page], on_pages: Sequence[list[Block]]) -> Iterator[Figure]:
    """What stands at the same place on most pages is their template."""
    times = Counter(box for page in pages for box in {*_drawn(page), *(one.box for one in page.pictures)})
    template = {box for box, count in times.items() if count >= max(3, 0.6 * len(pages))}
    titles = {
        (page.number, bare(block.text))
        for page, blocks in zip(pages, on_pages, strict=False)
        for block in blocks[:1]
        if block.kind == "heading" and block.level == 1
    }
    for page in pages:
        if SCANS not in page.unread and (canvas := _canvas(page, template)):
            texts = [
                one._replace(is_heading=(page.number, one.text) in titles)
                for one in joined(_lines(page.words))
            ]
            for figure in figures_on(canvas._replace(texts=texts), page.number):
                above = [one.text for one in texts if one.box.top < figure.region.top and len(one.text) > 3]
                yield figure._replace(
                    after="".join(above[-1:])[:_OPENING_LETTERS],
                    turn=page.turn,
                    unplaced="".join(" ".join([*page.angled, *page.typed]).split()),
                )


def whole_page(page: Page) -> Figure:
    return Figure(page.number, Region(0, 0, page.width, page.height), turn=page.turn)


def _canvas(page: Page, template: set[Box]) -> Canvas | None:
    """Without its texts, or None if it has too little for a figure."""
    edges = Region(0, 0, page.width, page.height)

    def regions(boxes: Iterable[Box]) -> list[Region]:
        every = (Region(box.left, box.top, box.right, box.bottom) for box in boxes)
        return [one.cut_to(edges) for one in every if one.meets(edges)]

    def are_no_backdrop(boxes: Iterable[Box]) -> list[Region]:
        own = regions(box for box in boxes if box not in template)
        return [
            one for one in own if one.area < _BACKGROUND * edges.area and one.width < _BANNER * edges.width
        ]

    # Slides often have their one picture at the same place.
    shown = (one.box for one in page.pictures)
    pictures = regions(
        box for box in shown if box not in template or 0.15 < box.area / edges.area < _BACKGROUND
    )
    others = {*page.pointers, *(one.box for one in page.pictures)}
    shapes = are_no_backdrop(box for box in _drawn(page) if box not in others)
    pointers = are_no_backdrop(page.pointers)
    canvas = Canvas(edges, pictures, shapes, pointers, [], regions(page.sideways))
    return canvas if pictures or len(shapes + pointers) > 2 else None


def _drawn(page: Page) -> list[Box]:
    return [*page.shapes, *page.outlines, *page.pointers]


def _lines(words: Sequence[Word]) -> Iterator[Label]:
    """Unlike a line of prose, one of these ends at any wide space."""
    start = 0
    for end, word in enumerate(words, 1):
        if end == len(words) or not _follows(word, words[end]):
            line, start = words[start:end], end
            main = max(line, key=lambda one: one.size)
            top = min(one.baseline - _ASCENT * one.size for one in line)
            bottom = max(one.baseline + _DESCENT * one.size for one in line)
            box = Region(min(one.left for one in line), top, max(one.right for one in line), bottom)
            if all(one.size == main.size for one in line):
                text = "".join(f" {one.text}" if one.spaced else one.text for one in line)
            else:
                text = as_heading(PdfLine(list(line), 0).runs)
            yield Label(clean(text).strip(), box)


def _follows(before: Word, word: Word) -> bool:
    size = max(before.size, word.size)
    is_level = abs(before.baseline - word.baseline) < 0.6 * size
    return is_level and -size < word.left - before.right < _WIDEST_SPACE * size
