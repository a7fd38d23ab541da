"""The text of Office's drawings: a slide's shapes, and the SmartArt of slides and Word documents alike."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from lxml.etree import XMLParser, fromstring
from lxml.etree import _Element as Element

from weakspot.material.readers.equations import equation
from weakspot.material.readers.office import FALLBACK, MATHS, name_of
from weakspot.material.readers.runs import Run, Style, add_formula, as_written, is_monospaced
from weakspot.material.readers.symbol_fonts import as_drawn

A = "{http://schemas.openxmlformats.org/drawingml/2006/main}"
DIAGRAM = "{http://schemas.openxmlformats.org/drawingml/2006/diagram}"

_BULLETS = tuple(A + name for name in ("buNone", "buAutoNum", "buChar", "buBlip"))
_FORMS = {"alphaLc": "letter", "alphaUc": "letter", "romanLc": "roman", "romanUc": "ROMAN"}
_GREY = re.compile(r"(?:tx|bg|lt|dk)\d|(\w\w)\1\1|black|white")


class DrawnParagraph(NamedTuple):
    runs: list[Run]
    depth: int = 0
    form: str = ""  # of its list, as `list_item` takes it, or nothing if it is in none
    number: int = 0


def paragraphs_of(body: Element, inherited: Sequence[Element] = (), form: str = "") -> list[DrawnParagraph]:
    """The paragraphs of a text body, given the list styles that it inherits, nearest first.

    `form` is that of a paragraph which says nothing of its bullet.
    """
    paragraphs, styles = [], [*body.iterchildren(A + "lstStyle"), *inherited]
    counts: dict[int, tuple[object, int]] = {}  # by depth: how the list is numbered, and its last number
    for paragraph in body.iterchildren(A + "p"):
        own = list(paragraph.iterchildren(A + "pPr"))
        depth = min(int(own[0].get("lvl", "0")), 8) if own else 0
        levels = [*own, *(one for style in styles for one in style.iterchildren(f"{A}lvl{depth + 1}pPr"))]
        runs = _runs(paragraph, [one for level in levels for one in level.iterchildren(A + "defRPr")])
        bullet = next((one for level in levels for one in level.iterchildren(*_BULLETS)), None)
        is_numbered = bullet is not None and name_of(bullet) == "buAutoNum"
        if runs or any(text.text for text in paragraph.iter(A + "t")):  # a struck item keeps its number
            before = counts.get(depth)
            counts = {outer: count for outer, count in counts.items() if outer < depth}
            if is_numbered and bullet is not None:
                scheme = (bullet.get("type", ""), int(bullet.get("startAt", "1")))
                counts[depth] = (scheme, before[1] + 1 if before and before[0] == scheme else scheme[1])
                own_form = _FORMS.get(scheme[0][:7], "number")
                paragraphs.append(DrawnParagraph(runs, depth, own_form, counts[depth][1]))
                continue
        if bullet is not None and own and bullet.getparent() is own[0]:
            paragraphs.append(DrawnParagraph(runs, depth, "" if name_of(bullet) == "buNone" else "bullet"))
        else:
            paragraphs.append(DrawnParagraph(runs, depth, form))
    return paragraphs


def lost_from_smartart(data: bytes | None, paragraphs: Sequence[DrawnParagraph] | None) -> str:
    """As Coverage names it, or nothing. The words of a cycle or a pyramid do not say how they stand."""
    if paragraphs is None:
        return "SmartArt diagrams"
    return "the arrangement of SmartArt diagrams" if re.search(rb'loCatId="(?!list)\w', data or b"") else ""


def smartart(data: bytes) -> list[DrawnParagraph] | None:
    """A diagram's text as a nested list, or None if its connections do not say where all of that goes."""
    model = fromstring(data, XMLParser(resolve_entities=False))
    texts = {point.get("modelId"): _text_of(point) for point in model.iter(DIAGRAM + "pt")}
    below = defaultdict[str | None, list[Element]](list)
    for link in sorted(model.iter(DIAGRAM + "cxn"), key=lambda link: int(link.get("srcOrd", "0"))):
        if link.get("type", "parOf") == "parOf":
            below[link.get("srcId")].append(link)

    def outline(parent: str | None, depth: int) -> Iterator[DrawnParagraph]:
        """With the labels of the lines that lead to each node and on from it."""
        for link in below.pop(parent, []):
            own = [*texts.pop(link.get("parTransId"), []), *texts.pop(link.get("destId"), [])]
            yield from (DrawnParagraph(runs, depth, "bullet") for runs in own)
            yield from outline(link.get("destId"), depth + bool(own))
            for runs in texts.pop(link.get("sibTransId"), []):
                if not as_written(runs).strip().isdigit():  # some layouts number their steps there
                    yield DrawnParagraph(runs, depth + 1, "bullet")

    roots = [point.get("modelId") for point in model.iter(DIAGRAM + "pt") if point.get("type") == "doc"]
    paragraphs = [paragraph for root in roots for paragraph in outline(root, 0)]
    return None if any(text for point, text in texts.items() if point not in roots) else paragraphs


