"""A picture with covers on it, as the cells of an ordinary row, and back again.

The question shows the covered picture and says "Name 1 to 6". The answer lists the labels, a line for each,
and shows the uncovered picture. Where the covers lie is noted inside the covered picture's file, so it
travels with the tracker. What they hide is only in the row.
"""

import json
import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from PIL import Image

from weakspot.engine.pictured_keys import NO_LABEL
from weakspot.engine.questions import mentions
from weakspot.engine.recall import MOST_LINES
from weakspot.home.errors import Refusal
from weakspot.home.places import Subject
from weakspot.material.figures.drawing import LONGER_SIDE_PIXELS, flattened
from weakspot.material.figures.model import Region, Spot
from weakspot.points.diagrams.painting import painted
from weakspot.points.diagrams.rows import numbered_labels
from weakspot.points.diagrams.store import encoded, link_for, store_pictures, stored_file
from weakspot.trackers.markup import escape, pictures, plain
from weakspot.trackers.model import RECALL, Point
from weakspot.trackers.sources import Source, write_sources

_NOTE = "weakspot covers "
_TITLE = re.compile(r"(.*): name 1(?: and 2| to \d)?\.")


class Cover(NamedTuple):
    box: Region  # in shares of the picture
    label: str = ""  # as plain text. Without one, the uncovered picture is the whole key
    is_asked: bool = True  # if not, it has no number, and only hides what would give another away
    outline: Sequence[Spot] = ()  # in shares of its box, if it is no rectangle
    group: int = 0  # covers with no label share a number if they have the same group, other than 0


class CoveredPicture(NamedTuple):
    image: Image.Image  # uncovered
    covers: Sequence[Cover]
    title: str = ""


class PictureCells(NamedTuple):
    cue: str
    answer: str
    files: dict[str, bytes]  # by their paths from the tracker's folder


def covered_row(
    subject: Subject, image: Image.Image, covers: Sequence[Cover], source: Source | None, title: str = ""
) -> dict[str, str]:
    """Store both pictures, and give the row's Point, Answer, Source and Status, as Markdown.

    Covers are numbered in the order given, and those with the same label share a number. A title that
    mentions a label is left out. Refuses covers that are too many or off the picture.
    """
    cue, answer, files = cells_for(subject, CoveredPicture(image, covers, title))
    store_pictures(subject, files)
    return {
        "Point": cue,
        "Answer": answer,
        "Source": write_sources([source] if source else []),
        "Status": RECALL,
    }


def covers_of(subject: Subject, point: Point) -> CoveredPicture | None:
    """What `covered_row` was given, with the labels as the row now has them. None for any other row."""
    asked, shown = (_opened(subject, cell) for cell in (point.cue, point.answer))
    if not (asked and shown):
        return None
    labels = numbered_labels(point.answer)
    try:
        noted = _notes_in(asked)
        numbers = [number for number, *_ in noted]
        covers = [_noted_cover(one, labels.get(one[0], ""), numbers.count(one[0]) > 1) for one in noted]
    except (LookupError, ValueError, TypeError):
        return None
    title = _TITLE.match(point.cue)
    return CoveredPicture(shown, covers, plain(title[1]) if title else "")


def numbered_boxes(file: Path) -> list[tuple[int, Region]]:
    """Where the numbered covers of a covered picture lie. Any other file has none."""
    try:
        with Image.open(file, formats=["JPEG"]) as image:
            return [(int(one[0]), Region(*map(float, one[1:5]))) for one in _notes_in(image) if one[0]]
    except (OSError, Image.DecompressionBombError, LookupError, ValueError, TypeError):
        return []


