"""Read an EPUB: its chapters in reading order, as web pages. A place is the number of a paragraph or row."""

import posixpath
import re
from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote, unquote
from zipfile import ZipFile

from lxml import etree

from weakspot.material.blocks import Block, Document, Row, Unread, Zone
from weakspot.material.figures.linked import ShownPicture, pictures_shown
from weakspot.material.figures.model import Figure, Layer, Region
from weakspot.material.files import PICTURE_FILES
from weakspot.material.limits import LARGEST_XML_MIB, MIB, MOST_PAGES, CannotRead
from weakspot.material.readers.html import read_html
from weakspot.material.readers.html_encoding import page_text
from weakspot.material.readers.office import package
from weakspot.material.text import REFERENCE, bare, clean, unwrapped

_SELF_CLOSED = re.compile(r"<(?!(?:br|hr|img|link|meta|col|wbr)\b)([\w:-]++)([^<>]*)/>")
_SHEET = re.compile(r"""<link\b[^<>]*?\bhref=["']([^"'<>]+\.css)["'][^<>]*>""", re.I)
_RULE_OF_A_CLASS = re.compile(r"(?:^|(?<=[{}]))[^{}@,.(\[]*+\.([\w-]++)[^{}@,]*+\{[^{}]*+\}")
# The number of a printed page stands wherever that page began, even between a figure and its unit.
_PAGE_NUMBER = re.compile(r"""<(\w+)\b[^<>]*(?:["'\s]|doc-)(?:pagebreak|pagenum)["'\s][^<>]*>[^<>]*</\1>""")
_CONTENTS_LINE = re.compile(
    r"""(<li\b[^<>]*>\s*)<a\b[^<>]*\bhref=["'](?!\w+:)[^<>]*>(?:(?!</a>).){0,500}</a>(?=\s*<(?:/li|[ou]l)\b)"""
)
_PICTURE = re.compile(r"(<img\b)([^<>]*)(>)", re.I)
_FURNITURE = re.compile(
    r"""<body\b[^<>]*?(?:>\s*<(?:section|div|nav)\b[^<>]*?)?\bepub:type=["'](?:[\w-]+ )*"""
    r"""(?:cover|titlepage|halftitlepage|copyright-page|dedication|toc|index|colophon|imprint)["' ]"""
)


class _Chapter(NamedTuple):
    path: str  # in the archive
    name: str  # in the table of contents


def read_epub(file: Path, fallback_title: str, tick: Callable[[float], None]) -> Document:
    with package(file, "book reader", kind="an EPUB"), ZipFile(file) as archive:
        book = _Book(archive)
        chapters, pages = book.chapters(), _Pages(book.title or fallback_title)
        for done, chapter in enumerate(chapters):
            tick(done / len(chapters))
            page = book.page(chapter.path)
            pages.add(page, chapter.name, book.pictures(page or "", chapter.path))
    if not any(bare(block.text) or block.rows for block in pages.blocks):
        lost = sorted({one.what for one in pages.unread})
        raise CannotRead(f"it holds only {' and '.join(lost)}" if lost else "it holds no text")
    unread = list(dict.fromkeys(pages.unread))
    return Document(pages.title, pages.blocks, places=pages.places, unread=unread, figures=pages.figures)


