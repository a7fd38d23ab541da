"""What is drawn on a picture besides its text, which tells a diagram from a table or a screenshot."""

import math
import re
from collections.abc import Sequence
from functools import cached_property, reduce
from typing import NamedTuple

from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageStat

from weakspot.material.figures.model import Region, union

_SIDE_PIXELS = 700
_EDGE, _SHARP_EDGE = 14, 24  # differences in colour between neighbours, of 255
_LEAST_CURVES = 0.4  # of the longer side, in pixels
_ACROSS, _RULE_PIXELS = 180, 10  # of 255, the share of a picture that a rule crosses, and its thickness
_INK = 45  # by how much a line differs from its paper
_RINGS = (0.5, 0.9, 1.5)  # how far from a label a pointer is looked for, in heights of a line
_RUN = re.compile(rb"\xff+")


class _Piece(NamedTuple):
    """Pixels that hang together."""

    box: Region
    runs: list[tuple[int, int, int]]  # a row, and where the run starts and ends in it


class Strokes:
    """Boxes are given in the image's pixels. `line` is the height of a line of its labels."""

    def __init__(self, image: Image.Image, texts: Sequence[Region], line: float) -> None:
        self.image, self.texts, self.shrinking = image, texts, math.ceil(max(image.size) / _SIDE_PIXELS)
        self.scale = 1 / self.shrinking
        self.line, self.side = line * self.scale, max(image.size) * self.scale

    @cached_property
    def _across_and_down(self) -> tuple[Image.Image, Image.Image]:
        small = self.image.reduce(self.shrinking)
        return _steps(small, 1, 0), _steps(small, 0, 1)

    @cached_property
    def steps(self) -> Image.Image:
        return ImageChops.lighter(*self._across_and_down)

    @cached_property
    def edges(self) -> Image.Image:
        """Thickened, so that dashes join up."""
        return _over(self._without_text(_over(self.steps, _EDGE)).filter(ImageFilter.BoxBlur(1)), 0)

    @cached_property
    def curves(self) -> Image.Image:
        """A level or an upright line changes in one direction only."""
        curves = self._without_text(_over(ImageChops.darker(*self._across_and_down), _SHARP_EDGE))
        width, height = curves.size
        for size, is_level in ((1, height), True), ((width, 1), False):  # but a dotted one in both
            full = _over(self.edges.resize(size, Image.Resampling.BOX), _ACROSS).tobytes()
            for start, end in (one.span() for one in _RUN.finditer(full) if len(one[0]) < _RULE_PIXELS):
                rule = (0, start - 1, width, end + 1) if is_level else (start - 1, 0, end + 1, height)
                ImageDraw.Draw(curves).rectangle(rule, 0)
        return curves

    def _without_text(self, mask: Image.Image) -> Image.Image:
        for box in self.texts:
            ImageDraw.Draw(mask).rectangle(self._small(box).grown(1), 0)
        return mask

    @property
    def is_a_photograph(self) -> bool:
        """Whether hardly any of it is of one flat colour."""
        return sum(self.steps.histogram()[:2]) < 0.3 * self.steps.width * self.steps.height

    def beside_a_drawing(self, boxes: Sequence[Region], lines: float = 1.7) -> list[bool]:
        """Whether each is within so many lines of a drawing. Rules, frames and icons are none."""
        curves, kept, total = self.curves.tobytes(), [], 0
        width, height = self.edges.size
        for piece in _pieces(self.edges):
            length = max(piece.box.width, piece.box.height)
            if length < 2 * self.line:
                continue
            bent = sum(curves.count(255, y * width + start, y * width + end) for y, start, end in piece.runs)
            is_a_rule = bent < length / 4 and (
                piece.box.width > 0.7 * width or piece.box.height > 0.7 * height
            )
            is_an_underline = piece.box.height < self.line and piece.box.width > 0.4 * width
            if not (is_a_rule or is_an_underline):
                kept.append(piece)
                total += bent if length > 3.5 * self.line and bent > length / 2 else 0
        drawing = _mask(self.edges.size, kept if total > _LEAST_CURVES * self.side else [])
        return [bool(drawing.crop(self._small(box).grown(lines * self.line)).getbbox()) for box in boxes]

    def in_linked_boxes(self, boxes: Sequence[Region]) -> list[bool]:
        """Whether each is framed, with a line from its frame to another. Cells have no room for one."""
        frames = [self._frame_of(self._small(box)) for box in boxes]
        found = [frame.grown(5) for frame in frames if frame]
        rest = self.edges.copy()
        for frame in found:
            ImageDraw.Draw(rest).rectangle(frame, 0)
        linked = set()
        for piece in _pieces(rest) if len(found) > 1 else ():
            ends = [frame for frame in found if frame.meets(piece.box, self.line)]
            is_around = any(frame.cut_to(piece.box) == frame for frame in ends)
            if len(ends) > 1 and not is_around and max(piece.box.width, piece.box.height) > self.line / 2:
                linked.update(ends)
        apart = [one for one in linked if sum(one.meets(other) for other in found) == 1]
        return [bool(frame and frame.grown(5) in apart) for frame in frames]

    def has_a_pointer(self, box: Region) -> bool:
        """Whether a line ends at it. An outline that only passes by crosses a ring around it twice."""
        line = self.line / self.scale
        return any(self._ends_within(box, reach * line, line) for reach in _RINGS)

    def _ends_within(self, box: Region, reach: float, line: float) -> bool:
        ring = Region(*map(round, box.grown(reach).cut_to(Region(0, 0, *self.image.size))))
        near = self.image.crop(ring)
        paper = Image.new("RGB", near.size, tuple(map(round, ImageStat.Stat(near).median)))
        ink = _over(reduce(ImageChops.lighter, ImageChops.difference(near, paper).split()), _INK)
        for text in self.texts:
            ImageDraw.Draw(ink).rectangle(
                Region(*(edge - at for edge, at in zip(text, ring[:2] * 2, strict=True))), 0
            )
        for piece in _pieces(ink.filter(ImageFilter.MaxFilter(3))):
            rim = [
                Region(x, y, x, y)
                for y, start, end in piece.runs
                for x in (start, end)
                if y in (0, ink.height - 1) or x in (0, ink.width)
            ]
            if rim and max(piece.box.width, piece.box.height) > 0.6 * reach:
                crossing = max(union(rim).width, union(rim).height)
                if crossing < min(max(0.4 * line, 9), 0.7 * max(piece.box.width, piece.box.height)):
                    return True
        return False

    def panels(self) -> list[Region]:
        """The parts that bare bands divide it into, so that no cut goes through anything."""
        ink = self.edges.copy()
        for box in self.texts:
            ImageDraw.Draw(ink).rectangle(self._small(box), 255)
        parts = []
        for top, bottom in _bands(ink.getprojection()[1], self.line):
            columns = ink.crop((0, top, ink.width, bottom)).getprojection()[0]
            parts += [Region(left, top, right, bottom) for left, right in _bands(columns, 3 * self.line)]
        return [
            one.scaled(self.shrinking, self.shrinking).cut_to(Region(0, 0, *self.image.size)) for one in parts
        ]

    def plot(self) -> Region | None:
        """What lies between a graph's axes: long rules that meet at the lower left and frame nothing."""
        width, height = self.edges.size
        rows = _long_runs(self.edges, 0.45 * width)
        columns = _long_runs(self.edges.transpose(Image.Transpose.TRANSPOSE), 0.45 * height)
        if not (rows and columns):
            return None
        (y, start, right), (x, top, end) = rows[-1], columns[0]
        do_meet = abs(start - x) < self.line and abs(end - y) < self.line
        is_a_frame = any(abs(at - right) < self.line for at, _, _ in columns) or any(
            abs(at - top) < self.line for at, _, _ in rows
        )
        plot = Region(x, top, right, y).scaled(self.shrinking, self.shrinking)
        return plot if do_meet and not is_a_frame else None

    def is_bare_below(self, top: float) -> bool:
        """Whether nothing but text and rules lies below this height, and at most a border runs through it."""
        width, row = self.edges.width, top * self.scale
        if self.edges.crop((0.04 * width, row - 1, 0.96 * width, row + 1)).getbbox():
            return False
        return self.curves.crop((0, top * self.scale, *self.curves.size)).histogram()[255] < self.side / 8

    def _frame_of(self, box: Region) -> Region | None:
        around = (one.box for one in self._spaces if box.grown(-3).cut_to(one.box) == box.grown(-3))
        frame = min(around, key=lambda one: one.area, default=None)
        is_near = (
            frame and frame.width < box.width + 12 * self.line and frame.height < box.height + 6 * self.line
        )
        return frame if is_near else None

    @cached_property
    def _spaces(self) -> list[_Piece]:
        return _pieces(ImageChops.invert(self.edges))

    def _small(self, box: Region) -> Region:
        return box.scaled(self.scale, self.scale)


