"""A session's turns: the nine calls of `weakspot.session`, and what a screen needs between them."""

from typing import NamedTuple

from weakspot.home.clock import At, local_time
from weakspot.home.errors import Refusal
from weakspot.home.places import SubjectName, find_subject
from weakspot.session import answer, end, hint, mark, overrule, skip, start, storage, undo, void
from weakspot.session.actions import carry_on, mark_stands, move_on, turn_at
from weakspot.session.answering import as_meant
from weakspot.session.events import Event, HeldMarkSaved, Notice
from weakspot.session.half_typed import draft_for, keep_draft
from weakspot.session.options import SessionOptions
from weakspot.session.reply import Key, Reply, Summary, Wanted
from weakspot.session.spoilers import in_session, open_session
from weakspot.session.summary import sum_up, summary_of
from weakspot.session.turn import Turn, guarded
from weakspot.trackers.model import Result
from weakspot.tutor.verdicts import BY_CRITERIA, BY_LINE, BY_THE_KEY
from weakspot.writer.shared_records import record_files

# These are written in `session`, which needs the drafts itself, and has the rest as its Python API.
__all__ = [
    "answer",
    "draft_for",
    "end",
    "hint",
    "in_session",
    "keep_draft",
    "mark",
    "mark_stands",
    "overrule",
    "skip",
    "start",
    "undo",
    "void",
]


class Position(NamedTuple):
    """Where the stored session is, by which a screen can tell that it has moved on elsewhere."""

    token: str | None  # of the open question
    is_answered: bool
    is_mock: bool


def position(name: SubjectName) -> Position:
    """Where the session is now. This changes nothing, and reads no tracker."""
    if not (session := storage.load(find_subject(name))):
        return Position(None, is_answered=False, is_mock=False)
    asked = session.open
    return Position(
        asked.token if asked else None, bool(asked and asked.words is not None), session.plan.is_mock
    )


def awaited_between(name: SubjectName) -> Wanted | None:
    """What an examining assistant is to bring, if its session waits between two questions."""
    try:
        session = storage.load(find_subject(name))
    except Refusal:  # it is damaged, which the next `start` explains
        return None
    if not session or not session.examiner or session.open or session.ended:
        return None
    return Wanted(wording=session.examiner.to_word)


def has_moved_on(code: str) -> bool:
    """Whether a refusal means that the session is not where the caller thought. `start` shows where it is."""
    of_the_question = ("stale-question", "no-question", "answered", "no-answer", "no-mark")
    return code in (*of_the_question, "no-session", "damaged-session")


def is_anothers_answer(reply: Reply, words: str, result: Result | None) -> bool:
    """Whether an `answer` came second, and was given the mark of the first. A blank alone earns no mark."""
    if not (marked := reply.marked) or marked.question.exercise:
        return False
    words, result = as_meant(words.strip(), result, marked.key.answer)
    return (marked.question.words or "").strip() != words or (not words and marked.result != result)


def should_offer(name: SubjectName, reply: Reply) -> bool:
    """Whether to put an opening's offer to the learner, which is not done once they have begun to type."""
    return bool(reply.offer and reply.question and not draft_for(name, reply.question.token))


def is_another_open(reply: Reply) -> bool:
    """Whether `start` gave an open session in place of the kind that was asked for."""
    return bool(reply.question) and Notice.RESUMED_OTHER_KIND in reply.events


def start_instead(name: SubjectName, options: SessionOptions, *, at: At = None) -> Reply:
    """End the open session, and begin this one. If it is a mock, its marking comes first."""
    options.check()
    ended = end(name, at=at)
    return ended if ended.question else start(name, **options._asdict(), at=at)


def notes_besides_the_report(reply: Reply) -> list[tuple[str, Event]]:
    """A reply's notes, each with its event, but for the marks that a mock's report will show."""
    notes = zip(reply.notes, reply.note_events, strict=True)
    return [(note, event) for note, event in notes if not isinstance(event, HeldMarkSaved)]


def rubric(key: Key) -> str:
    """How an assistant is to mark an answer by this key."""
    return BY_LINE if key.by_line else BY_CRITERIA if key.is_a_models else BY_THE_KEY


def open_turn(name: SubjectName, *, at: At = None) -> Reply | None:
    """The reply that shows the open question again, or None if no question is open. It changes nothing."""
    session = open_session(find_subject(name), at)
    return session.reply if session else None


def refresh(name: SubjectName, *, last_mark: bool = False, at: At = None) -> Reply:
    """The session as it stands after a change to its points.

    With `last_mark` it has that mark again, unless the point has been dropped since.
    """
    with turn_at(name, at) as turn:
        steps = turn.session.steps
        if not (last_mark and steps and (record := steps[-1].record)):
            return carry_on(turn)
        if (tracker := turn.read()) and (point := tracker.points.get(record.point)) and not point.is_live:
            return carry_on(turn)
        turn.is_answering = True  # so that the key comes with the mark, as it did at first
        return move_on(turn)


def summary_so_far(name: SubjectName, *, at: At = None) -> Summary | None:
    """The summary of a session that is left open. None if there is none, or its tracker can't be read."""
    with guarded(name) as subject:
        if not (session := storage.load(subject)):
            return None
        turn = Turn(subject, session, local_time(at))
        return summary_of(sum_up(turn, tracker)) if (tracker := turn.read()) else None


def sections_to_build(name: SubjectName) -> int:
    """How many sections of the course a model has yet to write points for, to offer as a session ends."""
    subject = find_subject(name)
    if not record_files(subject, "ingested"):  # which spares a large imported deck a whole parse
        return 0
    from weakspot.app.coverage import coverage  # here, so that other turns skip the course's files

    try:
        return coverage(subject).unbuilt
    except (Refusal, OSError):
        return 0


def keep_draft_if_open(name: SubjectName, token: str, text: str) -> bool:
    """Whether it was kept. There is one draft, so one for a question that has passed must not replace it."""
    if is_open := position(name).token == token:
        keep_draft(name, token, text)
    return is_open
