"""Read a web page: its main content, with each block at its line in the file."""

import re
from collections.abc import Iterator
from textwrap import dedent

from lxml import etree
from lxml.html import HtmlElement, HTMLParser, document_fromstring

from weakspot.material import english
from weakspot.material.blocks import Block, Document, Unread, Zone
from weakspot.material.limits import CannotRead
from weakspot.material.readers.holes import settled, with_pictures_as_holes
from weakspot.material.readers.html_encoding import page_text
from weakspot.material.readers.html_lists import item_labels
from weakspot.material.readers.html_names import furniture, role_of_element
from weakspot.material.readers.html_styles import PageStyles, is_bold
from weakspot.material.readers.html_tables import WrittenCell, WrittenRow, table_blocks
from weakspot.material.readers.html_view import BLOCK_TAGS, FORMULA, reduce_to_view, replace, shift_of
from weakspot.material.readers.outline import Numbering, split_lines
from weakspot.material.readers.roles import is_only_a_control, offers_a_solution
from weakspot.material.readers.runs import PICTURE, Run, Style, add_formula, marked_up
from weakspot.material.readers.typed_maths import with_maths
from weakspot.material.text import bare, clean, maths, raised, unwrapped, word_count

_BOX_LABEL = re.compile("callout|challenge|exercise|note|tip|solution|answer|key points", re.I)
_LINE_BREAK = "\u2028"  # for a <br>, since a newline in the source is only a space
_BOXES = ("div", "section", "aside")
_OPEN_ENDED = english.DETERMINERS | english.PREPOSITIONS | english.CONJUNCTIONS
_FEWEST_WORDS_WRAPPED = 3


def read_html(source: str | bytes, fallback_title: str) -> Document:
    source = page_text(source) if isinstance(source, bytes) else source
    # Without `huge_tree`, the parser stops in silence where a few hundred tags have been left open.
    parser = HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    try:
        page = document_fromstring(_mended(source).encode(), parser)
    except etree.LxmlError:
        raise CannotRead("it is empty") from None
    title, reader = unwrapped(clean(page.findtext("head/title") or "")), _PageReader(PageStyles(page))
    out, content = reader.out, _main_content(page)
    out.unread += _without_furniture(content)
    out.unread += [Unread(what, one.sourceline or 1) for what, one in reduce_to_view(content, reader.styles)]
    reader.read(content, Block("text", 0))
    out.blocks, holes = settled(out.blocks)
    out.unread += [Unread(what, out.places[line - 1]) for what, line in holes]
    if out.unread and not any(bare(block.text) or block.rows for block in out.blocks):
        raise CannotRead(f"it holds only {' and '.join(sorted({one.what for one in out.unread}))}")
    out.check_has_text("it holds no text")
    return out.notes("L", title, fallback_title)


def _mended(source: str) -> str:
    """Unlike a browser, the parser drops what follows `</html>`, and puts what follows `<embed>` in it."""
    source = re.sub(r"(?i)</(?:body|html) *>", "", source)
    return re.sub(r"(?i)<embed\b[^<>]*>", r"\g<0></embed>", source)


def _main_content(page: HtmlElement) -> HtmlElement:
    """What the page marks as such, or its only article if that has most of its paragraphs' words."""

    def size(element: HtmlElement) -> int:
        return sum(len(paragraph.text_content()) for paragraph in element.iter("p"))

    mains: list[HtmlElement] = page.xpath("(//main | //*[@role='main'])[not(@hidden)]")
    articles = list(page.iter("article"))
    if mains and all(mains[0] in other.iterancestors() for other in mains[1:]):
        return mains[0]
    return articles[0] if len(articles) == 1 and size(articles[0]) * 2 > size(page) else page


