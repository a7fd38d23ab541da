"""Handing a paper in and marking it: code first, then a model or the assistant, and then the learner."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal, NamedTuple

from weakspot.app.papers import open_sitting
from weakspot.home.clock import At, local_time
from weakspot.home.errors import Refusal
from weakspot.home.places import Subject, SubjectName
from weakspot.home.settings import Settings, usable_settings
from weakspot.material.figures.sections import MOST_FIGURES
from weakspot.points.courses import course_of
from weakspot.points.papers.paper import PaperQuestion
from weakspot.points.papers.printing import figures_to_send
from weakspot.points.papers.ties import TaughtMatter
from weakspot.session.papers.closing import close_sitting
from weakspot.session.papers.marking import award_by_code, award_from, criteria_of, given_award
from weakspot.session.papers.report import Award, ExamReport, stored_reports
from weakspot.session.papers.sitting import PaperSitting, store_sitting
from weakspot.session.papers.solving import Solved, solving_task
from weakspot.session.spoilers import require_no_question
from weakspot.trackers.markup import printable
from weakspot.trackers.read import read_tracker
from weakspot.tutor.tasks import Task
from weakspot.tutor.verdicts import ON_A_PAPER

_TASKS_AT_ONCE, _LONGEST_NOTE_LETTERS = 8, 200
_NEEDS_FIGURE = "there is no mark scheme for it, and no model has seen its figure"


class AnswerToMark(NamedTuple):
    question: PaperQuestion
    words: str
    suggestion: Award | None


@dataclass(frozen=True)
class PaperMarks:
    """What a marker hands in, each by its question's label."""

    solutions: Mapping[str, Any] = field(default_factory=dict)  # the assistant's replies to the tasks
    findings: Mapping[str, Sequence[str]] = field(default_factory=dict)  # one for each criterion
    marks: Mapping[str, float] = field(default_factory=dict)  # the learner's own, or part marks
    notes: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class MarkingStep:
    # At `model`, nothing is waited for: each further call has the configured model do one task.
    stage: Literal["model", "solve", "mark", "done"]
    token: str
    left: int = 0  # tasks or answers
    tasks: Mapping[str, Task[Solved]] = field(default_factory=dict)  # the assistant's next ones
    to_mark: Sequence[AnswerToMark] = ()
    model_failure: str = ""
    report: ExamReport | None = None
    number: int = 0  # of the report
    rubric: str = ON_A_PAPER  # by which an assistant marks

    @property
    def for_the_assistant(self) -> list[AnswerToMark]:
        """The answers whose keys are words. Only the learner can mark against a picture."""
        return [one for one in self.to_mark if criteria_of(one.question)]


def mark_paper(
    name: SubjectName,
    given: PaperMarks | None = None,
    *,
    hand_in: bool = False,
    by_assistant: bool = False,
    token: str | None = None,
    at: At = None,
) -> MarkingStep:
    """Take what is given, and say what the marking needs next. With the last mark, the report is made."""
    with open_sitting(name, token) as (subject, sitting):
        require_no_question(subject, at)
        marking = _Marking(subject, sitting, usable_settings()[0], by_assistant)
        if not sitting.is_handed_in:
            if not hand_in:
                raise Refusal("paper-open", "the paper has not been handed in, so it can't be marked yet")
            marking.hand_in(sitting.elapsed(local_time(at)))
        elif given:
            marking.take(given)
        elif marking.for_the_model:
            marking.ask_the_model()
        for one in sitting.unmarked:
            if award := award_by_code(one, sitting.words(one.label)):
                sitting.awards[one.label] = award
        store_sitting(subject, sitting)
        if step := marking.waiting():
            return step
        report = close_sitting(subject, sitting, local_time(at))
        number = [one.id for one in stored_reports(subject)].index(report.id) + 1
        return MarkingStep(
            "done", sitting.id, model_failure=sitting.model_failure, report=report, number=number
        )


