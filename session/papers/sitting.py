"""A paper that is being sat or marked. It is on disk between calls, so any front end can make the next."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from datetime import datetime

import msgspec

from weakspot.home.errors import Refusal
from weakspot.home.messages import arising_in
from weakspot.home.places import Subject
from weakspot.points.papers.paper import Paper, PaperQuestion, store
from weakspot.session.papers.report import Award
from weakspot.writer.lock import locked
from weakspot.writer.records import Record

_MINUTES_A_MARK, _WAIT_SECONDS = 1.5, 120


@dataclass(frozen=True)
class PaperAnswer:
    words: str
    seconds: int  # into the sitting


@dataclass
class PaperSitting:
    id: str
    paper: Paper
    began: str  # in ISO 8601
    minutes: int
    answers: dict[str, PaperAnswer] = field(default_factory=dict)  # by label, as all of these are
    seconds: int | None = None  # that it took, once it is handed in
    awards: dict[str, Award] = field(default_factory=dict)
    suggestions: dict[str, Award] = field(default_factory=dict)  # of a model whose marks don't count
    unsolved: dict[str, str] = field(default_factory=dict)  # that a model may yet try, with any last fault
    sought: dict[str, str] = field(default_factory=dict)  # the words that a model asked to search by
    left_to_learner: list[str] = field(default_factory=list)  # that a model could not mark
    model_failure: str = ""  # after which the model is asked no more
    records: list[Record] | None = None  # for the lost marks. They are kept here first, so each counts once

    @property
    def is_handed_in(self) -> bool:
        return self.seconds is not None

    @property
    def unmarked(self) -> list[PaperQuestion]:
        return [one for one in self.paper.questions if one.key and one.label not in self.awards]

    def elapsed(self, now: datetime) -> int:
        return max(round((now - datetime.fromisoformat(self.began)).total_seconds()), 0)

    def words(self, label: str) -> str:
        return answer.words if (answer := self.answers.get(label)) else ""

    def question(self, label: str) -> PaperQuestion:
        for one in self.paper.questions:
            if one.is_called(label):
                return one
        labels = ", ".join(one.label for one in self.paper.questions)
        raise Refusal("bad-number", f"the paper has no question {label[:20]!r}; it has {labels}")

    def put(self, question: PaperQuestion) -> None:
        """In place of the one with its label."""
        questions = [question if one.label == question.label else one for one in self.paper.questions]
        self.paper = replace(self.paper, questions=questions)


def usual_minutes(paper: Paper) -> int:
    """The paper's own time, or else a minute and a half a mark, rounded up to five."""
    return paper.minutes or 5 * math.ceil(sum(one.marks for one in paper.questions) * _MINUTES_A_MARK / 5)


@contextmanager
def sitting_lock(subject: Subject) -> Iterator[None]:
    subject.make_state()
    with locked(subject.state / "sitting.guard", _WAIT_SECONDS):
        yield


def store_sitting(subject: Subject, sitting: PaperSitting) -> None:
    store(subject.sitting, sitting)


def stored_sitting(subject: Subject) -> PaperSitting | None:
    try:
        return msgspec.json.decode(subject.sitting.read_bytes(), type=PaperSitting)
    except FileNotFoundError:
        return None
    except ValueError:
        fix = "copy from it any answers that you want, and then abandon the paper"
        raise Refusal(
            "damaged-sitting", arising_in(subject.sitting, f"the open paper can't be read; {fix}", 1)
        ) from None


def require_no_sitting(subject: Subject) -> None:
    """Refuse, until the open paper is handed in, what could show one of its keys."""
    if (sitting := stored_sitting(subject)) and not sitting.is_handed_in:
        fix = "hand it in or abandon it first"
        raise Refusal("paper-open", f"{sitting.paper.name} is being sat, and this could spoil it; {fix}")
