"""A PDF's text, by pdfminer.six."""

import re
from collections import Counter

from pdfminer.converter import PDFPageAggregator
from pdfminer.layout import LAParams, LTChar, LTContainer, LTCurve, LTImage, LTTextLine
from pdfminer.pdfinterp import PDFPageInterpreter, PDFResourceManager
from pdfminer.pdfpage import PDFPage
from pdfminer.pdftypes import resolve1
from pdfminer.utils import decode_text

from extractors import Piece

_MARGIN = 0.15  # of a page's height
_SIGNS = re.compile("Symbol|dings|Dingbats")
_NO_WORD = re.compile(r"\(cid:\d+\)|^\d\d? (?=[A-Z])")  # a glyph with no name, and a chapter's number


def pdf_pieces(file):
    """Without page numbers, and without the lines that recur at the edge of half the pages."""
    pages = list(_pages(file))
    at_edges = Counter(key for lines, _ in pages for key in {key for key, _ in lines})
    running = {key for key, times in at_edges.items() if key and times >= max(len(pages) / 2, 2)}
    for lines, added in pages:
        yield from (piece for key, piece in lines if key not in running and not _is_a_page_number(key))
        yield from added


def _is_a_page_number(key):
    return re.fullmatch(r"(?:Page)?0(?:(?:/|of)0)?", key)


def _pages(file):
    resources = PDFResourceManager()
    device = PDFPageAggregator(resources, laparams=LAParams(all_texts=True, boxes_flow=None))
    with file.open("rb") as stream:
        for number, page in enumerate(PDFPage.get_pages(stream), 1):
            PDFPageInterpreter(resources, device).process_page(page)
            layout, places = device.get_result(), range(number, number + 1)
            yield list(_lines(layout, places)), list(_added(page, places))


def _parts(item):
    if isinstance(item, LTContainer) and not isinstance(item, LTTextLine):
        return [part for inner in item for part in _parts(inner)]
    return [item]


def _lines(page, places):
    """Each line that is on the page, with what it would share with the other pages if it were a header."""
    parts = _parts(page)
    drawn = [
        one
        for one in parts
        if isinstance(one, LTImage) or (isinstance(one, LTCurve) and one.height < 2 < one.width)
    ]
    for line in (one for one in parts if isinstance(one, LTTextLine)):
        if not (line.x1 > 0 and line.x0 < page.width and line.y1 > 0 and line.y0 < page.height):
            continue
        # pdfminer gives a letter for a sign of these fonts.
        signs = (" " if _SIGNS.search(getattr(one, "fontname", "")) else one.get_text() for one in line)
        text, middle = "".join(signs), (line.y0 + line.y1) / 2
        is_angled = any(
            abs(one.matrix[1]) > abs(one.matrix[0]) / 5 for one in line if isinstance(one, LTChar)
        )
        # A picture may cover it, or a line strike it out. A background does neither.
        is_crossed = any(
            one.x0 < line.x1 and line.x0 < one.x1 and one.width < 0.9 * page.width
            for one in drawn
            if (
                one.y0 < middle < one.y1 if isinstance(one, LTImage) else line.y0 < one.y0 <= one.y1 < line.y1
            )
        )
        is_at_an_edge = not _MARGIN < middle / page.height < 1 - _MARGIN
        key = re.sub(r"\d+", "0", "".join(text.split())) if is_at_an_edge else ""
        yield key, Piece(_NO_WORD.sub(" ", text), places, is_angled or is_crossed)


def _added(page, places):
    for annotation in map(resolve1, resolve1(page.annots) or ()):
        is_a_link = getattr(annotation.get("Subtype"), "name", "") == "Link"
        for value in (resolve1(annotation.get(key)) for key in ("Contents", "V")):
            if isinstance(value, bytes) and not is_a_link:
                yield Piece(decode_text(value), places, may_be_named=True)
