"""What came of sitting a paper, or any other set of questions that is marked at its end."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from weakspot.home.places import Subject
from weakspot.points.papers.paper import PaperQuestion, load_all, store
from weakspot.trackers.model import Result

Marker = Literal["code", "model", "assistant", "learner"]


@dataclass(frozen=True)
class Award:
    marks: float
    by: Marker | None  # None if it is not known
    note: str = ""  # on what was wrong or left out


@dataclass(frozen=True)
class MarkedQuestion:
    question: PaperQuestion
    words: str  # the learner's
    award: Award | None  # None if it has no key or was left unmarked, so that it counts neither way
    is_late: bool = False  # it was answered after the time was up
    weak_spots: Sequence[str] = ()  # the points that it opened one for

    @property
    def lost(self) -> float:
        return self.question.marks - self.award.marks if self.award else 0

    @property
    def result(self) -> Result | None:
        if not self.award:
            return None
        return "correct" if not self.lost else "weak" if self.award.marks else "missed"


class Score(NamedTuple):
    earned: float
    out_of: float  # without extra credit


class TopicMarks(NamedTuple):
    topic: str  # empty for the questions that are tied to none
    score: Score
    questions: Sequence[MarkedQuestion]

    @property
    def lost(self) -> list[MarkedQuestion]:
        return [one for one in self.questions if one.lost]


@dataclass(frozen=True)
class ExamReport:
    id: str  # they sort in the order in which they were begun
    title: str
    began: str  # in ISO 8601
    seconds: int  # that it took
    minutes: int  # that were allowed, or 0
    questions: Sequence[MarkedQuestion]
    remarks: Sequence[str] = ()
    kind: Literal["paper", "mock"] = "paper"

    @property
    def score(self) -> Score:
        return _score(self.questions)

    @property
    def earned_late(self) -> float:
        return _score(one for one in self.questions if one.is_late).earned

    @property
    def topics(self) -> list[TopicMarks]:
        """Those that lost the most marks first."""
        by_topic: dict[str, list[MarkedQuestion]] = {}
        for one in (one for one in self.questions if one.award):
            by_topic.setdefault(one.question.tie.topic, []).append(one)
        scores = [TopicMarks(topic, _score(own), own) for topic, own in by_topic.items()]
        return sorted(scores, key=lambda one: (not one.topic, -sum(it.lost for it in one.questions)))


def store_report(subject: Subject, report: ExamReport) -> None:
    store(subject.reports / f"{report.id}.json", report)


def stored_reports(subject: Subject) -> list[ExamReport]:
    """The earliest first."""
    return list(load_all(subject.reports, ExamReport))


def _score(questions: Iterable[MarkedQuestion]) -> Score:
    marked = [(one.award.marks, one.question) for one in questions if one.award]
    return Score(sum(marks for marks, _ in marked), sum(one.marks for _, one in marked if not one.is_extra))
