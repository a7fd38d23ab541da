"""Where the sources of a row have its answer now."""

from collections.abc import Sequence
from functools import cache

from weakspot.material.course import Course
from weakspot.material.figures.images import figures_of
from weakspot.material.figures.model import Figure
from weakspot.material.ocr.reader import is_installed
from weakspot.material.passages import SPAN_JOINT, nearest
from weakspot.points.diagrams.rows import shows_a_figure
from weakspot.points.ingest.ledger import Ledger
from weakspot.points.scanned import awaits_its_scan
from weakspot.trackers.model import Point, Tracker
from weakspot.trackers.sources import Source, find_source, material_folders, read_sources


class Whereabouts:
    def __init__(self, tracker: Tracker, course: Course, ledger: Ledger) -> None:
        self.course, self.ledger, folders = course, ledger, material_folders(tracker)
        self.path = cache(lambda name: find_source(name, folders))
        self.file = cache(course.file_named)

    def exists(self, name: str) -> bool:
        return name in self.course.files or bool(self.path(name))

    def is_spoken(self, source: Source) -> bool:
        return bool((file := self.file(source.file)) and not file.is_written)

    def wordings(self, row: Point) -> list[tuple[str, str]]:
        """Its cue and answer as they stand, and as the source last gave them."""
        as_it_stands = (row.cue, row.answer)
        return list(dict.fromkeys([as_it_stands, self.ledger.points.get(row.id, as_it_stands)]))

    def places(self, row: Point) -> list[Source | None]:
        """None for a source that has lost the answer. One that can't be read may well have it still."""
        return [self._place(row, source) for source in read_sources(row.source)]

    def is_lost(self, row: Point) -> bool:
        """Captions do not make up for a written source."""
        sources = read_sources(row.source)
        sources = [source for source in sources if not self.is_spoken(source)] or sources
        if not any(source.unit for source in sources) or awaits_its_scan(row, self.course):
            return False
        return not any(self._holds(sources, *wording) for wording in self.wordings(row))

    def awaits_ocr(self, row: Point) -> bool:
        """Whether its labels may have been read off a picture, which can't be done here."""
        figures = (one for source in read_sources(row.source) for one in self._figures_at(source))
        return shows_a_figure(row.cue) and any(one.pictures for one in figures) and not is_installed()

    def _figures_at(self, source: Source) -> list[Figure]:
        """A line's number changes with any edit above it, so any figure of such a file may be the one."""
        file = self.file(source.file)
        return (
            [one for one in figures_of(file) if source.unit == "L" or one.place == source.number]
            if file
            else []
        )

    def _holds(self, sources: Sequence[Source], cue: str, answer: str) -> bool:
        """Each span of an answer may have a source of its own."""
        spans = answer.split(SPAN_JOINT)
        cue = cue if len(spans) == 1 else ""  # several short spans are not all there by chance
        return all(any(self._find(one, cue, span) for one in sources) for span in spans)

    def _place(self, row: Point, source: Source) -> Source | None:
        return next(filter(None, (self._find(source, *wording) for wording in self.wordings(row))), None)

    def _find(self, source: Source, cue: str, answer: str) -> Source | None:
        file = self.file(source.file)
        if not file or file.reading.cause or not source.unit:
            return source if not source.unit or self.exists(source.file) else None
        if shows_a_figure(cue):  # whose words may be in no text
            return source if self._figures_at(source) else None
        place = nearest(file.reading.passages, file.reading.unit, source.number, cue, answer)
        return None if place is None else file.source(place)
