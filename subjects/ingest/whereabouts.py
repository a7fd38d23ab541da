"""Where the sources of a row have its answer now."""

from functools import cache

from weakspot.material.passages import nearest
from weakspot.subjects.ingest.course import Course
from weakspot.subjects.ingest.ledger import Ledger
from weakspot.trackers.model import Point, Tracker
from weakspot.trackers.sources import Source, find_source, material_folders, read_sources


class Whereabouts:
    def __init__(self, tracker: Tracker, course: Course, ledger: Ledger) -> None:
        self.course, self.ledger, folders = course, ledger, material_folders(tracker)
        self.exists = cache(lambda name: name in course.files or bool(find_source(name, folders)))

    def wordings(self, row: Point) -> list[tuple[str, str]]:
        """Its cue and answer as they stand, and as the source last gave them."""
        return list(
            dict.fromkeys([(row.cue, row.answer), self.ledger.points.get(row.id, (row.cue, row.answer))])
        )

    def places(self, row: Point) -> list[Source | None]:
        """None for a source that has lost the answer. One that can't be read may well have it still."""
        return [self._place(row, source) for source in read_sources(row.source)]

    def is_lost(self, row: Point) -> bool:
        return any(source.unit for source in read_sources(row.source)) and not any(self.places(row))

    def _place(self, row: Point, source: Source) -> Source | None:
        file = self.course.files.get(source.file)
        if not file or file.reading.cause or not source.unit:
            return source if not source.unit or self.exists(source.file) else None
        for cue, answer in self.wordings(row):
            place = nearest(file.reading.passages, file.reading.unit, source.number, cue, answer)
            if place is not None:
                return file.source(place)
        return None
