"""The HTML within Markdown, reduced to what a reader sees, with every line where it was."""

import re
from collections.abc import Iterator
from html import unescape
from typing import NamedTuple

from lxml.html import Element, HtmlElement

from weakspot.material.blocks import Unread
from weakspot.material.readers.html_lists import item_labels
from weakspot.material.readers.html_styles import PageStyles
from weakspot.material.readers.html_view import BLOCK_TAGS, FORMULA, NOT_XML, WORDS, reduce_to_view, shift_of
from weakspot.material.readers.lines import CODE_SPAN, SameLines
from weakspot.material.text import maths
from weakspot.trackers.fences import markdown_lines
from weakspot.trackers.markup import MATHS

_ATTRIBUTE = r"""\s+([a-zA-Z_][a-zA-Z0-9_:.-]*)(?:\s*=\s*("[^"]*"|'[^']*'|[^\s"'=<>`]+))?"""
_PIECE = re.compile(
    rf"{CODE_SPAN}|\\[<`$]|<!--(?s:(?:(?!<!--).)*?)-->|\$\$(?s:.{{1,4000}}?)\$\$|{MATHS}"
    rf"|<(?P<closes>/?)(?P<name>(?:[a-zA-Z]+:)?[a-zA-Z][a-zA-Z0-9-]*)(?P<attributes>(?:{_ATTRIBUTE})*+)\s*(?P<empty>/?)>"
)
_INDENTED_CODE = re.compile(r"(?:\A|(?<=\n\n))(?:(?: {4}|\t).*\n?)+")
_NEVER_CLOSED = ("img", "embed", "input")
_OF_A_PAGE = ("head", "title", "xml")
_BLANK_LINE = re.compile(r"\n[ \t]*\n")


class _TagPair(NamedTuple):
    """The tags of one element, as they were written."""

    opening: re.Match[str]
    closing: re.Match[str] | None

    @property
    def end(self) -> int:
        return (self.closing or self.opening).end()


def as_seen(source: str) -> tuple[str, list[Unread]]:
    """The source without what its HTML hides or strikes out, and what its HTML holds that can't be read."""
    root, written = _tree(source)
    losses = reduce_to_view(root, styles := PageStyles(root))
    writer, line_of = _MarkdownWriter(source, written, styles), _lines(source, written)
    writer.write_content(root, 0)
    return writer.out.text(), [Unread(what, line_of[element]) for what, element in losses]


class _MarkdownWriter:
    """Writes the tree out as it was written, but for what was replaced, and with its lists in Markdown."""

    def __init__(self, source: str, written: dict[HtmlElement, _TagPair], styles: PageStyles) -> None:
        self.source, self.written, self.styles = source, written, styles
        self.out = SameLines()
        self.bullets: dict[HtmlElement, str] = {}  # what opens each item, with its indent

    def write_content(self, element: HtmlElement, depth: int | None) -> None:
        """`depth` is how many lists it is in, or None where the lists stay in HTML."""
        self.out.keep(element.text or "")
        for child in element:
            self._write(child, depth)
            self.out.keep(child.tail or "")

    def _write(self, element: HtmlElement, depth: int | None) -> None:
        opening, closing = tags = self.written[element]
        tag, text = str(element.tag), element.text or ""
        before, after = opening[0], closing[0] if closing else ""
        if tag in (WORDS, FORMULA) or (tag == "hr" and closing):
            before, after = maths(f"${text}$") if tag == FORMULA else text, ""
            element.text = ""
        elif element in self.bullets:
            self.out.start_line()
            before, after = self.bullets[element], ""
        elif tag in ("ol", "ul") and depth is not None and self._has_own_lines(element):
            labels = item_labels(element, self.styles)
            self.bullets |= {item: "    " * depth + _bullet(label) for item, label in labels.items()}
            before, after, depth = "", "", depth + 1
        elif tag in ("ol", "ul", "table", "dl"):
            depth = None
        elif re.fullmatch("h[1-6]", tag) and depth == 0 and _fills_its_line(tags):
            self.out.start_line()
            before, after = f"{'#' * int(tag[1])} ", ""
        elif tag == "span" and (shift := shift_of(element, self.styles.of(element))):
            before, after = f"<{shift}>", f"</{shift}>"
        if not element.text and not len(element):
            self.out.replace(self.source[opening.start() : tags.end], before + after)
            return
        self.out.replace(opening[0], before)
        self.write_content(element, depth)
        self.out.replace(closing[0] if closing else "", after)

    def _has_own_lines(self, items: HtmlElement) -> bool:
        return len(items) > 0 and all(_opens_its_line(self.written[one].opening) for one in (items, *items))


