"""The sections and the rows that are nearest to a paper's question, by their words."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from weakspot.engine.questions import choices
from weakspot.material.course import Course, CourseSection
from weakspot.material.english import word_set
from weakspot.material.excerpts import Statement, excerpt, statements_of
from weakspot.material.search import Searchable, search
from weakspot.points.courses import rows_by_section
from weakspot.points.papers.paper import Paper, PaperQuestion, Tie
from weakspot.trackers.markup import plain
from weakspot.trackers.model import Point, Tracker
from weakspot.trackers.sources import source_files

_SECTIONS, _ROWS, _PASSAGE_LETTERS = 6, 6, 900
_SAME_WORDS, _SURE_SHARE, _SOME_SHARE, _KNOWN_SHARE = 0.9, 0.35, 0.15, 0.35
_LONGEST_QUERY_LETTERS = 1500


@dataclass(frozen=True)
class NearPassage:
    text: str
    source: str
    topic: str
    points: Sequence[str]  # that rest on its section


@dataclass(frozen=True)
class NearMatter:
    """What a question may rest on, the nearest first."""

    passages: Sequence[NearPassage]
    rows: Sequence[Point]
    own_rows: Sequence[str]  # that ask this very question
    tie: Tie  # as far as code can tell


class TaughtMatter:
    """What a subject teaches, apart from one paper and its mark scheme."""

    def __init__(self, course: Course, tracker: Tracker, paper: Paper) -> None:
        own = {Path(name).name for name in (paper.name, paper.key_name)}
        self.sections: list[CourseSection] = []
        self.taught: list[Searchable] = []
        for section in course.sections:
            if not section.teaches or not section.file.is_written or section.file.path.name in own:
                continue
            facts = [
                one
                for one in section.passages
                if one.teaches and one.kind != "heading" and len(one.shown) > 2
            ]
            if statements := list(statements_of(facts, by_line=section.file.reading.unit == "L")):
                self.sections.append(section)
                self.taught.append(
                    Searchable("\n".join(section.headings[-2:]), statements, section.file.name)
                )
        self.known = word_set(
            " ".join(f"{one.heading} {it.text}" for one in self.taught for it in one.statements)
        )
        self.by_section = rows_by_section(course, tracker)
        self.askable = [row for row in tracker.points.values() if row.askable]
        self.rows = [
            row for row in self.askable if own.isdisjoint(Path(one).name for one in source_files(row.source))
        ]
        self.stated = [Searchable("", [Statement(_stated(row))]) for row in self.rows]

    def near_to(self, question: PaperQuestion, sought: str = "") -> NearMatter:
        """A row is tied only if it has much of the question, since a wrong tie opens a wrong weak spot."""
        query = sought or _query(question)
        hits = search(query, self.taught).hits[:_SECTIONS] if self.taught else []
        passages = [self._passage(hit.number, hit.scores) for hit in hits]
        row_hits = search(query, self.stated).hits[:_ROWS] if self.stated else []
        rows = [self.rows[hit.number] for hit in row_hits]
        own_rows = [row.id for row in self.askable if _asks_the_same(row, question)][:1]
        sure = [row for row, hit in zip(rows[:1], row_hits, strict=False) if hit.share >= _SURE_SHARE]
        near = passages[0] if hits and hits[0].share >= _SOME_SHARE else None
        words = {word for word in word_set(query) if word.isalpha()}
        is_lacking = bool(self.taught) and len(words & self.known) < _KNOWN_SHARE * len(words)
        if is_lacking:
            return NearMatter(passages, rows, own_rows, Tie(own_rows, is_lacking=True))
        if not sure and near and question.needs_figure:  # which can't become a row of its own
            sure = [row for row in rows if row.id in near.points][:1]
        topic = near.topic if near else "".join(plain(row.topic) for row in sure)
        tie = Tie(own_rows or [row.id for row in sure], topic, near.source if near else "")
        return NearMatter(passages, rows, own_rows, tie)

    def _passage(self, number: int, scores: Sequence[float]) -> NearPassage:
        """The section or, of a long one, the statements that are nearest to the question."""
        section, statements = self.sections[number], self.taught[number].statements
        order, room, chosen = sorted(range(len(statements)), key=lambda n: -scores[n]), _PASSAGE_LETTERS, []
        for n in order:
            if room > 0:
                room -= len(statements[n].text)
                chosen.append(n)
        text = f"{section.title}:\n{excerpt(statements, chosen)}"
        source = str(section.file.source(statements[order[0]].place))
        points = [row.id for row in self.by_section[section.id] if row.askable]
        return NearPassage(text, source, section.topic or section.title, points)


def _query(question: PaperQuestion) -> str:
    """What it asks and its answer. Its scene is mostly a story, so that is added only to a very short one."""
    answer = question.key.answer.text if question.key else "\n".join(question.choices)
    text = plain(f"{question.asked.text}\n{answer}")
    opening = plain(question.scene[-1].text) if question.scene and len(word_set(text)) < 3 else ""
    return re.sub(r"(?<![^\W\d])\d[\d.,]*", " ", f"{text} {opening}")[:_LONGEST_QUERY_LETTERS]


def _stem(row: Point) -> str:
    cue = plain(row.cue)
    return "\n".join(cue.split("\n")[: -len(choices(cue)) or None])


def _stated(row: Point) -> str:
    return f"{_stem(row)}\n{plain(row.answer)}"


def _asks_the_same(row: Point, question: PaperQuestion) -> bool:
    """Whether the row's question ends with this one, word for word, and adds little but its scene."""
    ours, theirs = (re.findall(r"\w+", text.casefold()) for text in (plain(question.asked.text), _stem(row)))
    if not ours or theirs[-len(ours) :] != ours:
        return False
    whole, asked = word_set(plain(question.in_full)), word_set(plain(row.cue))
    return len(asked & whole) >= _SAME_WORDS * len(asked)
