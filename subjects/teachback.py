"""Teach-back: the learner explains a point or a topic, is questioned, and says what they really missed."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Literal, NamedTuple

from weakspot.engine.answers import would_count
from weakspot.engine.days import now_at
from weakspot.home.errors import Refusal
from weakspot.home.places import Subject
from weakspot.home.settings import Settings
from weakspot.material.english import content_words
from weakspot.material.finders import cues
from weakspot.material.text import sentences, word_count
from weakspot.subjects.choosing import Choice
from weakspot.subjects.proposing.rows import Row, add_rows
from weakspot.subjects.rows import set_cells, status_cell
from weakspot.trackers.markup import escape, plain
from weakspot.trackers.model import Point, Tracker
from weakspot.trackers.read import read_tracker
from weakspot.trackers.window import Splice
from weakspot.tutor.briefs import brief_for, statement
from weakspot.writer.changes import askable_point, find_point
from weakspot.writer.edit import edit_tracker
from weakspot.writer.save import Receipt, new_record, save_answer, submit

Ruling = Literal["right", "wrong", "same"]  # the material is right, or wrong, or the learner meant the same

MOST_ROUNDS = 3

_RULINGS = {"right": "I was wrong.", "wrong": "The course is wrong.", "same": "I meant that."}
_MOST_SENTENCES = 20
_COVERED = 0.5
_IS_NO_STATEMENT = re.compile(r"\?$|(?:^|, )(?:try|see|visit|watch|click|read|look)\b", re.I)


class Sentence(NamedTuple):
    text: str
    source: str
    point: Point  # whose mark it bears on
    is_the_row: bool  # and not only a sentence that stands beside it


@dataclass
class TeachBack:
    subject: Subject
    sentences: dict[str, Sentence]
    at: datetime
    explanation: str = ""
    dialogue: list[tuple[str, str]] = field(default_factory=list)
    doubted: dict[str, bool] = field(default_factory=dict)  # by label, and whether it is ticked already
    corrected: set[str] = field(default_factory=set)
    unasked: list[tuple[str, str, str]] = field(default_factory=list)  # of this round
    rounds_left: int = MOST_ROUNDS

    def hear(self, words: str, question: str = "") -> None:
        """The learner's words go to the history before anything is made of them."""
        record = new_record(self.subject, next(iter(self.sentences.values())).point.id, None, self.at)
        submit(self.subject, replace(record, words=words, kind="teach-back", note=question or None))
        if question:
            self.dialogue.append((question, words))
        else:
            self.explanation = words

    def questions(self, settings: Settings) -> list[tuple[str, str, str]]:
        """The next round's, each as its kind, its sentence's label and its text. Raises ModelFailure."""
        from weakspot.tutor.teachback import question_the_learner

        ruled = self.corrected.union(label for label, is_ticked in self.doubted.items() if is_ticked)
        texts = {label: one.text for label, one in self.sentences.items() if label not in ruled}
        queries = question_the_learner(settings, texts, self.explanation, self.dialogue) if texts else []
        self.doubted |= dict.fromkeys((query.label for query in queries), False)
        return [(query.kind, query.label, query.text) for query in queries]

    def next_question(self, settings: Settings) -> tuple[str, str, str] | None:
        """None once the rounds are over. Raises ModelFailure, which ends them."""
        if settings.has_model and self.rounds_left and not self.unasked:
            left, self.rounds_left = self.rounds_left - 1, 0
            self.unasked = self.questions(settings)
            self.rounds_left = left if self.unasked else 0
        return self.unasked.pop(0) if self.unasked else None

    def rule(self, label: str, question: str, ruling: Ruling, correction: str = "") -> None:
        """Settle a contradiction between the learner and the material."""
        if ruling == "wrong" and correction:
            self.correct(label, correction)
        elif ruling == "right":
            self.concede(label)
        self.dialogue.append((question, _RULINGS[ruling]))

    def concede(self, label: str) -> None:
        """The material is right, so this is a miss unless they take the tick off."""
        self.doubted[label] = True

    def correct(self, label: str, words: str) -> None:
        """The material is wrong. Their words become the row's answer, or else a row of their own."""
        sentence = self.sentences[label]
        if sentence.is_the_row:

            def change(tracker: Tracker) -> list[Splice]:
                point = find_point(tracker, sentence.point.id)
                return [
                    set_cells(
                        tracker,
                        point,
                        {"Answer": escape(words), "Status": status_cell(point, add=["corrected"])},
                    )
                ]

            edit_tracker(self.subject, change)
        else:
            cue = f"The material is wrong to say: “{escape(sentence.text)}” What is right?"
            add_rows(
                self.subject,
                [Row(cue, escape(words), sentence.source)],
                sentence.point.topic or "Corrections",
                "corrected",
            )
        self.corrected.add(label)
        self.doubted.pop(label, None)

    def to_tick(self) -> dict[str, bool]:
        """The sentences that were asked about, and those that their words did not cover."""
        said = set(content_words(" ".join([self.explanation, *(answer for _, answer in self.dialogue)])))

        def is_covered(sentence: Sentence) -> bool:
            words = set(content_words(plain(sentence.point.answer) if sentence.is_the_row else sentence.text))
            return len(words & said) >= _COVERED * len(words)

        return {
            label: self.doubted.get(label, False)
            for label, sentence in self.sentences.items()
            if label not in self.corrected and (label in self.doubted or not is_covered(sentence))
        }

    def count(self, labels: Sequence[str]) -> Iterator[Receipt]:
        """A miss for each row with a ticked sentence. One answered today only gets its weak spot."""
        tracker = read_tracker(self.subject)
        now = now_at(self.at, tracker.settings.day_starts)
        for point_id in dict.fromkeys(self.sentences[label].point.id for label in labels):
            missed = [
                self.sentences[label].text for label in labels if self.sentences[label].point.id == point_id
            ]
            note = escape(f"Missed in a teach-back: {' '.join(' '.join(missed).split())}")
            is_probe = not would_count(find_point(tracker, point_id).schedule, now)
            yield save_answer(self.subject.file, point_id, "missed", at=self.at, note=note, probe=is_probe)


