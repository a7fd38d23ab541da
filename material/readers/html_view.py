"""Reduce HTML, of a page or within Markdown, to what a reader sees, and list what can't be read."""

import re
from typing import Literal, NamedTuple

from lxml.html import HtmlElement

from weakspot.material.readers.holes import INLINE_NOTES, OBJECT
from weakspot.material.readers.html_names import is_a_note_mark, names_of, role_of_element
from weakspot.material.readers.html_styles import Declared, PageStyles, font_of, hides, rise_of, strikes
from weakspot.material.readers.mathml import latex_of
from weakspot.material.readers.symbol_fonts import as_drawn, is_symbol_font
from weakspot.material.text import UNREAD, clean, unwrapped, word_count

WORDS, FORMULA = "x-words", "x-formula"  # the tags of what stands in for an element
_BLOCKS = (
    "address article aside blockquote body caption center dd details dialog dir div dl dt fieldset "
    "figcaption figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr html legend li main menu nav ol p pre "
    "section summary table tbody td tfoot th thead tr ul"
)
BLOCK_TAGS = frozenset(_BLOCKS.split())  # any other tag is a part of a line

NOT_XML = re.compile("[\x00-\x08\x0b-\x1f\ufffe\uffff]")  # lxml refuses to store these
_NO_TEXT = re.compile("head|title|script|style|noscript|template|datalist|r[tp]|xml|cnx-pi")
_PLAIN = {"p", "div", "li", "tr", "td", "span", "b", "i", "em", "strong", "code", "br"}  # most of any page
_EMBEDDED = {
    **dict.fromkeys(("object", "embed", "applet"), "embedded objects"),
    **dict.fromkeys(("iframe", "frame"), "embedded pages"),
    **dict.fromkeys(("svg", "canvas"), "drawings"),
    **dict.fromkeys(("video", "audio"), "videos and sounds"),
}
_ICON = re.compile(r"icon|feather|logo|(?:^|\s)(?:fa|bi)[\s-]")
_TYPESET = re.compile(r"(?:^|\s)(?:katex|mathjax(?:_(?:svg|chtml))?|mwe-math-element)(?=\s|$)")
_PICTURE_OF_TEX = re.compile(r"(?:^|\s)(?:latex|math|tex|texrender|equation_image|ql-img-[\w-]+)(?=\s|$)")
# Classes that mean the same on most sites, whose style sheets are seldom in the page.
_HIDING = {"hidden", "is-hidden", "d-none", "invisible", "mathjax_preview"}
_SHOWN_WHEN_WIDE = re.compile(r"\b(?:d-)?(?:sm|md|lg|xl)[:-](?:block|inline|flex|grid|table)")
_FOR_SCREEN_READERS = {
    "sr-only",
    "visually-hidden",
    "visuallyhidden",
    "screen-reader-text",
    "screenreader-only",
}
_STRIKING = {"strikethrough", "line-through", "text-decoration-line-through", "msodel"}
_PROMPTS = {"msoplaceholdertext", "text-placeholder", "placeholder"}
_CONTROLS = {"headerlink", "mw-editsection", "anchorjs-link", "msocommentreference", "msocomanchor"}
_OPENS_AT_A_CLICK = re.compile(
    r"slide|tab-?pane|tab-?content|tabbed|accordion|collaps|fragment|spoiler|\bstep\b"
)
_COUNTED = ("li", "td", "th")  # each keeps its place, so that those after it keep their numbers and columns
_FEWEST_WORDS_NAMED = 4


class LostElement(NamedTuple):
    what: str  # as Coverage names it
    element: HtmlElement


class _StandIn(NamedTuple):
    text: str = ""
    loss: str = ""
    tag: str = WORDS


def reduce_to_view(root: HtmlElement, styles: PageStyles) -> list[LostElement]:
    """Change the tree in place. No element is removed, so that each keeps its line."""
    losses: list[LostElement] = []

    def visit(element: HtmlElement, font: str, *, is_struck: bool) -> None:
        style = styles.of(element)
        is_struck = is_struck or _is_struck(element, style)
        is_plain = element is root or (element.tag in _PLAIN and not style and not element.attrib)
        stand_in = None if is_plain else _stand_in(element, style)
        if is_struck and element.tag != "tr" and not (stand_in and element.tag in BLOCK_TAGS):
            stand_in = _StandIn(tag=str(element.tag) if element.tag in _COUNTED else WORDS)
        if stand_in:
            losses.extend([LostElement(stand_in.loss, element)] if stand_in.loss else [])
            replace(element, stand_in.text, stand_in.tag)
            return
        font = font_of(element, style) or font
        if is_symbol_font(font):
            _draw(element, font)
        for child in element:
            visit(child, font, is_struck=is_struck)

    visit(root, "", is_struck=False)
    return losses


def replace(element: HtmlElement, text: str = "", tag: str = WORDS) -> None:
    """Put text in the element's place. A block still parts the text before it from the text after."""
    tag = "hr" if tag == WORDS and element.tag in BLOCK_TAGS else tag
    del element[:]
    element.tag, element.text = tag, NOT_XML.sub("", text)


def shift_of(element: HtmlElement, style: Declared) -> Literal["", "sup", "sub"]:
    """Whether its text is raised or lowered."""
    if element.tag in ("sup", "sub"):
        return "sup" if element.tag == "sup" else "sub"
    rise = 0 if element.tag in BLOCK_TAGS else rise_of(style)
    return "sup" if rise > 0 else "sub" if rise < 0 else ""


def _draw(element: HtmlElement, font: str) -> None:
    def drawn(text: str | None) -> str:
        return as_drawn(NOT_XML.sub("", text or ""), font)

    element.text = drawn(element.text)
    for child in element:
        child.tail = drawn(child.tail)


