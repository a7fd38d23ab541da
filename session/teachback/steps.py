"""The steps of a teach-back: explain, be questioned, and tick what was missed. It is on disk between them."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from weakspot.home.errors import Refusal
from weakspot.home.places import Subject
from weakspot.session.questions import new_token
from weakspot.session.teachback.conversation import Conversation, SavedMiss, from_json
from weakspot.trackers.model import Tracker
from weakspot.tutor.teachback import Query
from weakspot.writer.disk import replace_file

Stage = Literal["explain", "question", "answer", "rule", "correct", "tick"]
Ruling = Literal["right", "wrong", "same"]

_FORMAT = 1
_MOST_ROUNDS = 3
_SAID_FOR = {"right": "I was wrong.", "wrong": "The course is wrong.", "same": "I meant that."}


@dataclass
class TeachBack:
    """A conversation, and the step that it has reached. Each method takes one step, and stores the result."""

    conversation: Conversation
    about: str  # the topic, or the point's question
    cue: str = ""  # that question as its row has it, and empty for a topic
    stage: Stage = "explain"
    queries: list[Query] = field(default_factory=list)  # the open one first
    rounds: int = 0
    token: str = field(default_factory=new_token)  # new at each step

    def tell(self, words: str) -> None:
        """Take the learner's explanation, their answer to a query, or their correction."""
        if self.stage != "correct":
            self.conversation.hear(words, self.queries[0].text if self.queries else "")
        elif words.strip():
            self.conversation.correct(self.queries[0].label, words.strip())
        self._go_on(self.queries[1:])

    def question(self, queries: Sequence[Query]) -> None:
        """Take a model's round of questions. A round with none is the last."""
        self.rounds = self.rounds + 1 if queries else _MOST_ROUNDS
        self.conversation.doubted |= {query.label: False for query in queries}
        self._go_on(queries)

    def rule(self, ruling: Ruling) -> None:
        """Take the learner's word on a contradiction: the material is right or wrong, or they meant it."""
        _, label, text = self.queries[0]
        self.conversation.dialogue.append((text, _SAID_FOR[ruling]))
        if ruling == "right":
            self.conversation.doubted[label] = True
        if ruling == "wrong":
            self.stage, self.token = "correct", new_token()
            self.store()
        else:
            self._go_on(self.queries[1:])

    def tick(self, numbers: Sequence[int]) -> list[SavedMiss]:
        """End the teach-back, with a miss for each sentence of these numbers in `to_tick`."""
        labels = dict(enumerate(self.conversation.to_tick(), 1))
        if strays := [number for number in numbers if number not in labels]:
            raise Refusal(
                "bad-number", f"there is no sentence {strays[0]}; give numbers from 1 to {len(labels)}"
            )
        misses = list(self.conversation.save_misses([labels[number] for number in numbers]))
        self.conversation.subject.teach_back.unlink(missing_ok=True)
        return misses

    def store(self) -> None:
        subject = self.conversation.subject
        fields = vars(self) | {"format": _FORMAT, "teachback": self.conversation.to_json()}
        del fields["conversation"]
        subject.make_state()
        replace_file(subject.teach_back, json.dumps(fields).encode())

    def _go_on(self, queries: Sequence[Query]) -> None:
        self.queries, self.token = list(queries), new_token()
        if queries:
            self.stage = "rule" if queries[0].kind == "contradiction" else "answer"
        elif self.rounds < _MOST_ROUNDS and self.conversation.next_round():
            self.stage = "question"
        else:
            self.stage = "tick"
        self.store()


def stored_teach_back(subject: Subject, tracker: Tracker) -> TeachBack | None:
    """The one that is open. None if there is none, if it is damaged, or if a row of it is gone."""
    try:
        fields = json.loads(subject.teach_back.read_bytes())
        if fields.pop("format") != _FORMAT:
            return None
        fields["conversation"] = from_json(subject, tracker, fields.pop("teachback"))
        fields["queries"] = [Query(*one) for one in fields["queries"]]
        return TeachBack(**fields)
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        return None