def names_a_point(tracker: Tracker, what: str) -> bool:
    return what in tracker.points or what in tracker.left_out or bool(re.fullmatch(r"P\d+", what))


def points_to_teach(tracker: Tracker, what: str) -> list[Point]:
    """`what` is an ID or a topic."""
    if names_a_point(tracker, what):
        return [askable_point(tracker, what)]
    if points := [one for one in Choice(topic=what).rows(tracker) if one.askable]:
        return points
    raise Refusal(
        "unaskable", f"{tracker.path}: no point under {what!r} can be asked yet; see `weakspot list`"
    )


def begin(subject: Subject, tracker: Tracker, points: Sequence[Point], at: datetime) -> TeachBack:
    """A topic is its rows. One point is its row, with the written sentences that stand around it."""
    found = [Sentence(statement(one), one.source.partition("; ")[0], one, True) for one in points]
    if len(points) == 1:
        own = set(content_words(found[0].text))
        for cited in list(brief_for(subject, tracker, points[0]).passages.values())[1:]:
            for text, _ in () if cited.is_code or " | " in cited.text else sentences(cited.text, 0):
                words = set(content_words(text))
                if (
                    word_count(text) > 3
                    and words & own
                    and len(words & own) < 0.7 * len(words)
                    and cues.stands_alone(text, loosely=True)
                    and not _IS_NO_STATEMENT.search(text)
                ):
                    found.append(Sentence(text, cited.source, points[0], False))
    return TeachBack(subject, {f"S{n}": one for n, one in enumerate(found[:_MOST_SENTENCES], 1)}, at)
