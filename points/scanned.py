"""Mark the rows whose words OCR read, and put the part of the picture that has those words in their Notes."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from hashlib import sha256
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from weakspot.home.places import Subject
from weakspot.material.course import Course
from weakspot.material.english import word_set
from weakspot.material.figures.images import image_of
from weakspot.material.figures.model import Label, Region, union
from weakspot.material.limits import CannotRead
from weakspot.material.ocr.model import ReadPicture
from weakspot.material.passages import around, holds
from weakspot.material.reading import Reading
from weakspot.points.diagrams.store import encoded, store_pictures
from weakspot.points.rows import status_cell, with_cells
from weakspot.trackers.markup import pictures, plain
from weakspot.trackers.model import BY_OCR, EXERCISE, NOTES, Point, Tracker
from weakspot.trackers.notes import notes_of, with_notes
from weakspot.trackers.sources import read_sources
from weakspot.trackers.splice import Splice
from weakspot.writer.edit import EditStep
from weakspot.writer.splices import with_columns

_CAUTION = "Read by OCR, so check it against the picture."
_OUR_NOTE = re.compile(rf"\s*{re.escape(_CAUTION)}\s*!\[[^\]]*\]\([^()\s]*\)")
_MARGIN = 0.006  # of a page


class _Cutting(NamedTuple):
    """The part of a picture that a row was read from."""

    file: Path
    picture: ReadPicture
    part: Region

    def link(self, subject: Subject) -> str:
        """It is known without drawing, and changes with what was read."""
        seen = [self.picture.figure.place, [one.text for one in self.picture.lines] or self.file.name]
        seen.append([f"{edge:.3f}" for edge in self.part])
        return f"{subject.pictures.name}/scan-{sha256(ascii(seen).encode()).hexdigest()[:16]}.jpg"


def own_notes(row: Point) -> str:
    """Its Notes, without the picture that was put there."""
    return _OUR_NOTE.sub("", notes_of(row)).strip()


def marking_steps(
    subject: Subject, course: Course, *, stores: Callable[[], bool] = lambda: True
) -> list[EditStep]:
    """The steps of an edit that bring every row's mark and picture up to date."""

    def add_columns(tracker: Tracker) -> list[Splice]:
        tables = {row.within.table.header.number: row.within for row, cut in _rows(tracker, course) if cut}
        lacking = (table for table in tables.values() if NOTES not in with_notes(table).columns)
        return [splice for table in lacking for splice in with_columns(table, [NOTES])]

    def mark(tracker: Tracker) -> list[Splice]:
        splices, rows = [], list(_rows(tracker, course))
        if stores():
            _store(subject, [cutting for _, cutting in rows if cutting])
        for row, cutting in rows:
            note = f"{_CAUTION} ![The original]({cutting.link(subject)})" if cutting else ""
            if (BY_OCR in row.status) != bool(note) or note not in notes_of(row):
                status = status_cell(row, add=[BY_OCR]) if note else status_cell(row, remove=[BY_OCR])
                cells = {"Status": status, NOTES: f"{own_notes(row)}\n{note}".strip()}
                splices.append(with_cells(row._replace(within=with_notes(row.within)), cells))
        return splices

    return [add_columns, mark]


def awaits_its_scan(row: Point, course: Course) -> bool:
    """Whether OCR read the row on another device or install, and has not read its file here."""
    files = (course.file_named(source.file) for source in read_sources(row.source))
    return BY_OCR in row.status and any(file and file.reading.awaits_ocr for file in files)


def _store(subject: Subject, cuttings: Sequence[_Cutting]) -> None:
    """Each page is drawn once, and only if one of its cuttings is missing."""
    missing = [one for one in cuttings if not (subject.file.parent / one.link(subject)).exists()]
    missing.sort(key=lambda one: (one.file, one.picture.figure.place))
    for (file, figure), own in groupby(missing, key=lambda one: (one.file, one.picture.figure)):
        with suppress(CannotRead):
            image = image_of(file, figure)
            cut = {one.link(subject): encoded(image.crop(one.part.scaled(*image.size))) for one in own}
            store_pictures(subject, cut)


def _rows(tracker: Tracker, course: Course) -> Iterator[tuple[Point, _Cutting | None]]:
    """Those that OCR read, and with None, those that are marked so and now rest on typed text."""
    has_any = any(file.reading.by_ocr for file in course.files.values())
    for row in tracker.points.values():
        if not (has_any or BY_OCR in row.status) or not row.is_live or pictures(row.cue + row.answer):
            continue
        source = next(iter(read_sources(row.source)), None)
        file = course.file_named(source.file) if source and source.unit else None
        if not (source and file) or file.reading.cause or awaits_its_scan(row, course):
            continue
        if {"imported", EXERCISE}.isdisjoint(row.status) and not pictures(own_notes(row)):
            picture = _picture_behind(row, file.reading, source.number)
            if picture or BY_OCR in row.status:
                yield row, picture and _Cutting(file.path, picture, _part_with(row, picture))


def _picture_behind(row: Point, reading: Reading, place: int) -> ReadPicture | None:
    """A figure is behind a row only if it has more of the answer than the typed text beside it has."""
    here = [one for one in reading.by_ocr if one.figure.place == place]
    if not here:
        return None
    wanted = word_set(plain(row.answer))
    best = max(here, key=lambda one: len(wanted & _words_of(one.lines)))
    near = around(reading.passages, reading.unit, place)
    typed = "\n".join(one.shown for one in near if one.purpose != "figure")
    adds = wanted & word_set(" ".join(one.shown for one in near if one.purpose == "figure")) - word_set(typed)
    return best if best.is_a_page or (row.has_weight and adds and not holds(typed, row.answer)) else None


def _words_of(lines: Sequence[Label]) -> set[str]:
    return word_set(" ".join(line.text for line in lines))


def _part_with(row: Point, picture: ReadPicture) -> Region:
    """The shortest band of a page that has the answer's words. A wider one would give other answers away."""
    lines = sorted(picture.lines, key=lambda line: line.box.top) if picture.is_a_page else []
    words = [word_set(line.text) for line in lines]
    answer = word_set(plain(row.answer)) & set().union(*words)
    if not answer:
        return Region()
    asked, bands = word_set(plain(row.cue).rpartition("›")[2]) - answer, []
    for start in (n for n, own in enumerate(words) if own & answer):
        lacking = set(answer)
        for end in range(start, len(lines)):
            lacking -= words[end]
            if not (lacking or _runs_on(lines[end : end + 2])):
                before = words[start - 1] if start and not lines[start - 1].text.endswith(".") else set()
                first = start - 1 if len(before & asked) * 2 > len(before) else start
                cued = len(asked & set().union(*words[first : end + 1]))
                bands.append(((end - start) // 3, -cued, end - start, first, end))
                break
    *_, first, end = min(bands)
    band, every = (union(one.box for one in own) for own in (lines[first : end + 1], lines))
    return band._replace(left=every.left, right=every.right).grown(_MARGIN).cut_to(Region())


def _runs_on(pair: Sequence[Label]) -> bool:
    """Whether the second line goes on with the first one's sentence."""
    return len(pair) == 2 and pair[1].text[:1].islower() and not pair[0].text.endswith((".", "?", "!"))
