"""Cut a handout's pages, which have several slides each, into those slides."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from statistics import median, median_low, mode

from weakspot.material.readers.pdf.geometry import Box
from weakspot.material.readers.pdf.pages import Page
from weakspot.material.readers.pdf.words import Word

_GRIDS = ((4, 4), (3, 3), (2, 4), (2, 3), (3, 2), (2, 2), (1, 3), (1, 2), (2, 1))  # columns and rows
_SMALLEST_SLIDE, _LARGEST_SLIDE = 0.03, 0.5  # of a page
_TITLED = 0.6  # of the slides, at least
_NARROWEST, _WIDEST = 0.6, 2.4  # a cell's width over its height
_PAGES_TRIED = 8


def slides_of(pages: Sequence[Page]) -> list[Page] | None:
    """Each slide as a page of its own, or None if this is no handout.

    The slides are in frames of one size or else in a regular grid, and most of them begin with a title.
    """
    if not (written := [page for page in pages if page.words]):
        return None
    if _are_framed(written):
        return [slide for page in pages for slide in _cut(page, _frames(page))]
    if grid := next((grid for grid in _GRIDS if _are_in_a_grid(written, *grid)), None):
        return [slide for page in pages for slide in _cut(page, _cells(page, *grid))]
    return None


def _frames(page: Page) -> list[Box]:
    """The largest outlines that have a slide's shape and one size."""
    frames: list[Box] = []
    for box in sorted(page.outlines, key=lambda box: -box.area):
        has_size = _SMALLEST_SLIDE < box.area / (page.width * page.height) < _LARGEST_SLIDE
        is_alike = not frames or box.area > 0.95 * frames[0].area
        is_new = not any(other.holds(box.left + box.width / 2, box.middle) for other in frames)
        if has_size and 1.2 < box.width / box.height < 1.9 and is_alike and is_new:
            frames.append(box)
    return frames


def _cells(page: Page, columns: int, rows: int) -> list[Box]:
    width, height = page.width / columns, page.height / rows
    return [Box(x * width, y * height, width, height) for y in range(rows) for x in range(columns)]


def _is_in(word: Word, box: Box) -> bool:
    return box.holds(word.left, word.baseline - word.size / 3)


def _filled(page: Page, boxes: Sequence[Box]) -> dict[Box | None, list[Word]]:
    """The words in each box that has any, in the order of drawing. The rest are under None."""
    inside: dict[Box | None, list[Word]] = {}
    for word in page.words:
        inside.setdefault(next((box for box in boxes if _is_in(word, box)), None), []).append(word)
    return inside


def _are_framed(pages: Sequence[Page]) -> bool:
    """Boxes on a slide are no frames, since its own title stands outside them."""
    titles: list[Word | None] = []
    outside: list[Word] = []
    for page in pages:
        if len(frames := _frames(page)) < 2 and (page is pages[0] or page is not pages[-1]):
            return False
        inside = _filled(page, frames)
        outside += inside.get(None, [])
        titles += [_title(words, box) for box, words in inside.items() if box]
    sizes = [title.size for title in titles if title]
    if len(sizes) < max(_TITLED * len(titles), 2) or any(word.size > 1.3 * median(sizes) for word in outside):
        return False
    return len(outside) * 4 < sum(len(page.words) for page in pages)


def _are_in_a_grid(pages: Sequence[Page], columns: int, rows: int) -> bool:
    """With no frames to go by, no word may cross an edge, and the titles must match in size and height."""
    if not _NARROWEST < (pages[0].width / columns) / (pages[0].height / rows) < _WIDEST:
        return False
    titles: list[tuple[Word, Box]] = []
    slides = 0
    for page in pages[:_PAGES_TRIED]:
        for box, words in _filled(page, _cells(page, columns, rows)).items():
            if box and any(word.right > box.right + 1 for word in words):
                return False
            slides += any(word.text.isalpha() for word in words)  # and not just the page's number
            titles += [(title, box)] if box and (title := _title(words, box)) else []
    size = mode([title.size for title, _ in titles] or [0])
    depths = [(title.baseline - box.top, box) for title, box in titles if title.size == size]
    usual = {box.top: median_low(one for one, other in depths if other.top == box.top) for _, box in depths}
    places = Counter(box for depth, box in depths if abs(depth - usual[box.top]) < size)
    # The margins of a page put each row at its own depth, which on a single page could be chance.
    is_regular = columns > 1 or len(pages) > 1 or len({round(depth) for depth in usual.values()}) == 1
    steady = sum(times >= min(len(pages), _PAGES_TRIED) / 2 for times in places.values())
    return is_regular and places.total() >= _TITLED * slides and steady >= 0.75 * columns * rows


def _title(words: Sequence[Word], box: Box) -> Word | None:
    """The first of the largest words, if they stand together at the top, over smaller ones."""
    size = max(word.size for word in words)
    largest = [word for word in words if word.size > size / 1.12]
    first = min(largest, key=lambda word: word.baseline)
    is_together = all(word.baseline - first.baseline < 3 * size for word in largest)
    above = {round(word.baseline) for word in words if word.baseline < first.baseline - size}
    is_over_others = any(
        word.baseline > first.baseline + size / 2 and word.size <= size / 1.12 for word in words
    )
    is_at_top = len(above) <= 1 and first.baseline - box.top < 0.45 * box.height
    return first if is_together and is_at_top and is_over_others else None


def _cut(page: Page, boxes: Sequence[Box]) -> Iterator[Page]:
    """The slides in the order of their drawing, and then the page with whatever is outside them."""
    inside = _filled(page, boxes)
    for box in (*filter(None, inside), *(box for box in boxes if box not in inside)):
        x, y = box.left, box.top
        yield Page(
            page.number,
            [
                replace(word, left=word.left - x, right=word.right - x, baseline=word.baseline - y)
                for word in inside.get(box, ())
            ],
            box.width,
            box.height,
            shapes=_within(page.shapes, box),
            links=_within(page.links, box),
            pictures=[one for one in page.pictures if _within([one.box], box)],
        )
    yield page._replace(
        words=inside.get(None, []), pictures=(), is_drawing=page.is_drawing and not page.words
    )


def _within(shapes: Sequence[Box], box: Box) -> list[Box]:
    own = (shape for shape in shapes if box.holds(shape.left + shape.width / 2, shape.middle))
    return [shape._replace(left=shape.left - box.left, top=shape.top - box.top) for shape in own]
