"""Places on a page as a reader sees it. Lengths are in points, and y grows downward."""

from typing import NamedTuple


class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top + self.height

    @property
    def middle(self) -> float:
        """Half way down."""
        return self.top + self.height / 2

    @property
    def area(self) -> float:
        return self.width * self.height

    def holds(self, x: float, y: float) -> bool:
        left, top, width, height = self
        return top <= y <= top + height and left <= x <= left + width


class View(NamedTuple):
    """A page's edges in the PDF's own coordinates, and the degrees by which it is turned to be read."""

    left: float
    bottom: float
    right: float
    top: float
    turn: int

    def point(self, x: float, y: float) -> tuple[float, float]:
        """How far across and down a point of the PDF's is."""
        match self.turn:
            case 90:
                return y - self.bottom, x - self.left
            case 180:
                return self.right - x, y - self.bottom
            case 270:
                return self.top - y, self.right - x
        return x - self.left, self.top - y

    def box(self, left: float, bottom: float, right: float, top: float) -> Box:
        (x, y), (other_x, other_y) = self.point(left, top), self.point(right, bottom)
        return Box(min(x, other_x), min(y, other_y), abs(other_x - x), abs(other_y - y))
