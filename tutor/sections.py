"""The section of the course that a row rests on, to teach from and to ground a question in."""

from collections.abc import Callable
from typing import NamedTuple

from weakspot.home.places import Subject
from weakspot.material.cache import named_files
from weakspot.material.english import word_set
from weakspot.material.excerpts import Statement, excerpt, statements_of
from weakspot.material.passages import Passage, around, holds, nearest, opens_in
from weakspot.material.reading import File
from weakspot.material.search import Searchable, search
from weakspot.trackers.markup import plain
from weakspot.trackers.model import Point, Tracker
from weakspot.trackers.sources import read_sources
from weakspot.tutor.markup import as_cell

_TERMS_OF_A_GLOSSARY = 3
_SPEAKS_OF, _FAR_BETTER = 0.25, 1.3  # a share of the matter's words, and a ratio of scores


class RowSection(NamedTuple):
    file: File
    place: int  # of the row's answer, or of the section that explains it
    number: int  # among the file's sections

    @property
    def source(self) -> str:
        """Where it is, with a warning if it was only said, or was read off a picture."""
        source = str(self.file.source(self.place))
        if self.file.reading.is_a_scan(self.place):
            return f"{source}, as read by OCR"
        return source if self.file.is_written else f"{source}, as heard and unverified"

    @property
    def text(self) -> str:
        return "\n".join(one.shown for one in self._passages(self.number))

    def excerpt(self, about: str, letters: int, leave_out: Callable[[str], bool] = lambda _: False) -> str:
        """As Markdown: the whole section if it fits, or else the part around what is closest to `about`."""
        statements, wanted = self._statements(self.number), word_set(plain(about))
        shared = [len(wanted & word_set(one.text)) for one in statements]
        centre = max(range(len(statements)), key=shared.__getitem__, default=0)
        kept = set[int]()
        for index in sorted(range(len(statements)), key=lambda n: (abs(n - centre), -n)):
            if leave_out(statements[index].text):
                continue
            letters -= len(statements[index].text) + 1
            if letters < 0 and kept:
                break
            kept.add(index)
        return as_cell(excerpt(statements, kept, is_speech=not self.file.is_written))

    def best_on(self, matter: str) -> "RowSection":
        """Itself, unless another section of the file speaks of the matter far better, as no glossary does."""
        sections, passages = self.file.reading.sections, self.file.reading.passages
        numbers = [n for n in range(len(sections)) if not self._is_a_glossary(n)]
        headings = [" ".join(sections[n].headings[-1:]) for n in numbers]
        ranking = search(matter, [*map(Searchable, headings, map(self._statements, numbers))])
        own = next((hit.score for hit in ranking.hits if numbers[hit.number] == self.number), 0)
        if (
            not ranking.hits
            or ranking.hits[0].share < _SPEAKS_OF
            or ranking.hits[0].score <= _FAR_BETTER * own
        ):
            return self
        best = numbers[ranking.hits[0].number]
        return self._replace(number=best, place=passages[sections[best].start].place)

    def explaining(self, point: Point) -> "RowSection":
        """Itself, unless it is a glossary, which explains nothing."""
        return (
            self.best_on(plain(f"{point.cue} {point.answer}")) if self._is_a_glossary(self.number) else self
        )

    def source_of(self, quote: str) -> str | None:
        """Where these words stand, in this section or another of its file. None if they are in none."""
        numbers = sorted(range(len(self.file.reading.sections)), key=lambda n: abs(n - self.number))
        for passages in map(self._passages, numbers):
            if passages and holds("\n".join(one.shown for one in passages), quote):
                opening = (one for one in passages if one.kind != "heading" and opens_in(one.shown, quote))
                first = next(opening, passages[0])
                return str(self.file.source(first.place))
        return None

    def _is_a_glossary(self, number: int) -> bool:
        return sum(one.kind == "term" for one in self._passages(number)) >= _TERMS_OF_A_GLOSSARY

    def _statements(self, number: int) -> list[Statement]:
        return [
            *statements_of((one for one in self._passages(number) if one.kind != "heading"), by_line=False)
        ]

    def _passages(self, number: int) -> list[Passage]:
        """Those that state something. A quiz's options and a myth may well be false."""
        section = self.file.reading.sections[number]
        passages = self.file.reading.passages[section.start : section.end]
        return [one for one in passages if one.purpose in ("fact", "speech") and len(one.shown) > 2]


def section_for(subject: Subject, tracker: Tracker, point: Point) -> RowSection | None:
    """That of the first source which still bears the row out, with written ones first.

    A corrected row has none, since its source says otherwise and the row is the truth.
    """
    sources = [one for one in read_sources(point.source) if one.unit and "corrected" not in point.status]
    files = named_files(subject, tracker, (source.file for source in sources))
    found = []
    for source in sources:
        if not (file := files.get(source.file)) or not file.reading.sections:
            continue
        passages, unit, place = file.reading.passages, file.reading.unit, source.number
        if "inferred" not in point.status:  # whose words are not the source's
            if (moved := nearest(passages, unit, place, point.cue, point.answer)) is None:
                continue
            place = moved
        wanted = word_set(plain(point.answer))
        if here := around(passages, unit, place):
            closest = max(here, key=lambda one: len(wanted & word_set(one.shown)))
            found.append(RowSection(file, place, closest.section).explaining(point))
    return max(found, key=lambda one: one.file.is_written, default=None)
