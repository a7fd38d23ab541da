"""Decide whether a figure is a labelled diagram, and which of its labels are asked."""

from collections.abc import Sequence
from itertools import combinations, compress

from PIL import Image

from weakspot.material.english import word_set
from weakspot.material.figures.labels import is_running_text
from weakspot.material.figures.model import Figure, Label, Region
from weakspot.material.ocr.labels import without_strokes
from weakspot.material.ocr.model import OcrLine
from weakspot.points.diagrams.covers import CoveredPicture
from weakspot.points.diagrams.hiding import Writing, covers_on, gives_name_away, groups_of
from weakspot.points.diagrams.lettering import are_typeset, as_labels, words_of
from weakspot.points.diagrams.names import (
    FEWEST_NAMES,
    are_enough,
    are_level,
    gloss_of,
    has_panels,
    is_a_list,
    line_height,
    name_in,
    names_on,
    need_pointers,
)
from weakspot.points.diagrams.strokes import Strokes


def covered_pictures(
    figure: Figure, image: Image.Image, read: Sequence[OcrLine], titles: Sequence[str] = ()
) -> list[CoveredPicture]:
    """One for each point that the figure makes. `read` is what OCR found on its image.

    A figure that is no diagram as a whole may have a panel that is one, such as a flowchart over a graph.
    A name that one of its `titles` has is not asked alone.
    """
    whole = Region(0, 0, *image.size)
    written = [label._replace(box=label.box.scaled(*image.size)) for label in figure.labels]
    read = [
        one
        for one in without_strokes(read)
        if not any(_overlap(own.box, Region(*one.box)) for own in written)
    ]
    texts = [*written, *as_labels(read, whole)]
    pointers = [box.scaled(*image.size) for box in figure.pointers]

    def asked_in(part: Region) -> list[Label]:
        own = {one._replace(box=_moved(one.box, part)): one for one in texts if one.box.meets(part)}
        if not (names := names_on(figure, [*own], _moved(part, part))):
            return []
        lines = [one for one in read if part.meets(Region(*one.box))]
        strokes = Strokes(_cut_out(image, part), [one.box for one in own], line_height(names))
        near = [_moved(one, part) for one in pointers if one.meets(part)]
        asked = _asked(names, [*own], near, lines, strokes)
        if asked and (plot := strokes.plot()):
            asked = _on_the_graph(asked, [*own], plot)
        return [own[one] for one in asked]

    boxes, asked = [one.box for one in texts], asked_in(whole)
    if not asked and has_panels(texts):
        panels = Strokes(image, boxes, line_height(texts)).panels()
        asked = [name for panel in panels if len(panels) > 1 for name in asked_in(panel)]
    if not asked:
        return []
    writing = Writing(texts, [*words_of(read)], line_height(asked))
    edges = whole._replace(bottom=_foot(texts, asked, Strokes(image, boxes, writing.line)) or image.height)
    shown = _cut_out(image, edges)
    return [
        CoveredPicture(shown, [*covers_on(group, writing, edges)])
        for group in groups_of(asked, writing)
        if len(group) > 1 or not any(gives_name_away(title, name_in(group[0])) for title in titles)
    ]


def _asked(
    names: list[Label],
    texts: Sequence[Label],
    pointers: Sequence[Region],
    read: Sequence[OcrLine],
    strokes: Strokes,
) -> list[Label]:
    """The names that belong to the drawing, or none if it is no diagram."""
    line, is_a_photograph = line_height(names), bool(read) and strokes.is_a_photograph
    if is_a_photograph and not are_typeset(read):
        return []
    if need_pointers(names, texts, max(strokes.image.size)) or (
        is_a_photograph and len(names) < FEWEST_NAMES
    ):
        return names if _are_pointed(names, strokes, is_a_photograph=is_a_photograph) else []
    tied = _tied(names, pointers, strokes, line)
    on_lines = [one for one in names if any(one.box.meets(box, 2 * line) for box in pointers)]
    asked = [one for one in names if one in tied + on_lines or _goes_with(one, tied, texts, line)]
    if len(tied) < 0.5 * len(names) or not are_enough(asked) or len(asked) < min(len(names), FEWEST_NAMES):
        return []
    # What goes into a step of a flowchart, and is named in it, is a clue to that step.
    clues = [one for one in asked if any(word_set(one.text) < word_set(other.text) for other in asked)]
    if clues and len(asked) - len(clues) >= FEWEST_NAMES:
        steps = [*compress(asked, strokes.in_linked_boxes([one.box for one in asked]))]
        return steps if len(steps) == len(asked) - len(clues) and not set(steps) & set(clues) else asked
    return asked


