"""The requests to make for a subject, each with what to do about the reply."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import groupby
from typing import Literal, NamedTuple

from weakspot.home.places import Subject
from weakspot.home.settings import Settings
from weakspot.material.course.agreement import Likeness, Written, conflict
from weakspot.material.course.model import File
from weakspot.material.course.twins import find_twins
from weakspot.material.finders.cues import names_a_topic
from weakspot.material.passages import Passage
from weakspot.material.text import bare, word_count
from weakspot.subjects.proposing.memory import Memory
from weakspot.subjects.proposing.rows import Row, add_links, add_rows
from weakspot.subjects.verify import course_of, question_for, said_in
from weakspot.trackers.model import Point, Tracker
from weakspot.trackers.sources import read_sources, write_sources
from weakspot.tutor import proposals
from weakspot.tutor.briefs import statement
from weakspot.tutor.written import digest

_LETTERS_A_REQUEST, _FEWEST_WORDS = 2500, 8
_ROWS_A_REQUEST, _FEWEST_ROWS = 20, 2
_CANDIDATES = 4


class Job(NamedTuple):
    kind: Literal["point", "match", "inferred point", "link"]
    name: str
    key: str  # of what is sent, so that it is sent once
    run: Callable[[], int]  # how many proposals it added


def jobs_for(subject: Subject, tracker: Tracker, settings: Settings, memory: Memory) -> Iterator[Job]:
    files = course_of(subject, tracker)
    exported = {twin.pdf.name for twin in find_twins(files)}
    for file in files:
        for title, passages in _barren(file) if file.name not in exported else ():
            key = digest("points", *(passage.shown for passage in passages))
            yield Job("point", title, key, partial(_points, subject, settings, file, title, passages))

    waiting = [point for point in tracker.points.values() if point.is_waiting]
    likeness = Likeness(files if waiting else [])
    for point in waiting:
        said = said_in(point)
        close = [
            one
            for one in likeness.closest(said, _CANDIDATES, loosely=True)
            if not conflict(said, one.sentence)
        ]
        if close:
            key = digest("match", said, *(one.sentence for one in close))
            yield Job("match", point.id, key, partial(_match, subject, settings, tracker, point, close))

    for name, points in _parts(tracker):
        told = [statement(point) for point in points]
        yield Job(
            "inferred point",
            name,
            digest("inferences", *told),
            partial(_inferences, subject, settings, points),
        )
        yield Job("link", name, digest("links", *told), partial(_links, subject, settings, memory, points))


def _barren(file: File) -> Iterator[tuple[str, list[Passage]]]:
    """The sections that code got no point from, in pieces that fit a request."""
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
                yield section or reading.title, piece


def _points(subject: Subject, settings: Settings, file: File, title: str, passages: Sequence[Passage]) -> int:
    labelled = {f"S{number}": passage for number, passage in enumerate(passages, 1)}
    found = proposals.propose_points(settings, title, {label: one.shown for label, one in labelled.items()})
    rows = [Row(one.cue, one.answer, str(file.source(labelled[one.labels[0]].place))) for one in found]
    return add_rows(subject, rows, title)


def _match(
    subject: Subject, settings: Settings, tracker: Tracker, claim: Point, close: Sequence[Written]
) -> int:
    """The proposal is a row in the written words. Confirming it merges the claim into it."""
    labelled = {f"S{number}": one for number, one in enumerate(close, 1)}
    label = proposals.propose_match(
        settings, said_in(claim), {label: bare(one.sentence) for label, one in labelled.items()}
    )
    if not label:
        return 0
    source = write_sources([labelled[label].source, *read_sources(claim.source)])
    cue, answer, _ = question_for(labelled[label], tracker)
    return add_rows(subject, [Row(cue, answer, source)], claim.topic)


def _inferences(subject: Subject, settings: Settings, points: Sequence[Point]) -> int:
    sources = {point.id: point.source.partition("; ")[0] for point in points}
    found = proposals.propose_inferences(settings, points)
    return add_rows(
        subject, [Row(one.cue, one.answer, sources[one.labels[0]], one.labels) for one in found], None
    )


def _links(subject: Subject, settings: Settings, memory: Memory, points: Sequence[Point]) -> int:
    return add_links(subject, proposals.propose_links(settings, points), memory)


def _parts(tracker: Tracker) -> Iterator[tuple[str, list[Point]]]:
    """Each document's askable rows, a request's worth at a time. Code examples give nothing to build on."""
    rows = (
        one
        for one in tracker.points.values()
        if one.askable
        and one.answer
        and "inferred" not in one.status
        and not one.is_exercise
        and "\n`" not in one.cue
    )
    for name, group in groupby(
        rows,
        key=lambda point: next((h.title for h in point.within.table.headings if h.level == 3), point.topic),
    ):
        points = list(group)
        for start in range(0, len(points), _ROWS_A_REQUEST):
            if len(part := points[start : start + _ROWS_A_REQUEST]) >= _FEWEST_ROWS:
                yield name, part
