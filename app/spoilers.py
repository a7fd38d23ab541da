"""What may be shown beside a question whose key the learner has not seen.

A learner may look up any point for themselves, so `point_details` keeps nothing back. The screen that asks
the question must not show its key, and neither must a chat, where all that is said stands beside it.
"""

from weakspot.home.places import Subject
from weakspot.session import storage
from weakspot.session.spoilers import OpenSession


def has_seen_key(subject: Subject, question: str) -> bool:
    """Whether the session has shown the key of the question with this token."""
    if not (session := storage.load(subject)):
        return False
    if session.open and session.open.token == question:
        return session.open.words is not None
    return any(step.record and step.question.token == question for step in session.steps)


def may_tell_assistant(session: OpenSession | None, text: str, *, key_of: str = "") -> bool:
    """False if the text would answer the open question, or may hold a key, old or new, of its point."""
    return not (session and (session.keeps_secret(key_of) or session.is_spoilt_by(text)))
