"""The pictures that go with a stretch of a paper: a PDF's pages, or what another kind of file embeds."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from io import BytesIO
from urllib.parse import unquote

from PIL import Image, ImageChops

from weakspot.material.blocks import Block
from weakspot.material.exams.cropping import without_prose
from weakspot.material.exams.tidying import is_drawn
from weakspot.material.files import DOCUMENTS, read_text
from weakspot.material.reading import File
from weakspot.material.text import REFERENCE, bare
from weakspot.trackers.bounds import lies_in
from weakspot.trackers.sources import find_source

_FIGURE = (
    r"(?:fig(?:ure|\.)|diagram|graph|picture|plot|chart|image|photo(?:graph)?|map|drawing|circuit|table)s?"
)
_POINTS_AT_A_FIGURE = re.compile(
    rf"\b(?:this|these|following|accompanying) (?:\w+ )?{_FIGURE}\b"
    rf"|\b{_FIGURE} (?:\d|above|below|shows?|opposite)"
    rf"|\b(?:shown|illustrated|pictured|drawn) (?:above|below|here|in)\b"
    rf"|\b(?:in|on|from|use|using) the {_FIGURE}\b",
    re.I,
)
_NAMED = re.compile(r"\b(?:fig(?:ure|\.)|table) ?\d[\d.]*(?<!\.)", re.I)
_TABLE = re.compile(r"\btables?\b", re.I)
_LINK = re.compile(r"""!\[[^\]]*\]\(<?([^)>"]+?)>?(?: "[^"]*")?\)|<img\b[^>]*\bsrc=["']([^"']+)""")
_MARGIN_PIXELS, _LONGER_SIDE_PIXELS = 24, 1500
_FOOT = 0.2  # of a page


def points_at_a_figure(text: str) -> bool:
    return bool(_POINTS_AT_A_FIGURE.search(text))


class Figures:
    """Of one file."""

    def __init__(self, file: File) -> None:
        self.file, self.document = file, file.reading.document
        self.is_pdf = file.reading.unit == "page"

    def are_needed_by(self, blocks: Sequence[Block]) -> bool:
        """Whether they hold a picture or an unread formula or, in a PDF, speak of a figure."""
        texts = [text for block in blocks for text in _texts(block)]
        speaks = self.is_pdf and any(points_at_a_figure(bare(text)) for text in texts)
        return speaks or any(map(is_drawn, blocks)) or any(REFERENCE in text for text in texts)

    def pages_of(self, blocks: Sequence[Block]) -> list[int]:
        """Of a PDF: their own, any with no text that come next, and that of a figure that they name."""
        if not self.is_pdf or not blocks:
            return []
        place = self.document.place
        named = {name.casefold() for block in blocks for name in _NAMED.findall(bare(block.text))}
        captions = [
            one
            for one in self.document.blocks
            if (it := _NAMED.match(bare(one.text))) and it[0].casefold() in named
        ]
        own = [place(block.line) for block in blocks]
        later = (page for page in self.document.places if page > max(own))
        end = next(later, max([*own, *self.file.reading.pictures]) + 1)
        return sorted({*range(min(own), end), *(place(one.line) for one in captions)})

    def can_be_cropped(self, blocks: Sequence[Block], number: int) -> bool:
        """Whether a page's figures are all that the blocks need of it. A table or a formula is in none."""
        figures = [one for one in self.file.reading.figures if one.place == number]
        text = " ".join(text for block in blocks for text in _texts(block))
        if not figures or any(one.turn for one in figures) or REFERENCE in text or _TABLE.search(text):
            return False
        labels = {word for one in figures for label in one.labels for word in label.text.split()}
        drawn = (one for one in blocks if is_drawn(one) and self.document.place(one.line) == number)
        return all(labels.issuperset(bare(one.text).split()) for one in drawn)

    def page(self, number: int, *, cropped: bool = False) -> bytes:
        """As PNG, without its empty margins. If `cropped`, it is only its figures. Raises CannotRead."""
        from weakspot.material.readers.pdf.opening import opened  # PDFium is slow to import
        from weakspot.material.readers.pdf.pictures import page_picture

        picture = Image.open(BytesIO(page_picture(self.file.path, number))).convert("RGB")
        if cropped:
            regions = [one.region for one in self.file.reading.figures if one.place == number]
            with opened(self.file.path) as document:
                picture = without_prose(picture, regions, document.get_page_size(number - 1)[1])
        if box := _inked(picture):
            left, top = (max(edge - _MARGIN_PIXELS, 0) for edge in box[:2])
            right, bottom = (
                min(edge + _MARGIN_PIXELS, most) for edge, most in zip(box[2:], picture.size, strict=True)
            )
            picture = picture.crop((left, top, right, bottom))
        return _png(picture)

    def embedded_in(self, blocks: Sequence[Block]) -> list[bytes] | None:
        """As PNG, or None if one of their pictures can't be had."""
        lines = dict.fromkeys(one.line for one in blocks if any(REFERENCE in text for text in _texts(one)))
        with suppress(KeyError, OSError, ValueError, Image.DecompressionBombError):
            return [_png(Image.open(BytesIO(data))) for line in lines for data in self._by_line[line]]
        return None

    @cached_property
    def _by_line(self) -> dict[int, list[bytes]]:
        """The file's pictures go to the blocks in turn, if there is one for each sign of a picture."""
        lines = [
            block.line
            for block in self.document.blocks
            for text in _texts(block)
            for _ in range(text.count(REFERENCE))
        ]
        suffix = self.file.path.suffix.lower()
        found = self._in_word() if suffix == ".docx" else [] if suffix in DOCUMENTS else self._linked()
        by_line: dict[int, list[bytes]] = {}
        for line, data in zip(lines, found, strict=False) if len(lines) == len(found) else ():
            by_line.setdefault(line, []).append(data)
        return by_line

    def _linked(self) -> list[bytes]:
        """Only what is in the paper's own folder is read. Any other is left empty."""
        folder = self.file.path.resolve().parent
        links = _LINK.findall(read_text(self.file.path))
        paths = (find_source(unquote("".join(link)), [folder]) for link in links)
        return [
            path.read_bytes() if path and lies_in(folder, path) and path.is_file() else b"" for path in paths
        ]

    def _in_word(self) -> list[bytes]:
        import docx

        document = docx.Document(str(self.file.path))
        return [
            document.part.related_parts[link].blob for link in document.element.xpath("//a:blip/@r:embed")
        ]


def _inked(page: Image.Image) -> tuple[int, int, int, int] | None:
    """The box that has its ink, without a page number that stands far below the rest."""
    ink, foot = ImageChops.invert(page), round(page.height * (1 - _FOOT))
    body, footer = ink.crop((0, 0, page.width, foot)).getbbox(), ink.crop((0, foot, *page.size)).getbbox()
    is_apart = body and footer and body[3] < foot * (1 - _FOOT) and footer[2] - footer[0] < page.width * _FOOT
    return body if is_apart else ink.getbbox()


def _texts(block: Block) -> list[str]:
    return [block.text, *(cell for row in block.rows for cell in row.cells)]


def _png(picture: Image.Image) -> bytes:
    picture.thumbnail((_LONGER_SIDE_PIXELS, _LONGER_SIDE_PIXELS))
    picture.convert("RGBA" if picture.has_transparency_data else "RGB").save(
        data := BytesIO(), "PNG", compress_level=3
    )
    return data.getvalue()
