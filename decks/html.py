"""A field's HTML as the Markdown of a cell, with its code, maths and pictures kept."""

import html
import re
from textwrap import dedent
from urllib.parse import quote, unquote

from lxml import etree
from lxml.html import HtmlElement, HTMLParser, document_fromstring

from weakspot.decks.text import embed, from_plain, tidy
from weakspot.material.text import raised
from weakspot.trackers.markup import GAP, code_lines, plain

TEX = re.compile(
    r"<(?P<code>pre|code)\b.{0,20000}?</(?P=code)>"
    r"|\\\((?P<inline>.{1,3000}?)\\\)|\[\$\](?P<old_inline>.{1,3000}?)\[/\$\]"
    r"|\\\[(?P<shown>.{1,3000}?)\\\]|\[\$\$\](?P<old_shown>.{1,3000}?)\[/\$\$\]"
    r"|\[latex\](?P<latex>.{1,3000}?)\[/latex\]",
    re.S | re.I,
)
_ELEMENT_NAMES = (
    "a|abbr|anki-[\\w-]+|article|audio|b|bd[io]|big|blockquote|body|br|button|canvas|caption|center|cite|code"
    "|col(?:group)?|d[dlt]|del|details|dfn|div|em|fig(?:caption|ure)|font|footer|h[1-6r]|head|header|html|i"
    "|iframe|img|input|ins|kbd|label|li|link|main|mark|meta|nobr|[ou]l|p|pre|q|r[bpt]|ruby|s|samp|script"
    "|section|small|source|span|strike|strong|style|su[bp]|summary|svg|t(?:able|body|foot|head|[dhrt])|u|var"
    "|video|wbr|\\w+:\\w+"
)
# What is no element is the author's own text, as in `git add <file>`.
_NO_ELEMENT = re.compile(rf"<(?!!--|/?(?:{_ELEMENT_NAMES})(?:/?>|\s[^<]*?>))", re.I)
_SIGNS_OF_HTML = re.compile(
    r"<(b|i|u|em|strong|div|p|span|font|su[bp]|li|pre|code|td|a)\b[^<>]*>[^<]*(?:<[^<]*){0,20}?</\1>"
    r"|<img\s[^<>]*src=|[^\s`]<br ?/?>|<br ?/?>[^\s`]"
    r"|\w&(?:nbsp|amp|quot|#\d+);|&nbsp;\w|\s&(?:amp|[lg]t);\s",
    re.I,
)
_UNSEEN = {"script", "style", "head", "button", "canvas", "input", "rp"}
_BLOCK = re.compile(r"div|p|h[1-6r]|blockquote|center|d[dlt]|table|section|details|summary|fig\w+|[ou]l")
_EMPHASIS = {"b": "**", "strong": "**", "i": "*", "em": "*"}
# Markers, which the text is cleared of first: the edge of a block, a list's indent, and emphasis.
_EDGE, _INDENT, _OPEN, _CLOSE = "\x01\x02\x03\x04"
_CONTROLS = re.compile("[\x00-\x08]")
_EMPHASISED = re.compile(rf"{_OPEN}(\*+)([^{_OPEN}{_CLOSE}]*){_CLOSE}")
_PARSER = HTMLParser(encoding="utf-8", remove_comments=True)


def looks_like_html(text: str) -> bool:
    """A card that only names a tag, as in "What is <div> for?", does not."""
    return bool(_SIGNS_OF_HTML.search(text))


def from_html(source: str) -> str:
    source = re.sub("[\x00-\x08\u200b\ufeff]", "", source)
    if not re.search(r"[<&\\\[]", source):
        return from_plain(" ".join(source.split()))
    source = TEX.sub(_maths_element, _NO_ELEMENT.sub("&lt;", source))
    try:
        page = document_fromstring(f"<div>{source}</div>".encode(errors="replace"), _PARSER)
    except etree.LxmlError:
        return from_plain(source)
    text = _EMPHASISED.sub(_emphasis, _inside(page, stressed=False))
    text = re.sub(rf"\n?(?: *{_EDGE})+ *", "\n", text)
    return tidy("\n".join(line.strip() for line in text.split("\n")).replace(_INDENT, "  "))


