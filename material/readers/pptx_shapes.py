"""The shapes that a slide shows: what each says, and where it stands."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from lxml.etree import _Element as Element
from pptx.opc.constants import RELATIONSHIP_TYPE
from pptx.slide import Slide

from weakspot.material.readers.drawing_text import (
    DIAGRAM,
    A,
    DrawnParagraph,
    lost_from_smartart,
    paragraphs_of,
    smartart,
)
from weakspot.material.readers.office import FALLBACK, OBJECTS, R, name_of, unread_content
from weakspot.material.readers.runs import Run, as_heading
from weakspot.material.text import unwrapped

P = "{http://schemas.openxmlformats.org/presentationml/2006/main}"

# Any other placeholder is a body.
_ROLES = {"title": "title", "ctrTitle": "title", "subTitle": "", "ftr": "footer", "": ""}
_FURNITURE = ("hdr", "dt", "sldNum", "sldImg")
_MASTER_STYLES = {"title": "titleStyle", "body": "bodyStyle"}
_ON = ("1", "true")


class Frame(NamedTuple):
    """A rectangle, in shares of the slide's width and height."""

    left: float = 0
    top: float = 0
    right: float = 0
    bottom: float = 0


class SlideShape(NamedTuple):
    role: str  # "title", "body", "label", "footer" or "notes", or nothing for a box placed by hand
    frame: Frame
    paragraphs: Sequence[DrawnParagraph] = ()
    rows: Sequence[Sequence[list[Run]]] = ()  # of a table; merged cells share one list
    unread: str = ""  # what it is, if it could not be read

    @property
    def text(self) -> str:
        return unwrapped(" ".join(as_heading(paragraph.runs) for paragraph in self.paragraphs))


class _Space(NamedTuple):
    """How a group's own coordinates become shares of the slide."""

    x_scale: float
    y_scale: float
    x: float = 0
    y: float = 0

    def frame(self, transform: Element | None) -> Frame:
        x, y, width, height = _box(transform, "off", "ext")
        left, right = sorted(self.x + self.x_scale * one for one in (x, x + width))
        top, bottom = sorted(self.y + self.y_scale * one for one in (y, y + height))
        return Frame(left, top, right, bottom)

    def inside(self, transform: Element | None) -> "_Space":
        x, y, width, height = _box(transform, "chOff", "chExt")
        if transform is None or not (width and height):
            return self
        left, top, right, bottom = self.frame(transform)
        if (transform.get("flipH") in _ON) != (self.x_scale < 0):
            left, right = right, left
        if (transform.get("flipV") in _ON) != (self.y_scale < 0):
            top, bottom = bottom, top
        x_scale, y_scale = (right - left) / width, (bottom - top) / height
        return _Space(x_scale, y_scale, left - x * x_scale, top - y * y_scale)


