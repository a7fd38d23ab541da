"""Leave out page numbers, and the headers and footers that run from page to page."""

import re
from collections import defaultdict
from collections.abc import Sequence

from weakspot.material.readers.pdf.lines import PdfLine
from weakspot.material.readers.pdf.pages import Page

_MARGIN = 0.15  # of a page's height
_PAGE_NUMBER = re.compile(r"(?:Page )?0(?: ?(?:/|of) ?0)?")
_SPARSEST = 0.3  # of the pages from its first to its last, as a header may be on every other one
_RAREST_IN_A_DECK = 0.1  # of its pages, since a few slides may share a chart

_Key = tuple[str, int]  # a line's text with 0 for each number, and its height


def without_running_text(
    pages: Sequence[Page], lines: Sequence[list[PdfLine]], size: float, *, is_deck: bool
) -> list[list[PdfLine]]:
    """Each page's lines, without its number and the small lines that recur at its edge."""
    keys = [[_key(page, line, size) for line in own] for page, own in zip(pages, lines, strict=True)]
    seen = defaultdict[_Key, list[int]](list)
    for number, own_keys in enumerate(keys):
        for key in set(filter(None, own_keys)):
            seen[key].append(number)
    # The steps of a slide repeat all that is on it, so a deck's slides are counted by their titles.
    names = [_largest(own) if is_deck else str(number) for number, own in enumerate(lines)]
    enough, written = min(3, max(len(set(names)) - 1, 2)), sum(map(bool, lines))
    fewest = _RAREST_IN_A_DECK * written if is_deck else 0
    # For each line that recurs, whether it is on most pages.
    often = {
        key: len(on) >= written / 2
        for key, on in seen.items()
        if len(on) >= max(written - 1, 2)
        or (len({names[n] for n in on}) >= enough and len(on) >= max(_SPARSEST * (on[-1] - on[0]), fewest))
    }

    def is_running(line: PdfLine, key: _Key | None, page: Sequence[PdfLine]) -> bool:
        """One that is on few pages must be the first or last line, as a chapter's header is."""
        if not key or not (key in often or _PAGE_NUMBER.fullmatch(key[0])) or _is_in_a_scale(line, page):
            return False
        return often.get(key) or _is_outermost(line, page)

    return [
        [line for line, key in zip(own, own_keys, strict=True) if not is_running(line, key, own)]
        for own, own_keys in zip(lines, keys, strict=True)
    ]


def _key(page: Page, line: PdfLine, size: float) -> _Key | None:
    height = line.main.baseline / page.height
    is_title = line.main.size > size * 1.05 and height < 0.5
    if _MARGIN < height < 1 - _MARGIN or is_title or line.is_code or line.marker:
        return None
    return _shape(line), round(height * 50)


def _largest(lines: Sequence[PdfLine]) -> str:
    return max(lines, key=lambda line: line.main.size).text if lines else ""


def _is_in_a_scale(line: PdfLine, page: Sequence[PdfLine]) -> bool:
    """Whether it is one of a row of figures, as under a chart."""
    level = (one for one in page if abs(one.main.baseline - line.main.baseline) < line.main.size / 4)
    return not re.search(r"[^\W\d]", line.text) and sum(_shape(one) == _shape(line) for one in level) > 2


def _is_outermost(line: PdfLine, page: Sequence[PdfLine]) -> bool:
    steps = (one.main.baseline - line.main.baseline for one in page)
    return len({step > 0 for step in steps if abs(step) > 1.6 * line.main.size}) < 2


def _shape(line: PdfLine) -> str:
    return re.sub(r"\d+", "0", line.text)
