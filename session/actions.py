"""A hint, a skip and an undo, and the steps that every call on an open session shares."""

from collections.abc import Iterator
from contextlib import contextmanager

from weakspot.engine.questions import hint_for
from weakspot.home.clock import At, local_time
from weakspot.home.errors import Refusal
from weakspot.home.places import Subject, SubjectName
from weakspot.session import mocks, saving, storage
from weakspot.session.events import Skipped, StepUndone
from weakspot.session.next_question import advance
from weakspot.session.questions import new_token
from weakspot.session.reply import Reply
from weakspot.session.reply_builder import build_reply
from weakspot.session.state import OpenQuestion
from weakspot.session.turn import Turn, guarded


def hint(subject: SubjectName, *, question: str | None = None, at: At = None) -> Reply:
    """Show a hint, after which a right answer counts as weak."""
    with turn_at(subject, at) as (turn, recovered):
        if recovered:
            return move_on(turn)
        asked = open_question(turn, question)
        if asked.words is not None:
            raise Refusal("answered", "it is too late for a hint, as the answer is stored; give it a `mark`")
        if asked.work:
            from weakspot.session.exercises import hint_for_step

            asked.hint, asked.work.hinted_step = hint_for_step(asked.work), len(asked.work.answers)
        else:
            asked.hint = hint_for(asked.posed)
        return carry_on(turn)


def skip(subject: SubjectName, *, question: str | None = None, at: At = None) -> Reply:
    """Pass over the open question, saving and counting nothing."""
    with turn_at(subject, at) as (turn, recovered):
        if recovered:
            return move_on(turn)
        pick = open_question(turn, question).pick
        saving.pass_over(turn)
        turn.events.append(Skipped(pick))
        return carry_on(turn)


def undo(subject: SubjectName, *, question: str | None = None, at: At = None) -> Reply:
    """Take back the last mark, skip or step of an exercise, and open that question again.

    `question` is the token of the one that is open now, or empty if the session has ended.
    """
    with turn_at(subject, at) as (turn, recovered):
        asked = turn.session.open
        if not recovered and question not in (None, asked.token if asked else ""):
            raise Refusal("stale-question", "the session has moved on, so nothing was undone")
        if not recovered and asked and asked.work and asked.work.answers and asked.words is None:
            asked.work.answers.pop()
            asked.token, asked.work.last_token = new_token(), ""
            turn.events.append(StepUndone(len(asked.work.answers) + 1))
        elif turn.session.holds_back and turn.session.held:
            mocks.take_back(turn)
        elif not (recovered and asked):  # or else a killed undo has just been finished
            if not turn.session.steps:
                raise Refusal("nothing-to-undo", "Nothing has been marked or skipped in this session yet.")
            saving.undo_step(turn)
        return carry_on(turn)


@contextmanager
def turn_at(subject: SubjectName, at: At) -> Iterator[tuple[Turn, bool]]:
    """The session, and whether a save that a kill cut short had to be finished first."""
    time = local_time(at)
    with guarded(subject) as place:
        if not (session := storage.load(place)):
            raise _no_session(place)
        turn, recovered = Turn(place, session, time), session.in_flight is not None
        if recovered:
            saving.settle(turn)
        yield turn, recovered


def open_question(turn: Turn, token: str | None = None) -> OpenQuestion:
    """The question now being asked. Refuses if there is none, or if `token` is another's."""
    asked = turn.session.open
    if turn.session.ended:
        raise _no_session(turn.subject)
    if not asked:
        raise Refusal("no-question", f"no question is open; run {_start(turn.subject)}")
    if token is not None and token != asked.token:
        fix = f"{_start(turn.subject)} shows the one that is"
        raise Refusal("stale-question", f"that question is no longer open, so nothing was changed; {fix}")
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


def _no_session(subject: Subject) -> Refusal:
    return Refusal("no-session", f"no session is open; run {_start(subject)}")


def _start(subject: Subject) -> str:
    return f"`weakspot turn start {subject.argument}`"
