"""The section of the course that a row rests on, to teach from and to ground a question in."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from weakspot.home.places import Subject
from weakspot.material.cache import named_files
from weakspot.material.english import word_set
from weakspot.material.passages import Passage, around, holds, nearest, opens_in
from weakspot.material.reading import File
from weakspot.material.text import markdown, sentences
from weakspot.trackers.markup import code_lines, plain
from weakspot.trackers.model import Point, Tracker
from weakspot.trackers.sources import read_sources

_LEFT_OUT = "…"


class _Sentence(NamedTuple):
    """A sentence, or a block of code, in Markdown."""

    text: str
    passage: Passage


class RowSection(NamedTuple):
    file: File
    place: int  # of the row's answer
    number: int  # among the file's sections

    @property
    def source(self) -> str:
        """Where it is, with a warning if it was only said."""
        source = str(self.file.source(self.place))
        return source if self.file.is_written else f"{source}, as heard and unverified"

    @property
    def text(self) -> str:
        return "\n".join(one.shown for one in self._passages(self.number))

    def excerpt(self, about: str, letters: int, leave_out: Callable[[str], bool] = lambda _: False) -> str:
        """As Markdown: the whole section if it fits, or else the part around what is closest to `about`."""
        pieces = [piece for one in self._passages(self.number) for piece in _pieces(one)]
        wanted = word_set(plain(about))
        shared = [len(wanted & word_set(plain(piece.text))) for piece in pieces]
        centre = max(range(len(pieces)), key=shared.__getitem__, default=0)
        kept = set[int]()
        for index in sorted(range(len(pieces)), key=lambda n: (abs(n - centre), -n)):
            if leave_out(pieces[index].text):
                continue
            letters -= len(pieces[index].text) + 1
            if letters < 0 and kept:
                break
            kept.add(index)
        return "\n".join(_lines(pieces, kept)) if kept else ""

    def source_of(self, quote: str) -> str | None:
        """Where these words stand, in this section or another of its file. None if they are in none."""
        numbers = sorted(range(len(self.file.reading.sections)), key=lambda n: abs(n - self.number))
        for passages in map(self._passages, numbers):
            if passages and holds("\n".join(one.shown for one in passages), quote):
                first = next((one for one in passages if opens_in(one.shown, quote)), passages[0])
                return str(self.file.source(first.place))
        return None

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
            found.append(RowSection(file, place, closest.section))
    return max(found, key=lambda one: one.file.is_written, default=None)


def _pieces(passage: Passage) -> Iterator[_Sentence]:
    if passage.kind == "code":
        yield _Sentence(code_lines(passage.text), passage)
        return
    marker = f"{passage.marker}. " if passage.marker.isdigit() else "- " if passage.marker == "-" else ""
    for sentence, _ in sentences(passage.text, 0):
        yield _Sentence(marker + markdown(sentence), passage)
        marker = ""


def _lines(pieces: Sequence[_Sentence], kept: set[int]) -> Iterator[str]:
    """A line for each passage, with a sign wherever something is left out."""
    for is_kept, run in groupby(range(len(pieces)), key=kept.__contains__):
        if not is_kept:
            yield _LEFT_OUT
            continue
        for _, own in groupby((pieces[index] for index in run), key=lambda piece: piece.passage):
            yield " ".join(piece.text for piece in own)
