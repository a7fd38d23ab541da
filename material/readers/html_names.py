"""What an element's classes and id say that it is: a note's mark, a solution, or the site's furniture."""

import re

from lxml.html import HtmlElement

from weakspot.material.blocks import Role
from weakspot.material.readers.html_styles import Declared
from weakspot.material.readers.roles import names_a_solution, role_of
from weakspot.material.text import word_count

_OF_A_NOTE = re.compile(r"note|(?<![a-z])(?:fn|ftn|edn|cite|citation|ref(?:erence)?s?(?![a-z]))")
_LINK_TO_A_NOTE = re.compile(r"(?:foot|end|side)-?note|noteref|(?<![a-z])(?:fn|ftn|edn)")
_FIGURES = r"(?:\d{1,3}|[*†‡§¶↩↑^\ufe0e\ufe0f]+)"
_SIGN = rf"(?:{_FIGURES}|[a-z]|[ivx]+|(?:note|nb) \d+)"
_MARKS = re.compile(rf"[\[(]?{_SIGN}[\])]?(?:(?:[,;–-] ?|(?<=\]) ?)\[?{_SIGN}[\])]?){{0,12}}")
_SUPERSCRIPTS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹", "0123456789")
_ENDS_IN_A_SYMBOL = re.compile(r"(?<![^\W\d])[^\W\d]$")

_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_CONTAINERS = ("div", "section", "aside", "header", "form", "ul", "ol", "table")
_NAVIGATION = re.compile(
    r"(?:site-|page-|top-?|main-)?(?:nav(?:bar|box|igation|links|header|footer)?|menu|footer)|breadcrumbs?|toc"
    r"|contentinfo"
)
# Each of these is a topic in some subject.
_EXTRAS = re.compile(
    r"sidebar|cookies?(?:-?(?:banner|bar|consent|notice|popup|law)[\w-]*)?|banner|share|newsletter|promo"
    r"|comments?(?:-(?:area|list|section|form|thread|body|wrap\w*))?|advert(?:s|ising|isements?)?"
    r"|related(?:-(?:posts|articles|links|content|pages|stories))?"
)
_FEWEST_WORDS_NAMED = 6


def names_of(element: HtmlElement) -> str:
    return " ".join(element.get(name, "") for name in ("class", "id", "role", "epub:type")).lower()


def is_a_note_mark(element: HtmlElement, style: Declared) -> bool:
    """Whether it leads to a footnote or back, and so is no power of what it follows."""
    is_raised = element.tag == "sup" or style.get("vertical-align") == "super"
    if not is_raised and element.tag != "a" and "noteref" not in element.get("class", "").lower():
        return False
    written = " ".join(element.text_content().split())
    text, names = written.translate(_SUPERSCRIPTS), f"{names_of(element)} {element.get('href', '')[-40:]}"
    is_bracketed = is_raised and re.fullmatch(r"\[[\w ,?–-]+\]", text)
    if is_bracketed and not _ENDS_IN_A_SYMBOL.search(_text_before(element)):  # of which it would be an index
        return True
    if not _MARKS.fullmatch(text):
        return False
    raised = "".join(one.text_content() for one in element.iterdescendants("sup"))
    if not (is_raised or text != written or raised.strip() == text.strip("[]()") or raised.strip() == text):
        is_a_word = text.isalnum() and _text_before(element)[-1:].isspace()  # as in "see note 3"
        leads_to_a_note = _LINK_TO_A_NOTE.search(names) or element.get("data-footnote-ref") is not None
        return bool(leads_to_a_note) and not is_a_word
    links = [link for link in element.iter("a") if link.get("href")]
    if _OF_A_NOTE.search(" ".join([names, *(f"{names_of(one)} {one.get('href')}" for one in links)]).lower()):
        return True
    return bool(links) and not text.isalpha()


def _text_before(element: HtmlElement) -> str:
    previous, parent = element.getprevious(), element.getparent()
    if previous is not None:
        return (previous.tail or previous.text_content())[-2:]
    return "" if parent is None else (parent.text or "")[-2:]


def role_of_element(element: HtmlElement) -> Role:
    """An id such as `buffer-solutions` that was made from a heading names a topic."""
    name = element.get("id", "")
    is_topic = _is_named_after_its_heading(element) and not re.fullmatch(r"solution(?:-\d+)?", name)
    if names_a_solution(name) and not is_topic:
        return "solution"
    return role_of(f"{element.get('class', '')} {element.get('data-type', '')}".replace("-", "_"))


def _is_named_after_its_heading(element: HtmlElement) -> bool:
    def letters(text: str) -> str:
        return re.sub(r"[\W\d_]", "", text).lower()

    heading = next((child for child in element[:3] if child.tag in _HEADINGS), None)
    return heading is not None and letters(heading.text_content()) == letters(element.get("id", "")) != ""


def furniture(root: HtmlElement) -> list[tuple[HtmlElement, bool]]:
    """The site's menus, comments and the like, each with whether it could have been material."""
    sections = {one for one in root.iter("div", "section") if _is_named_after_its_heading(one)}
    found = []
    for element in root.iterdescendants("nav", "footer", "p", *_CONTAINERS):
        classes = element.get("class", "").lower().split()
        # Where sections take their ids from their headings, an id says nothing of furniture.
        is_generated = len(sections) > 1 or re.search(r"\b(?:level\d|section)\b", " ".join(classes))
        has_own_id = element.tag != "p" and not (element in sections and is_generated)
        names = [*classes, element.get("role", ""), element.get("id", "").lower() if has_own_id else ""]
        if element.tag in ("nav", "footer") or any(map(_NAVIGATION.fullmatch, names)):
            found.append((element, False))
        elif any(map(_EXTRAS.fullmatch, names)):
            linked = sum(word_count(link.text_content()) for link in element.iter("a", "button", "script"))
            found.append((element, word_count(element.text_content()) - linked >= _FEWEST_WORDS_NAMED))
    return found