@dataclass
class _Marking:
    subject: Subject
    sitting: PaperSitting
    settings: Settings
    by_assistant: bool

    @cached_property
    def taught(self) -> TaughtMatter:
        tracker = read_tracker(self.subject)
        return TaughtMatter(course_of(self.subject, tracker), tracker, self.sitting.paper)

    @property
    def for_the_model(self) -> list[str]:
        """The label of each task that the configured model has left: solving first, and then marking."""
        sitting = self.sitting
        if (
            self.by_assistant
            or not self.settings.has_model
            or sitting.model_failure
            or sitting.records is not None
        ):
            return []
        tried = {*sitting.suggestions, *sitting.left_to_learner}
        markable = [one.label for one in sitting.unmarked if criteria_of(one) and one.label not in tried]
        return [*sitting.unsolved, *(markable if self.settings.marker != "self" else ())]

    def hand_in(self, seconds: int) -> None:
        self.sitting.seconds = seconds
        for one in self.sitting.paper.questions:
            near = self.taught.near_to(one)
            no_key = _NEEDS_FIGURE if not one.key and one.needs_figure else one.no_key
            self.sitting.put(replace(one, tie=near.tie, no_key=no_key))
            if near.passages and (one.key or not one.needs_figure or self._figures(one)):
                self.sitting.unsolved[one.label] = ""

    def take(self, given: PaperMarks) -> None:
        sitting = self.sitting
        for name, reply in given.solutions.items():
            if (label := sitting.question(name).label) in sitting.unsolved:
                self._settle(self._task(label).accept_json(reply))
        findings, marks, notes = (self._by_label(one) for one in (given.findings, given.marks, given.notes))
        for one in (one for one in sitting.unmarked if one.label in {*findings, *marks}):
            note = " ".join(printable(notes.get(one.label, "")).split())[:_LONGEST_NOTE_LETTERS]
            is_assistants = self.by_assistant and one.label in findings
            suggested = sitting.suggestions.get(one.label)
            if one.label in marks:
                note = note or (suggested.note if suggested else "")
                award = given_award(one, marks[one.label], "assistant" if is_assistants else "learner", note)
            else:
                award = award_from(
                    one, findings[one.label], "assistant" if is_assistants else "learner", note
                )
            sitting.awards[one.label] = award

    def ask_the_model(self) -> None:
        """One task. A bad reply affects only its question, and any other failure ends the model's part."""
        from weakspot.tutor.failures import ModelFailure  # here, for httpx2 is slow to import
        from weakspot.tutor.marking import mark_answer
        from weakspot.tutor.model import ask
        from weakspot.tutor.sight import can_see

        sitting, label = self.sitting, self.for_the_model[0]
        question, is_solving = sitting.question(label), label in sitting.unsolved
        try:
            if is_solving:
                task = self._task(label)
                if (
                    question.needs_figure
                    and not question.key
                    and not (task.pictures and can_see(self.settings))
                ):
                    del sitting.unsolved[label]
                else:
                    self._settle(ask(self.settings, task))
                return
            verdict = mark_answer(
                self.settings, question.in_full, criteria_of(question), sitting.words(label)
            )
            award = award_from(
                question, verdict.findings, "model", verdict.reason if verdict.is_explained else ""
            )
            (sitting.awards if self.settings.marker == "model" else sitting.suggestions)[label] = award
        except ModelFailure as failure:
            if not failure.is_about_the_reply:
                sitting.model_failure = str(failure)
            elif is_solving:
                self._settle(Solved(question, str(failure)))
            else:
                sitting.left_to_learner.append(label)

    def waiting(self) -> MarkingStep | None:
        """The step that the marking has reached, or None if nothing is left."""
        sitting = self.sitting
        if left := self.for_the_model:
            return MarkingStep("model", sitting.id, len(left))
        if self.by_assistant and sitting.unsolved and sitting.records is None:
            return MarkingStep("solve", sitting.id, len(sitting.unsolved), dict(self._next_tasks()))
        if to_mark := list(self._answers_to_mark()):
            return MarkingStep("mark", sitting.id, len(to_mark), {}, to_mark, sitting.model_failure)
        return None

    def _next_tasks(self) -> Iterator[tuple[str, Task[Solved]]]:
        """As many as an assistant is given at once, with no more pictures than a reply holds."""
        pictures = set[str]()
        for label in [*self.sitting.unsolved][:_TASKS_AT_ONCE]:
            pictures.update((task := self._task(label)).pictures)
            if len(pictures) > MOST_FIGURES:
                return
            yield label, task

    def _answers_to_mark(self) -> Iterator[AnswerToMark]:
        for one in self.sitting.unmarked:
            yield AnswerToMark(one, self.sitting.words(one.label), self.sitting.suggestions.get(one.label))

    def _task(self, label: str) -> Task[Solved]:
        question = self.sitting.question(label)
        return solving_task(
            question,
            self.taught.near_to(question, self.sitting.sought.get(label, "")),
            self.sitting.unsolved[label],
            self._figures(question),
        )

    def _figures(self, question: PaperQuestion) -> list[bytes]:
        """Those that are sent, as they are only to work out a key."""
        is_sent = not question.key and (self.by_assistant or self.settings.sends_pictures)
        return figures_to_send(self.subject, question) if is_sent else []

    def _settle(self, solved: Solved) -> None:
        """A reply that fails the checks may be tried once more, and so may one that asks for a search."""
        question, unsolved = solved.question, self.sitting.unsolved
        if solved.look_for and question.label not in self.sitting.sought:
            self.sitting.sought[question.label] = solved.look_for[:_LONGEST_NOTE_LETTERS]
            return
        if solved.fault and not unsolved[question.label]:
            unsolved[question.label] = solved.fault
            return
        del unsolved[question.label]
        cause = "there is no mark scheme for it, and a model's answer was not borne out by the material"
        self.sitting.put(replace(question, no_key=cause) if solved.fault and not question.key else question)

    def _by_label(self, given: Mapping[str, Any]) -> dict[str, Any]:
        return {self.sitting.question(name).label: value for name, value in given.items()}
