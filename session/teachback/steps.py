"""The steps of a teach-back: explain, be questioned, and tick what was missed. It is on disk between them."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal

from weakspot.home.errors import Refusal
from weakspot.home.places import Subject
from weakspot.home.words import day_name
from weakspot.points.choosing import Choice
from weakspot.session.questions import new_token
from weakspot.session.teachback.topic import Sentence, TeachBack, begin, from_json
from weakspot.session.wording import named
from weakspot.trackers.markup import GAP, plain
from weakspot.trackers.model import Point, Tracker
from weakspot.tutor.teachback import Query
from weakspot.writer.changes import askable_point
from weakspot.writer.disk import make_folder, replace_file
from weakspot.writer.save import Receipt

Stage = Literal["explain", "question", "answer", "rule", "correct", "tick"]
Ruling = Literal["right", "wrong", "same"]

_FORMAT = 1
_MOST_ROUNDS = 3
_SAID_FOR = {"right": "I was wrong.", "wrong": "The course is wrong.", "same": "I meant that."}


@dataclass
class Lesson:
    teachback: TeachBack
    about: str  # the topic, or the point's question
    stage: Stage = "explain"
    queries: list[Query] = field(default_factory=list)  # the open one first
    rounds: int = 0
    token: str = field(default_factory=new_token)  # new at each step

    @property
    def sentence(self) -> Sentence:
        """That the open query is tied to."""
        return self.teachback.sentences[self.queries[0].label]

    @property
    def invitation(self) -> str:
        return f"Explain this as you would to a friend, without notes:\n{self.about}"

    @property
    def what_is_right(self) -> str:
        """How to ask for a correction, which may become the row's answer."""
        cue = plain(self.sentence.point.cue) if self.sentence.is_the_row else ""
        return f"{cue}\n{'What belongs in the gap?' if GAP in cue else 'What is right?'}".lstrip()

    def tell(self, words: str) -> None:
        """The explanation, the answer to a query, or a correction."""
        if self.stage == "correct":
            if words.strip():
                self.teachback.correct(self.queries[0].label, words.strip())
        else:
            self.teachback.hear(words, self.queries[0].text if self.queries else "")
        self._go_on(self.queries[1:])

    def question(self, queries: Sequence[Query]) -> None:
        """Take a model's round. One with no questions is the last."""
        self.rounds = self.rounds + 1 if queries else _MOST_ROUNDS
        self._go_on(queries)

    def rule(self, ruling: Ruling) -> None:
        """On a contradiction: the material is right or wrong, or they meant the same."""
        _, label, text = self.queries[0]
        self.teachback.dialogue.append((text, _SAID_FOR[ruling]))
        if ruling == "right":
            self.teachback.concede(label)
        if ruling == "wrong":
            self.stage, self.token = "correct", new_token()
            self.store()
        else:
            self._go_on(self.queries[1:])

    def tick(self, numbers: Sequence[int]) -> list[str]:
        """End it, with a miss for each sentence of these numbers in `to_tick`. Returns the news."""
        labels = dict(enumerate(self.teachback.to_tick(), 1))
        if strays := [number for number in numbers if number not in labels]:
            raise Refusal(
                "bad-number", f"there is no sentence {strays[0]}; give numbers from 1 to {len(labels)}"
            )
        receipts = list(self.teachback.save_misses([labels[number] for number in numbers]))
        self.teachback.subject.teach_back.unlink(missing_ok=True)
        points = {one.point.id: one.point for one in self.teachback.sentences.values()}
        return [_outcome(points[receipt.point], receipt) for receipt in receipts] or ["Nothing was marked."]

    def store(self) -> None:
        subject = self.teachback.subject
        fields = vars(self) | {"format": _FORMAT, "teachback": self.teachback.to_json()}
        make_folder(subject.state)
        replace_file(subject.teach_back, json.dumps(fields).encode())

    def _go_on(self, queries: Sequence[Query]) -> None:
        self.queries, self.token = list(queries), new_token()
        if queries:
            self.stage = "rule" if queries[0].kind == "contradiction" else "answer"
        else:
            self.stage = "question" if self.rounds < _MOST_ROUNDS and self.teachback.next_round() else "tick"
        self.store()


def _outcome(point: Point, receipt: Receipt) -> str:
    fate = f"a weak spot, to be re-tested on {day_name(receipt.retest)}" if receipt.retest else receipt.saved
    return f"✗ {named(point).removeprefix('- ')} ({fate}) {receipt.reason}".strip()


def new_lesson(subject: Subject, tracker: Tracker, about: str, at: datetime) -> Lesson:
    """On the point with this ID, or else on the topic."""
    is_point = about in tracker.points or about in tracker.left_out or bool(re.fullmatch(r"P\d+", about))
    rows = [askable_point(tracker, about)] if is_point else Choice(topic=about).rows(tracker)
    if not (points := [point for point in rows if point.askable]):
        cause = f"no point under {about!r} can be asked yet"
        raise Refusal("unaskable", f"{tracker.path}: {cause}; see `weakspot list`")
    teachback = begin(subject, tracker, points, at)
    lesson = Lesson(teachback, plain(points[0].cue) if is_point else about)
    if len(points) > len(teachback.sentences):
        lesson.about += f" (the first {len(teachback.sentences)} of its {len(points)} points)"
    lesson.store()
    return lesson


def open_lesson(subject: Subject, tracker: Tracker) -> Lesson | None:
    """None also if it is damaged, or a row of it is gone. The learner's words are in the history."""
    try:
        fields = json.loads(subject.teach_back.read_bytes())
        if fields.pop("format") != _FORMAT:
            return None
        fields["teachback"] = from_json(subject, tracker, fields["teachback"])
        fields["queries"] = [Query(*one) for one in fields["queries"]]
        return Lesson(**fields)
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        return None