class _Book:
    def __init__(self, archive: ZipFile) -> None:
        self.archive, self.names = archive, set(archive.namelist())
        texts = (
            one for one in archive.infolist() if re.search(r"\.(?:x?html?|opf|ncx|css)$", one.filename, re.I)
        )
        self._check_size(sum(one.file_size for one in texts))
        (self.path, *_) = (
            one.attrib["full-path"] for one in self._xml("META-INF/container.xml").iter("{*}rootfile")
        )
        self.contents = self._xml(self.path)
        self.title = unwrapped(clean(self.contents.findtext(".//{*}title") or ""))
        self._sheets: dict[str, str] = {}

    def chapters(self) -> list[_Chapter]:
        items = {one.get("id"): one for one in self.contents.iter("{*}item")}
        spine = (items.get(one.get("idref")) for one in self.contents.iter("{*}itemref"))
        paths = [
            *dict.fromkeys("" if one is None else _joined(self.path, one.get("href", "")) for one in spine)
        ]
        if len(paths) > MOST_PAGES:
            raise CannotRead(f"it has over {MOST_PAGES} chapters, which is the limit")
        self._check_size(sum(self.archive.getinfo(path).file_size for path in paths if path in self.names))
        if "META-INF/encryption.xml" in self.names:  # which may list no more than fonts
            locked = self._xml("META-INF/encryption.xml").iter("{*}CipherReference")
            if not {unquote(one.get("URI", "")) for one in locked}.isdisjoint(paths):
                raise CannotRead("it is copy-protected (DRM); ask for a copy that is not")
        names = dict(reversed([*self._named_in_contents()]))
        return [_Chapter(path, names.get(path, "")) for path in paths]

    def page(self, path: str) -> str | None:
        """A chapter as a browser's parser takes it, with its style sheets inside it. None if it is lost."""
        try:
            text = page_text(self.archive.read(path))
        except (KeyError, CannotRead):
            return None
        text = _PAGE_NUMBER.sub("", _SELF_CLOSED.sub(r"<\1\2></\1>", text))
        text = _CONTENTS_LINE.sub(r"\1", text)
        text = _PICTURE.sub(r"\1\n\2\n\3", text)  # a whole chapter may be one line
        words = set(re.findall(r"[\w-]+", text))

        def inserted(link: re.Match[str]) -> str:
            """Without the rules for other chapters, since a publisher's sheet may have thousands."""
            sheet = self._sheet(_joined(path, link[1]))
            used = _RULE_OF_A_CLASS.sub(lambda rule: rule[0] if rule[1] in words else "", sheet)
            return f"<style>{used}</style>"

        return _SHEET.sub(inserted, re.sub(r"<title\b[^<>]*>[^<>]*</title>", "", text, count=1), count=10)

    def pictures(self, page: str, path: str) -> list[ShownPicture]:
        """Those of a chapter that are in the book, by their paths there."""
        shown = (
            one._replace(link=_joined(path, quote(one.link))) for one in pictures_shown(page, is_html=True)
        )
        return [one for one in shown if one.link in self.names and one.link.lower().endswith(PICTURE_FILES)]

    def _sheet(self, path: str) -> str:
        if path not in self._sheets:
            sheet = self.archive.read(path).decode("utf-8-sig", "replace") if path in self.names else ""
            self._sheets[path] = re.sub(r"(?s)/\*.*?(?:\*/|\Z)|<", "", sheet)
        return self._sheets[path]

    def _named_in_contents(self) -> Iterator[tuple[str, str]]:
        """Each entry's file and name, in either form that a table of contents has."""
        for item in self.contents.iter("{*}item"):
            is_contents = "nav" in item.get("properties", "").split() or "dtbncx" in item.get(
                "media-type", ""
            )
            if not is_contents or (path := _joined(self.path, item.get("href", ""))) not in self.names:
                continue
            root = self._xml(path)
            for entry in root.xpath("//*[local-name()='navPoint'] | (//*[local-name()='nav'])[1]//*[@href]"):
                target = entry.get("href") or entry.xpath("string(*[local-name()='content']/@src)")
                name = entry.findtext("{*}navLabel/{*}text") or "".join(entry.itertext())
                yield _joined(path, target), unwrapped(clean(name))

    def _xml(self, path: str) -> etree._Element:
        self._check_size(self.archive.getinfo(path).file_size)
        return etree.fromstring(
            self.archive.read(path), etree.XMLParser(resolve_entities=False, recover=True)
        )

    @staticmethod
    def _check_size(size: int) -> None:
        if size > LARGEST_XML_MIB * MIB:
            raise CannotRead(f"its text unpacks to over {LARGEST_XML_MIB} MiB, which is the limit")


def _joined(beside: str, link: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(beside), unquote(link.partition("#")[0])))


def _figure(picture: ShownPicture, place: int) -> Figure:
    return Figure(place, caption=picture.caption, layers=[Layer(Region(), picture.link)])


class _Pages:
    """The chapters as one run of blocks."""

    def __init__(self, title: str) -> None:
        self.title = title
        self.blocks: list[Block] = []
        self.places: list[int] = []
        self.unread: list[Unread] = []
        self.figures: list[Figure] = []
        self._chapter: tuple[str, ...] = ()  # the title of the open one, which may go on in the next file

    @property
    def _last(self) -> int:
        """The place of the last paragraph so far."""
        return self.places[-1] if self.places else 0

    def add(self, page: str | None, name: str, pictures: Sequence[ShownPicture]) -> None:
        is_furniture = bool(page and _FURNITURE.search(page))
        pictures = () if is_furniture else pictures
        try:
            chapter = read_html(page or "", "")
        except CannotRead:
            if not is_furniture and (
                page is None or re.search("<(?:img|svg|object|video|audio|iframe)", page)
            ):
                self.unread.append(
                    Unread("pages without text" if page else "missing chapters", self._last or 1)
                )
            self.figures += (_figure(one, self._last or 1) for one in pictures)
            return
        section = self.blocks[-1].section if self.blocks else ()
        if title := chapter.title or name:
            section = self._chapter = () if title == self.title else (title,)
            self._add(Block("heading", 0, title, 1, section=section))
        first, lines = self._last, list[int]()
        for block in chapter.blocks:
            own = (
                self._chapter + block.section[block.section[:1] == self._chapter :]
                if block.section
                else section
            )
            zone = Zone(block.zone.role, first + block.zone.start) if block.zone.role else block.zone
            self._add(block._replace(section=own, zone=Zone("aside") if is_furniture else zone))
            lines += [chapter.place(row.line) for row in block.rows] or [chapter.place(block.line)]
        for what, line in chapter.unread:
            self.unread.append(Unread(what, first + max(bisect_left(lines, line + 1), 1)))
        self.figures += (_figure(one, first + max(bisect_left(lines, one.place + 1), 1)) for one in pictures)

    def _add(self, block: Block) -> None:
        line = len(self.places) + 1
        rows = [Row(line + n, row.cells) for n, row in enumerate(block.rows)]
        text = block.text if block.kind == "code" else unwrapped(block.text)
        self.blocks.append(block._replace(line=line, text=text, rows=rows))
        place = self._last + 1
        self.places += [place + n for n in range(len(rows))] or [place] * (text.count("\n") + 1)
        if text == REFERENCE and block.zone.role != "aside":
            self.unread.append(Unread("pictures", place))
