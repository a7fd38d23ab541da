"""A field's HTML as the Markdown of a cell, with its code, maths and pictures kept."""

import html
import re
from copy import copy
from textwrap import dedent
from urllib.parse import quote, unquote

from bs4 import BeautifulSoup, Tag
from lxml.html import fragment_fromstring
from markdownify import MarkdownConverter

from weakspot.decks.model import LeftOut
from weakspot.decks.struck import END, START, struck
from weakspot.decks.text import embed, from_plain, tidy
from weakspot.material.readers.mathml import latex_of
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
_UNSEEN = ("script", "style", "head", "button", "canvas", "input", "rp")
_HIDDEN = re.compile(r"display: ?none")
_STRUCK_TAGS = ("s", "del", "strike")
_STRUCK = re.compile(
    r"line-through|display\s*:\s*none|visibility\s*:\s*hidden|(?<![\w-])opacity\s*:\s*0(?![.\d])", re.I
)
_MARKED_AS_STRUCK = re.compile(f"{START}([^{START}{END}]*){END}")  # by a workbook's reader
_UNDERLINED = re.compile(r"text-decoration[\w-]*\s*:[^;]*underline", re.I)
_MATHML = re.compile(r"<math\b.{0,20000}?</math>", re.S | re.I)
_SPOKEN = re.compile(r"\[anki:tts\b[^\[\]]*\].{0,5000}?\[/anki:tts\]", re.S)
_CONTROLS = re.compile("[\x00-\x08\u200b\ufeff]")
_INDENT_OF_NO_ITEM = re.compile(r"^ +(?! |- |\d+\. )", re.M)
# These bracket each emphasis until its neighbours are known. The text is cleared of them first.
_OPEN, _CLOSE = "\x03\x04"
_EMPHASISED = re.compile(rf"{_OPEN}(\*+)([^{_OPEN}{_CLOSE}]*){_CLOSE}")


def looks_like_html(text: str) -> bool:
    """Whether the text is marked up. One that only names a tag, as in "What is <div> for?", is not."""
    return bool(_SIGNS_OF_HTML.search(text))


def from_html(source: str) -> str:
    """The Markdown of a cell that shows what this HTML shows."""
    source = _CONTROLS.sub("", _MARKED_AS_STRUCK.sub(r"<span hidden>\1</span>", source))
    if not re.search(r"[<&\\\[]", source):
        return from_plain(" ".join(source.split()))
    source = _MATHML.sub(_as_tex, _SPOKEN.sub("[sound:speech.mp3]", source))
    source = TEX.sub(_maths_element, _NO_ELEMENT.sub("&lt;", source))
    page = BeautifulSoup(f"<div>{source}</div>".encode(errors="replace").decode(), "lxml")
    try:
        markdown = _CONVERTER.convert_soup(page)
    except RecursionError:  # hundreds of tags were never closed
        return from_plain(" ".join(page.get_text(" ").split()))
    return tidy(_INDENT_OF_NO_ITEM.sub("", _EMPHASISED.sub(_emphasis, markdown)))


