"""The open session, as it is kept between turns."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from weakspot.engine.order import Asked, Pick, Plan
from weakspot.engine.overview import Overview
from weakspot.engine.questions import Posed
from weakspot.session.options import SessionOptions
from weakspot.trackers.index import RowIndex
from weakspot.trackers.markup import pictures
from weakspot.trackers.model import RIGHT, Point, Result, Tracker
from weakspot.tutor.written import Criterion, Level, PooledQuestion, Verdict, WrittenQuestion
from weakspot.writer.records import Record


class StepMark(NamedTuple):
    number: int
    name: str
    finding: str  # right, followed, unbalanced or wrong
    slips: Sequence[int]  # the earlier steps whose wrong figures have a part in it
    answer: str
    feedback: str

    @property
    def earns_its_mark(self) -> bool:
        return self.finding in ("right", "followed")


@dataclass
class ExerciseWork:
    """A worked exercise, and how far the learner has come with it."""

    text: str  # of its file
    title: str
    givens: dict[str, str]
    asks: list[str]
    answers: list[str] = field(default_factory=list)
    last_token: str = ""  # of the step before, so that a repeated call is harmless
    hinted_step: int = -1
    marks: list[StepMark] = field(default_factory=list)
    entry_steps: list[int] = field(default_factory=list)  # that ask for a journal entry, counted from 0


@dataclass
class OpenQuestion:
    """A question with all that marking it needs, so that an answer is taken even if the tracker is gone."""

    token: str
    pick: Pick
    posed: Posed
    label: str
    answer: str
    source: str
    note: str
    hint: str | None = None
    words: str | None = None
    answered_at: str | None = None
    undone: bool = False
    criteria: list[Criterion] = field(default_factory=list)  # of a question that a model wrote
    probes: list[WrittenQuestion] = field(default_factory=list)  # still to follow it
    pooled: str = ""  # its name in the pool
    verdict: Verdict | None = None
    work: ExerciseWork | None = None
    opened_at: str | None = None
    seconds: int = 0  # spent on it before it was held
    held_result: Result | None = None
    extra: str = ""  # what an imported card showed under its answer
    lines: list[str] = field(default_factory=list)  # of a recall point's answer, each a criterion
    is_ticked: bool = False  # its verdict came with the mark, and is no model's suggestion
    live_probe: WrittenQuestion | None = None  # written on seeing its answer, and asked before `probes`
    is_eased: bool = False  # it took the place of a harder question, and so counts as hinted
    explanations: list[str] = field(default_factory=list)  # that a model has given since its mark
    wording: str = ""  # its row's `wording_key`, by which it is found if a join gives it another ID

    @property
    def can_be_reworded(self) -> bool:
        is_fixed = self.work or self.pick.kind == "drill" or pictures(self.posed.text)
        return self.words is None and bool(self.answer) and not is_fixed

    @property
    def had_help(self) -> bool:
        return bool(self.hint) or self.is_eased

    @property
    def marked_by(self) -> list[Criterion]:
        return self.criteria or [Criterion(says) for says in self.lines or [self.posed.expected]]

    @property
    def steps_so_far(self) -> str:
        return "\n".join(f"{n}. {words}" for n, words in enumerate(self.work.answers if self.work else (), 1))


class DrillCard(NamedTuple):
    point: str
    cue: str
    answer: str
    source: str
    lines: Sequence[str] = ()


@dataclass
class SessionStep:
    """A question that has been marked or skipped."""

    question: OpenQuestion
    record: Record | None  # None for a skip

    @property
    def result(self) -> Result | None:
        return self.record.result if self.record else None


@dataclass
class Shortlist:
    """The rows that a session can still come to ask. It holds while only the session changes the tracker."""

    day: date  # the study day that it is for
    points: list[str]  # in the order of `in_turn`
    others: Overview  # of the rest of the rows in the session's topics
    length: int  # the plan's, or less if there is less to ask
    index: RowIndex  # to these rows, and to those that they need
    cards: list[DrillCard] | None = None  # the drill bank, once it is needed

    def rows(self, tracker: Tracker) -> list[Point]:
        return [tracker.points[point_id] for point_id in self.points]


@dataclass
class Examiner:
    """What a session knows of the assistant that words its questions and marks them."""

    briefed: list[str] = field(
        default_factory=list
    )  # the rows to come whose keys it has, each as a `row_key`
    worded: list[PooledQuestion] = field(default_factory=list)  # for those
    to_word: str = ""  # the coming point, unless it has its wording
    is_wording_due: bool = False  # for that point, whose own question will not do
    moved_past: str = ""  # the token of the last miss that the learner has gone on from
    eased: str = ""  # the point whose open question was taken back after help


class ChangeMade(NamedTuple):
    """A change to points, such as a drop, which undo comes to before any earlier mark."""

    id: str
    place: list[int]  # the session's, once the change was made


@dataclass
class Session:
    """All that one turn leaves for the next."""

    day: str
    plan: Plan
    steps: list[SessionStep] = field(default_factory=list)
    open: OpenQuestion | None = None
    in_flight: Record | None = None  # stored before the writer is called, so that a kill can't lose track
    shortlist: Shortlist | None = None
    closing: bool = False  # left from an earlier day, and open only until its stored answer is marked
    ended: bool = False  # kept afterwards, so that the last mark can still be undone
    knows_of_trouble: bool = False  # with the model
    held: list[OpenQuestion] = field(default_factory=list)  # a mock's answers, until their marks
    is_marking: bool = False  # a mock, once it has no more questions
    report: str = ""  # the ID of a mock's report, from when it is handed in
    options: SessionOptions = field(default_factory=SessionOptions)  # the last that `start` was given
    examiner: Examiner | None = None  # from a call of `examine` until the next `start`
    level: Level | None = None  # that the learner asked for
    is_model_slow: bool = False  # it failed while the learner waited, so it is not waited for again
    changes: list[ChangeMade] = field(default_factory=list)

    @property
    def place(self) -> list[int]:
        """How many marks and skips, held answers and steps of the open exercise there are to undo."""
        work = self.open and self.open.work
        return [len(self.steps), len(self.held), len(work.answers) if work else 0]

    @property
    def asked(self) -> list[Asked]:
        return [
            Asked(step.question.pick, step.result) for step in self.steps if not step.question.pick.is_aside
        ]

    @property
    def set_aside(self) -> set[str]:
        """Points that are not in `asked`, and yet are not to be asked: drill cards, and a mock's answers."""
        drilled = {step.question.pick.point for step in self.steps if step.question.pick.kind == "drill"}
        return drilled | {question.pick.point for question in self.held}

    @property
    def holds_back(self) -> bool:
        """Whether it is a mock whose keys and marks are not to be shown yet."""
        return self.plan.is_mock and not self.is_marking

    @property
    def awaits_mark(self) -> bool:
        return self.open is not None and self.open.words is not None

    @property
    def holds_an_answer(self) -> bool:
        """Whether an answer waits for its mark: to the open question, to some of its steps, or in a mock."""
        return self.awaits_mark or bool(self.held) or bool(self.open and self.open.steps_so_far)

    @property
    def is_being_taught(self) -> bool:
        """Whether the last step was a miss, which is taught before the next question. A mock's are not."""
        last = self.steps[-1] if self.steps else None
        return bool(last and last.result and last.result not in RIGHT and not self.plan.is_mock)

    @property
    def may_undo(self) -> bool:
        """Whether there is a mark, a skip, a mock's answer or a step of an exercise to take back."""
        has_a_step = self.open and self.open.steps_so_far and not self.awaits_mark
        return bool(self.steps or (self.holds_back and self.held) or has_a_step)

    def lasts_into(self, day: date) -> bool:
        """Whether it is still open on this day. One from an earlier day is, while it holds an answer."""
        return self.day == day.isoformat() or self.holds_an_answer

    @property
    def is_fresh(self) -> bool:
        """Whether nothing has been done in it, so that another session may take its place."""
        return not (self.steps or self.holds_an_answer or (self.open and self.open.had_help))
