"""The pictures that a subject's rows show, and the pages of the PDFs that they cite."""

import os
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import unquote

from weakspot.app.subjects import load_subject
from weakspot.decks.pictures import LINK, PICTURES
from weakspot.home.errors import Refusal
from weakspot.home.messages import about_file, arising_in
from weakspot.home.places import Subject, SubjectName
from weakspot.material.limits import CannotRead
from weakspot.trackers.bounds import bounds_of
from weakspot.trackers.cache import TrackerCache
from weakspot.trackers.markup import pictures
from weakspot.trackers.model import Tracker
from weakspot.trackers.sources import as_on_disk, find_source, material_folders, picture_folders, source_files

_linked_pictures = TrackerCache[set[str]]()
_cited_files = TrackerCache[set[str]]()


def picture_file(name: SubjectName, picture: str) -> Path:
    """Where a picture is on disk. It is refused unless a row shows it and it is in bounds."""
    subject, tracker = load_subject(name)
    linked = _linked_pictures.get(tracker, lambda: _pictures_linked_in(tracker))
    if picture not in linked or not picture.lower().endswith(PICTURES):
        raise _not_shown(subject, picture, "no row shows this picture")
    return _file_to_show(subject, tracker, picture, picture_folders(tracker))


def pdf_page(name: SubjectName, pdf: str, page: int) -> bytes:
    """A page as PNG. It is refused unless a row cites the PDF and it is in bounds."""
    from weakspot.material.readers.pdf.pictures import page_picture  # PDFium is slow to import

    subject, tracker = load_subject(name)
    cited = _cited_files.get(tracker, lambda: _files_cited_in(tracker))
    if pdf not in cited or not pdf.lower().endswith(".pdf"):
        raise _not_shown(subject, pdf, "no row has this PDF as its source")
    path = _file_to_show(subject, tracker, pdf, material_folders(tracker))
    try:
        return page_picture(path, page)
    except CannotRead as error:
        raise Refusal("no-file", about_file(path, str(error))) from None


def picture_places(subject: Subject, *texts: str) -> list[str]:
    """The path or the address of each picture that these Markdown texts show."""
    links = dict.fromkeys(link for text in texts for link in pictures(text))
    folder = subject.file.parent
    return [link if "://" in link else str(as_on_disk(folder, unquote(link))) for link in links]


def is_safe_to_open(subject: Subject, place: str) -> bool:
    """Whether it is a picture on this disk, and in bounds. A shared deck could link to anything."""
    # Path.is_file raises for a name that is too long.
    is_a_picture = Path(place).suffix.lower() in PICTURES and os.path.isfile(place)  # noqa: PTH113
    return is_a_picture and not bounds_of(load_subject(subject).tracker).bar_to(Path(place))


def _pictures_linked_in(tracker: Tracker) -> set[str]:
    links = LINK.finditer(tracker.data.decode(errors="replace"))
    return {unquote(link["target"]) for link in links if link["target"]}


def _files_cited_in(tracker: Tracker) -> set[str]:
    return {file for point in tracker.points.values() for file in source_files(point.source)}


def _file_to_show(subject: Subject, tracker: Tracker, file: str, folders: Sequence[Path]) -> Path:
    path = find_source(file, folders)
    if not path or not path.is_file():
        raise _not_shown(subject, file, "it is not on disk")
    if bar := bounds_of(tracker).bar_to(path):
        raise _not_shown(subject, file, bar)
    return path


def _not_shown(subject: Subject, file: str, cause: str) -> Refusal:
    return Refusal("no-file", arising_in(subject.path, f"{file[:200]} is not shown, because {cause}"))