def _bullet(label: str) -> str:
    return f"{label}. " if label.isdigit() else "- " if label == "-" else f"- {label}. "


def _fills_its_line(tags: _TagPair) -> bool:
    source = tags.opening.string
    is_last = not source[tags.end : tags.end + 80].partition("\n")[0].strip()
    return _opens_its_line(tags.opening) and is_last and "\n" not in source[tags.opening.start() : tags.end]


def _opens_its_line(tag: re.Match[str]) -> bool:
    before = tag.string[max(tag.start() - 80, 0) : tag.start()]
    return not before.rpartition("\n")[2].strip()


def _lines(source: str, written: dict[HtmlElement, _TagPair]) -> dict[HtmlElement, int]:
    lines, line, at = {}, 1, 0
    for element, tags in written.items():
        line, at = line + source.count("\n", at, tags.opening.start()), tags.opening.start()
        lines[element] = line
    return lines


def _tree(source: str) -> tuple[HtmlElement, dict[HtmlElement, _TagPair]]:
    """The elements, whose text is the Markdown between their tags. An HTML parser would change that."""
    root, written = Element("body"), {}
    pairs = sorted(_pairs(source), key=lambda tags: tags.opening.start(), reverse=True)

    def fill(parent: HtmlElement, start: int, end: int, *, has_signs: bool) -> None:
        def text(start: int) -> str:
            stop = min(pairs[-1].opening.start(), end) if pairs else end
            between = unescape(source[start:stop]) if has_signs else source[start:stop]
            return NOT_XML.sub("", between)

        parent.text = text(start)
        while pairs and pairs[-1].opening.start() < end:
            opening, closing = tags = pairs.pop()
            child = Element(_tag(opening))
            for name, value in re.findall(_ATTRIBUTE, opening["attributes"]):
                child.set(name.lower().replace(":", "-"), NOT_XML.sub("", unescape(value.strip("\"'"))))
            parent.append(child)
            written[child] = tags
            if closing:
                fill(child, opening.end(), closing.start(), has_signs=has_signs or _holds_signs(opening))
            child.tail = text(tags.end)

    fill(root, 0, len(source), has_signs=False)
    return root, written


def _tag(opening: re.Match[str]) -> str:
    return opening["name"].lower().rpartition(":")[2]


def _holds_signs(opening: re.Match[str]) -> bool:
    """Whether its text is signs and no Markdown, so that an entity in it stands for its character."""
    return _tag(opening) == "math" or bool(
        re.search(r"(?i)(?:face|family)\W+(?:symbol|w\w+dings)", opening[0])
    )


def _pairs(source: str) -> Iterator[_TagPair]:
    """A tag that is never closed is the author's own text, as in `git add <file>`, or changes nothing."""
    lines = markdown_lines(source.split("\n"), nested=True)
    prose = "\n".join(" " * len(line.text) if line.is_fenced else line.text for line in lines)
    code = [found.span() for found in _INDENTED_CODE.finditer(prose)][::-1]
    opened: list[re.Match[str]] = []
    for tag in _PIECE.finditer(prose):
        while code and code[-1][1] <= tag.start():
            code.pop()
        if not tag["name"] or (
            code and code[-1][0] <= tag.start() and _is_a_listing(prose, code[-1][0], opened)
        ):
            continue
        name = _tag(tag)
        if not tag["closes"] and (tag["empty"] or (name in _NEVER_CLOSED and tag["attributes"])):
            yield _TagPair(tag, None)
        elif not tag["closes"]:
            opened.append(tag)
        elif depth := next((n for n, one in enumerate(opened[:-50:-1], 1) if _tag(one) == name), 0):
            opening = opened[-depth]
            del opened[-depth:]
            # Prose that only speaks of a tag may speak of its closing tag later on.
            is_apart = name in _OF_A_PAGE or _BLANK_LINE.search(prose, opening.end(), tag.start())
            if _opens_its_line(opening) or name in BLOCK_TAGS or not is_apart:
                yield _TagPair(opening, tag)


def _is_a_listing(prose: str, start: int, opened: list[re.Match[str]]) -> bool:
    """Whether the indented lines that start here are code, and not a part of a list, a box or an element."""
    above = prose[max(start - 2000, 0) : start].split("\n")
    opener = next((line for line in reversed(above) if line[:1].strip()), "")
    is_in_a_box = opened and opened[-1].start() < start and _tag(opened[-1]) in ("div", "details", "ol", "ul")
    return not (is_in_a_box or re.match(r"(?:[-+*:]|\d+[.)]|!!!|\?\?\?\+?)\s", opener))
