"""Find the figures on a page or a slide, from where things lie on it. Lengths are in points."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from weakspot.material.figures.labels import CAPTION, is_running_text
from weakspot.material.figures.model import Figure, Label, Region, union

_SMALLEST = 0.03  # of a page: less is a logo or an icon
_FEWEST_SHAPES, _FEWEST_TICKS = 3, 3
_THIN = 2
_TICK = re.compile(r"\W?\d[\d.,]*\W?")
_GAP, _MARGIN = 0.02, 0.008  # in lengths of the page's longer side


class Canvas(NamedTuple):
    """What is on one page or slide, without its title, its background and its template."""

    edges: Region
    pictures: Sequence[Region]
    shapes: Sequence[Region]
    pointers: Sequence[Region]
    texts: Sequence[Label]
    sideways: Sequence[Region] = ()  # where text is written up or down


def figures_on(canvas: Canvas, place: int) -> Iterator[Figure]:
    """Things that touch make one figure, together with the short texts beside them."""
    side = max(canvas.edges.width, canvas.edges.height)
    gap, least = _GAP * side, _SMALLEST * canvas.edges.area
    drawn = [*canvas.shapes, *canvas.pointers]
    groups = _merged(
        [*canvas.pictures, *canvas.shapes, *(box.grown(gap / 2) for box in canvas.pointers)], gap / 2
    )
    short = (text.box for text in canvas.texts if not is_running_text(text))
    beside, reaches = [], []
    for box in short:  # which may stand further from a line's end than from anything else
        near = [
            line for line in canvas.pointers if box.meets(line, 2.5 * gap) and _is_at_an_end(box, line, gap)
        ]
        if near := near or [group for group in groups if box.meets(group, gap)]:
            beside.append(box)
            reaches.append(union([box, *near]))
    wholes = _merged([*groups, *reaches], gap / 2)
    for whole in sorted(wholes, key=lambda one: (one.top, one.left)):
        pictures = [box for box in canvas.pictures if whole.holds(box.centre)]
        shapes = [box for box in drawn if whole.holds(box.centre)]
        is_a_drawing = len(shapes) >= _FEWEST_SHAPES and whole.area >= least / 2
        is_a_drawing = is_a_drawing and not all(_is_an_underline(box, canvas.texts) for box in shapes)
        if sum(box.area for box in pictures) < least and not is_a_drawing:
            continue
        own = union([*pictures, *shapes, *(box for box in beside if whole.holds(box.centre))])
        own = _with_axis_titles(own, canvas, [other for other in wholes if other != whole], gap)
        labels = [text for text in canvas.texts if text.box.meets(own)]
        if labels or shapes:
            own = own.grown(_MARGIN * side)
        if not (region := Region(*(round(edge, 1) for edge in own.cut_to(canvas.edges)))).area:
            continue
        captions = (
            text for text in canvas.texts if CAPTION.match(text.text) and text.box.meets(own, 2 * gap)
        )
        yield Figure(
            place,
            region,
            [text._replace(box=text.box.within(region)) for text in canvas.texts if text.box.meets(region)],
            [box.cut_to(region).within(region) for box in pictures],
            [box.within(region) for box in canvas.pointers if region.holds(box.centre)],
            next((text.text for text in captions), ""),
        )


def _is_an_underline(line: Region, texts: Sequence[Label]) -> bool:
    """A thin line along the foot of a text, which reaches no further than the text does."""
    feet = (one.box._replace(top=one.box.bottom - one.box.height / 3).grown(_THIN) for one in texts)
    return line.height <= _THIN and any(foot.holds(line[:2]) and foot.holds(line[2:]) for foot in feet)


def _with_axis_titles(figure: Region, canvas: Canvas, others: Sequence[Region], gap: float) -> Region:
    """Such a title may be written sideways, or stand beyond the ticks of its axis."""
    ticks = [one.box for one in canvas.texts if one.box.meets(figure) and _TICK.fullmatch(one.text)]
    left = sum(box.left < figure.left + gap for box in ticks) >= _FEWEST_TICKS
    below = sum(box.bottom > figure.bottom - gap for box in ticks) >= _FEWEST_TICKS
    titles = [
        box
        for box in canvas.sideways
        if box.meets(figure, 3 * gap) and figure.top - 2 * gap < box.centre[1] < figure.bottom + 2 * gap
    ]
    for box in (one.box for one in canvas.texts if one.box.meets(figure, gap) and not is_running_text(one)):
        x, y = box.centre
        if (left and x < figure.left and figure.top < y < figure.bottom) or (
            below and y > figure.bottom and figure.left < x < figure.right
        ):
            titles.append(box)
    return union([figure, *(box for box in titles if not any(other.holds(box.centre) for other in others))])


def _is_at_an_end(box: Region, line: Region, gap: float) -> bool:
    """A level line leads to what is beside it, an upright one to what is over or under it."""
    is_level, is_upright = line.height < gap / 2, line.width < gap / 2
    is_beside = box.top < line.centre[1] < box.bottom
    return is_beside if is_level else box.left < line.centre[0] < box.right or not is_upright


def _merged(boxes: Iterable[Region], gap: float) -> list[Region]:
    groups: list[Region] = []
    for box in sorted(boxes, key=lambda one: -one.area):
        while near := [group for group in groups if group.meets(box, gap)]:
            groups = [group for group in groups if group not in near]
            box = union([box, *near])
        groups.append(box)
    return groups
