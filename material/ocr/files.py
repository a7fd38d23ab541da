"""Add what OCR can read to a file's reading: its scanned pages, and the text inside its figures."""

from collections.abc import Callable, Sequence
from functools import cached_property
from hashlib import file_digest
from pathlib import Path

import msgspec
from PIL import Image

from weakspot.material.blocks import Unread
from weakspot.material.figures.drawing import flattened, opened_picture
from weakspot.material.figures.images import image_of
from weakspot.material.figures.model import Figure, Region
from weakspot.material.files import PICTURE_FILES
from weakspot.material.limits import MOST_FIGURES, CannotRead
from weakspot.material.ocr.figure_text import with_figure_text
from weakspot.material.ocr.labels import without_strokes
from weakspot.material.ocr.model import OcrText, ReadPicture
from weakspot.material.ocr.pages import pages_of
from weakspot.material.ocr.reader import Ocr
from weakspot.material.ocr.upright import UprightText, sheet_of
from weakspot.material.readers import title_of
from weakspot.material.readers.pdf.document import document_of
from weakspot.material.readers.pdf.figures import whole_page
from weakspot.material.readers.pdf.pages import Page, read_pages
from weakspot.material.readers.pdf.pictures import page_region
from weakspot.material.reading import Reading, Treatment, reading_of
from weakspot.material.text import is_wordy

_PAGE_PIXELS = 2400  # about 200 dots an inch
_MOST_OF_A_PAGE, _STAMP_WORDS = 0.5, 8  # a scanner's program may write its name on the page


class _NotRead(Exception):
    """A picture was not read before, and OCR can't run now."""


def with_ocr(
    file: Path, reading: Reading, treatment: Treatment, ocr: Ocr, tick: Callable[[float], None]
) -> Reading:
    """The reading as it was, still awaiting OCR, unless all its pictures can be read."""
    try:
        return _FileOcr(file, reading, ocr, tick).read(treatment)._replace(awaits_ocr=False)
    except _NotRead:
        return reading
    except CannotRead as error:
        unseen = [one._replace(pictures=()) for one in reading.figures]  # so nothing else reads them
        reading = reading._replace(figures=unseen, awaits_ocr=False)
        if reading.cause:
            return reading._replace(cause=str(error))
        return reading._replace(unread=[*reading.unread, Unread(f"pictures, as {error}", 1)])


