"""A section's passages as they are set out to be read, and which of them each point rests on."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, cast

from weakspot.app.course_pictures import CoursePicture
from weakspot.app.points import PointSummary
from weakspot.material.blocks import Block
from weakspot.material.english import word_set
from weakspot.material.passages import LIST_MARKER, SPAN_JOINT, Passage, around, folded, passages_of
from weakspot.material.reading import File
from weakspot.material.text import END_STRESS, END_STRONG, REFERENCE, STRESS, STRONG, markdown, word_count
from weakspot.trackers.markup import plain
from weakspot.trackers.model import Point
from weakspot.trackers.sources import read_sources

PassageKind = Literal["heading", "text", "term", "code", "maths", "table", "picture", "withheld"]
Tables = dict[tuple[int, str], tuple[Block, Sequence[str]]]  # by a row's place and text: its table, its cells

_MARK = re.compile(f"([{STRONG}-{END_STRESS}{REFERENCE}])")

_TELLING_WORDS = 3  # fewer could be in a passage by chance
_SPOKEN_LETTERS = 400  # after which a paragraph of speech ends


class TextRun(NamedTuple):
    markdown: str
    is_strong: bool = False
    is_stressed: bool = False


A_PICTURE = TextRun(r"\[picture\]")  # where a sentence has one, or a link to one


@dataclass
class ReadPassage:
    kind: PassageKind
    place: int
    runs: list[TextRun] = field(default_factory=list)  # code has one, which is as it was written
    level: int = 0  # of a heading, or how deep in lists
    marker: str = ""  # of a list's item: "-" or its number
    rows: list[list[str]] = field(default_factory=list)  # of a table, in Markdown, with the header first
    picture: CoursePicture | None = None
    points: list[PointSummary] = field(default_factory=list)  # that rest on it

    @property
    def markdown(self) -> str:
        return "".join(run.markdown for run in self.runs).strip()

    @property
    def lowest_level(self) -> int | None:
        """That of its least known point. A miss counts for less than a point that was never asked."""
        return min((one.level for one in self.points), key=lambda level: (level != 1, level), default=None)


def tables_in(file: File) -> Tables:
    """A passage has a table's row as one sentence, so the cells are taken from the file's blocks."""
    document, found = file.reading.document, Tables()
    for table in (block for block in document.blocks if block.rows):
        for passage, row in zip(passages_of(document, table._replace(text="")), table.rows, strict=True):
            found[passage.place, passage.text] = table, row.cells
    return found


def resting_on(row: Point, file: File, passages: Sequence[Passage]) -> list[int]:
    """The indexes of the passages that have the row's words, or else of the closest at its source."""
    answer = plain(row.answer).replace(SPAN_JOINT, "\n")
    lines = [LIST_MARKER.sub("", line) for line in answer.split("\n")]
    telling, whole = [_tokens(line) for line in lines if word_count(line) >= _TELLING_WORDS], _tokens(answer)
    short = set(map(_tokens, lines)) if len(lines) > 1 else set()
    texts = {n: one.shown for n, one in enumerate(passages) if one.kind != "heading"}

    def is_quoted(text: str) -> bool:
        own = _tokens(text)
        is_within = own in whole if word_count(text) >= _TELLING_WORDS else own in short
        return is_within or any(line in own for line in telling)

    if quoted := [n for n, text in texts.items() if is_quoted(text)]:
        return quoted
    places = (one.number for one in read_sources(row.source) if one.file == file.name)
    near = {one for place in places for one in around(passages, file.reading.unit, place)}
    wanted = word_set(f"{row.cue} {row.answer}")
    ranked = sorted(texts, key=lambda n: (passages[n] in near, len(wanted & word_set(texts[n])), -n))
    return ranked[-1:]


def set_out(
    passages: Sequence[Passage], points: Sequence[list[PointSummary]], withheld: set[int], tables: Tables
) -> list[ReadPassage]:
    """A table's rows are put together again, and speech goes into paragraphs. `points` are each passage's."""
    done: list[ReadPassage] = []
    last_table = None
    for index, (passage, own) in enumerate(zip(passages, points, strict=True)):
        table, cells = tables.get((passage.place, passage.text), (None, ()))
        last = done[-1] if done else None
        if index in withheld:
            if not last or last.kind != "withheld":
                done.append(ReadPassage("withheld", passage.place))
            continue
        if table and passage.kind == "table":
            if not (last and last.kind == "table" and table is last_table):
                done.append(ReadPassage("table", passage.place, rows=[_cells(table, table.rows[0].cells)]))
            done[-1].rows += [] if cells is table.rows[0].cells else [_cells(table, cells)]
            last_table = table
        elif last and passage.purpose == "speech" and _goes_on(last, own):
            last.runs += [TextRun(" "), *_runs(passage.text)]
        else:
            done.append(_alone(passage))
        done[-1].points += [one for one in own if one not in done[-1].points]
    return done


def _tokens(text: str) -> str:
    return f" {folded(text).strip(' .。')} "


def _goes_on(last: ReadPassage, points: list[PointSummary]) -> bool:
    return last.kind == "text" and last.points == points and len(last.markdown) < _SPOKEN_LETTERS


def _cells(table: Block, cells: Sequence[str]) -> list[str]:
    return [*map(markdown, cells), *[""] * (max(len(row.cells) for row in table.rows) - len(cells))]


def _alone(passage: Passage) -> ReadPassage:
    kind = "text" if passage.kind == "table" else cast(PassageKind, passage.kind)
    runs = [TextRun(passage.text)] if kind == "code" else [*_runs(passage.text)]
    return ReadPassage(kind, passage.place, runs, passage.level, passage.marker.strip(":"))


def _runs(text: str) -> Iterator[TextRun]:
    strong = stressed = 0
    for part in filter(None, _MARK.split(text)):
        strong += (part == STRONG) - (part == END_STRONG)
        stressed += (part == STRESS) - (part == END_STRESS)
        if part == REFERENCE:
            yield A_PICTURE
        elif not _MARK.fullmatch(part):
            before, after = (" " if edge.isspace() else "" for edge in (part[0], part[-1]))
            words = markdown(part)
            yield TextRun(before + words + after if words else before, strong > 0, stressed > 0)