class ShapeReader:
    def __init__(self, width: int, height: int) -> None:
        self.space = _Space(1 / width, 1 / height)
        self.models: dict[object, tuple[list[Element], list[Element]]] = {}

    def shapes(self, slide: Slide) -> Iterator[SlideShape]:
        """In the order that they are stored, and then the speaker's notes."""
        for shape in self._group(slide.element.cSld.spTree, self.space, slide):
            left, top, right, bottom = shape.frame
            is_parked = (left >= 1 or top >= 1 or right < 0 or bottom < 0) and (shape.text or shape.rows)
            yield SlideShape("", shape.frame, unread="text outside the slide") if is_parked else shape
        framed = {link.get(R + "dm") for link in slide.element.iter(DIAGRAM + "relIds")}
        for name, link in slide.part.rels.items():
            if link.reltype == RELATIONSHIP_TYPE.DIAGRAM_DATA and name not in framed:
                yield _diagram(link.target_part.blob, Frame(0, 1, 0, 1))
            elif link.reltype.endswith("/comments"):
                yield SlideShape("", Frame(), unread="comments")
        if slide.has_notes_slide:
            for shape in self._group(slide.notes_slide.element.cSld.spTree, self.space, None):
                if shape.role != "footer":
                    yield shape._replace(role="notes")

    def _group(self, group: Element, space: _Space, slide: Slide | None) -> Iterator[SlideShape]:
        for element in group:
            name, identity = name_of(element), element.find(f"*/{P}cNvPr")
            if element.tag == FALLBACK or (identity is not None and identity.get("hidden") in _ON):
                continue
            if name == "grpSp":
                yield from self._group(element, space.inside(element.find(f"{P}grpSpPr/{A}xfrm")), slide)
            elif name in ("AlternateContent", "Choice"):
                yield from self._group(element, space, slide)
            elif name in ("sp", "graphicFrame", "pic", "contentPart") and _kind(element) not in _FURNITURE:
                yield self._shape(element, space, slide)

    def _shape(self, element: Element, space: _Space, slide: Slide | None) -> SlideShape:
        role = _ROLES.get(_kind(element), "body")
        models, styles = self._inherited(element, slide) if slide and _kind(element) else ([], [])
        own = _transform(element)
        inherited = (found for model in models if (found := _transform(model)) is not None)
        frame = self.space.frame(next(inherited, None)) if own is None else space.frame(own)
        if (body := element.find(P + "txBody")) is not None:
            return SlideShape(
                role, frame, paragraphs_of(body, styles, "bullet" if role == "body" and slide else "")
            )
        if (table := element.find(f".//{A}tbl")) is not None:
            return SlideShape(role, frame, rows=_rows(table))
        if slide and (diagram := element.find(f".//{DIAGRAM}relIds")) is not None:
            link = slide.part.rels.get(diagram.get(R + "dm", ""))
            return _diagram(link.target_part.blob if link else None, frame)
        data = element.find(f".//{A}graphicData")
        is_unknown = data is not None and "zoom" not in data.get("uri", "")  # a zoom only links to slides
        return SlideShape("", frame, unread=unread_content(element) or (OBJECTS if is_unknown else ""))

    def _inherited(self, element: Element, slide: Slide) -> tuple[list[Element], list[Element]]:
        """A placeholder's models in the layout and the master, and the list styles that they give it."""
        layout, kind, index = slide.slide_layout, _kind(element), _index(element)
        key = (layout.part.partname, kind, index)
        if key not in self.models:
            role, master = _ROLES.get(kind, "body"), layout.slide_master.element

            def alike(page: Element) -> list[Element]:
                return [
                    one
                    for one in page.iter(P + "sp")
                    if _kind(one) and _ROLES.get(_kind(one), "body") == role
                ]

            in_layout = [one for one in layout.element.iter(P + "sp") if _kind(one) and _index(one) == index]
            models = [*(in_layout or alike(layout.element))[:1], *alike(master)[:1]]
            styles = [style for model in models for style in model.iter(A + "lstStyle")]
            self.models[key] = models, [*styles, *master.iter(P + _MASTER_STYLES.get(role, "otherStyle"))]
        return self.models[key]


def _kind(shape: Element) -> str:
    """Of a placeholder, or nothing for another shape."""
    placeholder = shape.find(f"*/{P}nvPr/{P}ph")
    return "" if placeholder is None else placeholder.get("type", "body")


def _index(shape: Element) -> str:
    return next(shape.iter(P + "ph")).get("idx", "0")


def _transform(shape: Element) -> Element | None:
    offset = shape.find(f"{P}spPr/{A}xfrm/{A}off")
    return shape.find("{*}xfrm") if offset is None else offset.getparent()


def _box(transform: Element | None, corner: str, size: str) -> list[float]:
    values = {} if transform is None else {name_of(part): part.attrib for part in transform}
    names = ((corner, "x"), (corner, "y"), (size, "cx"), (size, "cy"))
    return [float(values[part].get(name, "0")) if part in values else 0 for part, name in names]


def _diagram(data: bytes | None, frame: Frame) -> SlideShape:
    paragraphs = smartart(data) if data else None
    return SlideShape("body", frame, paragraphs or (), unread=lost_from_smartart(data, paragraphs))


def _rows(table: Element) -> list[list[list[Run]]]:
    """A cell that is merged into another is not shown, whatever text it still holds."""
    rows: list[list[list[Run]]] = []
    for row in table.iter(A + "tr"):
        cells: list[list[Run]] = []
        for column, cell in enumerate(row.iter(A + "tc")):
            if cell.get("hMerge") in _ON and cells:
                cells.append(cells[-1])
            elif cell.get("vMerge") in _ON and rows and column < len(rows[-1]):
                cells.append(rows[-1][column])
            else:
                paragraphs = (one for body in cell.iter(A + "txBody") for one in paragraphs_of(body))
                cells.append([run for one in paragraphs for run in (*one.runs, Run(" "))])
        if cells:
            rows.append(cells)
    return rows