def _on_the_graph(names: list[Label], texts: Sequence[Label], plot: Region) -> list[Label]:
    """Without the titles of its axes. There are none if as many symbols would stay in sight on it."""
    line = line_height(names)

    def is_inside(text: Label) -> bool:
        is_over_the_axis = text.box.left < plot.left + line and text.box.bottom < plot.top + line
        is_after_the_axis = text.box.left > plot.right - line and text.box.bottom > plot.bottom - line / 2
        x, y = text.box.centre
        return x > plot.left and y < plot.bottom and not (is_over_the_axis or is_after_the_axis)

    inside = [*filter(is_inside, names)]
    rest = (one for one in texts if one not in names and is_inside(one) and not is_running_text(one))
    symbols = sum(any(map(str.isalpha, one.text)) and one.box.centre[1] > plot.top for one in rest)
    return inside if len(inside) > max(symbols, 1) else []


def _are_pointed(names: Sequence[Label], strokes: Strokes, *, is_a_photograph: bool) -> bool:
    """Whether lines lead from them to a drawing. A line may be too short to see where they all but touch it.

    The words of a logo or a poster do that too, but they stand together or in the middle.
    """
    boxes, line, width = [one.box for one in names], line_height(names), strokes.image.width
    pointed = sum(map(strokes.has_a_pointer, boxes))
    if is_a_photograph:
        return pointed == len(names)
    if 2 * pointed >= len(names):
        return all(strokes.beside_a_drawing(boxes))
    are_apart = not any(one.meets(other, line) for one, other in combinations(boxes, 2))
    are_central = all(abs(box.centre[0] - width / 2) < 0.06 * width for box in boxes)
    return are_apart and not are_central and all(strokes.beside_a_drawing(boxes, lines=0.5))


def _tied(names: Sequence[Label], pointers: Sequence[Region], strokes: Strokes, line: float) -> list[Label]:
    """Those that a line leads from, or that touch a drawing, or are in boxes that are linked.

    The pixels are looked at only as far as need be. A level line may be only a rule, so it proves nothing.
    """
    slanted = [box for box in pointers if min(box.width, box.height) > line / 2]
    tied = [one for one in names if any(one.box.meets(box, 2 * line) for box in slanted)]
    if len(tied) > 0.7 * len(names) and all(
        any(one.box.meets(box, 2 * line) for box in pointers) for one in names
    ):
        return tied
    boxes, tied = [one.box for one in names], []
    if pointers or not is_a_list(names):
        tied = [*compress(names, strokes.beside_a_drawing(boxes))]
    if len(tied) < len(names):
        tied += [one for one in compress(names, strokes.in_linked_boxes(boxes)) if one not in tied]
    return tied


def _goes_with(name: Label, tied: Sequence[Label], texts: Sequence[Label], line: float) -> bool:
    """Whether it is in a row with names that touch the drawing, or only its gloss keeps it from that."""
    return bool(gloss_of(name, texts, line)) or sum(are_level(name.box, one.box, line) for one in tied) > 1


def _overlap(one: Region, other: Region) -> bool:
    return one.cut_to(other).area > 0.4 * min(one.area, other.area)


def _moved(box: Region, part: Region) -> Region:
    """As it lies once that part is cut out."""
    return Region(box.left - part.left, box.top - part.top, box.right - part.left, box.bottom - part.top)


def _cut_out(image: Image.Image, part: Region) -> Image.Image:
    return image if part == Region(0, 0, *image.size) else image.crop(part)


def _foot(texts: Sequence[Label], asked: Sequence[Label], strokes: Strokes) -> int:
    """Where a caption under the drawing begins, or 0 if there is none."""
    lowest = max(one.box.bottom for one in asked)
    ticks = [one.box for one in texts if not any(map(str.isalpha, one.text))]
    below = [one for one in texts if one.box.top > lowest]
    below = [
        one for one in below if sum(one.box.meets(tick, tick.height) for tick in ticks) < 2
    ]  # of an axis
    tops = sorted(one.box.top for one in below if len(one.text.split()) > 3 or is_running_text(one))
    tops = [
        top for top in tops if not any(one.box.top < top - 4 and top + 4 < one.box.bottom for one in texts)
    ]
    return int(next((top for top in tops if strokes.is_bare_below(top)), 0))