def _without_furniture(content: HtmlElement) -> list[Unread]:
    """Take out menus, buttons and the like. Returns those of them that could have been material."""
    doubtful = []
    for element, has_prose in furniture(content):
        if content in element.iterancestors():  # and not in furniture that is gone
            doubtful += [element.sourceline or 1] if has_prose else []
            replace(element)
    for button in list(content.iter("button")):
        parent = button.getparent()
        is_a_heading = parent is not None and re.fullmatch("h[1-6]|dt", str(parent.tag)) and len(parent) == 1
        is_in_a_sentence = re.match(r"\s*[a-z,.:]", button.tail or "")
        if not is_in_a_sentence and (not is_a_heading or is_only_a_control(button.text_content())):
            replace(button)
    return [Unread("parts taken for comments, adverts or sidebars", line) for line in doubtful]


class _PageReader:
    def __init__(self, styles: PageStyles) -> None:
        self.styles = styles
        self.out = Numbering()
        self.labels: dict[HtmlElement, str] = {}  # of list items
        self.marker = ""  # for the next block, which opens a list item

    def read(self, element: HtmlElement, around: Block) -> None:
        tag, line = str(element.tag), element.sourceline or 1
        role = role_of_element(element) if tag in _BOXES else ""
        if role and not (role == "box" and around.zone.role):
            around = around._replace(zone=Zone(role, len(self.out.places)))
        if tag == "pre":
            self._code(element, around, line)
        elif tag == "table" and _holds_data(element):
            self._table(element, around, line)
        elif tag == "details":
            self._details(element, around)
        elif tag in ("li", "dd"):
            self.marker = ":" if tag == "dd" else self.labels.get(element, "-")
            self._children(element, around._replace(level=around.level + 1))
            self.marker = ""
        else:
            if re.fullmatch("h[1-6]", tag):
                around = around._replace(kind="heading", level=int(tag[1]))
            elif tag == "dt":
                around = around._replace(kind="term")
            elif tag in ("ol", "ul"):
                self.labels |= item_labels(element, self.styles)
            start = len(self.out.blocks)
            self._children(element, around)
            inside = [block for block in self.out.blocks[start : start + 50] if not block.zone.role]
            has_body = any(block.kind != "heading" for block in inside)
            if tag in _BOXES and has_body and inside[0].kind == "heading":
                self.out.end_section(inside[0].level)

    def _children(self, element: HtmlElement, around: Block) -> None:
        runs, line = [Run(element.text or "")], element.sourceline or 1
        for child in element:
            if not any(one.tag in BLOCK_TAGS for one in child.iter()):
                self._add_runs(child, Style(), runs)
            else:
                self._text(runs, around, line)
                self.read(child, around)
                runs, line = [], max(line, child.sourceline or 1, *self.out.places[-1:])
            runs.append(Run(child.tail or ""))
        self._text(runs, around, line)

    def _add_runs(self, element: HtmlElement, style: Style, runs: list[Run]) -> None:
        tag, declared = element.tag, self.styles.of(element)
        if tag == FORMULA:
            while runs and not runs[-1].text:
                runs.pop()
            add_formula(runs, Run(maths(f"${element.text}$"), Style(ready=True)))
        elif tag in ("br", "img"):
            runs.append(Run(_LINE_BREAK, Style(ready=True)) if tag == "br" else PICTURE)
        else:
            style = Style(
                bold=style.bold
                or tag in ("b", "strong", "dfn", "mark")
                or (tag != "td" and is_bold(declared)),
                italic=style.italic or tag in ("i", "em"),
                mono=style.mono or tag in ("code", "kbd", "tt", "samp"),
                shift=shift_of(element, declared) or style.shift,
            )
            gap = " " if tag in BLOCK_TAGS else ""  # between the paragraphs of a table's cell
            runs.append(Run(gap + (element.text or ""), style))
            for child in element:
                self._add_runs(child, style, runs)
                runs.append(Run(child.tail or "", style))
            runs.append(Run(gap))

    def _text(self, runs: list[Run], around: Block, line: int) -> None:
        if not any(run.text.strip() for run in runs):
            return
        text = with_maths(marked_up(runs))
        if text.strip() and not (around.zone.role and _BOX_LABEL.fullmatch(text.strip())):
            line += text[: len(text) - len(text.lstrip())].count("\n")
            for piece in _between_breaks(text.strip()):
                block = around._replace(text=with_pictures_as_holes(piece.strip()))
                self._add(block, line + piece.startswith("\n"))
                line += piece.count("\n")

    def _add(self, block: Block, line: int) -> None:
        marker, self.marker = self.marker, ""
        if marker.isalpha():
            block, marker = block._replace(text=f"{marker}. {block.text}", level=max(block.level, 2)), ""
        self.out.add(block._replace(marker=marker), line, runs_on=True)

    def _code(self, element: HtmlElement, around: Block, line: int) -> None:
        text = clean(_as_typed(element))
        language = "output" if "output" in element.get("class", "") else ""
        block = around._replace(kind="code", text=dedent(text).strip("\n").rstrip(), language=language)
        self._add(block, line + text.startswith("\n"))

    def _table(self, table: HtmlElement, around: Block, line: int) -> None:
        def text_of(cell: HtmlElement) -> str:
            runs: list[Run] = []
            self._add_runs(cell, Style(), runs)
            return with_pictures_as_holes(unwrapped(with_maths(marked_up(runs))))

        def written(row: HtmlElement) -> WrittenRow:
            cells = [
                WrittenCell(text_of(cell), cell.get("colspan", ""), cell.get("rowspan", ""))
                for cell in row.iter("td", "th")
            ]
            return WrittenRow(row.sourceline or line, cells, row.getprevious() is None)

        caption = " ".join(map(text_of, table.iter("caption")))
        for block in table_blocks(map(written, table.iter("tr")), caption, line):
            self.out.add(block._replace(zone=around.zone), line)

    def _details(self, element: HtmlElement, around: Block) -> None:
        """Read a `<details>`, whose body answers its summary if that asks, or else the question before."""
        summary = element.find("summary")
        label = "" if summary is None else summary.text_content()
        start = len(self.out.places)
        if summary is not None:
            if "?" in label:
                self._children(summary, around._replace(zone=Zone("problem", start)))
            elif not is_only_a_control(label):
                self._children(summary, around)
            replace(summary)
        answers = "?" in label or offers_a_solution(label)
        self._children(element, around._replace(zone=Zone("solution", start)) if answers else around)


