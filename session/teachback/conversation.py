"""What a teach-back is about, what the learner has said of it, and what that changes in the tracker."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any, NamedTuple

from weakspot.engine.answers import would_count
from weakspot.engine.days import now_at
from weakspot.home.places import Subject
from weakspot.material import context
from weakspot.material.english import content_words
from weakspot.material.text import sentences, word_count
from weakspot.points.proposing.rows import ProposedRow, add_rows
from weakspot.points.rows import set_cells, status_cell
from weakspot.trackers.markup import as_prose, escape
from weakspot.trackers.model import Point, Tracker
from weakspot.trackers.read import read_tracker
from weakspot.trackers.splice import Splice
from weakspot.tutor.briefs import brief_for, statement
from weakspot.tutor.tasks import Task
from weakspot.tutor.teachback import Query, queries_task
from weakspot.writer.changes import find_point
from weakspot.writer.edit import edit_tracker
from weakspot.writer.save import Receipt, new_record, save_answer, submit

_MOST_SENTENCES = 20
_FEWEST_WORDS, _ADDS_NOTHING = 4, 0.7
_IS_NO_STATEMENT = re.compile(r"\?$|(?:^|, )(?:try|see|visit|watch|click|read|look)\b", re.I)


class Sentence(NamedTuple):
    """Something that the material says, which the learner's explanation is compared with."""

    text: str
    source: str
    point: Point  # whose mark it bears on
    is_the_row: bool  # and not only a sentence that stands beside it

    @property
    def cited(self) -> str:
        return f"{self.text} ({self.source})" if self.source else self.text


class SavedMiss(NamedTuple):
    point: Point
    receipt: Receipt


@dataclass
class Conversation:
    """The sentences to be explained, by label, and all that the learner has said of them."""

    subject: Subject
    sentences: dict[str, Sentence]
    at: datetime
    explanation: str = ""
    dialogue: list[tuple[str, str]] = field(default_factory=list)
    # The labels that were asked about. Those that were conceded are ticked.
    doubted: dict[str, bool] = field(default_factory=dict)
    corrected: set[str] = field(default_factory=set)

    def hear(self, words: str, question: str = "") -> None:
        """The learner's words go to the history before anything is made of them."""
        record = new_record(self.subject, next(iter(self.sentences.values())).point.id, None, self.at)
        submit(self.subject, replace(record, words=words, kind="teach-back", note=question or None))
        if question:
            self.dialogue.append((question, words))
        else:
            self.explanation = words

    def next_round(self) -> Task[list[Query]] | None:
        """The task of asking the next questions, or None once every sentence has been ruled on."""
        ruled = self.corrected.union(label for label, is_ticked in self.doubted.items() if is_ticked)
        texts = {label: one.text for label, one in self.sentences.items() if label not in ruled}
        return queries_task(texts, self.explanation, self.dialogue) if texts else None

    def correct(self, label: str, words: str) -> None:
        """The material is wrong. Their words become the row's answer, or else a row of their own."""
        sentence = self.sentences[label]

        def correct_the_row(tracker: Tracker) -> list[Splice]:
            point = find_point(tracker, sentence.point.id)
            cells = {"Answer": escape(words), "Status": status_cell(point, add=["corrected"])}
            return [set_cells(tracker, point, cells)]

        if sentence.is_the_row:
            edit_tracker(self.subject, correct_the_row)
        else:
            cue = f"The material is wrong to say: “{as_prose(sentence.text)}” What is right?"
            row = ProposedRow(cue, escape(words), sentence.source)
            add_rows(self.subject, [row], sentence.point.topic or "Corrections", "corrected")
        self.corrected.add(label)
        self.doubted.pop(label, None)

    def to_tick(self) -> dict[str, bool]:
        """The label of each sentence that stands uncorrected, and whether it is ticked.

        None is left out for the words that it shares with the explanation, which may have reversed it.
        """
        return {
            label: self.doubted.get(label, False) for label in self.sentences if label not in self.corrected
        }

    def save_misses(self, labels: Sequence[str]) -> Iterator[SavedMiss]:
        """A miss for each row with a ticked sentence. One answered today only gets its weak spot."""
        tracker = read_tracker(self.subject)
        now = now_at(self.at, tracker.settings.day_starts)
        ticked = [self.sentences[label] for label in labels]
        for point in {one.point.id: one.point for one in ticked}.values():
            missed = [one.text for one in ticked if one.point.id == point.id]
            note = as_prose(f"Missed in a teach-back: {' '.join(' '.join(missed).split())}")
            is_probe = not would_count(find_point(tracker, point.id).schedule, now)
            saved = save_answer(self.subject.file, point.id, "missed", at=self.at, note=note, probe=is_probe)
            yield SavedMiss(point, saved)

    def to_json(self) -> dict[str, Any]:
        return {
            "sentences": {
                label: [text, source, point.id, is_the_row]
                for label, (text, source, point, is_the_row) in self.sentences.items()
            },
            "at": self.at.isoformat(),
            "explanation": self.explanation,
            "dialogue": self.dialogue,
            "doubted": self.doubted,
            "corrected": sorted(self.corrected),
        }


def from_json(subject: Subject, tracker: Tracker, stored: dict[str, Any]) -> Conversation:
    parts: dict[str, Any] = {
        "sentences": {
            label: Sentence(text, source, tracker.points[point_id], is_the_row)
            for label, (text, source, point_id, is_the_row) in stored["sentences"].items()
        },
        "at": datetime.fromisoformat(stored["at"]),
        "corrected": set(stored["corrected"]),
    }
    return Conversation(subject, **stored | parts)


def conversation_about(
    subject: Subject, tracker: Tracker, points: Sequence[Point], at: datetime
) -> Conversation:
    """A topic is its rows. One point is its row, with the written sentences that stand around it."""
    found = [Sentence(statement(one), one.source.partition("; ")[0], one, True) for one in points]
    if len(points) == 1:
        found += _sentences_around(subject, tracker, points[0])
    return Conversation(subject, {f"S{n}": one for n, one in enumerate(found[:_MOST_SENTENCES], 1)}, at)


def _sentences_around(subject: Subject, tracker: Tracker, point: Point) -> Iterator[Sentence]:
    """Statements on the same matter as the row, which say more than it does."""
    own = set(content_words(statement(point)))
    for cited in list(brief_for(subject, tracker, point).passages.values())[1:]:
        if cited.is_code or " | " in cited.text:
            continue
        for text, _ in sentences(cited.text, 0):
            words = set(content_words(text))
            if (
                word_count(text) >= _FEWEST_WORDS
                and 0 < len(words & own) < _ADDS_NOTHING * len(words)
                and context.stands_alone(text, loosely=True)
                and not _IS_NO_STATEMENT.search(text)
            ):
                yield Sentence(text, cited.source, point, False)