def _text_of(point: Element) -> list[list[Run]]:
    body, settings = point.find(DIAGRAM + "t"), point.find(DIAGRAM + "prSet")
    if body is None or point.get("type") == "pres":
        return []
    prompt = "" if settings is None else settings.get("phldrT", "")
    return [one.runs for one in paragraphs_of(body) if as_written(one.runs) not in ("", prompt)]


def _runs(paragraph: Element, defaults: Sequence[Element]) -> list[Run]:
    runs: list[Run] = []
    for element in paragraph:
        tag = element.tag
        if tag == A + "br":
            runs.append(Run("\n"))
        elif tag == A + "r" or (tag == A + "fld" and not re.match("slidenum|date", element.get("type", ""))):
            if (text := _shown(element, defaults)) and not _is_a_linked_mark(element):
                runs.append(Run(re.sub("\v|_x000B_", "\n", text), _style(element, defaults)))
        elif tag not in (A + "pPr", A + "endParaRPr"):
            for maths in element.iter(MATHS + "oMath"):
                if next(maths.iterancestors(FALLBACK), None) is None:
                    add_formula(runs, equation(maths, lambda run: _shown(run, defaults)))
    return runs


def _is_a_linked_mark(run: Element) -> bool:
    """A link that is all raised leads to a note, and is no power."""
    link, before = f"{A}rPr/{A}hlinkClick", run.getprevious()
    opens_a_link = run.find(link) is not None and (before is None or before.find(link) is None)
    return opens_a_link and before is not None and _style(run, ()).shift == "sup"


def _shown(run: Element, defaults: Sequence[Element]) -> str:
    """The run's text as it is drawn, which is none if it is struck out or has no ink."""
    own = list(run.iterchildren(A + "rPr"))
    looks = [*own, *defaults]
    if next((strike for look in looks if (strike := look.get("strike"))), "noStrike") != "noStrike":
        return ""
    if own and _has_no_ink(own[0]):
        return ""
    text = "".join([part.text or "" for part in run.iterchildren(A + "t", MATHS + "t")])
    return as_drawn(text, _font(looks, "latin"), "" if text.isascii() else _font(looks, "sym"))


def _has_no_ink(look: Element) -> bool:
    alphas = (alpha for fill in look.iterchildren(A + "solidFill") for alpha in fill.iter(A + "alpha"))
    has_no_fill = next(look.iterchildren(A + "noFill"), None) is not None
    is_clear = has_no_fill or any(alpha.get("val") in ("0", "0%") for alpha in alphas)
    return is_clear and look.find(f"{A}ln/{A}solidFill") is None


def _font(looks: Sequence[Element], script: str) -> str:
    return next((font.get("typeface", "") for look in looks for font in look.iterchildren(A + script)), "")


def _style(run: Element, defaults: Sequence[Element]) -> Style:
    own = run.find(A + "rPr")
    own = run if own is None else own
    fill = None if own.find(A + "hlinkClick") is not None else own.find(f"{A}solidFill/*")
    colour, shift = "" if fill is None else fill.get("val", ""), float(own.get("baseline", "0").rstrip("%"))
    return Style(
        bold=own.get("b") in ("1", "true") or own.find(A + "highlight") is not None,
        italic=own.get("i") in ("1", "true"),
        mono=is_monospaced(_font([own, *defaults], "latin")),
        colour="" if _GREY.fullmatch(colour) else colour,
        shift="sup" if shift > 0 else "sub" if shift < 0 else "",
    )
