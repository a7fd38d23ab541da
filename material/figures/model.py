"""A figure as plain data, which is kept with its file's reading. `images.py` draws it."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from weakspot.material.limits import CannotRead

PICTURES_ONLY = "pictures only"

Spot = tuple[float, float]  # across and down


class Region(NamedTuple):
    """A rectangle. On an image, its edges are shares of the width and the height, from 0 to 1."""

    left: float = 0
    top: float = 0
    right: float = 1
    bottom: float = 1

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def area(self) -> float:
        return self.width * self.height

    @property
    def centre(self) -> Spot:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    def holds(self, spot: Spot) -> bool:
        return self.left <= spot[0] <= self.right and self.top <= spot[1] <= self.bottom

    def meets(self, other: "Region", gap: float = 0) -> bool:
        """Whether the two overlap, or are no further apart than the gap."""
        return (
            self.left - gap <= other.right
            and other.left - gap <= self.right
            and self.top - gap <= other.bottom
            and other.top - gap <= self.bottom
        )

    def grown(self, margin: float) -> "Region":
        return Region(self.left - margin, self.top - margin, self.right + margin, self.bottom + margin)

    def scaled(self, across: float, down: float) -> "Region":
        return Region(self.left * across, self.top * down, self.right * across, self.bottom * down)

    def cut_to(self, outer: "Region") -> "Region":
        """The part of it that is within the other, which has no area if they do not meet."""
        left, top = max(self.left, outer.left), max(self.top, outer.top)
        right, bottom = min(self.right, outer.right), min(self.bottom, outer.bottom)
        return Region(left, top, max(left, right), max(top, bottom))

    def within(self, outer: "Region") -> "Region":
        """As shares of the other."""
        moved = Region(*(edge - start for edge, start in zip(self, outer[:2] * 2, strict=True)))
        return Region(*(round(edge, 4) for edge in moved.scaled(1 / outer.width, 1 / outer.height)))


def union(regions: Iterable[Region]) -> Region:
    lefts, tops, rights, bottoms = zip(*regions, strict=True)
    return Region(min(lefts), min(tops), max(rights), max(bottoms))


class Label(NamedTuple):
    """A piece of text on a figure, with its lines joined."""

    text: str
    box: Region
    lines: int = 1
    is_heading: bool = False  # of its slide, which a figure may reach over


class Layer(NamedTuple):
    """One of the things that a figure is drawn from. Its places are in the units of the figure's region."""

    box: Region
    link: str = ""  # of a picture: its name in an Office file, or its path from the file that shows it
    crop: Region = Region()  # the part of the picture that is shown
    turn: float = 0  # of the picture, in degrees clockwise
    is_mirrored: bool = False
    outline: Sequence[Spot] = ()  # of a shape or a line
    fill: str = ""  # as "#rrggbb" or "#rrggbbaa"
    ink: str = ""  # the colour of the outline
    text: str = ""  # in lines


class Figure(NamedTuple):
    """A picture or a drawing, with what is written on and around it."""

    place: int  # its page, slide, paragraph or line, as a Source has it
    region: Region = Region()  # of its page or slide, in points
    labels: Sequence[Label] = ()  # those that are real text, and so need no OCR
    pictures: Sequence[Region] = (Region(),)  # the parts of its image that are pixels, which may hold text
    pointers: Sequence[Region] = ()  # the lines and arrows that are drawn on its image
    caption: str = ""
    layers: Sequence[Layer] = ()  # from the bottom up. A PDF's figure has none, being a part of its page
    turn: int = 0  # of a PDF's page, in degrees
    unplaced: str = ""  # the text of its page that is at an angle or was typed on it, without spaces
    after: str = ""  # the opening of the last text above it on its page, which may have several sections
    is_whole: bool = True  # False if it has a shape that can't be drawn as its author saw it


class PicturesOnly(CannotRead):
    """A file that has no text, but may have figures."""

    def __init__(self, figures: Sequence[Figure]) -> None:
        super().__init__(PICTURES_ONLY)
        self.figures = figures
