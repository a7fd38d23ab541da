"""Read the runs of a Word paragraph as they are shown: their signs, equations and graphics."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from lxml.etree import _Element as Element

from weakspot.material.readers.docx_paragraph import WordParagraph
from weakspot.material.readers.docx_styles import Properties, W, WordStyles, is_on, settings
from weakspot.material.readers.drawing_text import DIAGRAM, A
from weakspot.material.readers.equations import equation
from weakspot.material.readers.office import FALLBACK, MATHS, OBJECTS, name_of, unread_content
from weakspot.material.readers.runs import PICTURE, UNREAD_RUN, Run, Style, add_formula, is_monospaced
from weakspot.material.readers.symbol_fonts import as_drawn, is_symbol_font
from weakspot.material.readers.typed_notes import DOUBTFUL_MARKS, takes_no_power
from weakspot.material.text import UNREAD

_PICTURE = "{http://schemas.openxmlformats.org/drawingml/2006/picture}pic"
CODE_STYLES = re.compile(r"\b(?:code|verbatim|preformatted|listing)")

# An arrow, or a line that slants, bends or has a head. A level one may be only a rule.
_JOINS_OR_POINTS = """boolean(
    .//*[contains(@prst, 'Arrow') or starts-with(@prst, 'bentConn') or starts-with(@prst, 'curvedConn')]
    | .//*[@prst='line' or @prst='straightConnector1']/../*/*[@cx > 50000 and @cy > 50000]
    | .//*[local-name()='headEnd' or local-name()='tailEnd'][@type != 'none']
    | .//*[@endarrow != 'none' or @startarrow != 'none'])"""
_RUN, _RUN_PROPERTIES, _TEXT, _EQUATION = W + "r", W + "rPr", W + "t", MATHS + "oMath"
_HIDING = ("vanish", "strike", "dstrike")
_LOOKS = ("name", "b", "i", "highlight", "ascii", "hAnsi", "vertAlign", *_HIDING)
_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_NOT_SHOWN = {W + "del", W + "moveFrom", W + "pPr", W + "rt", FALLBACK}
_LEAST_SHIFT = 4  # half points, by which a short run is raised to make a power


class _Look(NamedTuple):
    style: Style
    symbol_fonts: tuple[str, str] | None  # for plain letters and for all others, if either is one
    is_note_mark: bool
    is_prompt: bool
    position: int


# The looks of runs, by their own settings. A book has tens of thousands of runs, in a few dozen looks.
_Looks = dict[object, _Look | None]


class WordRuns:
    def __init__(self, styles: WordStyles, *, has_notes: bool) -> None:
        self.styles, self.has_notes = styles, has_notes
        self.looks = defaultdict[object, _Looks](dict)  # for each look of a paragraph

    def read(self, element: Element) -> WordParagraph:
        own = next(element.iterchildren(W + "pPr"), None)
        paragraph = WordParagraph(self.styles.properties(own, "pStyle"))
        self._add(element, paragraph, self.looks[tuple(map(paragraph.properties.get, _LOOKS))])
        paragraph.finish()
        return paragraph

    def runs_on(self, element: Element, properties: Properties) -> bool:
        """Whether the mark that ends the paragraph is deleted or hidden, which joins it to the next."""
        if "rPr" not in properties and "vanish" not in properties:
            return False
        mark = properties | settings(element.find(f"{W}pPr/{W}rPr"))
        return is_on(mark, "del", "moveFrom") or (is_on(mark, "vanish") and not is_on(mark, "specVanish"))

    def _add(self, parent: Element, paragraph: WordParagraph, looks: _Looks) -> None:
        for element in parent:
            tag = element.tag
            if tag == _RUN:
                self._add_run(element, paragraph, looks)
            elif tag == _EQUATION:
                formula = equation(element, lambda run: self._in_equation(run, paragraph, looks))
                paragraph.unread += ["equations"] if formula is UNREAD_RUN else []
                add_formula(paragraph.runs, formula)
            elif tag == W + "sdt" and is_prompt(element):
                paragraph.leave_blank()
            elif tag in (W + "fldSimple", W + "hyperlink"):
                paragraph.begin_field(element.get(W + "instr", "HYPERLINK"), is_at_result=True)
                self._add(element, paragraph, looks)
                paragraph.end_field()
            elif tag in (W + "subDoc", W + "contentPart"):
                paragraph.add_hole(unread_content(element) or OBJECTS)
            elif tag not in _NOT_SHOWN and len(element):
                self._add(element, paragraph, looks)

    def _add_run(self, run: Element, paragraph: WordParagraph, looks: _Looks) -> None:
        parts = run[:]  # lxml makes a list more quickly than an iterator
        own = parts.pop(0) if parts and parts[0].tag == _RUN_PROPERTIES else None
        look = self._look(own, paragraph, looks)
        for part in parts:
            name = "t" if part.tag == _TEXT else name_of(part)
            if name in ("fldChar", "instrText"):
                paragraph.follow_field(part, is_shown=look is not None)
            elif look is None or (paragraph.fields and paragraph.is_in_an_instruction):
                continue
            elif text := _text(part, name, look):
                self._add_text(text, look, paragraph)
            elif name in ("footnoteReference", "endnoteReference"):
                paragraph.attached.append(part)
                if part.get(W + "customMarkFollows") in ("1", "true", "on"):
                    return
            elif name == "ruby":
                self._add(part, paragraph, looks)
            elif name == "commentReference":
                paragraph.unread.append("comments")
            elif name in ("drawing", "pict", "object", "contentPart", "AlternateContent"):
                _add_graphic(part, paragraph)

    def _add_text(self, text: str, look: _Look, paragraph: WordParagraph) -> None:
        style = look.style
        if look.position and paragraph.runs and len(text) <= 4:
            style = style._replace(shift="sup" if look.position > 0 else "sub")
        if look.is_prompt:
            paragraph.leave_blank()
        elif not (look.is_note_mark and text.strip()):
            paragraph.runs.append(Run(text, style))
        elif not (self.has_notes or takes_no_power(paragraph.runs)):  # the style may only serve to raise it
            paragraph.add_hole(DOUBTFUL_MARKS)

    def _in_equation(self, run: Element, paragraph: WordParagraph, looks: _Looks) -> str:
        look = self._look(next(inside(run, _RUN_PROPERTIES), None), paragraph, looks)
        parts = inside(run, MATHS + "t", _TEXT, W + "sym", W + "br", W + "object", W + "drawing")
        if look is None or look.is_prompt:
            return ""
        return "".join(UNREAD if len(part) else _text(part, name_of(part), look) for part in parts)

    def _look(self, own: Element | None, paragraph: WordParagraph, looks: _Looks) -> _Look | None:
        """How a run looks, or None if it is hidden or struck out."""
        key = () if own is None else tuple([(one.tag, *one.items()) for one in own[:]])
        if key not in looks:
            around = {name: paragraph.properties[name] for name in _LOOKS if name in paragraph.properties}
            looks[key] = _look(around | self.styles.properties(own, "rStyle"))
        return looks[key]


def inside(element: Element, *tags: str) -> Iterator[Element]:
    """The outermost shown elements with these tags, whatever links, fields and revisions wrap them."""
    for child in element:
        if child.tag in tags:
            yield child
        elif child.tag not in _NOT_SHOWN and len(child):
            yield from inside(child, *tags)


def is_prompt(control: Element) -> bool:
    """Whether a content control still shows its "Click here to enter text"."""
    return is_on(settings(control.find(W + "sdtPr")), "showingPlcHdr")


def _look(own: Properties) -> _Look | None:
    if is_on(own, *_HIDING, "del"):
        return None
    shift, name = own.get("vertAlign"), own.get("name", "").lower()
    fonts = (own.get("ascii", ""), own.get("hAnsi") or own.get("ascii", ""))
    style = Style(
        bold=is_on(own, "b", "highlight"),
        italic=is_on(own, "i"),
        mono=is_monospaced(fonts[0]) or bool(CODE_STYLES.search(name)),
        shift="sup" if shift == "superscript" else "sub" if shift == "subscript" else "",
    )
    position = int(own["position"]) if re.fullmatch(r"-?\d+", own.get("position", "")) else 0
    return _Look(
        style,
        fonts if any(map(is_symbol_font, fonts)) else None,
        is_note_mark=name in ("footnote reference", "endnote reference"),
        is_prompt=name == "placeholder text",
        position=position if abs(position) >= _LEAST_SHIFT else 0,
    )


def _text(part: Element, name: str, look: _Look) -> str:
    if name == "t" and look.symbol_fonts:
        return "".join(as_drawn(sign, look.symbol_fonts[not sign.isascii()]) for sign in part.text or "")
    if name == "sym":
        return as_drawn(chr(int(part.get(W + "char") or "F000", 16)), part.get(W + "font", ""))
    return part.text or "" if name == "t" else _CHARACTERS.get(name, "")


def _add_graphic(graphic: Element, paragraph: WordParagraph) -> None:
    if graphic.find("{*}Choice/{*}symEx") is not None:  # an emoji
        paragraph.runs += [Run(text.text or "") for text in graphic.iter(_TEXT)]
        return
    attached = list(inside(graphic, W + "txbxContent", DIAGRAM + "relIds"))
    paragraph.attached += [*attached, *inside(graphic, _PICTURE)]
    is_lettered = graphic.xpath(".//@string") or (
        not attached and next(inside(graphic, A + "t"), None) is not None
    )
    what = unread_content(graphic)
    floats = graphic.find(".//{*}anchor") is not None or "position:absolute" in str(graphic.xpath("*/@style"))
    if what and what != "charts" and not (floats or attached):
        paragraph.add_hole(what)
        return
    paragraph.unread += [what or "shapes with text"] if what or is_lettered else []
    paragraph.unread += ["diagrams drawn with shapes"] if graphic.xpath(_JOINS_OR_POINTS) else []
    if not attached and name_of(graphic) != "AlternateContent":
        paragraph.inline_pictures += [] if floats else [len(paragraph.runs)]
        paragraph.runs.append(PICTURE)
