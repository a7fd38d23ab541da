"""All that is on a page besides its text: lines, filled shapes and pictures."""

import ctypes
import zlib
from collections.abc import Sequence
from typing import Any, NamedTuple

import pypdfium2
from pypdfium2 import raw

from weakspot.material.readers.pdf.characters import FAINTEST, Colour
from weakspot.material.readers.pdf.geometry import Box, View

_MOST_IN_A_GROUP, _MOST_SHAPES = 600, 300  # more are a chart's
_TALLEST_SHAPE_POINTS, _SMALLEST_AREA_POINTS = 24, 5
_NOWHERE = Box(0, 0, 0, 0)
_LAYER = "OC\0".encode("utf-16-le")  # the mark of optional content


class Area(NamedTuple):
    """A picture or a filled shape, which may hide text."""

    box: Box
    order: int  # of drawing
    colour: Colour | None  # None for a picture or a gradient


class Artwork:
    """That of one page."""

    def __init__(self, page: Any, view: View) -> None:
        self.view = view
        self.text_order: dict[bytes, int] = {}  # by the address of each text object
        self.windows: dict[bytes, Box] = {}  # outside which a text object may not show
        self.shapes: list[Box] = []  # the small and the thin ones
        self.grouped_shapes: list[Box] = []  # those within an included figure or page
        self.outlines: list[Box] = []  # of the other shapes
        self.pointers: list[Box] = []  # of the lines, straight or bent, that enclose nothing
        self.areas: list[Area] = []
        self.pictures: list[tuple[Box, Any]] = []
        self.paths = self.drawn = self.grouped_texts = 0
        # For PDFium to fill in.
        self.edges = [ctypes.c_float() for _ in range(4)]
        self.colour = [ctypes.c_uint() for _ in range(4)]
        self.name, self.name_bytes = (ctypes.c_ushort * 3)(), ctypes.c_ulong()
        self.is_filled, self.is_stroked = ctypes.c_int(), ctypes.c_int()
        for index in range(raw.FPDFPage_CountObjects(page.raw)):
            self._add(raw.FPDFPage_GetObject(page.raw, index), None, None)

    @property
    def is_included(self) -> bool:
        """Whether all the text is in groups, as when the page was made of other pages."""
        return self.grouped_texts == len(self.text_order)

    def _add(self, drawn: Any, matrix: Any, window: Box | None) -> None:
        """`matrix` takes the places within a group to the page's, and the group is cropped to `window`."""
        kind = raw.FPDFPageObj_GetType(drawn)
        self.drawn += 1
        if kind == raw.FPDF_PAGEOBJ_TEXT:
            self.text_order[bytes(drawn)] = self.drawn
            self.grouped_texts += bool(matrix)
            if window := _NOWHERE if self._is_in_a_layer(drawn) else window:
                self.windows[bytes(drawn)] = window
            return
        if not raw.FPDFPageObj_GetBounds(drawn, *self.edges):
            return
        box = self._box([edge.value for edge in self.edges], matrix)
        shapes = self.grouped_shapes if matrix else self.shapes
        if box.height >= _TALLEST_SHAPE_POINTS:
            self.outlines.append(box)
        elif box.width > 1 and len(shapes) < _MOST_SHAPES:
            shapes.append(box)
        if kind == raw.FPDF_PAGEOBJ_FORM:
            self._add_group(drawn, matrix, self._window(drawn, matrix) or window)
            return
        self.paths += kind == raw.FPDF_PAGEOBJ_PATH
        if kind == raw.FPDF_PAGEOBJ_PATH and len(self.pointers) < _MOST_SHAPES and self._is_a_line(drawn):
            self.pointers.append(box)
        if kind == raw.FPDF_PAGEOBJ_IMAGE:
            self.pictures.append((box, drawn))
        if min(box.width, box.height) >= _SMALLEST_AREA_POINTS and len(self.areas) < _MOST_SHAPES:
            self._add_area(drawn, kind, box)

    def _is_a_line(self, path: Any) -> bool:
        if not 2 <= (steps := raw.FPDFPath_CountSegments(path)) <= 4:
            return False
        raw.FPDFPath_GetDrawMode(path, self.is_filled, self.is_stroked)
        return bool(self.is_stroked.value) and (steps == 2 or not self.is_filled.value)

    def _add_group(self, group: Any, outer: Any, window: Box | None) -> None:
        raw.FPDFPageObj_GetMatrix(group, own := raw.FS_MATRIX())
        matrix = pypdfium2.PdfMatrix.from_raw(own)
        matrix = matrix.multiply(outer) if outer else matrix
        last = self.paths + _MOST_IN_A_GROUP
        for index in range(raw.FPDFFormObj_CountObjects(group)):
            if self.paths > last:
                return
            self._add(raw.FPDFFormObj_GetObject(group, index), matrix, window)

    def _window(self, group: Any, matrix: Any) -> Box | None:
        """What a figure is cropped to. One that is transparent, or in a layer, may show nowhere."""
        is_clear = raw.FPDFPageObj_GetFillColor(group, *self.colour) and self.colour[3].value < FAINTEST
        if is_clear or self._is_in_a_layer(group):
            return _NOWHERE
        clip, (x, y, *_) = raw.FPDFPageObj_GetClipPath(group), self.edges
        last, points = raw.FPDFClipPath_CountPaths(clip) - 1, []
        for index in range(raw.FPDFClipPath_CountPathSegments(clip, last)):
            raw.FPDFPathSegment_GetPoint(raw.FPDFClipPath_GetPathSegment(clip, last, index), x, y)
            points.append((x.value, y.value))
        if not points:
            return None
        xs, ys = zip(*points, strict=True)
        return self._box((min(xs), min(ys), max(xs), max(ys)), matrix)

    def _is_in_a_layer(self, drawn: Any) -> bool:
        for index in range(raw.FPDFPageObj_CountMarks(drawn)):
            mark = raw.FPDFPageObj_GetMark(drawn, index)
            raw.FPDFPageObjMark_GetName(mark, self.name, ctypes.sizeof(self.name), self.name_bytes)
            if self.name_bytes.value == len(_LAYER) and bytes(self.name) == _LAYER:
                return True
        return False

    def _box(self, edges: Sequence[float], matrix: Any) -> Box:
        return self.view.box(*(matrix.on_rect(*edges) if matrix else edges))

    def _add_area(self, drawn: Any, kind: int, box: Box) -> None:
        if kind != raw.FPDF_PAGEOBJ_PATH:
            self.areas.append(Area(box, self.drawn, None))
        elif raw.FPDFPath_GetDrawMode(drawn, self.is_filled, self.is_stroked) and self.is_filled.value:
            has_colour = raw.FPDFPageObj_GetFillColor(drawn, *self.colour)
            red, green, blue, alpha = (part.value for part in self.colour)
            self.areas.append(Area(box, self.drawn, (red, green, blue, alpha) if has_colour else None))


def checksum(picture: Any) -> int:
    """The same for a picture wherever it is used."""
    size = raw.FPDFImageObj_GetImageDataRaw(picture, None, 0)
    raw.FPDFImageObj_GetImageDataRaw(picture, data := ctypes.create_string_buffer(size), size)
    return zlib.crc32(data)
