"""The calls by which a learner is examined and taught, besides those of a plain session."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, get_args

from weakspot.home.clock import At
from weakspot.home.errors import Refusal
from weakspot.home.messages import advising, arising_in
from weakspot.home.places import SubjectName
from weakspot.session.actions import carry_on, open_question, turn_at
from weakspot.session.answering import GivenMark, take_answer, take_mark
from weakspot.session.questions import new_token, probe_after
from weakspot.session.reply import Lesson, Reply
from weakspot.session.state import Examiner, OpenQuestion, SessionStep
from weakspot.session.turn import Drafts, Turn
from weakspot.trackers.model import Result, Tracker
from weakspot.tutor.written import Level, Teaching
from weakspot.writer.save import checked

_WHOLE_SECTION_LETTERS = 2500


class Taught(NamedTuple):
    """The last answer that was marked, with all that teaches it."""

    question: OpenQuestion
    lesson: Lesson
    can_explain: bool  # a model is set, to give another explanation or an example

    @property
    def has_more_than_the_key(self) -> bool:
        return bool(self.lesson.section) or self.can_explain


def examine(
    subject: SubjectName,
    *,
    words: str | None = None,
    result: Result | None = None,
    findings: Sequence[str] = (),
    note: str | None = None,
    probe: Mapping[str, Any] | None = None,
    wordings: Mapping[str, Any] | None = None,
    level: Level | None = None,
    question: str | None = None,
    at: At = None,
) -> Reply:
    """An assistant's whole turn: the learner's words, their mark, and drafts of what is to be asked next.

    With neither words nor a mark, it goes on to the next question.
    """
    given = GivenMark(result and checked(result), findings, note)
    _check(level)
    with turn_at(subject, at) as turn:
        session, is_taking_over = turn.session, not turn.session.examiner
        examiner = session.examiner = session.examiner or Examiner()
        session.level, turn.drafts = level or session.level, Drafts(probe, wordings or {})
        if words is not None:
            return _with_its_brief(turn, take_answer(turn, words, given, question))
        if result or findings:
            return take_mark(turn, given, question)
        if session.ended:
            open_question(turn)  # which refuses
        if session.open and (level or is_taking_over):
            _take_back(turn, examiner, open_question(turn, question), level)
        examiner.moved_past = session.steps[-1].question.token if session.steps else ""
        turn.is_going_on = not (is_taking_over or level)
        return _with_its_brief(turn, carry_on(turn))


def adjust(subject: SubjectName, level: Level, *, question: str | None = None, at: At = None) -> Reply:
    """Have the configured model ask the open question, and those after it, harder or easier."""
    _check(level)
    with turn_at(subject, at) as turn:
        asked, session = open_question(turn, question), turn.session
        if not asked.can_be_reworded:
            raise Refusal("usage", f"This can't be made {level}. Ask again at the next question.")
        tracker = _tracker_with(turn, asked)
        _require_a_model(turn, f"make a question {level}")
        from weakspot.session.live import probe_now, worded_now  # here, for the clients are slow to import

        session.level = level
        if asked.pick.kind != "probe":
            session.open = worded_now(turn, tracker, asked.pick)
            session.open.is_eased = asked.had_help or level == "easier"
        elif probe := probe_now(turn, tracker, session.steps[-1].question):
            session.steps[-1].question.live_probe = probe
            session.open = probe_after(session.steps[-1].question, [probe])
        else:
            raise Refusal("model", "The model found no other probe in the material. You can skip this one.")
        return carry_on(turn)


def lesson(subject: SubjectName, *, question: str | None = None, at: At = None) -> Taught:
    """What was wrong with the last answer, and its section of the course. It changes nothing."""
    from weakspot.session.grounds import lesson_of  # here, so that other turns skip the course's files

    with turn_at(subject, at) as turn:
        step = _last_marked(turn, question)
        found = lesson_of(turn, _tracker_with(turn, step.question), step, _WHOLE_SECTION_LETTERS)
        return Taught(step.question, found, turn.settings.has_model)


def explain(subject: SubjectName, how: Teaching, *, question: str | None = None, at: At = None) -> str:
    """The configured model's own explanation of the last answer's point, or an example. It is never a key."""
    with turn_at(subject, at) as turn:
        marked = _last_marked(turn, question).question
        tracker = _tracker_with(turn, marked)
        _require_a_model(turn, "explain it another way")
        from weakspot.session.live import taught_now

        marked.explanations.append(taught_now(turn, tracker, marked, how))
        turn.store()
        return marked.explanations[-1]


def _take_back(turn: Turn, examiner: Examiner, asked: OpenQuestion, level: Level | None) -> None:
    """Close the open question so that the assistant can word it, unless the learner has begun on it."""
    session, is_begun = turn.session, asked.words is not None or asked.work
    is_as_the_row_has_it = not (asked.pooled or asked.hint or asked.pick.kind == "probe")
    if is_begun or not (level or is_as_the_row_has_it):
        if not level:
            asked.token = new_token()  # so that any other screen starts again, and takes the session back
        return
    session.open = None
    if asked.pick.kind != "probe":
        examiner.eased = asked.pick.point if asked.had_help or level == "easier" else ""
        return
    session.steps[-1].question.live_probe = None
    if not turn.drafts.probe:
        turn.refused.append(f"The open question is a probe: give a `probe` that is {level}.")


def _with_its_brief(turn: Turn, reply: Reply) -> Reply:
    """An answer that waits for its mark is stored, so its passage can be given, to probe from."""
    asked, tracker = turn.session.open, turn.tracker
    if asked and reply.key and tracker and asked.pick.point in tracker.points and not asked.work:
        from weakspot.session.grounds import brief_of

        reply.briefs = [*filter(None, [brief_of(turn, tracker, asked.pick)]), *reply.briefs]
    return reply


def _last_marked(turn: Turn, token: str | None) -> SessionStep:
    marked = [step for step in turn.session.steps if step.record]
    if not marked or turn.session.holds_back:
        raise Refusal("no-mark", "no answer has been marked in this session yet, so there is none to explain")
    if token not in (None, marked[-1].question.token):
        raise Refusal("stale-question", "that is not the question last marked")
    return marked[-1]


def _tracker_with(turn: Turn, asked: OpenQuestion) -> Tracker:
    if not (tracker := turn.read()):
        assert turn.unreadable
        raise turn.unreadable
    if asked.pick.point not in tracker.points:
        raise Refusal(
            "unknown-point", arising_in(tracker.path, f"{asked.pick.point} is no longer in the tracker")
        )
    return tracker


def _require_a_model(turn: Turn, to: str) -> None:
    if not turn.settings.has_model:
        raise Refusal(
            "no-model",
            advising(f"It takes a model to {to}", "see `weakspot config`.", "choose one in Settings."),
        )


def _check(level: Level | None) -> None:
    if level not in (None, *get_args(Level)):
        raise Refusal("usage", "the level is harder or easier")
