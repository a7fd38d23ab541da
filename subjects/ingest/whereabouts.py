"""Where the sources of a row have its answer now."""

import os
from functools import cache
from pathlib import Path

from weakspot.material.course.model import File
from weakspot.material.passages import nearest
from weakspot.subjects.ingest.course import Course
from weakspot.subjects.ingest.ledger import Ledger
from weakspot.trackers.model import Point, Tracker
from weakspot.trackers.sources import Source, find_source, material_folders, read_sources


class Whereabouts:
    def __init__(self, tracker: Tracker, course: Course, ledger: Ledger) -> None:
        self.course, self.ledger, folders = course, ledger, material_folders(tracker)
        self.path = cache(lambda name: find_source(name, folders))
        self.by_path = {file.path: file for file in course.files.values()}

    def file(self, name: str) -> File | None:
        """One file may go by two names, once a folder above it has been added to the material."""
        path = None if name in self.course.files else self.path(name)
        return self.by_path.get(Path(os.path.normpath(path))) if path else self.course.files.get(name)

    def exists(self, name: str) -> bool:
        return name in self.course.files or bool(self.path(name))

    def is_spoken(self, source: Source) -> bool:
        return bool((file := self.file(source.file)) and not file.is_written)

    def wordings(self, row: Point) -> list[tuple[str, str]]:
        """Its cue and answer as they stand, and as the source last gave them."""
        return list(
            dict.fromkeys([(row.cue, row.answer), self.ledger.points.get(row.id, (row.cue, row.answer))])
        )

    def places(self, row: Point) -> list[Source | None]:
        """None for a source that has lost the answer. One that can't be read may well have it still."""
        return [self._place(row, source) for source in read_sources(row.source)]

    def is_lost(self, row: Point) -> bool:
        """Captions do not make up for a written source."""
        sources = read_sources(row.source)
        sources = [source for source in sources if not self.is_spoken(source)] or sources
        return any(source.unit for source in sources) and not any(self._place(row, one) for one in sources)

    def _place(self, row: Point, source: Source) -> Source | None:
        file = self.file(source.file)
        if not file or file.reading.cause or not source.unit:
            return source if not source.unit or self.exists(source.file) else None
        for cue, answer in self.wordings(row):
            place = nearest(file.reading.passages, file.reading.unit, source.number, cue, answer)
            if place is not None:
                return file.source(place)
        return None
