"""A mock exam. Each answer is stored and held, and the marks and keys come after the last."""

from weakspot.session import saving
from weakspot.session.events import Undone
from weakspot.session.questions import new_token
from weakspot.session.turn import Turn
from weakspot.trackers.model import Result


def hold(turn: Turn, result: Result | None) -> None:
    """Put the open question by until the end, with its mark if one is to be had without the learner."""
    session = turn.session
    assert session.open
    session.open.held_result, session.open.seconds = result, saving.seconds_on(turn, session.open)
    session.open.opened_at = None
    session.held.append(session.open)
    session.open = None
    turn.store()


def take_back(turn: Turn) -> None:
    """Open the last question again without its answer, since no key has been shown."""
    session = turn.session
    session.open = asked = session.held.pop()
    asked.token, asked.words, asked.verdict, asked.held_result = new_token(), None, None, None
    if asked.work:
        asked.work.answers, asked.work.marks = asked.work.answers[: len(asked.work.asks) - 1], []
    turn.events.append(Undone(asked.pick))