class _FileOcr:
    def __init__(self, file: Path, reading: Reading, ocr: Ocr, tick: Callable[[float], None]) -> None:
        self.file, self.reading, self.ocr, self.tick = file, reading, ocr, tick
        self.typed = self._typed_pages()
        self.scans = self._scans()
        places = {scan.place for scan in self.scans}
        self.figures = [one for one in reading.figures if one.pictures and one.place not in places]
        self.done = 0

    def read(self, treatment: Treatment) -> Reading:
        if len(self.scans) + len(self.figures) > MOST_FIGURES:
            raise CannotRead(f"it has over {MOST_FIGURES} pages or figures for OCR, which is the limit")
        sheets = [(scan, self._sheet(scan, self._page_image)) for scan in self.scans]
        figures = [(one, self._sheet(one, self._figure_image)) for one in self.figures]
        if self.reading.cause and not self.scans:  # scans that were pasted into a document
            sheets, figures = figures, []
        # Most pages that have few words are diagrams, but not among the pages of a scanned text.
        is_a_text = sum(sheet.is_prose for _, sheet in sheets) * 2 >= len(sheets)
        pages = [
            pair
            for pair in sheets
            if pair[1].is_prose or (is_a_text and any(is_wordy(one.text) for one in pair[1].lines))
        ]
        figures += [pair for pair in sheets if pair not in pages]
        for scan in (one for one, _ in figures if one in self.scans and self.ocr.can_run):
            self._note_figures_on(scan)
        figures = [(one, self._labels_on(one)) for one, _ in figures]
        reading = self._with_pages(pages, treatment) if pages else self.reading
        if reading.cause and any("handwriting" in sheet.doubts for _, sheet in (*pages, *figures)):
            return reading._replace(cause="it is handwriting or unclear print, which is not read")
        return reading if reading.cause or treatment.syllabus else with_figure_text(reading, figures)

    def _typed_pages(self) -> list[Page]:
        """Those of a PDF that may have scans among them."""
        reading = self.reading
        has_bare_pictures = reading.pictures or any(one.what == "large pictures" for one in reading.unread)
        is_needed = reading.cause or (reading.kind == "notes" and has_bare_pictures)
        return (
            read_pages(self.file, lambda _: None) if is_needed and self.file.suffix.lower() == ".pdf" else []
        )

    def _scans(self) -> list[Figure]:
        if self.file.suffix.lower() in PICTURE_FILES:
            return list(self.reading.figures)
        return [
            whole_page(page)
            for page in self.typed
            if len(page.words) <= _STAMP_WORDS
            and sum(one.box.area for one in page.pictures) > _MOST_OF_A_PAGE * page.width * page.height
        ]

    def _page_image(self, scan: Figure) -> Image.Image:
        if not scan.layers:
            return page_region(self.file, scan, _PAGE_PIXELS)
        with self.file.open("rb") as data:
            return flattened(opened_picture(data, _PAGE_PIXELS * 2 // 3), _PAGE_PIXELS)

    def _figure_image(self, figure: Figure) -> Image.Image:
        """One of no size for a picture that can't be drawn, so that the file's others are read."""
        try:
            return image_of(self.file, figure)
        except CannotRead:
            return Image.new("RGB", (0, 0))

    def _sheet(self, figure: Figure, draw: Callable[[Figure], Image.Image]) -> UprightText:
        self.tick(self.done / (len(self.scans) + len(self.figures)))
        self.done += 1
        return sheet_of(*self._text(figure, draw))

    def _labels_on(self, figure: Figure) -> UprightText:
        lines, width, height = self._text(
            figure, self._page_image if figure in self.scans else self._figure_image
        )
        return sheet_of(without_strokes(lines), width, height)

    def _note_figures_on(self, scan: Figure) -> None:
        """A page that proves to be no text keeps its figures, whose labels have been read with it."""
        text = self._text(scan, self._page_image)
        for figure in (one for one in self.reading.figures if one.place == scan.place and one.pictures):
            self.ocr.note_part(self._figure_image(figure), text, figure.region.within(scan.region))

    def _text(self, figure: Figure, draw: Callable[[Figure], Image.Image]) -> OcrText:
        as_kept = msgspec.json.decode(msgspec.json.encode(figure), type=Figure)  # as a kept reading has it
        if not (found := self.ocr.text_of(f"{self._content} {as_kept}", lambda: draw(figure))):
            raise _NotRead
        return found

    @cached_property
    def _content(self) -> str:
        with self.file.open("rb") as data:
            return f"{file_digest(data, 'sha256').hexdigest()} {list(self.reading.rests_on.values())}"

    def _with_pages(self, pages: Sequence[tuple[Figure, UprightText]], treatment: Treatment) -> Reading:
        """Where one place has several pictures, each is a page with that number."""
        scanned = pages_of([(figure.place, sheet) for figure, sheet in pages])
        places = {page.number for page in scanned}
        every = sorted(
            [*(one for one in self.typed if one.number not in places), *scanned], key=lambda one: one.number
        )
        try:
            document = document_of(every, title_of(self.file))
        except CannotRead:
            return self.reading
        if not any(is_wordy(block.text) or block.rows for block in document.blocks):
            return self.reading
        read = [
            ReadPicture(
                _upright(figure, sheet), sheet.labels if _stands_alone(figure) or not sheet.turn else ()
            )
            for figure, sheet in pages
        ]
        figures = [one for one in self.reading.figures if one.place not in places] + [
            one.figure for one in read
        ]
        document = document._replace(
            unit=self.reading.unit, figures=sorted(figures, key=lambda one: one.place)
        )
        reading = reading_of(document, is_syllabus=treatment.syllabus)
        return reading._replace(by_ocr=[*reading.by_ocr, *read], rests_on=self.reading.rests_on)


def _upright(figure: Figure, sheet: UprightText) -> Figure:
    """The figure as a page that has been read, so that nothing looks for more text in its pixels."""
    region, layers = figure.region, figure.layers
    if not layers:
        region = Region(0, 0, region.height, region.width) if sheet.turn % 180 else region
        return figure._replace(region=region, turn=(figure.turn - sheet.turn) % 360, pictures=())
    if _stands_alone(figure):
        layers = [layers[0]._replace(turn=(layers[0].turn - sheet.turn) % 360)]
    return figure._replace(layers=layers, pictures=())


def _stands_alone(figure: Figure) -> bool:
    return not figure.layers or figure.region == Region()
