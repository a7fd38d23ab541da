"""The open session, as it is kept between turns. Read with the standard library, for speed."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Any, NamedTuple

from weakspot.engine.order import Asked, Pick, Plan
from weakspot.engine.overview import Overview
from weakspot.engine.questions import Posed
from weakspot.home.errors import Refusal
from weakspot.home.places import Subject
from weakspot.trackers.dates import read_date, write_date
from weakspot.trackers.model import Result
from weakspot.trackers.window import Window
from weakspot.tutor.written import Criterion, Verdict, WrittenQuestion, asking_from, criteria_from
from weakspot.writer.disk import replace_file
from weakspot.writer.records import Record, from_fields

_FORMAT = 1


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


@dataclass(eq=False, repr=False)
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


@dataclass(eq=False, repr=False)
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


@dataclass(eq=False, repr=False)
class SessionStep:
    """A question that has been marked or skipped."""

    question: OpenQuestion
    record: Record | None  # None for a skip

    @property
    def result(self) -> Result | None:
        return self.record.result if self.record else None


@dataclass(eq=False, repr=False)
class Focus:
    """What lets a turn read only part of the tracker."""

    window: Window
    day: str
    hidden: Overview  # of the rows outside the window
    length: int  # the plan's, or less if there is less to ask
    reach: list[str] = field(default_factory=list)  # the rows that the session could still ask
    cards: list[DrillCard] | None = None  # the drill bank, once it is needed


@dataclass(eq=False, repr=False)
class Session:
    """All that one turn leaves for the next."""

    day: str
    plan: Plan
    steps: list[SessionStep] = field(default_factory=list)
    open: OpenQuestion | None = None
    in_flight: Record | None = None  # stored before the writer is called, so that a kill can't lose track
    focus: Focus | None = None
    closing: bool = False  # left from an earlier day, and open only until its stored answer is marked
    ended: bool = False  # kept afterwards, so that the last mark can still be undone
    knows_of_trouble: bool = False  # with the model
    held: list[OpenQuestion] = field(default_factory=list)  # a mock's answers, until their marks
    is_marking: bool = False  # a mock, once it has no more questions

    @property
    def asked(self) -> list[Asked]:
        return [
            Asked(step.question.pick, step.result) for step in self.steps if not step.question.pick.is_aside
        ]

    @property
    def holds_back(self) -> bool:
        return self.plan.is_mock and not self.is_marking

    @property
    def awaits_mark(self) -> bool:
        return self.open is not None and self.open.words is not None

    @property
    def holds_an_answer(self) -> bool:
        """To the open question, to some of its steps, or in a mock."""
        return self.awaits_mark or bool(self.held) or bool(self.open and self.open.steps_so_far)

    def lasts_into(self, day: date) -> bool:
        """One from an earlier day does only while it holds an answer."""
        return self.day == day.isoformat() or self.holds_an_answer

    @property
    def is_fresh(self) -> bool:
        """Nothing has been done in it, so another session may take its place."""
        return not (self.steps or self.holds_an_answer or (self.open and self.open.hint))


def store(subject: Subject, session: Session) -> None:
    text = json.dumps({"format": _FORMAT, **vars(session)}, ensure_ascii=False, default=_as_json)
    replace_file(subject.session, text.encode(errors="replace"))


def _as_json(value: Any) -> Any:
    """`asdict` would copy every step of the session first, twice a turn."""
    return write_date(value) if isinstance(value, date) else vars(value)


def load(subject: Subject) -> Session | None:
    try:
        fields = json.loads(subject.session.read_bytes())
        if fields.pop("format") != _FORMAT:
            raise Refusal("newer-format", f"{subject.session}:1: a newer Weakspot wrote this; upgrade")
        return _session(fields)
    except FileNotFoundError:
        return None
    except (ValueError, KeyError, TypeError, AttributeError):
        cause = "the open session can't be read, though every saved answer is safe"
        raise Refusal("damaged-session", f"{subject.session}:1: {cause}; start a new one") from None


def _session(fields: dict[str, Any]) -> Session:
    parts: dict[str, Any] = {
        "plan": Plan(*fields["plan"]),
        "steps": [SessionStep(_open(step["question"]), _record(step["record"])) for step in fields["steps"]],
        "open": fields["open"] and _open(fields["open"]),
        "held": [*map(_open, fields["held"])],
        "in_flight": _record(fields["in_flight"]),
        "focus": fields["focus"] and _focus(fields["focus"]),
    }
    return Session(**fields | parts)


def _focus(fields: dict[str, Any]) -> Focus:
    hidden = Overview(*fields["hidden"])._replace(next_due=read_date(fields["hidden"][-1] or ""))
    cards = fields["cards"] and [DrillCard(*card) for card in fields["cards"]]
    return Focus(Window(*fields["window"]), fields["day"], hidden, fields["length"], fields["reach"], cards)


def _open(fields: dict[str, Any]) -> OpenQuestion:
    parts: dict[str, Any] = {
        "pick": Pick(*fields["pick"]),
        "posed": Posed(*fields["posed"]),
        "criteria": criteria_from(fields["criteria"]),
        "probes": [*map(asking_from, fields["probes"])],
        "verdict": fields["verdict"] and Verdict(*fields["verdict"]),
        "work": (work := fields["work"])
        and ExerciseWork(**work | {"marks": [StepMark(*one) for one in work["marks"]]}),
    }
    return OpenQuestion(**fields | parts)


def _record(fields: dict[str, Any] | None) -> Record | None:
    return from_fields(fields) if fields else None
