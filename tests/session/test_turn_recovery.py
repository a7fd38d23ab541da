"""A turn loses nothing to a damaged file, a held lock or a kill."""

from itertools import count

import pytest

from support import (
    AT,
    failing_at,
    marks,
    queued,
    records,
    row,
    text_of,
)
from turns import begin, give, refusal_of
from weakspot import session
from weakspot.home.places import find_subject
from weakspot.writer.lock import locked
from weakspot.writer.restoring import restore


def test_an_answer_to_a_removed_row_is_kept_and_the_learner_is_told():
    path, _ = begin()
    path.write_text(text_of(row(2)), "utf-8")
    reply = give(path, "correct")
    assert (reply.saved, reply.question.point) == (None, "P2")
    assert "Not saved" in reply.say
    assert [(record.words, record.saved) for record in records(path)] == [("my words", "refused")]


@pytest.mark.parametrize("damage", [b"", b"<<<<<<< HEAD\n", None])
def test_while_the_tracker_is_damaged_answers_queue_and_the_session_stays_open(damage):
    path, _ = begin()
    path.unlink() if damage is None else path.write_bytes(damage)
    reply = give(path, "correct")
    assert (reply.saved, reply.summary) == ("queued", None)
    assert reply.say.count("weakspot restore") == 1
    assert (path.read_bytes() if path.exists() else None) == damage
    assert refusal_of(session.end, path, at=AT) in ("empty", "damaged", "no-subject")
    restore(find_subject(path))
    assert session.start(path, at=AT).question.number == 2
    assert marks(path) == {"P1": "✓"}


def test_a_held_lock_queues_the_answer_and_even_an_end_with_no_session_retries_it(impatient):
    path, _ = begin(length=1)
    with locked(find_subject(path).lock, 0):
        reply = give(path, "correct")
        assert (reply.saved, reply.summary.queued) == ("queued", 1)
        assert session.start(path, at=AT).question.point == "P2"
        session.end(path, at=AT)
    assert "Saved 1 queued answer." in session.end(path, at=AT).say
    assert marks(path) == {"P1": "✓"}


def test_if_the_pending_file_cannot_be_written_the_reply_says_so_and_the_words_stay():
    path, _ = begin()
    find_subject(path).pending.write_text("in the way")
    assert refusal_of(give, path, "correct") == "not-saved"
    find_subject(path).pending.unlink()
    assert session.start(path, at=AT).question.words == "my words"


def test_a_damaged_session_file_is_set_aside():
    path, _ = begin()
    find_subject(path).session.write_text("{")
    assert refusal_of(give, path, "correct") == "damaged-session"
    assert "could not be read, and is kept as" in session.start(path, at=AT).say


@pytest.mark.parametrize("retry", ["start", "repeat"])
def test_a_kill_at_any_step_of_a_turn_loses_nothing_and_marks_once(retry):
    for step in count(1):
        path, first = begin(scheduler="sm2")
        token = first.question.token
        with failing_at(step) as tried:
            session.answer(path, "my words", at=AT)
            stored_by = len(tried)
            session.mark(path, "missed", at=AT)
        reply = session.start(path, at=AT) if retry == "start" else first
        if reply.question.point == "P1":
            if retry == "start" and step > 4:
                assert (stored_by, reply.question.words) == (4, "my words")
            session.answer(path, "my words", question=token, at=AT)
            reply = session.mark(path, "missed", question=token, at=AT)
        assert (reply.question.point, reply.question.number, reply.question.words) == ("P2", 2, None)
        assert (marks(path), len(records(path)), queued(path)) == ({"P1": "✗"}, 1, [])
        if len(tried) < step:
            break


def test_a_killed_undo_is_finished_and_not_done_twice():
    for step in range(1, 20):
        path, _ = begin()
        give(path, "correct")
        give(path, "missed")
        with failing_at(step) as tried:
            session.undo(path, at=AT)
        assert len(tried) >= step
        assert (session.undo(path, at=AT).question.point, marks(path)) == ("P2", {"P1": "✓"})
