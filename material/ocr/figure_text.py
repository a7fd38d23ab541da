"""The text inside figures, as passages. A lookup and a model see it, but code makes no point of it."""

from collections.abc import Iterator, Sequence

from weakspot.material.blocks import Unread
from weakspot.material.figures.labels import is_running_text, joined
from weakspot.material.figures.model import Figure, Label
from weakspot.material.ocr.model import ReadPicture
from weakspot.material.ocr.upright import UprightText
from weakspot.material.passages import Passage
from weakspot.material.reading import Reading
from weakspot.material.sections import sections_of
from weakspot.material.text import UNREAD, is_wordy


def with_figure_text(reading: Reading, figures: Sequence[tuple[Figure, UprightText]]) -> Reading:
    passages, read, unread = [], list(reading.by_ocr), list(reading.unread)
    for figure, sheet in figures:
        if not sheet.width:
            unread.append(Unread("pictures that are damaged or can't be drawn", figure.place))
            continue
        lines = [one for one in sheet.labels if sheet.turn or _is_in_pixels(one, figure)]
        if texts := list(_texts(lines, sheet)):
            passages += [Passage(figure.place, "text", text, "figure") for text in texts]
            read.append(ReadPicture(figure, () if sheet.turn else lines, is_a_page=False))
            unread = [one for one in unread if one != Unread("pictures", figure.place)]
        if sheet.doubts and any(UNREAD in one.text for one in lines):
            unread.append(Unread("unclear text in pictures", figure.place))
    if passages:
        sections, every = sections_of(reading.document, passages)
        reading = reading._replace(sections=sections, passages=every)
    return reading._replace(by_ocr=read, unread=unread)


def _is_in_pixels(line: Label, figure: Figure) -> bool:
    """Text that is typed over a picture is among the file's passages already."""
    is_typed = any(one.box.holds(line.box.centre) for one in figure.labels)
    return not is_typed and any(box.holds(line.box.centre) for box in figure.pictures)


def _texts(lines: Sequence[Label], sheet: UprightText) -> Iterator[str]:
    """Each sentence or caption, and then the labels as a list. Bare numbers are left out."""
    every = joined(one._replace(box=one.box.scaled(sheet.width, sheet.height)) for one in lines)
    wordy = [one for one in every if is_wordy(one.text)]
    yield from (one.text for one in wordy if is_running_text(one))
    if labels := [one.text for one in wordy if not is_running_text(one) and UNREAD not in one.text]:
        yield "; ".join(dict.fromkeys(labels))