def _holds_data(table: HtmlElement) -> bool:
    """Whether it is more than a way to lay out a page, or to draw a box round some text."""
    has_columns = any(len(row.findall("td") + row.findall("th")) > 1 for row in table.iter("tr"))
    return has_columns and next(table.iterdescendants("table", "h1", "h2", "h3", "pre"), None) is None


def _as_typed(element: HtmlElement) -> str:
    if element.tag == "br":
        return "\n"
    text = (element.text or "") + "".join(_as_typed(child) + (child.tail or "") for child in element)
    return raised(str(element.tag), text.strip()) if element.tag in ("sup", "sub") else text


def _between_breaks(text: str) -> Iterator[str]:
    """The text in pieces, parted at each `<br>` that no sentence runs through."""
    piece, *lines = text.split(_LINE_BREAK)
    above = piece
    for line in lines:
        if _runs_on(above, line):
            piece = f"{piece} {line}"
        else:
            yield piece
            piece = line
        above = line
    yield piece


def _runs_on(above: str, line: str) -> bool:
    before, after = bare(above), bare(line)
    if not after or word_count(before) < _FEWEST_WORDS_WRAPPED or before[-1] in ".?!:。？":
        return False
    is_open = after[0].islower() or before[-1] == "," or before.split()[-1] in _OPEN_ENDED
    both = Block("text", 0, f"{unwrapped(above)}\n{unwrapped(line)}")
    return is_open and len(list(split_lines(both))) == 1