def _steps(image: Image.Image, across: int, down: int) -> Image.Image:
    """By how much each pixel differs from the next, in the colour that differs most."""
    moved = image.copy()
    moved.paste(image, (across, down))
    return reduce(ImageChops.lighter, ImageChops.difference(image, moved).split())


def _long_runs(mask: Image.Image, least: float) -> list[tuple[int, int, int]]:
    """The row, start and end of each level stretch that is at least so long."""
    data, width, shortest = mask.tobytes(), mask.width, b"\xff" * max(int(least), 1)
    rows = (data[y * width : (y + 1) * width] for y in range(mask.height))
    runs = ((y, found) for y, row in enumerate(rows) if shortest in row for found in _RUN.finditer(row))
    return [(y, *found.span()) for y, found in runs if len(found[0]) >= len(shortest)]


def _bands(is_inked: Sequence[int], gap: float) -> list[tuple[int, int]]:
    """Where each stretch of ink starts and ends, with a margin. A narrower gap parts nothing."""
    margin = math.ceil(gap / 2)
    stretches = re.finditer(rb"\x01(?:\x00{0,%d}+\x01)*+" % (2 * margin), bytes(is_inked))
    return [(max(one.start() - margin, 0), one.end() + margin) for one in stretches]


def _over(image: Image.Image, least: int) -> Image.Image:
    return image.point([255 * (value > least) for value in range(256)])


