"""A mock exam. Each answer is stored and held, and the marks and keys come after the last."""

from weakspot.session import wording
from weakspot.session.questions import new_token
from weakspot.session.turn import Turn
from weakspot.trackers.model import Result


def hold(turn: Turn, result: Result | None) -> None:
    """`result` is the mark, if one is to be had without the learner."""
    session = turn.session
    assert session.open
    session.open.held_result, session.open.seconds = result, turn.seconds_on(session.open)
    session.open.opened_at = None
    session.held.append(session.open)
    session.open = None
    turn.store()


def take_back(turn: Turn) -> None:
    """No key has been shown, so the last answer may be given again."""
    session = turn.session
    session.open = asked = session.held.pop()
    asked.token, asked.words, asked.verdict, asked.held_result = new_token(), None, None, None
    if asked.work:
        asked.work.answers, asked.work.marks = asked.work.answers[: len(asked.work.asks) - 1], []
    turn.notes.append(f"Undone: {wording.name_of(asked.pick)} is open again.")
