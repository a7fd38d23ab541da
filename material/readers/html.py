"""Read a web page: its main content, with each block at its line in the file."""

import re
from textwrap import dedent

from lxml import etree
from lxml.html import HtmlElement, HTMLParser, document_fromstring, tostring

from weakspot.material.blocks import Block, Document, Zone
from weakspot.material.limits import CannotRead
from weakspot.material.readers.dialects import role_of, with_maths
from weakspot.material.readers.html_encoding import page_text
from weakspot.material.readers.html_tables import html_blocks
from weakspot.material.readers.outline import Numbering
from weakspot.material.readers.runs import PICTURE, Run, Style, marked_up
from weakspot.material.text import clean, maths, raised, unwrapped

_LEFT_OUT = re.compile(
    "head|script|style|noscript|template|nav|footer|button|select|textarea|svg|iframe|figcaption|del|s|r[tp]"
)
_CHROME = re.compile(
    r"(?:^|\s)(?:(?:site-|page-|top-?|main-)?(?:nav\w*|menu|footer)|sidebar|breadcrumbs?|cookie[\w-]*|toc|sr-only"
    r"|visually-hidden|headerlink|footnote-ref|reference|mw-editsection|katex-html|MathJax_Preview|banner"
    r"|comments?(?:-\w+)?|related(?:-\w+)?|share|newsletter|promo|advert\w*)(?=\s|$)"
)
_BOX_LABEL = re.compile("callout|challenge|exercise|note|tip|solution|answer|key points", re.I)
_LINE_BREAK = "\u2028"  # for a <br>, since a newline in the source is only a space
_BOXES = ("div", "section", "aside")
_INLINE = re.compile(
    "a|abbr|b|bd[io]|big|br|cite|code|dfn|em|font|i|img|ins|kbd|label|mark|math|nobr|q|ruby|samp|small|span"
    r"|strong|su[bp]|time|tt|u|var|wbr|\w+:\w+"
)


def read_html(source: str | bytes, fallback_title: str) -> Document:
    source = page_text(source) if isinstance(source, bytes) else source
    try:
        page = document_fromstring(source.encode(), HTMLParser(encoding="utf-8", remove_comments=True))
    except etree.LxmlError:
        raise CannotRead("it is empty") from None
    reader = _PageReader()
    reader.read(_main_content(page), Block("text", 0))
    reader.out.check_has_text("it holds no text")
    return reader.out.notes("L", unwrapped(clean(page.findtext(".//title") or "")), fallback_title)


def _main_content(page: HtmlElement) -> HtmlElement:
    mains: list[HtmlElement] = page.xpath("//main | //*[@role='main']")
    articles: list[HtmlElement] = page.xpath("//article")
    if mains:
        return mains[0]
    return articles[0] if len(articles) == 1 else page


