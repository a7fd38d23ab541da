"""What a learner can do besides answering, and the steps that every call on an open session shares."""

from collections.abc import Iterator
from contextlib import contextmanager

from weakspot.engine.pictured_keys import is_in_picture
from weakspot.engine.questions import hint_for
from weakspot.home.clock import At, local_time
from weakspot.home.errors import Refusal
from weakspot.home.messages import advising
from weakspot.home.places import Subject, SubjectName
from weakspot.session import saving, storage
from weakspot.session.events import Notice, Skipped, StepUndone, Undone
from weakspot.session.next_question import advance
from weakspot.session.questions import new_token, own_question
from weakspot.session.reply import Reply
from weakspot.session.reply_builder import build_reply
from weakspot.session.state import OpenQuestion, SessionStep
from weakspot.session.turn import Turn, guarded
from weakspot.trackers.model import Result
from weakspot.writer.save import checked


def hint(subject: SubjectName, *, question: str | None = None, at: At = None) -> Reply:
    """Show a hint, after which a right answer counts as weak."""
    with turn_at(subject, at) as turn:
        if turn.recovered:
            return move_on(turn)
        asked = open_question(turn, question)
        if asked.words is not None:
            raise Refusal(
                "answered", advising("it is too late for a hint, as the answer is stored", "give it a `mark`")
            )
        if asked.work:
            from weakspot.session.exercises import hint_for_step

            asked.hint, asked.work.hinted_step = hint_for_step(asked.work), len(asked.work.answers)
        elif is_in_picture(asked.posed.expected):
            raise Refusal("usage", "there is no hint for this question, since its key is a picture")
        else:
            asked.hint = hint_for(asked.posed)
        return carry_on(turn)


def skip(subject: SubjectName, *, question: str | None = None, at: At = None) -> Reply:
    """Pass over the open question, saving and counting nothing."""
    with turn_at(subject, at) as turn:
        if turn.recovered:
            return move_on(turn)
        pick = open_question(turn, question).pick
        saving.pass_over(turn)
        turn.events.append(Skipped(pick))
        return carry_on(turn)


def undo(subject: SubjectName, *, question: str | None = None, at: At = None) -> Reply:
    """Take back the last mark, skip or step of an exercise, and open that question again.

    `question` is the token of the one that is open now, or empty if the session has ended.
    """
    with turn_at(subject, at) as turn:
        asked = turn.session.open
        if not turn.recovered and question not in (None, asked.token if asked else ""):
            raise Refusal("stale-question", "the session has moved on, so nothing was undone")
        if not turn.recovered and asked and asked.work and asked.work.answers and asked.words is None:
            asked.work.answers.pop()
            asked.token, asked.work.last_token = new_token(), ""
            turn.events.append(StepUndone(len(asked.work.answers) + 1))
        elif turn.session.holds_back and turn.session.held:
            saving.take_back_held(turn)
        elif not (turn.recovered and asked):  # or else a killed undo has just been finished
            if not turn.session.steps:
                raise Refusal("nothing-to-undo", "Nothing has been marked or skipped in this session yet.")
            saving.undo_step(turn)
        return carry_on(turn)


def overrule(
    subject: SubjectName,
    result: Result,
    *,
    note: str | None = None,
    question: str | None = None,
    at: At = None,
) -> Reply:
    """Replace the last mark, whoever gave it."""
    checked(result)
    with turn_at(subject, at) as turn:
        token = _last_marked(turn, question).question.token
        if not mark_stands(turn.session.steps[-1].result, result, note):
            _take_back(turn, token)
            saving.save_mark(turn, result, note)
        return move_on(turn)


def mark_stands(saved: Result | None, given: str, note: str | None) -> bool:
    """Whether to overrule in this way would change nothing. The same mark with a note is saved afresh."""
    return given == saved and not note


def void(subject: SubjectName, *, last: bool = False, question: str | None = None, at: At = None) -> Reply:
    """Throw out the open question, or the one just marked. It leaves no mark, and is not asked again.

    The row's own question takes its place, unless the key has been shown.
    """
    with turn_at(subject, at) as turn:
        session = turn.session
        if last or any(step.record and step.question.token == question for step in session.steps[-1:]):
            _take_back(turn, _last_marked(turn, question).question.token)
        asked = open_question(turn, question)
        if turn.tutor:
            turn.tutor.use_up(asked, "voided")
        tracker = turn.read()
        if asked.pooled and asked.words is None and tracker and asked.pick.point in tracker.points:
            session.open = own_question(tracker, asked.pick)
        else:
            saving.pass_over(turn)
        turn.events.append(Notice.VOIDED)
        return carry_on(turn)


@contextmanager
def turn_at(subject: SubjectName, at: At) -> Iterator[Turn]:
    """A turn at the subject's session, once any save that a kill cut short has been finished."""
    time = local_time(at)
    with guarded(subject) as place:
        if not (session := storage.load(place)):
            raise _no_session(place)
        turn = Turn(place, session, time, recovered=session.in_flight is not None)
        if turn.recovered:
            saving.settle(turn)
        yield turn


def open_question(turn: Turn, token: str | None = None) -> OpenQuestion:
    """The question now being asked. Refuses if there is none, or if `token` is another's."""
    asked = turn.session.open
    if turn.session.ended:
        raise _no_session(turn.subject)
    if not asked:
        is_examined = turn.session.examiner  # which a `start` would put an end to
        fix = "an `examine` with no words or mark goes on" if is_examined else f"run {_start(turn.subject)}"
        raise Refusal("no-question", advising("no question is open", fix))
    if token is not None and token != asked.token:
        fix = f"{_start(turn.subject)} shows the one that is"
        raise Refusal(
            "stale-question", advising("that question is no longer open, so nothing was changed", fix)
        )
    return asked


def carry_on(turn: Turn) -> Reply:
    """Open the next question unless one is open, and reply with it."""
    advance(turn)
    return build_reply(turn)


def move_on(turn: Turn) -> Reply:
    """Open the next question, and report the last mark unless an undo came after it."""
    session = turn.session
    undone = session.open and session.open.undone
    last = None if undone else session.steps[-1]  # before a mock's held marks are saved after it
    advance(turn)
    return build_reply(turn, last)


def _last_marked(turn: Turn, token: str | None) -> SessionStep:
    steps = turn.session.steps
    if not steps or not steps[-1].record:
        raise Refusal(
            "no-mark",
            advising("the last step of this session was no mark", "mark the open question with `mark`"),
        )
    if token not in (None, steps[-1].question.token):
        raise Refusal("stale-question", "that is not the question last marked, so nothing was changed")
    return steps[-1]


def _take_back(turn: Turn, token: str) -> None:
    """Open the last question again under its old token. The undo is only a means, so it is no news."""
    saving.undo_step(turn)
    assert turn.session.open
    turn.session.open.token = token
    turn.events = [event for event in turn.events if not isinstance(event, Undone)]


def _no_session(subject: Subject) -> Refusal:
    return Refusal("no-session", advising("no session is open", f"run {_start(subject)}"))


def _start(subject: Subject) -> str:
    return f"`weakspot turn start {subject.argument}`"
