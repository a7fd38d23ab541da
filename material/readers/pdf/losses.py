"""Name the pages that hold something which was not read."""

from collections import Counter
from collections.abc import Iterator, Sequence

from weakspot.material.blocks import Block, Unread, words_in
from weakspot.material.readers.pdf.pages import SCANS, Page
from weakspot.material.readers.symbol_fonts import PRIVATE_CODE
from weakspot.material.text import UNREAD, unmask

_LOGO, _MOST_OF_A_PAGE = 0.1, 0.5  # shares of a page
_CAPTION_WORDS = 15


def unread_in(pages: Sequence[Page], on_pages: Sequence[list[Block]]) -> Iterator[Unread]:
    """Text that stands at an angle on every page is a watermark, and no loss."""
    times, sheets = (
        Counter(text for page in pages for text in page.angled),
        len({page.number for page in pages}),
    )
    watermarks = {text for text, count in times.items() if count >= max(0.9 * sheets, 2)}
    for page, blocks, share in zip(pages, on_pages, _picture_shares(pages, on_pages), strict=True):
        yield from (Unread(what, page.number) for what in page.unread)
        if not watermarks.issuperset(page.angled):
            yield Unread("text set at an angle", page.number)
        if PRIVATE_CODE.search("".join([word.text for word in page.words])) and any(map(_has_a_hole, blocks)):
            yield Unread("signs that their font does not name", page.number)
        is_captioned = _has_text(blocks) and words_in(blocks) <= _CAPTION_WORDS and SCANS not in page.unread
        if share > _MOST_OF_A_PAGE and is_captioned:
            yield Unread("large pictures", page.number)


def picture_pages(pages: Sequence[Page], on_pages: Sequence[list[Block]]) -> list[int]:
    """The numbers of those that have a picture, and at most a title besides."""
    numbers = {
        page.number
        for page, blocks, share in zip(pages, on_pages, _picture_shares(pages, on_pages), strict=True)
        if not _has_text(blocks) and (page.is_drawing or (share > _LOGO if blocks else page.pictures))
    }
    return sorted(numbers)


def _picture_shares(pages: Sequence[Page], on_pages: Sequence[list[Block]]) -> Iterator[float]:
    """How much of each page is pictures. One that fills several pages, behind text, is a background."""
    times = Counter(one.checksum for page in pages for one in page.pictures)
    behind_text = (page for page, blocks in zip(pages, on_pages, strict=True) if _has_text(blocks))
    backgrounds = {one.checksum for page in behind_text for one in page.pictures if times[one.checksum] > 1}
    for page in pages:
        own = (one for one in page.pictures if not one.checksum or one.checksum not in backgrounds)
        yield sum(one.box.area for one in own) / max(page.width * page.height, 1)


def _has_text(blocks: Sequence[Block]) -> bool:
    return any(block.kind != "heading" for block in blocks)


def _has_a_hole(block: Block) -> bool:
    texts = (block.text, *(cell for row in block.rows for cell in row.cells))
    return any(UNREAD in unmask(text) for text in texts)