class _CellConverter(MarkdownConverter):
    """markdownify's Markdown, less what a cell can't hold: headings, quotes, rules, fences and tables.

    An imported card may be known again only by its words, so a change to them would duplicate its row.
    """

    def process_tag(self, node: Tag, parent_tags: set[str] | None = None) -> str:
        if node.name in _UNSEEN or _HIDDEN.search(str(node.get("style", ""))):
            return ""
        if not re.fullmatch("[0-9]{1,6}", str(node.get("start"))):  # markdownify would fail on "²"
            node.attrs.pop("start", None)
        if node.name == "span" and _UNDERLINED.search(str(node.get("style", ""))):
            node.name = "u"
        text = str(super().process_tag(node, parent_tags))  # type: ignore[misc]  # its stubs lack this
        return struck(text) if _is_struck(node) else text

    def escape(self, text: str, parent_tags: set[str]) -> str:
        return from_plain(re.sub(r"\s+", " ", _CONTROLS.sub("", text)))

    def convert_div(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return "\n" + text.strip("\n") + "\n" if text else "\n"

    convert_p = convert_blockquote = convert_center = convert_section = convert_table = convert_div
    convert_h1 = convert_h2 = convert_h3 = convert_h4 = convert_h5 = convert_h6 = convert_hr = convert_div
    convert_dl = convert_dt = convert_dd = convert_ol = convert_ul = convert_div
    convert_details = convert_summary = convert_figure = convert_figcaption = convert_div

    def convert_li(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        kept_though_empty = f"{_OPEN}*{_CLOSE}"
        item = super().convert_li(el, text.strip() or kept_though_empty, parent_tags)  # type: ignore[misc]
        return f"\n{item}"

    def convert_tr(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return "\n" + text.removesuffix(" | ") + "\n"

    def convert_td(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return re.sub(r" *\n\s*", " ", text.strip()) + " | "

    convert_th = convert_td

    def convert_b(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        # A cell shows one kind at a time. It has no underline, which often picks out what is asked about.
        if _OPEN in text or (parent_tags & {"b", "strong", "i", "em"} and el.name not in ("u", "mark")):
            return text
        stars = "*" if el.name in ("i", "em") else "**"
        return "\n".join(line and _OPEN + stars + line + _CLOSE for line in text.split("\n"))

    convert_strong = convert_i = convert_em = convert_u = convert_mark = convert_b

    def convert_sup(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        if not text.strip() or "![" in text:
            return text
        return raised(el.name, plain(re.sub(rf"{_OPEN}\*+|{_CLOSE}", "", text)).strip())

    convert_sub = convert_sup

    def convert_s(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        """The tildes go out with the text, but they are among the words by which a card is known."""
        return f"~~{text}~~" if text.strip() else text

    convert_del = convert_strike = convert_s

    def convert_rt(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return f"({text})" if text.strip() else text

    def convert_a(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        link = str(el.get("href", ""))
        if not re.match("https?://", link) or re.search(r"[\[\n]", text) or plain(text).strip() in ("", link):
            return text
        return f"[{text}]({quote(link, safe='/:?&=#%+,;@~')})"

    def convert_img(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return embed(unquote(str(el["src"])), str(el.get("alt", ""))) if el.get("src") else text

    convert_audio = convert_video = convert_source = convert_img

    def convert_anki_mathjax(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        dollars = "$$" if str(el.get("block", "")).lower() == "true" else "$"
        tex = re.sub(rf"(?<!\\text\{{){GAP}", r"\\text{\g<0>}", el.get_text().strip())
        return f"{dollars}{tex}{dollars}" if tex else ""

    def convert_code(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        code = _code_in(el)
        return code_lines(code) if code.strip() else code

    convert_kbd = convert_tt = convert_samp = convert_code

    def convert_pre(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return "\n" + code_lines(dedent(_code_in(el)).strip("\n").rstrip()) + "\n"


_CONVERTER = _CellConverter(bullets="-", strip=["q", "caption", "article"])


def _is_struck(element: Tag) -> bool:
    style = str(element.get("style", ""))
    return element.name in _STRUCK_TAGS or element.has_attr("hidden") or bool(_STRUCK.search(style))


def _as_tex(mathml: re.Match[str]) -> str:
    formulas = fragment_fromstring(mathml[0], create_parent=True).iter("math")
    if not (tex := "".join(map(latex_of, formulas))):
        raise LeftOut("a card with a formula that can't be read")
    return rf"\({html.escape(tex)}\)"


def _maths_element(found: re.Match[str]) -> str:
    """A formula in any of Anki's notations as an element, which keeps it from being escaped."""
    if found["code"]:
        return found[0]
    kind = found.lastgroup or ""
    tex = " ".join(html.unescape(re.sub(r"<[^<>]*>", " ", found[kind])).split())
    if kind == "latex" and "$" in tex:  # running text with formulas in it
        return html.escape(tex)
    return f"<anki-mathjax block={'inline' not in kind}>{html.escape(tex)}</anki-mathjax>"


def _code_in(element: Tag) -> str:
    """The element's text as it was typed, with a line end for each `<br>` and `<div>`."""
    code = copy(element)
    for hidden in code.find_all(_is_struck):
        hidden.extract()
    for shifted in code.find_all(["sup", "sub"]):
        shifted.string = raised(shifted.name, shifted.get_text().strip())
    for inner in code.find_all(["br", "div"]):
        if not (inner.contents and getattr(inner.contents[-1], "name", None) == "br"):
            inner.insert_after("\n")
    return _CONTROLS.sub("", code.get_text()).replace("\xa0", " ")


def _emphasis(found: re.Match[str]) -> str:
    """The words between stars, or bare where Markdown would show the stars."""
    sign, text = found[1], found[2]
    before, core, after = text.partition(text.strip()) if text.strip() else (text, "", "")
    left = before or found.string[max(found.start() - 1, 0) : found.start()]
    right = after or found.string[found.end() : found.end() + 1]
    if not core or "*" in core or GAP in core or _OPEN in left + right:
        return text
    if re.search(r"\w", left + right):  # only bold can be part of a word
        if not core.isalpha() or right.isdecimal():
            return text
        sign = "**"
    marked = sign + core + sign
    return before + marked + after if plain(marked) == plain(core) else text
