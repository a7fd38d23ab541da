"""A course's files and points."""

from pathlib import Path
from typing import NamedTuple

from weakspot.material.reading import Reading
from weakspot.trackers.sources import Source


class File(NamedTuple):
    path: Path
    name: str  # as a Source cell has it
    reading: Reading

    @property
    def is_written(self) -> bool:
        return self.reading.kind != "captions"

    @property
    def is_card(self) -> bool:
        return self.reading.kind == "card"

    @property
    def place_of_cause(self) -> str:
        return f":{self.reading.cause_line}" if self.reading.cause_line else ""

    def source(self, place: int) -> Source:
        return Source(self.name, self.reading.unit, place)


class CoursePoint(NamedTuple):
    cue: str
    answer: str
    sources: tuple[Source, ...]  # the first is where its words come from
    title: str
    section: str = ""
    lecture: int = 0
    unverified: bool = False
    example: int = 0
    sentence: str = ""  # the written one, if captions agree with it
    # Other wordings of the same point, any of which a tracker may have taken before this one came.
    repeats: tuple["CoursePoint", ...] = ()
    is_card: bool = False

    def also_in(self, source: Source) -> "CoursePoint":
        is_new = all(known.file != source.file for known in self.sources)
        return self._replace(sources=(*self.sources, source)) if is_new else self
