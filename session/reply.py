"""What every turn returns."""

from dataclasses import asdict, dataclass, field, fields
from typing import Any, Literal, NamedTuple

from weakspot.engine.offers import Offer
from weakspot.engine.order import QuestionKind
from weakspot.session.events import Event
from weakspot.session.options import SessionOptions
from weakspot.trackers.markup import escape
from weakspot.trackers.model import Result
from weakspot.tutor.written import Level

RemarkKind = Literal["met", "missing", "contradicted", "quote", "other"]
Awaited = Literal["learner", "wording"] | None  # to be ready after a miss; from the assistant


@dataclass
class ExerciseParts:
    """The parts of a worked exercise's text, for a front end that lays them out."""

    title: str
    wording: str
    asks: list[str]  # of the steps so far, and of the open one
    answers: list[str]
    steps: int
    wants_entry: bool = False  # the open step asks for a journal entry, and not a figure

    @property
    def step_lines(self) -> list[str]:
        """A line of Markdown for each finished step, with the learner's answer, and one for the open step."""
        answers = ["; ".join(filter(None, map(str.strip, one.split("\n")))) for one in self.answers]
        pairs = zip(self.asks, answers, strict=False)
        done = [f"{n}. {ask} **{escape(given)}**" for n, (ask, given) in enumerate(pairs, 1)]
        return done + [f"Step {len(done) + 1} of {self.steps}: {ask}" for ask in self.asks[len(done) :]]


@dataclass
class Question:
    """The question that is being asked."""

    token: str
    number: int | None  # None for a probe or a drill card; a comeback has the latest first try's
    point: str
    kind: QuestionKind
    text: str
    label: str  # its kind and topic, in words
    hint: str | None
    words: str | None  # the learner's answer, once it is stored
    written: bool = False  # by a model
    exercise: ExerciseParts | None = None
    undone: bool = False  # its mark or skip was taken back
    eased: bool = False  # it took the place of a harder question, so a right answer counts as weak

    @property
    def title(self) -> str:
        return question_title(self.kind, self.number)

    @property
    def actions(self) -> list[str]:
        """The calls to offer, besides an answer or its mark."""
        is_open = {"hint": not self.hint and self.words is None, "skip": True, "void": self.written}
        return [name for name in is_open if is_open[name]]


def question_title(kind: QuestionKind, number: int | None) -> str:
    """Such as `Question 3`, or `Probe`."""
    return {"comeback": "Another try", "probe": "Probe", "drill": "Drill card"}.get(
        kind, f"Question {number}"
    )


class Remark(NamedTuple):
    """A line under a key."""

    text: str
    kind: RemarkKind = "other"


@dataclass
class KeyJson:
    """What the answer to a question is marked against."""

    answer: str
    source: str
    note: str  # from the point's weak spot
    why: list[str] = field(default_factory=list)  # the criteria, a model's findings, and the source's words
    suggested: Result | None = None  # by a model
    criteria: list[str] = field(default_factory=list)  # what a right answer must say
    by_line: bool = False  # a recall point's: the criteria are the answer's lines, for the learner to tick
    findings: list[str] = field(default_factory=list)  # for each criterion, once any have been given


@dataclass
class Key(KeyJson):
    """A key, with what a front end needs to lay it out."""

    is_a_models: bool = False  # its words are, and not the row's
    remarks: list[Remark] = field(default_factory=list)  # the lines of `why`, each with its kind
    matched: list[int] = field(default_factory=list)  # the labels that were typed exactly, by their numbers

    @property
    def first_ticks(self) -> list[str]:
        """The findings that a learner who ticks its lines starts from. It is empty if nothing is known."""
        lines = range(1, len(self.criteria) + 1) if self.matched else ()
        return [*self.findings] or ["met" if line in self.matched else "missing" for line in lines]


@dataclass
class Marked:
    """The answer that this turn saved."""

    question: Question
    key: Key
    result: Result
    outcome: str  # whether it was saved, and when the point comes back
    detail: str  # the same, for beside a badge that says whether it was saved
    is_key_unseen: bool = False  # the mark came with the answer
    is_taught: bool = False  # it is a miss that has a lesson

    @property
    def needs_a_look(self) -> bool:
        """Whether to show the key before the next question."""
        is_worth_seeing = self.result == "missed" or bool(self.key.suggested or self.question.exercise)
        return self.is_key_unseen and is_worth_seeing


