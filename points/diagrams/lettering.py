"""The text that OCR found on a figure, as labels that can be covered. Boxes are in the image's pixels."""

import re
from collections.abc import Iterator, Sequence

from weakspot.material.figures.labels import joined
from weakspot.material.figures.model import Label, Region
from weakspot.material.ocr.labels import SURE_OF_A_NAME
from weakspot.material.ocr.model import OcrLine
from weakspot.material.text import UNREAD

_MOST_TILT_DEGREES, _LEVEL_DEGREES = 6, 1.5
_POINTER = re.compile(r"^-+ ?(?=[A-Z][^\W\d]{2})|(?<=[^\W\d]{5}) ?-+$")  # but not in "Rh-" or "-ase"


def as_labels(read: Sequence[OcrLine], edges: Region) -> list[Label]:
    """With their lines joined. A level pointer is read as a hyphen, which is no part of the name."""
    return [one._replace(text=_POINTER.sub("", one.text)) for one in joined(_lines(read, edges))]


def _lines(read: Sequence[OcrLine], edges: Region) -> Iterator[Label]:
    """One that is doubtful, slanting or cut off is marked, so that it is never asked but may be covered."""
    for line in read:
        start, end = (line.corners[0][0] + x for x in (line.words[0].left, line.words[-1].right))
        is_whole = edges.left + 1 < start and end < edges.right - 2
        is_sure = line.is_sure and all(
            one.confidence > SURE_OF_A_NAME for one in line.words if one.text.isalnum()
        )
        is_fit = is_whole and is_sure and (abs(line.angle) < _MOST_TILT_DEGREES or _rise(line) < 0.25)
        yield Label(line.text if is_fit else line.text + UNREAD, _box_of(line))


def words_of(read: Sequence[OcrLine]) -> Iterator[Label]:
    """Each word of the lines that are level."""
    for line in filter(_is_level, read):
        box, start = _box_of(line), line.corners[0][0]
        for word in line.words:
            yield Label(word.text, box._replace(left=start + word.left, right=start + word.right))


def are_typeset(read: Sequence[OcrLine]) -> bool:
    """Labels that were put on a photograph are level and of one size. Signs that are in it are not."""
    read = [line for line in read if len(line.text) > 3]
    sizes = sorted(line.size for line in read)
    usual = sizes[len(sizes) // 2] if sizes else 0
    alike = [one for one in read if abs(one.angle) < _LEVEL_DEGREES and abs(one.size / usual - 1) < 0.2]
    return len(alike) >= 0.8 * len(read)


def _rise(line: OcrLine) -> float:
    """As a share of its height. That says more than the angle of a short line, which a pointer can tip."""
    rise = abs(line.corners[1][1] - line.corners[0][1])
    return rise / Region(*line.box).height if abs(line.angle) < 2 * _MOST_TILT_DEGREES else 1


def _is_level(line: OcrLine) -> bool:
    return _rise(line) < 0.15


def _box_of(line: OcrLine) -> Region:
    """Without the room that OCR leaves round the letters. A stroke beside them can make them seem small."""
    box = Region(*line.box)
    if not _is_level(line):
        return box
    baseline, size = (
        (line.corners[0][1] + line.corners[1][1]) / 2 + line.baseline,
        max(line.size, 0.75 * box.height),
    )
    return box._replace(top=max(box.top, baseline - 0.85 * size), bottom=baseline + 0.25 * size)
