"""Draw covers on a picture of the course to make a hidden-label point, or mend those of a point."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from weakspot.app.corrections import follow_change
from weakspot.app.course_pictures import open_picture, source_of
from weakspot.app.pictures import picture_file
from weakspot.app.subjects import load_subject
from weakspot.decks.model import digest
from weakspot.home.clock import At
from weakspot.home.errors import Refusal
from weakspot.home.messages import arising_in
from weakspot.home.places import Subject, SubjectName
from weakspot.material.figures.model import Region
from weakspot.points.coverage.block import refresh_coverage
from weakspot.points.diagrams.covers import Cover, CoveredPicture, covered_row, covers_of, numbered_boxes
from weakspot.points.diagrams.drawn import mended_cells, new_row_at
from weakspot.points.diagrams.store import store_pictures, stored_file
from weakspot.points.ids import fresh_ids
from weakspot.points.rows import set_cells
from weakspot.points.undoing import recording
from weakspot.trackers.markup import pictures, printable
from weakspot.trackers.model import Point, Tracker
from weakspot.trackers.splice import Splice
from weakspot.writer.changes import find_point
from weakspot.writer.edit import edit_tracker


class PointCovers(NamedTuple):
    picture: str  # the uncovered one, as the row links to it
    covers: Sequence[Cover]
    title: str
    version: str  # of the row's words, which `mend_covers` is given back


def point_covers(name: SubjectName, point_id: str) -> PointCovers | None:
    """None unless it is a hidden-label point."""
    subject, tracker = load_subject(name)
    point = find_point(tracker, point_id)
    if not (found := covers_of(subject, point)):
        return None
    shown = next(link for link in pictures(point.answer) if stored_file(subject, subject.file.parent / link))
    return PointCovers(shown, found.covers, found.title, digest(point.cue, point.answer))


def picture_with_covers(name: SubjectName, picture: str) -> tuple[Path, list[tuple[int, Region]]]:
    """Where a row's picture is on disk, and the number and box of each cover that is painted on it."""
    file = picture_file(name, picture)
    return file, numbered_boxes(file)


def cover_picture(
    name: SubjectName, file: str, place: int, figure: int, covers: Sequence[Cover], title: str = ""
) -> Point:
    """Add a point that asks for what the covers hide, on one of `course_pictures`."""
    subject, tracker = load_subject(name)
    image, its_file = open_picture(subject, tracker, file, place, figure)
    cells = covered_row(subject, image, _printable(covers), source_of(its_file, place), printable(title))

    def add(now: Tracker) -> list[Splice]:
        if twin := next((row for row in now.points.values() if _is_alike(row, cells)), None):
            raise Refusal("bad-card", f"{twin.id} has these covers already; mend that point instead")
        cells["ID"] = next(fresh_ids(subject, now))
        return [new_row_at(now, cells, its_file.reading.title or its_file.path.stem)]

    with recording(subject, "cover") as ids:
        added = edit_tracker(subject, add).points[cells["ID"]]
        ids.append(added.id)
    refresh_coverage(subject)
    return added


def mend_covers(
    name: SubjectName, point_id: str, version: str, covers: Sequence[Cover], title: str = "", *, at: At = None
) -> Point:
    """Give a hidden-label point these covers. Its ID and its marks stay, and an open session follows."""
    subject, tracker = load_subject(name)
    before = _unchanged_row(tracker, point_id, version)
    old = _covers_to_mend(subject, before)
    cells, files = mended_cells(
        subject, before, old, CoveredPicture(old.image, _printable(covers), printable(title))
    )
    store_pictures(subject, files)

    def mend(now: Tracker) -> list[Splice]:
        return [set_cells(now, _unchanged_row(now, point_id, version), cells)]

    with recording(subject, "edit") as ids:
        after = edit_tracker(subject, mend).points[before.id]
        ids.append(after.id)
    follow_change(subject, before, after, at)
    return after


def _covers_to_mend(subject: Subject, point: Point) -> CoveredPicture:
    if not (found := covers_of(subject, point)):
        raise Refusal("bad-card", f"{point.id} has no covers, or its pictures are not beside the tracker")
    return found


def _unchanged_row(tracker: Tracker, point_id: str, version: str) -> Point:
    point = find_point(tracker, point_id)
    if digest(point.cue, point.answer) != version:
        cause = f"{point.id} was changed while its covers were open"
        raise Refusal("row-changed", arising_in(tracker.path, f"{cause}; open them again", point.line.number))
    return point


def _is_alike(row: Point, cells: dict[str, str]) -> bool:
    return row.is_live and pictures(row.cue) == pictures(cells["Point"])


def _printable(covers: Sequence[Cover]) -> list[Cover]:
    return [cover._replace(label=printable(cover.label)) for cover in covers]