def _is_struck(element: HtmlElement, style: Declared) -> bool:
    classes = element.get("class", "").lower().split()
    return element.tag in ("s", "strike", "del") or strikes(style) or not _STRIKING.isdisjoint(classes)


def _stand_in(element: HtmlElement, style: Declared) -> _StandIn | None:
    """What takes the element's place, or None if it is read as it is."""
    tag, classes = str(element.tag), set(element.get("class", "").lower().split())
    if tag == "script" and element.get("type", "").startswith("math/tex"):
        return _formula(element.text or "")
    if _NO_TEXT.fullmatch(tag) or is_a_note_mark(element, style) or not _CONTROLS.isdisjoint(classes):
        return _StandIn()
    if _is_hidden(element, style, classes) and not _opens_at_a_click(element):
        is_passage = tag in BLOCK_TAGS and word_count(element.text_content()) >= _FEWEST_WORDS_NAMED
        keeps_place = tag in _COUNTED and not (_is_taken_out(element, style, classes))
        return _StandIn(loss="hidden passages" if is_passage else "", tag=tag if keeps_place else WORDS)
    if tag in ("math", "mjx-container") or tag.endswith(":math") or _TYPESET.search(" ".join(classes)):
        return _typeset(element)
    if tag == "img":
        return _picture(element)
    if tag.rpartition(":")[2] in _EMBEDDED:
        is_icon = _ICON.search(names_of(element)) or all(
            one.tag in ("use", "symbol", "defs") for one in element
        )
        what = _EMBEDDED[tag.rpartition(":")[2]]
        return _StandIn() if tag == "svg" and is_icon else _StandIn(OBJECT, what)
    if tag == "figcaption" or (
        tag == "span" and not classes.isdisjoint(("sidenote", "marginnote", "footnote"))
    ):
        what = "captions of figures" if tag == "figcaption" else INLINE_NOTES
        return _StandIn(loss=what if element.text_content().strip() else "")
    if style.get("mso-list") == "ignore" and element.text_content().strip() == "o":  # Word's second bullet
        return _StandIn("• ")
    return _StandIn(OBJECT) if _is_a_blank(element, classes) else None


def _is_hidden(element: HtmlElement, style: Declared, classes: set[str]) -> bool:
    if element.tag in ("body", "main") or not (style or element.attrib or element.tag == "dialog"):
        return False
    if not _FOR_SCREEN_READERS.isdisjoint(classes):  # unless it says what its neighbour only draws
        neighbours = (element.getprevious(), element.getnext())
        return not any(one is not None and _is_a_drawn_twin(one) for one in neighbours)
    is_unseen = element.get("aria-hidden") == "true" or hides(style, is_leaf=not len(element))
    return is_unseen or _is_taken_out(element, style, classes)


def _is_taken_out(element: HtmlElement, style: Declared, classes: set[str]) -> bool:
    """Whether it is hidden and leaves no room."""
    by_class = not _HIDING.isdisjoint(classes) and not _SHOWN_WHEN_WIDE.search(" ".join(classes))
    return (
        style.get("display", "none" if by_class else "") == "none"
        or element.get("hidden", "until-found") != "until-found"
        or (element.tag == "dialog" and element.get("open") is None)
    )


def _is_a_drawn_twin(element: HtmlElement) -> bool:
    return element.get("aria-hidden") == "true" and not _ICON.search(names_of(element))


def _opens_at_a_click(element: HtmlElement) -> bool:
    """Whether it is a slide, a tab or a folded answer, which is hidden only until its turn."""
    if element.tag not in BLOCK_TAGS:
        return "fragment" in element.get("class", "").split()
    in_a_deck = element.tag == "section" and any("slides" in names_of(one) for one in element.iterancestors())
    return (
        in_a_deck
        or bool(_OPENS_AT_A_CLICK.search(names_of(element)))
        or role_of_element(element) == "solution"
    )


def _is_a_blank(element: HtmlElement, classes: set[str]) -> bool:
    """Whether it is a place to fill in, with at most a prompt in it."""
    if element.tag == "input":
        return element.get("type", "text").lower() in ("text", "number")
    is_prompt = element.get("showingplchdr") == "t" or not _PROMPTS.isdisjoint(classes)
    is_prompt = is_prompt and next(element.iterancestors("pre", "code"), None) is None
    return is_prompt or element.tag in ("select", "textarea")


def _formula(latex: str) -> _StandIn:
    latex = unwrapped(clean(latex))
    return _StandIn(latex, tag=FORMULA) if latex else _StandIn(UNREAD, "formulas")


def _typeset(element: HtmlElement) -> _StandIn:
    """MathML, or a formula that MathJax or KaTeX has drawn, which is read from the source kept with it."""
    holders = (element, *element.iterancestors("div", "span"))
    for after in (holder.getnext() for holder in holders if "mathjax" in names_of(holder)):
        if after is not None and after.get("type", "").startswith("math/tex"):
            return _StandIn()
    math = next((one for one in element.iter() if str(one.tag).rpartition(":")[2] == "math"), None)
    return _formula("" if math is None else latex_of(math))


def _picture(image: HtmlElement) -> _StandIn | None:
    """A picture of a formula may say what it was drawn from, and one of an emoji which it is."""
    classes, words = image.get("class", "").lower(), clean(image.get("alt", ""))
    if _PICTURE_OF_TEX.search(classes):
        return _formula(image.get("data-equation-content") or words.removeprefix("LaTeX:").strip("$ "))
    return _StandIn(words) if "emoji" in classes else None
