"""Decide whether a figure is a labelled diagram, and which of its labels each point covers."""

import math
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import compress

from PIL import Image

from weakspot.engine.questions import mentions
from weakspot.engine.words import words
from weakspot.material.english import word_set
from weakspot.material.figures.labels import is_running_text, joined
from weakspot.material.figures.model import Figure, Label, Region, union
from weakspot.material.ocr.model import OcrLine
from weakspot.material.text import UNREAD
from weakspot.points.diagrams.covers import Cover, CoveredPicture
from weakspot.points.diagrams.names import (
    FEWEST_NAMES,
    are_enough,
    are_level,
    is_a_list,
    line_height,
    name_in,
    names_on,
)
from weakspot.points.diagrams.strokes import Strokes

MOST_ASKED = 6

_MOST_TILT_DEGREES, _MOST_TILT_ON_A_PHOTOGRAPH = 6, 1.5


def covered_pictures(figure: Figure, image: Image.Image, read: Sequence[OcrLine]) -> list[CoveredPicture]:
    """One for each point that the figure makes. `read` is what OCR found on its image."""
    written = [label._replace(box=label.box.scaled(*image.size)) for label in figure.labels]
    read = [one for one in read if not any(_overlap(label.box, Region(*one.box)) for label in written)]
    texts = [*written, *joined(_as_labels(read))]
    if not (names := names_on(figure, texts, Region(0, 0, *image.size))):
        return []
    line, pointers = line_height(names), [box.scaled(*image.size) for box in figure.pointers]
    strokes = Strokes(image, [one.box for one in texts], line)
    if read and strokes.is_a_photograph and not (len(names) >= FEWEST_NAMES and _are_typeset(read)):
        return []
    tied = _tied(names, pointers, strokes, line)
    on_lines = [one for one in names if any(one.box.meets(box, 2 * line) for box in pointers)]
    asked = [one for one in names if one in tied + on_lines or _goes_with(one, tied, texts, line)]
    if len(tied) < 0.5 * len(names) or not are_enough(asked) or len(asked) < min(len(names), FEWEST_NAMES):
        return []
    edges = Region(0, 0, image.width, _foot(texts, asked, strokes) or image.height)
    image, texts = image.crop(edges), [one for one in texts if one.box.top < edges.bottom]
    return [CoveredPicture(image, [*_covers(own, texts, edges, line)]) for own in _groups(asked, line)]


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
    has_a_gloss = any(one.text.startswith("(") and one.box.meets(name.box, line / 2) for one in texts)
    return has_a_gloss or sum(are_level(name.box, one.box, line) for one in tied) > 1


def _overlap(one: Region, other: Region) -> bool:
    return one.cut_to(other).area > 0.4 * min(one.area, other.area)


def _as_labels(read: Sequence[OcrLine]) -> Iterator[Label]:
    """A doubtful or slanting line is marked, so that it is never asked but may still be covered."""
    # Among printed labels, one that is read with certainty only looks handwritten for a line through it.
    is_printed = 3 * sum(line.words[0].doubt == "handwriting" for line in read) < len(read)
    for line in read:
        own = [one for one in line.words if not one.doubt or any(map(str.isalnum, one.text))]
        if not own:  # a stroke of the drawing
            continue
        is_sure = all(
            not one.doubt or (one.doubt == "handwriting" and is_printed and one.confidence > 0.98)
            for one in own
        )
        text, box = " ".join(one.text for one in own), Region(*line.box)
        if abs(line.angle) < _MOST_TILT_ON_A_PHOTOGRAPH:  # without the room that OCR leaves round the letters
            baseline = (line.corners[0][1] + line.corners[1][1]) / 2 + line.baseline
            box = box._replace(
                top=max(box.top, baseline - 0.85 * line.size), bottom=baseline + 0.25 * line.size
            )
        yield Label(text if is_sure and abs(line.angle) < _MOST_TILT_DEGREES else text + UNREAD, box)


def _are_typeset(read: Sequence[OcrLine]) -> bool:
    """Labels that were put on a photograph are level and of one size. Signs that are in it are not."""
    read = [line for line in read if len(line.text) > 3]
    sizes = sorted(line.size for line in read)
    usual = sizes[len(sizes) // 2] if sizes else 0
    alike = [
        one for one in read if abs(one.angle) < _MOST_TILT_ON_A_PHOTOGRAPH and abs(one.size / usual - 1) < 0.2
    ]
    return len(alike) >= 0.8 * len(read)


def _foot(texts: Sequence[Label], asked: Sequence[Label], strokes: Strokes) -> int:
    """Where a caption under the drawing begins, or 0 if there is none."""
    lowest = max(one.box.bottom for one in asked)
    below = [one for one in texts if one.box.top > lowest]
    tops = sorted(one.box.top for one in below if len(one.text.split()) > 3 or is_running_text(one))
    return int(next((top for top in tops if strokes.is_bare_below(top)), 0))


def _groups(names: Sequence[Label], line: float) -> Iterator[list[Label]]:
    """Neighbours are asked together, in reading order. A name that is there twice is in one group."""
    names = list({name_in(one).casefold(): one for one in reversed(names)}.values())
    if (parts := math.ceil(len(names) / MOST_ASKED)) == 1:
        rows: list[list[Label]] = []
        for name in sorted(names, key=lambda one: one.box.centre[1]):
            if rows and name.box.centre[1] - rows[-1][0].box.centre[1] < line:
                rows[-1].append(name)
            else:
                rows.append([name])
        yield [name for row in rows for name in sorted(row, key=lambda one: one.box.left)]
        return
    whole = union(one.box for one in names)
    names.sort(key=lambda one: one.box.centre[whole.height > whole.width])
    cut = round(len(names) * (parts // 2) / parts)
    yield from _groups(names[:cut], line)
    yield from _groups(names[cut:], line)


def _covers(asked: Sequence[Label], texts: Sequence[Label], edges: Region, line: float) -> Iterator[Cover]:
    """On each name wherever it stands, and on any other text that would give one away."""

    def box_of(label: Label) -> Region:
        return label.box.grown(0.12 * line + 1).cut_to(edges).within(edges)

    names = [name_in(one) for one in asked]
    for name in names:
        yield from (Cover(box_of(one), name) for one in texts if name_in(one).casefold() == name.casefold())
    for text in texts:
        is_other = name_in(text).casefold() not in map(str.casefold, names)
        if is_other and box_of(text).area and any(gives_name_away(text.text, name) for name in names):
            yield Cover(box_of(text), is_asked=False)


def gives_name_away(text: str, name: str) -> bool:
    """Whether the text has the name in any form, even with a letter misread."""
    if mentions(text, name) or ((stems := word_set(name)) and stems <= word_set(text)):
        return True
    wanted, own = words(name), words(text)
    runs = (" ".join(own[n : n + len(wanted)]) for n in range(len(own)))
    return UNREAD in text and any(SequenceMatcher(None, run, " ".join(wanted)).ratio() > 0.75 for run in runs)