@dataclass
class Progress:
    """How far the session is through its first tries."""

    done: int
    length: int
    due: int  # re-tests still waiting


@dataclass
class Summary:
    """What a session came to."""

    asked: int  # first tries, which the next four add up to
    correct: int
    easy: int
    weak: int
    missed: int
    comebacks: int
    skipped: int
    queued: int
    due: int
    new: int
    lines: list[str]
    report: int | None = None  # a mock's, by the number under which `paper` shows it


@dataclass
class TodaysPlan:
    """What is left of today's plan for an exam."""

    exam: str
    days_left: int
    new: int
    due: int


@dataclass
class PointBrief:
    """What an assistant needs to word a point's question, to mark its answer and to probe it."""

    point: str
    kind: QuestionKind
    question: str  # the row's own
    key: list[str]  # its answer, or each line of a recall point's
    passage: str
    earlier: list[str]  # wordings and probes
    mistake: str
    style: list[str]  # of a mock's first question: some from the subject's past papers


@dataclass
class Lesson:
    """What a learner is given after a miss."""

    mistake: str
    section: str  # the course's words, in Markdown. Empty if the row has no source that bears it out
    source: str


@dataclass
class Wanted:
    """What an examining assistant's next call is to bring."""

    findings: int = 0  # how many, or none if a result is wanted
    probe: Literal["yes", "if in doubt", "no"] = "no"  # should the answer be right
    wording: str = ""  # of this point
    is_wording_due: bool = False  # the point has been asked before, so its own question will not do
    level: Level | None = None
    is_mock: bool = False


@dataclass
class ReplyJson:
    """The part of a reply that is sent as JSON."""

    say: str
    question: Question | None = None
    key: KeyJson | None = None
    result: Result | None = None
    saved: Literal["written", "practice", "queued"] | None = None
    summary: Summary | None = None
    progress: Progress | None = None
    offer: Offer = None  # the session to suggest as the default choice
    notes: list[str] = field(default_factory=list)  # the news in `say`, for a front end that lays it out
    plan: TodaysPlan | None = None  # at a session's start and end, if an exam is ahead
    steps: list[dict[str, Any]] = field(default_factory=list)  # the marks of the exercise that was just saved
    shuffled: bool = False  # and so should be the session that follows, or is offered in its place
    awaits: Awaited = None  # when an assistant examines, and no question is open yet
    briefs: list[PointBrief] = field(default_factory=list)  # for it, of the questions to come
    refused: list[str] = field(default_factory=list)  # why, for each of its drafts that failed the checks


@dataclass
class Reply(ReplyJson):
    """A whole reply, as the Python API returns it."""

    key: Key | None = None
    # Never sent: when a miss comes straight back, its key is the open question's.
    marked: Marked | None = None
    scope: dict[str, str] = field(default_factory=dict)  # the topic and the tag that `start` was given
    news: str = ""  # all that `say` has before the open question
    options: SessionOptions = field(default_factory=SessionOptions)  # whose `for_next` begins another session
    may_undo: bool = False
    may_adjust: bool = False  # a model can ask the open question harder or easier
    wanted: Wanted | None = None  # if an assistant examines

    def __post_init__(self) -> None:
        # These are no fields, so that `asdict` of a reply is still fit for JSON.
        self.events: list[Event] = []  # what `notes` tells of
        self.note_events: list[Event] = []  # one for each note

    @property
    def best_offer(self) -> Offer:
        """Another name for `offer`."""
        return self.offer

    def sent(self) -> ReplyJson:
        """The part of it that is sent as JSON."""
        sent = ReplyJson(**_fields_of(ReplyJson, self))
        sent.key = self.key and KeyJson(**_fields_of(KeyJson, self.key))
        return sent

    def to_json(self) -> dict[str, Any]:
        return asdict(self.sent())


def _fields_of(base: type, value: object) -> dict[str, Any]:
    return {one.name: getattr(value, one.name) for one in fields(base)}
