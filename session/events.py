"""What can happen in a turn, as data. `wording` makes the sentences, and nothing reads those back."""

from collections import Counter
from datetime import date
from enum import Enum, auto
from pathlib import Path
from typing import Literal, NamedTuple

from weakspot.engine.days import Now
from weakspot.engine.future_dates import FutureDates
from weakspot.engine.order import Pick, Plan
from weakspot.engine.overview import Overview
from weakspot.engine.pacing import DayPlan
from weakspot.session.state import OpenQuestion
from weakspot.trackers.model import Point, Result
from weakspot.trackers.problems import Problem
from weakspot.writer.records import Record
from weakspot.writer.save import Drained


class Notice(Enum):
    """The events that need no details."""

    NO_SESSION = auto()
    RESUMED = auto()
    RESUMED_OTHER_KIND = auto()  # than the one that was asked for
    ANSWER_LEFT_UNMARKED = auto()  # on an earlier day
    EXERCISE_LEFT_HALF_DONE = auto()  # on an earlier day
    ANSWER_LEFT_HALF_TYPED = auto()  # on an earlier day
    EXERCISE_ABANDONED = auto()
    NOT_AN_ANSWER = auto()
    FIRST_ANSWER_STANDS = auto()
    VOIDED = auto()
    MOCK_HANDED_IN = auto()


class Opened(NamedTuple):
    subject: str
    plan: Plan
    waiting: Overview
    now: Now
    today: DayPlan | None
    is_backlog: bool
    due_elsewhere: int  # re-tests outside the session's topic or tag


class GapsListed(NamedTuple):
    """What the tracker says under Coverage that it lacks."""

    gaps: list[str]


class AwaitingJudgement(NamedTuple):
    """Points or links that are not asked until the learner has looked at them."""

    what: Literal["unverified", "proposals"]
    number: int
    argument: str  # the subject, as a command takes it


class ProblemsFound(NamedTuple):
    path: Path
    problems: list[Problem]
    argument: str = ""  # set if only the first is to be told, since `check` lists the rest


class DatedAhead(NamedTuple):
    """Rows that take no answer, because a wrong clock has dated them in the future."""

    found: FutureDates
    argument: str


class FileKept(NamedTuple):
    what: Literal["longer tracker", "damaged session"]
    path: Path


class CopiesJoined(NamedTuple):
    """A session began by joining copies of the tracker that differed only in their answers."""

    copies: list[Path]  # none, if git's markers were joined
    answered: list[str]
    guessed: list[str]
    argument: str


class LeftToJoin(NamedTuple):
    """A conflict copy, or answers that the tracker lacks, which a session did not join unasked."""

    path: Path
    problems: list[Problem]


class CaughtUp(NamedTuple):
    """Another device's history had answers that the tracker lacked."""

    points: list[str]


class Skipped(NamedTuple):
    pick: Pick


class Undone(NamedTuple):
    pick: Pick


class StepUndone(NamedTuple):
    number: int


class AlreadyMarked(NamedTuple):
    result: Result


class PassedOver(NamedTuple):
    """The open question's row was deleted or set aside."""

    point: str


class AskedWithoutFigures(NamedTuple):
    point: str
    cause: str


class Obstacle(NamedTuple):
    """Something could not be done. The cause is in the words of the part that refused."""

    to: Literal["read", "undo", "undo now", "take step", "use model", "write questions", "mark by model"]
    cause: str


class AgreementNeeded(NamedTuple):
    host: str


class FoldersUnread(NamedTuple):
    """The tracker names them outside its own folder, and the learner has not agreed to them."""

    folders: list[Path]
    argument: str


class HeldMarkSaved(NamedTuple):
    """A mock's answer that needed no look from the learner."""

    question: OpenQuestion
    result: Result


class WeakPrerequisites(NamedTuple):
    missed: str
    rows: list[Point]
    open_answer: str | None  # which their cues must not give away


Event = (
    Notice
    | Opened
    | GapsListed
    | AwaitingJudgement
    | ProblemsFound
    | DatedAhead
    | FileKept
    | CopiesJoined
    | LeftToJoin
    | CaughtUp
    | Drained  # answers from earlier turns were retried
    | Skipped
    | Undone
    | StepUndone
    | AlreadyMarked
    | PassedOver
    | AskedWithoutFigures
    | Obstacle
    | AgreementNeeded
    | FoldersUnread
    | HeldMarkSaved
    | WeakPrerequisites
)


class MarkSaved(NamedTuple):
    """What became of a mark, and when its point is asked again."""

    record: Record
    help: Literal["a hint", "an easier question"] | None
    now: Now | None = None  # None if the tracker can't be read
    exam: date | None = None
    comeback: Literal["now", "later"] | None = None
    due: date | None = None


class ModelUse(NamedTuple):
    written: int
    asked: int
    tokens_today: int
    daily_tokens: int


class SummedUp(NamedTuple):
    """What a session came to."""

    plan: Plan
    is_empty: bool
    first_tries: Counter[Result]
    comebacks: int
    skipped: int
    by_topic: dict[str, list[bool]]  # of a mock: whether each answer was right
    weak_spots: list[Point]
    mistakes: dict[str, str]  # their notes, by point
    probes: Counter[bool]  # by whether they held
    queued: int
    model_use: ModelUse | None
    waiting: Overview
    now: Now
    exam: date | None
    today: DayPlan | None
    due_elsewhere: int
    unmarked: int = 0  # a mock's answers, when its marking was ended early
