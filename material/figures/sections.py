"""A course's sections with the figures that are worth a look. A page that is only pictures gets one too."""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from contextlib import suppress

from weakspot.material.course import Course, CourseSection
from weakspot.material.english import word_set
from weakspot.material.figures.images import figures_of
from weakspot.material.figures.model import Figure, Region
from weakspot.material.figures.picture_files import file_holding
from weakspot.material.limits import CannotRead
from weakspot.material.passages import around
from weakspot.material.reading import File
from weakspot.material.sections import Section

MOST_FIGURES = 6  # of one section

_FEWEST_IN_A_TEMPLATE = 3  # places that show the same picture
_NAMED_AS_A_LOGO = re.compile(r"(?<![a-z])logos?(?![a-z])", re.I)


def sections_with_figures(course: Course) -> list[CourseSection]:
    """In the course's order. Each file that is only pictures comes last, as a lecture of its own."""
    with_text = {section.id for section in course.sections}
    placed = [(lecture, file) for lecture, files in enumerate(course.lectures) for file in files]
    linked = {_path_of(file, one) for _, file in placed for one in file.reading.figures if one.layers}
    placed += enumerate((one for one in course.files.values() if one.reading.cause), len(course.lectures))
    return [
        section
        for lecture, file in placed
        if file.reading.sections or str(file.path) not in linked  # a note's picture goes with the note
        for section in _sections_of(file, lecture, course.repeated_pages.get(file.name, set()))
        if section.id in with_text or section.figures
    ]


def _sections_of(file: File, lecture: int, repeated: set[int]) -> list[CourseSection]:
    reading = file.reading
    by_section, by_place = defaultdict[int, list[Figure]](list), defaultdict[int, list[Figure]](list)
    for figure in (one for one in _worth_a_look(file) if one.place not in repeated):
        if not (near := around(reading.passages, reading.unit, figure.place)):
            by_place[figure.place].append(figure)
            continue
        words = word_set(" ".join([figure.caption, *(label.text for label in figure.labels)]))
        closest = max(reversed(near), key=lambda passage: len(words & word_set(passage.shown)))
        by_section[closest.section].append(figure)
    sections = [CourseSection(file, number, lecture) for number in range(len(reading.sections))]
    sections = [
        one._replace(figures=by_section[one.number][:MOST_FIGURES]) if _may_have_figures(one) else one
        for one in sections
    ]
    if not by_place:
        return sections
    # A page with no words has no section in its reading, so it is given an empty one, after the others.
    added = [Section(_headings_before(file, place), 0, 0) for place in by_place]
    longer = file._replace(reading=reading._replace(sections=[*reading.sections, *added]))
    for number, figures in enumerate(by_place.values(), len(sections)):
        sections.append(CourseSection(longer, number, lecture, figures[:MOST_FIGURES]))
    return sorted(sections, key=_first_place)


def _may_have_figures(section: CourseSection) -> bool:
    """The pictures of furniture, and of a deck's title slide, are decoration."""
    reading = section.file.reading
    is_a_cover = reading.kind == "slides" and _first_place(section) == 1 and len(reading.sections) > 1
    return bool(section.passages) and (section.teaches or not is_a_cover)


def _worth_a_look(file: File) -> Iterator[Figure]:
    """Each picture once, without logos, a deck's template, and what can't be drawn as its author saw it."""
    figures, seen = figures_of(file), set[Hashable]()
    times = Counter(map(_look_of, figures))
    template = max(_FEWEST_IN_A_TEMPLATE, len(file.reading.sections) / 2)
    for figure in figures:
        look, names = _look_of(figure), " ".join(layer.link for layer in figure.layers)
        is_decoration = times[look] >= template or _NAMED_AS_A_LOGO.search(names)
        if figure.is_whole and look not in seen and not is_decoration:
            yield figure
        seen.add(look)
    if file.reading.unit == "page":
        with_figures = {figure.place for figure in figures}
        yield from (Figure(page) for page in _picture_pages(file) if page not in with_figures)


def _picture_pages(file: File) -> Sequence[int]:
    if file.reading.cause != "pictures only" or file.path.suffix.lower() != ".pdf":
        return file.reading.pictures
    from weakspot.material.readers.pdf.opening import opened  # PDFium is slow to import

    with suppress(CannotRead, OSError), opened(file.path) as document:
        return range(1, len(document) + 1)
    return ()


def _look_of(figure: Figure) -> Hashable:
    """The same for figures that look the same. A PDF's are told apart only by their places."""
    if not any(layer.link for layer in figure.layers):
        return figure.place, figure.region
    return tuple((one.link, one.crop, one.text, tuple(one.outline)) for one in figure.layers)


def _path_of(file: File, figure: Figure) -> str:
    return (
        os.path.normpath(file_holding(file.path, figure.layers[0].link)) if figure.region == Region() else ""
    )


def _headings_before(file: File, place: int) -> Sequence[str]:
    earlier = [one for one in file.reading.passages if one.place < place]
    return file.reading.sections[earlier[-1].section].headings[:1] if earlier else ()


def _first_place(section: CourseSection) -> int:
    _, start, end, _ = section.file.reading.sections[section.number]
    return section.file.reading.passages[start].place if start < end else section.figures[0].place
