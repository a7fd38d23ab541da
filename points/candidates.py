"""A point on its way to a row: as a pattern finds it, as its file has it, and as the course does."""

from typing import NamedTuple

from weakspot.trackers.sources import Source


class Found(NamedTuple):
    """A point, as a pattern gives it. Cue and answer are Markdown."""

    cue: str
    answer: str
    line: int  # where the answer is
    term: str = ""  # what it teaches, so that a term is asked about once
    strength: int = 0  # of the points on one term, the strongest is kept
    asked_at: int = 0  # for an exercise, whose answer may be pages away
    example: int = 0  # shared by the points that one example gives
    is_dated: bool = False  # from a timeline, which alone may ask for a year


class FilePoint(NamedTuple):
    cue: str
    answer: str
    place: int  # of the answer
    asked_at: int  # the place by which it is put in order
    section: str  # the outermost heading above it, or empty
    term: str = ""
    strength: int = 0
    example: int = 0
    is_recall: bool = False


class Candidate(NamedTuple):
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
    repeats: tuple["Candidate", ...] = ()
    is_card: bool = False
    is_recall: bool = False

    def also_in(self, source: Source) -> "Candidate":
        is_new = all(known.file != source.file for known in self.sources)
        return self._replace(sources=(*self.sources, source)) if is_new else self