def _maths_element(found: re.Match[str]) -> str:
    if found["code"]:
        return found[0]
    kind = found.lastgroup or ""
    tex = " ".join(html.unescape(re.sub(r"<[^<>]*>", " ", found[kind])).split())
    if kind == "latex" and "$" in tex:  # running text with formulas in it
        return html.escape(tex)
    return f"<anki-mathjax block={'inline' not in kind}>{html.escape(tex)}</anki-mathjax>"


def _inside(element: HtmlElement, *, stressed: bool) -> str:
    parts = [_words(element.text)]
    for child in element:
        parts += [_element(child, stressed=stressed), _words(child.tail)]
    return "".join(parts)


def _words(text: str | None) -> str:
    return from_plain(re.sub(r"\s+", " ", _CONTROLS.sub("", text))) if text else ""


def _element(element: HtmlElement, *, stressed: bool) -> str:
    tag, style = str(element.tag), element.get("style", "")
    if tag in _UNSEEN or re.search(r"display: ?none", style):
        return ""
    if tag == "br":
        return "\n"
    if tag in ("img", "audio", "video", "source") and (file := element.get("src")):
        return embed(unquote(file), element.get("alt", ""))
    if tag == "anki-mathjax":
        dollars = "$$" if element.get("block", "").lower() == "true" else "$"
        tex = re.sub(rf"(?<!\\text\{{){GAP}", r"\\text{\g<0>}", element.text_content().strip())
        return f"{dollars}{tex}{dollars}" if tex else ""
    if tag in ("pre", "code", "kbd", "tt", "samp"):
        return _code(element)
    if tag in _EMPHASIS and not stressed:  # one kind at a time is all that a cell shows
        lines = re.split(f"([\n{_EDGE}]+)", _inside(element, stressed=True))
        return "".join(one if n % 2 else _OPEN + _EMPHASIS[tag] + one + _CLOSE for n, one in enumerate(lines))
    if tag == "tr":
        cells = (_on_one_line(_element(cell, stressed=stressed)) for cell in element)
        return _EDGE + " | ".join(cells) + _EDGE
    return _around(element, tag, _inside(element, stressed=stressed))


def _around(element: HtmlElement, tag: str, text: str) -> str:
    if tag == "li":
        depth = max(sum(1 for _ in element.iterancestors("ul", "ol")) - 1, 0)
        is_numbered = next(element.iterancestors("ol", "ul"), element).tag == "ol"
        marker = f"{1 + sum(1 for _ in element.itersiblings('li', preceding=True))}." if is_numbered else "-"
        return f"{_EDGE}{_INDENT * depth}{marker} {text.strip(f' {_EDGE}')}{_EDGE}"
    if not text.strip() and not _BLOCK.fullmatch(tag):
        return text
    if tag in ("sup", "sub") and element.text_content().strip() and "![" not in text:
        return raised(tag, plain(re.sub(rf"{_OPEN}\*+|{_CLOSE}", "", text)).strip())
    if tag == "rt":
        return f"({text})"
    if tag in ("s", "del", "strike"):
        return f"~~{text}~~"
    if (
        tag == "a"
        and re.match("https?://", link := element.get("href", ""))
        and not re.search(r"[\[\n]", text)
    ):
        return text if plain(text).strip() == link else f"[{text}]({quote(link, safe='/:?&=#%+,;@~')})"
    return _EDGE + text + _EDGE if _BLOCK.fullmatch(tag) else text


def _on_one_line(text: str) -> str:
    return re.sub(f"[\n{_EDGE}]+", " ", text).strip()


def _code(element: HtmlElement) -> str:
    for inner in element.iterdescendants("br", "div"):
        if inner.tag == "br" or not (len(inner) and inner[-1].tag == "br"):
            inner.tail = "\n" + (inner.tail or "")
    code = _CONTROLS.sub("", element.text_content()).replace("\xa0", " ")
    if element.tag != "pre":
        return code_lines(code) if code.strip() else code
    return _EDGE + code_lines(dedent(code).strip("\n").rstrip()) + _EDGE


def _emphasis(found: re.Match[str]) -> str:
    """Markdown has no emphasis for part of a word, and would show the stars."""
    sign, text = found[1], found[2]
    before, core, after = text.partition(text.strip()) if text.strip() else (text, "", "")
    left = before or found.string[max(found.start() - 1, 0) : found.start()]
    right = after or found.string[found.end() : found.end() + 1]
    if not core or "*" in core or GAP in core or re.search(rf"[\w{_OPEN}]", left + right):
        return text
    marked = sign + core + sign
    return before + marked + after if plain(marked) == plain(core) else text
