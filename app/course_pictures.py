"""The pictures of a subject's course: the figures of its files, and the pages of its PDFs.

Pillow and PDFium are slow to import, so each function imports what it needs of them.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from weakspot.app.subjects import load_subject
from weakspot.home.errors import Refusal
from weakspot.home.messages import arising_in
from weakspot.home.places import Subject, SubjectName
from weakspot.material.cache import named_files
from weakspot.material.files import PICTURE_FILES
from weakspot.material.limits import CannotRead
from weakspot.material.reading import File
from weakspot.points.courses import course_of, known_files
from weakspot.points.ingest.ledger import load_ledger
from weakspot.points.provenance import SourceExcerpt
from weakspot.trackers.bounds import Barred
from weakspot.trackers.model import Tracker
from weakspot.trackers.sources import Source, find_source, material_folders

if TYPE_CHECKING:
    from PIL.Image import Image

WHOLE_PAGE = 0

_SMALL_PIXELS = 480
_NEARBY_LINES = 2


class CoursePicture(NamedTuple):
    source: Source
    figure: int  # counted from 1 among those at its place, or WHOLE_PAGE


def course_pictures(name: SubjectName) -> list[CoursePicture]:
    """Of every file that is in bounds, in the order of the files' names."""
    subject, tracker = load_subject(name)
    course = course_of(subject, tracker)
    files = named_files(subject, tracker, filter(_is_a_picture, course.others)) | course.files
    return [picture for file in sorted(files) for picture in _pictures_in(files[file])]


def pictures_beside(name: SubjectName, excerpt: SourceExcerpt) -> list[CoursePicture]:
    """What an excerpt is shown with: its PDF's page, its slide's pictures, or those among its lines."""
    source, places = excerpt.source, [passage.place for passage in excerpt.passages]
    if not (file := named_files(*load_subject(name), [source.file]).get(source.file)):
        return []
    if _is_a_picture(file.name):
        return [*_pictures_in(file)]
    margin, places = _NEARBY_LINES if source.unit == "L" else 0, places or [source.number]
    near = [
        one for one in _pictures_in(file) if min(places) - margin <= one.source.number <= max(places) + margin
    ]
    return [one for one in near if one.figure == WHOLE_PAGE] or near


def picture_jpeg(name: SubjectName, file: str, place: int, figure: int, *, is_small: bool = False) -> bytes:
    from weakspot.points.diagrams.store import encoded

    image, _ = open_picture(*load_subject(name), file, place, figure)
    if is_small:
        image.thumbnail((_SMALL_PIXELS, _SMALL_PIXELS))
    return encoded(image)


def open_picture(
    subject: Subject, tracker: Tracker, name: str, place: int, figure: int
) -> tuple["Image", File]:
    """A picture and its file. It is refused unless the file is one of the course's, and in bounds."""
    try:
        file = _course_file(subject, tracker, name)
        return _image(file, place, figure), file
    except CannotRead as error:
        raise Refusal(
            "no-file", arising_in(subject.path, f"{name[:200]} is not shown, because {error}")
        ) from None


def source_of(file: File, place: int) -> Source:
    """A PDF of which no text was read has pages all the same."""
    return Source(file.name, "page", place) if _is_a_pdf(file) else file.source(place)


def _course_file(subject: Subject, tracker: Tracker, name: str) -> File:
    folders, ledger = material_folders(tracker), load_ledger(subject)
    is_known = name in ledger.others or find_source(name, folders) in known_files(tracker, ledger, folders)
    if not is_known or not (file := named_files(subject, tracker, [name]).get(name)):
        raise CannotRead("it is not among the course's files on disk")
    if isinstance(file.reading.cause, Barred):
        raise CannotRead(file.reading.cause)
    return file


def _image(file: File, place: int, figure: int) -> "Image":
    from weakspot.material.figures.drawing import opened_picture
    from weakspot.material.figures.images import figures_of, image_of

    if figure == WHOLE_PAGE and _is_a_pdf(file):
        from weakspot.material.readers.pdf.pictures import page_picture

        return opened_picture(BytesIO(page_picture(file.path, place)))
    there = [one for one in figures_of(file) if one.place == place]
    if not 1 <= figure <= len(there):
        raise CannotRead("it has no such picture")
    return image_of(file.path, there[figure - 1])


def _pictures_in(file: File) -> Iterator[CoursePicture]:
    """Each page of a PDF comes before the figures on it."""
    from weakspot.material.figures.images import figures_of

    counts = Counter(figure.place for figure in figures_of(file))
    pages = _pages_of(file)
    for place in sorted({*pages, *counts}):
        for figure in range(WHOLE_PAGE if place in pages else 1, counts[place] + 1):
            yield CoursePicture(source_of(file, place), figure)


def _pages_of(file: File) -> Sequence[int]:
    if not _is_a_pdf(file) or isinstance(file.reading.cause, Barred):
        return ()
    from weakspot.material.readers.pdf.pictures import page_count

    try:
        return range(1, page_count(file.path) + 1)
    except CannotRead:  # Coverage says why
        return ()


def _is_a_pdf(file: File) -> bool:
    return file.path.suffix.lower() == ".pdf"


def _is_a_picture(name: str) -> bool:
    return Path(name).suffix.lower() in PICTURE_FILES
