"""The text of web pages, Markdown, notebooks, EPUB and captions."""

import json
import re
from html import unescape
from zipfile import ZipFile

import mistune
from bs4 import BeautifulSoup, UnicodeDammit

from extractors import Piece

_NOT_TEXT = (
    "head, script, style, template, noscript, nav, footer, button, del, s, strike, annotation, [hidden],"
    " [aria-hidden=true], .sr-only, .visually-hidden, cnx-pi"
)
_OBJECTS = "svg, math, iframe, object, video, audio, figcaption, span[data-type=title]"
_BLOCKS = "p, li, dt, dd, td, th, pre, h1, h2, h3, h4, h5, h6, div, caption, summary, blockquote"
_BOX_LABEL = re.compile(r"\s*(?:callout|challenge|exercise|note|tip|solution|answer|key points)\s*", re.I)
_MARKDOWN_SYNTAX = re.compile(
    r"(?s:\A---\n.*?\n---\n|\{% *comment *%\}.*?\{% *endcomment *%\})|^[ \t]*:::.*"  # front matter, comments, fences
    r"|\{(?:[:%]|[#.]\w)[^{}\n]*\}|(?<=\))\{\w+=[^{}]*\}|\{[a-z]+\}(?=`)"  # attributes and roles
    r"|\{cite[\w:]*\}`[^`]*`|\\(?:index|label)\{[^{}]*\}"  # citations and index entries
    r"|!\[[^\]]*\](?:\((?:[^()]|\([^()]*\))*\)|\[\w*\])",  # pictures
    re.M,
)
_FIGURES_NUMBER = re.compile(r"\[\\?\[\w+\\?\]\]\(#[^()]*\)")  # a link that a book's builder fills in
_NOT_COMMONMARK = re.compile(  # notes within a line, and LaTeX
    r"\^\[(?:[^\[\]]|\[[^\[\]]*\])*\]|\\footnote\{[^{}]*\}|^\\begin\{(\w+)\}(?s:.*?)\\end\{\1\}|^\\\w*nput\{.*",
    re.M,
)
_SOUND = re.compile(r"[(\[][a-z ]*(?:music|laugh|cough|applause|inaudible)[a-z ]*[)\]]", re.I)
_RENDER = mistune.create_markdown(escape=False, plugins=["table", "strikethrough", "footnotes", "def_list"])


def _text(file):
    return UnicodeDammit(file.read_bytes(), ["utf-8"]).unicode_markup.replace("\r\n", "\n")


def _in_html(source, places=None):
    page = BeautifulSoup(source, "html.parser")
    page = page.select_one("main, [role=main]") or page
    for element in page.select(_NOT_TEXT):
        element.extract()
    for element in page.select("br"):
        element.replace_with("\n")
    pieces = [Piece(one.extract().get_text(" "), places, may_be_named=True) for one in page.select(_OBJECTS)]
    for element in reversed(page.select(_BLOCKS)):
        text = element.get_text()
        pieces += (
            [] if _BOX_LABEL.fullmatch(text) else [Piece(text, places)]
        )  # a label only says what a box is
        element.replace_with(" ")
    return [*reversed(pieces), Piece(page.get_text(), places)]


def html_pieces(file):
    return _in_html(file.read_bytes())


def epub_pieces(file):
    with ZipFile(file) as book:
        pages = [name for name in book.namelist() if name.endswith((".xhtml", ".html", ".htm"))]
        return [piece for name in pages for piece in _in_html(book.read(name))]


def _in_markdown(source, places=None):
    source = _FIGURES_NUMBER.sub("¶", _MARKDOWN_SYNTAX.sub("", source))
    others = [Piece(found[0], places, may_be_named=True) for found in _NOT_COMMONMARK.finditer(source)]
    return _in_html(_RENDER(_NOT_COMMONMARK.sub("", source)), places) + others


def markdown_pieces(file):
    return _in_markdown(_text(file))


def text_pieces(file):
    return [Piece(line) for line in _text(file).split("\n")]


def notebook_pieces(file):
    for number, cell in enumerate(json.loads(_text(file))["cells"], 1):
        source, places = "".join(cell["source"]), range(number, number + 1)
        if cell["cell_type"] == "markdown":
            yield from _in_markdown(source, places)
        else:
            yield Piece(source, places, may_be_named=cell["cell_type"] == "raw")
        for output in cell.get("outputs", ()):
            text = "".join(output.get("text") or output.get("data", {}).get("text/plain", ""))
            yield Piece(text, places, may_be_named=True)


def caption_pieces(file):
    """What is said, without each cue's number, times and tags, and without the lines that roll up."""
    said = []
    for cue in re.split(r"\n\s*\n", _text(file)):
        if timed := re.search(r"^[\d:.,]+(?: *-->|,[\d:.]+$).*\n", cue, re.M):
            for line in unescape(re.sub(r"</?[\w.:]+(?: [^<>]*)?>", "", cue[timed.end() :])).split("\n"):
                said += [] if line in said[-2:] else [line]
    return [Piece(_SOUND.sub("", line)) for line in said]