def _pieces(mask: Image.Image) -> list[_Piece]:
    data, width = mask.tobytes(), mask.width
    runs: list[tuple[int, int, int]] = []
    parents: list[int] = []

    def root(number: int) -> int:
        while parents[number] != number:
            parents[number] = number = parents[parents[number]]
        return number

    above = 0
    for y in range(mask.height):
        first = len(runs)
        for found in _RUN.finditer(data[y * width : (y + 1) * width]):
            start, end = found.span()
            parents.append(own := len(runs))
            runs.append((y, start, end))
            while above < first and runs[above][2] <= start:
                above += 1
            for other in range(above, first):
                if runs[other][1] >= end:
                    break
                parents[root(other)] = own
        above = first
    groups: dict[int, list[tuple[int, int, int]]] = {}
    for number, run in enumerate(runs):
        groups.setdefault(root(number), []).append(run)
    return [*map(_piece, groups.values())]


def _piece(runs: list[tuple[int, int, int]]) -> _Piece:
    rows, starts, ends = zip(*runs, strict=True)
    return _Piece(Region(min(starts), rows[0], max(ends), rows[-1] + 1), runs)


def _mask(size: tuple[int, int], pieces: Sequence[_Piece]) -> Image.Image:
    data = bytearray(size[0] * size[1])
    for y, start, end in (run for piece in pieces for run in piece.runs):
        data[y * size[0] + start : y * size[0] + end] = b"\xff" * (end - start)
    return Image.frombytes("L", size, bytes(data))
