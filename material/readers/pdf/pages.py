"""What can be seen on each page, and what there could not be read."""

from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any, NamedTuple

from pypdfium2 import raw

from weakspot.material.limits import MOST_PAGES, CannotRead
from weakspot.material.readers.pdf.annotations import Annotations, filled_in
from weakspot.material.readers.pdf.artwork import Artwork, checksum
from weakspot.material.readers.pdf.characters import Characters, Stroke
from weakspot.material.readers.pdf.geometry import Box, View
from weakspot.material.readers.pdf.opening import opened
from weakspot.material.readers.pdf.unseen import (
    centre,
    invisible,
    struck_by_lines,
    without_hidden,
    without_struck,
)
from weakspot.material.readers.pdf.words import Word, words_of

SCANS = "scans, whose text may be misread"

_FEW_WORDS, _MANY_PATHS = 60, 60
_WHOLE_PAGE = 0.9


class Picture(NamedTuple):
    box: Box
    checksum: int = 0  # of one that fills a page with few words, and so may be a background


class Page(NamedTuple):
    number: int  # which the slides of a handout share
    words: list[Word]
    width: float
    height: float
    shapes: Sequence[Box] = ()  # the small and the thin ones
    outlines: Sequence[Box] = ()  # of the other shapes
    pictures: Sequence[Picture] = ()
    is_drawing: bool = False  # it has few words and many strokes
    links: Sequence[Box] = ()
    typed: Sequence[str] = ()  # the notes that have been typed on it
    angled: Sequence[str] = ()  # the text at each angle but that of the rest
    unread: Sequence[str] = ()
    pointers: Sequence[Box] = ()  # the lines that enclose nothing
    turn: int = 0  # in degrees, to be read
    sideways: Sequence[Box] = ()  # of the text that is written up or down


def read_pages(file: Path, tick: Callable[[float], None]) -> list[Page]:
    with opened(file) as document:
        if document.get_formtype() == raw.FORMTYPE_ACRO_FORM:
            document.init_forms()
        if len(document) > MOST_PAGES:
            raise CannotRead(f"it has over {MOST_PAGES:,} pages, which is the limit")
        pages = []
        for index in range(len(document)):
            tick(index / len(document))
            with closing(document[index]) as page:
                pages.append(_page(page, index + 1))
    return pages


def _page(page: Any, number: int) -> Page:
    characters = _upright_characters(page)
    width, height = page.get_size()
    artwork, added = Artwork(page, characters.view), Annotations(page, characters.view)
    # Beamer hides what a later step uncovers by drawing it off the page.
    strokes = [
        one
        for one in characters.strokes
        if one.right > 0 and one.left < width and 0 < one.baseline < height + one.look.size
    ]
    hidden = invisible(page, strokes, artwork)
    recognised = _recognised(strokes, hidden, artwork)
    if hidden := hidden - recognised:
        strokes = without_hidden(strokes, hidden)
    strikes = added.strikes + struck_by_lines(strokes, artwork.shapes + artwork.grouped_shapes)
    if is_marked := bool(strikes or added.holes):
        strokes = without_struck(strokes, strikes, added.holes)
    words, typed = filled_in(_closed_up(words_of(strokes)), added.typed)
    found = {
        "hidden text": hidden,
        SCANS: recognised,
        "struck or corrected text": is_marked,
    }
    is_sparse = len(words) < _FEW_WORDS
    return Page(
        number,
        words,
        width,
        height,
        # A chart's dots are no bullets, but a page that was included whole has all its shapes in a group.
        artwork.shapes + (artwork.grouped_shapes if artwork.is_included else []),
        artwork.outlines,
        [
            Picture(box, checksum(drawn) if is_sparse and box.area >= _WHOLE_PAGE * width * height else 0)
            for box, drawn in artwork.pictures
        ],
        is_sparse and artwork.paths > _MANY_PATHS,
        added.links,
        typed,
        list(characters.angled.values()),
        [*added.unread, *(what for what, is_there in found.items() if is_there)],
        pointers=artwork.pointers,
        turn=characters.view.turn,
        sideways=list(characters.sideways.values()),
    )


def _upright_characters(page: Any) -> Characters:
    """The page's characters, once it has been turned so that nearly all of them stand upright."""

    def read() -> Characters:
        left, bottom, right, top = page.get_bbox()
        with closing(page.get_textpage()) as text:
            return Characters(text.raw, View(left, bottom, right, top, page.get_rotation()))

    characters = read()
    upright = sum(len(stroke.characters) for stroke in characters.strokes)
    sideways = {angle: len(text) for angle, text in characters.angled.items() if not angle % 90}
    if sideways and max(sideways.values()) > 3 * upright:
        page.set_rotation(max(sideways, key=sideways.__getitem__))
        return read()
    return characters


def _recognised(strokes: Sequence[Stroke], hidden: set[int], artwork: Artwork) -> set[int]:
    """The hidden strokes that stand for what a picture shows, as the text of a searchable scan does."""
    is_scan = len(hidden) > 0.8 * len(strokes)  # some scanners put the text under the picture
    return {
        index
        for index in hidden
        if (is_scan or not strokes[index].look.has_ink)
        and any(box.holds(*centre(strokes[index])) for box, _ in artwork.pictures)
    }


def _closed_up(words: Sequence[Word]) -> list[Word]:
    """Without the words that were struck out whole. A neighbour on the line takes up their room."""
    kept: list[Word] = []
    struck: Word | None = None
    for word in words:
        if word.text:
            if struck and _follows(struck, word):
                word.left, word.spaced = struck.left, struck.spaced or word.spaced
            kept.append(word)
            struck = None
        elif struck and _follows(struck, word):
            struck.right = word.right
        else:
            struck = word
    return kept


def _follows(before: Word, word: Word) -> bool:
    return abs(before.baseline - word.baseline) < word.size / 2 and -1 < word.left - before.right < word.size
