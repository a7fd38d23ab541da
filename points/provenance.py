"""Whether each row's answer is still where the row says that it is, and what stands around it."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from weakspot.home.places import Subject
from weakspot.material.cache import named_files
from weakspot.material.figures.images import figures_of
from weakspot.material.passages import SPAN_JOINT, Passage, around, is_at, nearest
from weakspot.material.reading import File
from weakspot.points.diagrams.rows import shows_a_figure
from weakspot.trackers.bounds import Barred
from weakspot.trackers.model import BY_OCR, NOT_READ, Point, Tracker
from weakspot.trackers.problems import Problem, warning
from weakspot.trackers.sections import INFERRED
from weakspot.trackers.sources import (
    Source,
    find_source,
    material_folders,
    read_sources,
    source_files,
    without_card_keys,
)

_MEND_IT = "ingest again if the source has changed, or set its Status to corrected if you changed the answer"
_NEIGHBOURS = {"L": 1, "t": 2}  # a page or a slide is shown whole
_FEWEST_IN_A_DIAGRAM = 8  # passages
_LONGEST_LABEL = 2  # letters


class SourceExcerpt(NamedTuple):
    """What stands around a point in one of its sources."""

    source: Source
    passages: Sequence[Passage] = ()
    trouble: str = ""

    @property
    def without_labels(self) -> Sequence[Passage]:
        """The passages but for the labels of a diagram, which say nothing without it."""
        if len(self.passages) < _FEWEST_IN_A_DIAGRAM:
            return self.passages
        return [one for one in self.passages if one.kind == "code" or len(one.shown) > _LONGEST_LABEL]

    @property
    def pdf_page(self) -> int | None:
        """The page that the passages are on, if the source is a PDF."""
        is_pdf = self.source.unit == "page" and self.source.file.lower().endswith(".pdf")
        return self.passages[0].place if is_pdf and self.passages else None


def source_problems(subject: Subject, tracker: Tracker) -> Iterator[Problem]:
    """Warnings all, since the row is the truth and no source is a reason not to study."""
    folders, seen = material_folders(tracker), set()
    rows = [
        point for point in tracker.points.values() if "retired" not in point.status and not point.merged_into
    ]
    for point in rows:
        # An imported deck has done its job, and is often thrown away.
        for name in () if _is_a_card(point) else source_files(point.source):
            if name not in seen and "://" not in name and not find_source(name, folders):
                fix = "put it back, or set `material` in the front matter"
                yield warning(point.line.number, f"the source {name} is not on disk", fix)
            seen.add(name)
    rows = [point for point in rows if _quotes_its_source(point)]
    files = named_files(
        subject, tracker, (s.file for point in rows for s in read_sources(point.source) if s.unit)
    )
    unread = {
        name
        for name, file in files.items()
        if (cause := file.reading.cause) and not isinstance(cause, Barred)
    }
    for point in rows:
        sources = [source for source in read_sources(point.source) if source.unit and source.file in files]
        if BY_OCR in point.status and any(files[source.file].reading.awaits_ocr for source in sources):
            continue
        for name in sorted(unread.intersection(source.file for source in sources)):
            unread.remove(name)
            yield warning(point.line.number, f"the source {name} can't be read", files[name].reading.cause)
        readable = [source for source in sources if not files[source.file].reading.cause]
        # Captions that agree need not have the very words.
        cited = [source for source in readable if files[source.file].is_written] or readable
        problems = filter(None, (_misplaced(point, source, files[source.file]) for source in cited))
        if problem := next(problems, None) or (
            cited and readable == sources and _span_lacking(point, cited, files)
        ):
            yield problem


def _is_a_card(point: Point) -> bool:
    return without_card_keys(point.source) != point.source and len(read_sources(point.source)) == 1


def _quotes_its_source(point: Point) -> bool:
    if shows_a_figure(point.cue):
        return False
    return (
        bool(point.answer) and set(point.status).isdisjoint(NOT_READ) and INFERRED not in point.within.topics
    )


def _misplaced(point: Point, source: Source, file: File) -> Problem | None:
    passages, unit = file.reading.passages, file.reading.unit
    if is_at(passages, unit, source.number, point.answer):
        return None
    if (place := nearest(passages, unit, source.number, point.cue, point.answer)) is not None:
        cause = f"{point.id}'s answer is no longer at {source}, but at {file.source(place)}"
        return warning(point.line.number, cause, "ingest again")
    return warning(point.line.number, f"{source} does not hold {point.id}'s answer", _MEND_IT)


def _span_lacking(point: Point, cited: Sequence[Source], files: Mapping[str, File]) -> Problem | None:
    spans = point.answer.split(SPAN_JOINT)
    readings = [(files[source.file].reading, source.number) for source in cited]
    for span in spans if len(spans) > 1 else ():
        if all(nearest(one.passages, one.unit, place, "", span) is None for one, place in readings):
            return warning(point.line.number, f"no source holds a part of {point.id}'s answer", _MEND_IT)
    return None


def _has_a_picture_at(file: File, source: Source) -> bool:
    """If so, an answer that is not quoted stays there, though its words may also be found elsewhere."""
    return source.number in (*file.reading.pictures, *(figure.place for figure in figures_of(file)))


def source_excerpts(subject: Subject, tracker: Tracker, point: Point) -> Iterator[SourceExcerpt]:
    """The passage around each of a row's sources."""
    sources = [] if _is_a_card(point) else read_sources(point.source)
    files = named_files(subject, tracker, (source.file for source in sources))
    for source in sources:
        file = files.get(source.file)
        if file and not _quotes_its_source(point) and _has_a_picture_at(file, source):
            yield SourceExcerpt(source, around(file.reading.passages, file.reading.unit, source.number))
            continue
        if not file or file.reading.cause:
            yield SourceExcerpt(source, trouble=file.reading.cause if file else "it is not on disk")
            continue
        passages, unit = file.reading.passages, file.reading.unit
        place = nearest(passages, unit, source.number, point.cue, point.answer)
        trouble = ""
        if place is None:
            place = source.number
            if _quotes_its_source(point) and (file.is_written or len(sources) == 1):
                trouble = "it does not hold this answer"
        elif place != source.number:
            trouble = f"now at {file.source(place)}"
        neighbours, more_lines = _NEIGHBOURS.get(unit, 0), point.answer.count("\n") if unit == "L" else 0
        found = around(passages, unit, place, neighbours + more_lines)
        start = passages.index(found[0]) if found else 0
        yield SourceExcerpt(source, [*passages[max(start - neighbours, 0) : start], *found], trouble)