class _PageReader:
    def __init__(self) -> None:
        self.out = Numbering()
        self.marker = ""  # for the next block, which opens a list item

    def read(self, element: HtmlElement, around: Block) -> None:
        tag, line = str(element.tag), element.sourceline or 1
        names = f"{element.get('class', '')} {element.get('data-type', '')}".replace("-", "_")
        role = "solution" if "solution" in element.get("id", "").lower() else role_of(names)
        if role and tag in _BOXES and not (role == "box" and around.zone.role):
            around = around._replace(zone=Zone(role, len(self.out.places)))
        if tag == "pre":
            self._code(element, around, line)
        elif tag == "table" and not element.xpath(".//table | .//h1 | .//h2 | .//h3 | .//pre"):
            self._table(element, around, line)
        elif tag == "details":
            self._details(element, around)
        else:
            if re.fullmatch("h[1-6]", tag):
                around = around._replace(kind="heading", level=int(tag[1]))
            elif tag == "dt":
                around = around._replace(kind="term")
            elif tag in ("li", "dd"):
                around, self.marker = around._replace(level=around.level + 1), _marker(element)
            start = len(self.out.blocks)
            self._children(element, around)
            inside = [block for block in self.out.blocks[start : start + 50] if not block.zone.role]
            has_body = any(block.kind != "heading" for block in inside)
            if tag in _BOXES and has_body and inside[0].kind == "heading":
                self.out.end_section(inside[0].level)

    def _children(self, element: HtmlElement, around: Block) -> None:
        runs, line = [Run(element.text or "")], element.sourceline or 1
        for child in element:
            if _is_inline(child):
                runs += _runs(child, Style())
            elif _is_shown(child):
                self._text(runs, around, line)
                self.read(child, around)
                runs, line = [], max(line, child.sourceline or 1, *self.out.places[-1:])
            runs.append(Run(child.tail or ""))
        self._text(runs, around, line)

    def _text(self, runs: list[Run], around: Block, line: int) -> None:
        text = with_maths(marked_up(runs))
        if text.strip() and not (around.zone.role and _BOX_LABEL.fullmatch(text.strip())):
            line += text[: len(text) - len(text.lstrip())].count("\n")
            for piece in text.strip().split(_LINE_BREAK):
                self._add(around._replace(text=piece.strip()), line + piece.startswith("\n"))
                line += piece.count("\n")

    def _add(self, block: Block, line: int) -> None:
        self.out.add(block._replace(marker=self.marker), line, runs_on=True)
        self.marker = ""

    def _code(self, element: HtmlElement, around: Block, line: int) -> None:
        for line_break in element.iter("br"):
            line_break.tail = "\n" + (line_break.tail or "")
        for shifted in element.iter("sup", "sub"):
            shifted.text = raised(str(shifted.tag), (shifted.text or "").strip())
        text = clean(element.text_content())
        language = "output" if "output" in element.get("class", "") else ""
        block = around._replace(kind="code", text=dedent(text).strip("\n").rstrip(), language=language)
        self._add(block, line + text.startswith("\n"))

    def _table(self, element: HtmlElement, around: Block, line: int) -> None:
        for hidden in [inner for inner in element.iterdescendants() if not _is_shown(inner)]:
            hidden.drop_tree()
        for block in html_blocks(clean(tostring(element, encoding="unicode", with_tail=False)), line):
            self.out.add(block._replace(zone=around.zone), line)

    def _details(self, element: HtmlElement, around: Block) -> None:
        """Read a `<details>`, whose body answers its summary if that asks, or else the question before."""
        summary = element.find("summary")
        label = "" if summary is None else summary.text_content()
        start = len(self.out.places)
        if summary is not None:
            if "?" in label:
                self._children(summary, around._replace(zone=Zone("problem", start)))
            summary.drop_tree()
        answers = "?" in label or role_of(label) == "solution"
        self._children(element, around._replace(zone=Zone("solution", start)) if answers else around)


def _is_shown(element: HtmlElement) -> bool:
    if not isinstance(element.tag, str) or _LEFT_OUT.fullmatch(element.tag):
        return False
    names = f"{element.get('class', '')} {element.get('id', '')} {element.get('role', '')}"
    return element.tag == "body" or not (_CHROME.search(names) or element.get("aria-hidden") == "true")


def _is_inline(element: HtmlElement) -> bool:
    if element.tag == "script":
        return element.get("type", "").startswith("math/tex")
    is_inline = _is_shown(element) and bool(_INLINE.fullmatch(str(element.tag)))
    return is_inline and next(element.iterdescendants("p", "div", "li", "table", "pre"), None) is None


def _marker(item: HtmlElement) -> str:
    parent = item.getparent()
    if item.tag == "dd":
        return ":"
    if parent is None or parent.tag != "ol":
        return "-"
    start = parent.get("start", "1")
    return str((int(start) if start.isdecimal() else 1) + int(item.xpath("count(preceding-sibling::li)")))


def _runs(element: HtmlElement, style: Style) -> list[Run]:
    tag = element.tag
    if tag in ("math", "script"):
        tex = element.findtext(".//annotation") or element.get("alttext") or (element.text or "").strip()
        return [Run(maths(f"${unwrapped(clean(tex))}$"), Style(ready=True)) if tex else PICTURE]
    if tag in ("br", "img"):
        return [Run(_LINE_BREAK, Style(ready=True)) if tag == "br" else PICTURE]
    is_heavy = re.search(r"weight: ?(?:bold|[6-9]00)", element.get("style", ""))
    style = Style(
        bold=style.bold or tag in ("b", "strong", "dfn", "mark") or bool(is_heavy),
        italic=style.italic or tag in ("i", "em"),
        mono=style.mono or tag in ("code", "kbd", "tt", "samp"),
        shift="sup" if tag == "sup" else "sub" if tag == "sub" else style.shift,
    )
    runs = [Run(element.text or "", style)]
    for child in element:
        runs += _runs(child, style) if _is_inline(child) else []
        runs.append(Run(child.tail or "", style))
    return runs
