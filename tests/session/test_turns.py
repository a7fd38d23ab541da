"""A turn, from the question to the saved mark."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from support import (
    AT,
    FEWER_EXAMPLES,
    HEADER,
    RESULTS,
    day,
    due_row,
    entry,
    marks,
    new_rows,
    read,
    records,
    row,
    text_of,
    trackers,
    write,
)
from turns import begin, give, refusal_of
from weakspot import session
from weakspot.home import Refusal
from weakspot.trackers import read as reader
from weakspot.writer import save_answer


def test_the_key_is_in_no_reply_until_the_answer_is_stored():
    path = write(
        "## The stroma\n" + text_of(row(1, answer="stroma"), queue=[entry(1, 0, "forgot the stroma")])
    )
    replies = [session.start(path, at=AT), session.hint(path, at=AT), session.start(path, at=AT)]
    assert refusal_of(session.mark, path, "correct", at=AT) == "no-answer"
    replies.append(give(path, "missed"))  # which brings it straight back, as the recap
    assert replies[-1].question.kind == "comeback"
    assert "stroma" not in json.dumps([reply.to_json() for reply in replies])
    assert session.answer(path, "thylakoid", at=AT).key.answer == "stroma"


def test_a_key_with_no_words_is_kept_from_its_own_comeback():
    session.start(path := write(text_of(row(1, answer="`%`"))), at=AT)
    reply = give(path, "missed")
    assert (reply.question.kind, "%" in reply.say) == ("comeback", False)


def test_a_weak_spots_note_is_left_out_if_it_would_answer_the_next_question():
    rows = (due_row(1), row(2, answer="prepayment"))
    session.start(path := write(text_of(*rows, queue=[entry(1, 0, "Confused with a prepayment")])), at=AT)
    reply = give(path, "missed")
    assert (reply.question.point, "Key number 1" in reply.say, "prepayment" in reply.say) == (
        "P2",
        True,
        False,
    )


def test_words_that_code_cannot_mark_wait_with_the_key_for_a_mark():
    path, first = begin(row(1, source="a.md#L3"), row(2))
    waiting = session.answer(path, "something else", at=AT)
    assert (waiting.question.token, waiting.key.source, waiting.saved) == (
        first.question.token,
        "a.md#L3",
        None,
    )
    assert marks(path) == {}
    done = session.mark(path, "weak", note="vague", at=AT)
    assert (done.result, done.saved, done.key, done.question.point) == ("weak", "written", None, "P2")
    assert done.say.endswith(done.question.text)
    assert (records(path)[0].words, read(path).spot("P1").note) == ("something else", "vague")


def test_an_exact_answer_is_marked_and_says_when_the_point_comes_back():
    path, _ = begin()
    assert session.answer(path, "Key number 1", at=AT).say.startswith(
        "Correct. Saved; back in 2 days (Fri 12 Mar)."
    )


def test_a_second_answer_does_not_replace_the_one_given_before_the_key_was_seen():
    path, _ = begin()
    session.answer(path, "no idea", at=AT)
    assert session.answer(path, "Key number 1", at=AT).question.words == "no idea"
    assert marks(path) == {}


def test_start_brings_back_the_open_question():
    path, first = begin(row(1, cue="Which?<br>a. x<br>b. y<br>c. z", answer="y"))
    assert session.start(path, at=f"{day(1)}T03:00").question == first.question


def test_a_comeback_is_practice_and_a_recap_ends_the_session():
    path, _ = begin(length=2)
    give(path, "missed")
    recap, before = give(path, "correct"), path.read_bytes()
    end = give(path, "correct")
    assert (recap.question.kind, recap.question.number, end.saved) == ("comeback", 2, "practice")
    assert "Another try (recap)" in recap.say
    assert path.read_bytes() == before
    assert (end.question, end.summary.asked, end.summary.missed, end.summary.comebacks) == (None, 2, 1, 1)
    assert end.say.endswith("Go on with another session?")
    assert refusal_of(give, path, "correct") == "no-session"


def test_a_late_comeback_is_practice_even_when_sm2_has_the_row_due_again():
    path, _ = begin(row(1), scheduler="sm2")
    give(path, "missed")
    assert give(path, "correct", at=f"{day(0)}T13:00").saved == "practice"


def test_a_right_answer_after_a_hint_counts_as_weak():
    path, _ = begin()
    session.hint(path, at=AT)
    assert session.answer(path, "Key number 1", at=AT).result == "weak"
    assert marks(path) == {"P1": "△"}


def test_a_skip_saves_and_counts_nothing():
    path, _ = begin(length=1)
    after = session.skip(path, at=AT).question
    assert (after.point, after.number, marks(path), records(path)) == ("P2", 1, {}, [])
    assert session.undo(path, at=AT).question.point == "P1"


def test_undoing_a_slip_gives_back_every_byte_and_the_question():
    path, _ = begin(due_row(1, marks="✓✓✓✓"), length=1)
    before = path.read_bytes()
    give(path, "missed")
    again = session.undo(path, at=AT)
    assert (path.read_bytes(), again.question.point, again.question.kind) == (before, "P1", "cold")
    assert session.mark(path, "correct", at=AT).summary.missed == 0
    assert session.undo(path, at=AT).question.point == "P1"  # even after the session's end
    assert refusal_of(session.undo, path, at=AT) == "nothing-to-undo"


def test_a_token_makes_a_repeated_or_stale_call_harmless():
    path, first = begin()
    once, twice = (
        session.answer(path, "x", result="weak", question=first.question.token, at=AT) for _ in "12"
    )
    assert once.to_json() == twice.to_json()
    give(path, "correct")
    assert refusal_of(session.mark, path, "easy", question=first.question.token, at=AT) == "stale-question"
    assert marks(path) == {"P1": "△", "P2": "✓"}


def test_yesterdays_session_closes_once_its_stored_answer_is_marked():
    path, _ = begin()
    session.answer(path, "last night's words", at=AT)
    assert session.start(path, at=day(1)).question.words == "last night's words"
    assert session.mark(path, "correct", at=day(1)).summary.asked == 1
    assert str(read(path).points["P1"].schedule.last) == day(0)
    assert session.start(path, at=day(1)).question.number == 1


def test_yesterdays_session_gives_way_when_no_answer_waits():
    path, _ = begin()
    give(path, "missed")
    question = session.start(path, at=day(1)).question
    assert (question.number, question.point, question.kind) == (1, "P1", "cold")


def test_words_that_get_no_mark_are_kept_in_the_history():
    path, _ = begin()
    session.answer(path, "unmarked", at=AT)
    assert session.end(path, at=AT).summary.asked == 0
    assert [(record.words, record.result) for record in records(path)] == [("unmarked", None)]


def test_the_opening_says_what_is_due_and_what_the_material_lacks():
    text = text_of(due_row(1), row(2), row(3, status="unverified"), row(4, due="3/4/2027"), queue=[entry(1)])
    say = session.start(write("## Coverage\n- Not in the material: leases\n## Points\n" + text), at=AT).say
    for news in (
        "1 re-test due (1 weak spot), 1 new point",
        "leases",
        "1 unverified point",
        "t.md:9: the Due date",
    ):
        assert news in say


def test_a_backlog_offers_a_review_and_says_how_long_catching_up_takes():
    path, first = begin(*(due_row(n, 30) for n in range(1, 241)), *new_rows(20, first=241))
    assert (first.offer, first.progress.length, first.progress.due) == ("review", 10, 240)
    assert "240 re-tests are waiting, and a usual session holds 3" in first.say
    assert "24 days" in first.say
    replies = [session.start(path, review=True, at=AT)] + [give(path, "correct") for _ in range(10)]
    assert [reply.question.kind for reply in replies[:-1]] == ["cold"] * 10
    assert (replies[-1].summary.due, replies[-1].summary.new, replies[-1].offer) == (230, 20, "review")


def test_a_topic_that_the_material_lacks_is_refused_with_those_it_has():
    path = write(f"## FIFO\n{HEADER}{row(1)}\n## Leases\n{HEADER}{row(2)}")
    with pytest.raises(Refusal, match="'LIFO' is not in the material; its topics are FIFO, Leases"):
        session.start(path, topic="LIFO", at=AT)
    assert session.start(path, topic="lease", at=AT).question.point == "P2"


def test_an_inferred_point_is_labelled():
    assert "inferred" in begin(row(1, status="inferred"))[1].say


def test_edits_between_answers_are_kept_and_followed():
    path, _ = begin()
    text = text_of(row(1, answer="Corrected"), row(9), row(2, status="retired"))
    path.write_text(text, "utf-8")
    reply = session.answer(path, "corrected", at=AT)
    assert (reply.result, reply.question.point) == ("correct", "P9")


@FEWER_EXAMPLES
@given(trackers(40), st.integers(1, 5), st.lists(RESULTS | st.sampled_from(["skip", "undo"]), max_size=12))
def test_reading_part_of_the_tracker_gives_the_same_session_as_reading_it_all(text, length, moves):
    def transcript(path):
        replies = [session.start(path, length=length, at=AT)]
        for minutes, move in enumerate(moves):
            at = f"{day(0)}T12:{minutes * 4:02}"
            if replies[-1].question and (move != "undo" or replies[-1].progress.done):
                verb = getattr(session, move, None)
                replies.append(verb(path, at=at) if verb else give(path, move, at))
        return [(reply.say.replace(str(path), ""), reply.progress) for reply in replies], path.read_bytes()

    from_a_shortlist = transcript(write(text))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("weakspot.session.turn.within_reach", lambda tracker, *_: set(tracker.points))
        patch.setattr("weakspot.session.turn.read_indexed", lambda *_: None)
        assert transcript(write(text)) == from_a_shortlist


@FEWER_EXAMPLES
@given(trackers(), st.lists(RESULTS, max_size=12))
def test_a_session_and_the_writer_alone_leave_identical_bytes(text, results):
    studied, written = write(text), write(text)
    reply = session.start(studied, at=AT)
    for result in results:
        if reply.question:
            save_answer(written, reply.question.point, result, at=AT)
            reply = give(studied, result)
    assert studied.read_bytes() == written.read_bytes()


def test_no_answer_of_a_session_parses_more_than_a_few_rows(monkeypatch):
    path, _ = begin(*(due_row(n) for n in range(1, 301)), *new_rows(300, first=301), length=3)
    parsed, real = [], reader.read_point
    monkeypatch.setattr(reader, "read_point", lambda *arguments: parsed.append(1) or real(*arguments))
    assert [give(path, "correct") for _ in range(3)][-1].summary.due == 299
    assert 0 < len(parsed) < 60


@pytest.mark.parametrize(
    ("options", "is_begun"),
    [
        ({}, False),
        ({"take_offer": True}, True),
        ({"examine": True}, True),
        ({"examine": True, "take_offer": False}, False),
    ],
)
def test_an_offered_review_is_begun_only_if_the_caller_takes_it(options, is_begun):
    reply = session.start(write(text_of(*map(due_row, range(1, 16)), *new_rows(12, 16))), at=AT, **options)
    assert (reply.options.review, reply.offer) == ((True, None) if is_begun else (False, "review"))
