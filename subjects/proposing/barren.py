"""The sections that code got no point from, in pieces that fit a request to a model."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from weakspot.material.course.model import File
from weakspot.material.course.twins import find_twins
from weakspot.material.finders.cues import names_a_topic
from weakspot.material.passages import Passage
from weakspot.material.text import word_count
from weakspot.tutor.written import digest

_LETTERS_A_REQUEST, _FEWEST_WORDS = 2500, 8


class Barren(NamedTuple):
    file: File
    title: str
    passages: Sequence[Passage]

    @property
    def key(self) -> str:
        return digest("points", *(passage.shown for passage in self.passages))


def barren_sections(files: Sequence[File]) -> Iterator[Barren]:
    exported = {twin.pdf.name for twin in find_twins(files)}
    return (piece for file in files if file.name not in exported for piece in _pieces(file))


def _pieces(file: File) -> Iterator[Barren]:
    reading = file.reading
    fruitful, places = {point.section for point in reading.points}, {point.line for point in reading.points}
    for section, group in groupby(reading.passages, key=lambda passage: passage.section):
        passages = [one for one in group if one.teaches and one.kind != "heading"]
        has_point = section in fruitful or not places.isdisjoint(one.place for one in passages)
        if has_point or (section and not names_a_topic(section)):
            continue
        pieces: list[list[Passage]] = [[]]
        for passage in passages:
            if sum(len(one.shown) for one in (*pieces[-1], passage)) > _LETTERS_A_REQUEST:
                pieces.append([])
            pieces[-1].append(passage)
        for piece in pieces:
            if sum(word_count(passage.shown) for passage in piece) >= _FEWEST_WORDS:
                yield Barren(file, section or reading.title, piece)