def cells_for(subject: Subject, picture: CoveredPicture, shown: bytes = b"", part: str = "") -> PictureCells:
    """The question and the answer, with the files that they show. Nothing is stored.

    `shown` is the uncovered picture's file, if another point has made it already. `part`, such as
    "part 1 of 2", tells apart the points of one figure.
    """
    covers = [
        one._replace(box=one.box.cut_to(Region()), label=" ".join(one.label.split()))
        for one in picture.covers
    ]
    numbers, labels = _numbered(covers)
    if not 1 <= len(labels) <= MOST_LINES:
        raise Refusal("usage", f"a point asks for 1 to {MOST_LINES} covers, and this has {len(labels)}")
    if not all(cover.box.area > 0 for cover in covers):
        raise Refusal("usage", "a cover is empty or off the picture; draw it again")
    is_flat = picture.image.mode == "RGB" and max(picture.image.size) <= LONGER_SIDE_PIXELS
    image = picture.image if is_flat else flattened(picture.image)
    boxes = [(n, one.box) for n, one in zip(numbers, covers, strict=True)]
    note = _NOTE + json.dumps([*map(_note_on, numbers, covers)])
    covered = painted(image, boxes, [cover.outline for cover in covers])
    # To save a JPEG again would blur it, and make a second file.
    kept = stored_file(subject, Path(getattr(picture.image, "filename", "") or "."))
    asked, shown = encoded(covered, note), shown or (kept.read_bytes() if kept else encoded(image))
    links = [link_for(subject, data) for data in (asked, shown)]
    cue = f"{_question(picture.title, part, labels)}\n![Covered picture]({links[0]})"
    lines = "\n".join(f"{number}. {escape(label) or NO_LABEL}" for number, label in enumerate(labels, 1))
    # On a line of its own, the picture would be one more line to tick.
    answer = f"{lines} ![Uncovered picture]({links[1]})"
    return PictureCells(cue, answer, dict(zip(links, (asked, shown), strict=True)))


def _notes_in(image: Image.Image) -> list[list[int]]:
    return list(json.loads(image.info["comment"].decode().removeprefix(_NOTE)))


def _note_on(number: int, cover: Cover) -> list[float]:
    """Its number, its box, and then the spots of any outline."""
    return [number, *(round(share, 4) for part in (cover.box, *cover.outline) for share in part)]


def _noted_cover(note: list[int], label: str, is_shared: bool) -> Cover:
    number, shares, label = note[0], [*map(float, note[1:])], label.replace(NO_LABEL, "")
    outline = tuple(zip(shares[4::2], shares[5::2], strict=True))
    return Cover(Region(*shares[:4]), label, bool(number), outline, number if is_shared and not label else 0)


def _numbered(covers: Sequence[Cover]) -> tuple[list[int], list[str]]:
    """Each cover's number, which is 0 if it is not asked, and the label of each number in turn."""
    numbers, labels, groups = [], list[str](), dict[int, int]()
    for cover in covers:
        known = [label.casefold() for label in labels]
        if not cover.is_asked:
            numbers.append(0)
        elif cover.label and cover.label.casefold() in known:
            numbers.append(known.index(cover.label.casefold()) + 1)
        elif not cover.label and cover.group in groups:
            numbers.append(groups[cover.group])
        else:
            labels.append(cover.label)
            groups |= {cover.group: len(labels)} if cover.group else {}
            numbers.append(len(labels))
    return numbers, labels


def _question(title: str, part: str, labels: Sequence[str]) -> str:
    wanted = {1: "1", 2: "1 and 2"}.get(len(labels), f"1 to {len(labels)}")
    title = " ".join(title.split()).rstrip(".:")
    if any(mentions(title, escape(name)) for name in (*labels, *_distinctive(labels)) if name):
        title = ""
    title = f"{title}, {part}" if title and part else title or part.capitalize()
    return f"{escape(title)}: name {wanted}." if title else f"Name {wanted}."


def _distinctive(labels: Sequence[str]) -> list[str]:
    """Each label without the words that it shares with another: "Left" of "Left atrium"."""
    uses = Counter(word for label in labels for word in set(label.casefold().split()))
    return [" ".join(word for word in label.split() if uses[word.casefold()] == 1) for label in labels]


def _opened(subject: Subject, cell: str) -> Image.Image | None:
    files = (stored_file(subject, subject.file.parent / link) for link in pictures(cell))
    if not (file := next(filter(None, files), None)):
        return None
    try:
        with Image.open(file, formats=["JPEG"]) as image:
            image.load()
    except (OSError, Image.DecompressionBombError):
        return None
    return image
