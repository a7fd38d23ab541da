"""Shuffled sessions, and the round of topics before an exam, from one turn and one session to the next."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from chat import call, follow
from support import (
    AT,
    FEWER_EXAMPLES,
    HEADER,
    NOW,
    RESULTS,
    day,
    due_row,
    new_rows,
    read,
    row,
    run,
    text_of,
    trackers,
    write,
)
from weakspot import session
from weakspot.engine.ahead import next_sessions
from weakspot.home.places import find_subject
from weakspot.session import storage

EXAM = f"---\nexam: {day(30)}\n---\n"
LECTURES = EXAM + "".join(f"\n## L{n}\n\n{HEADER}{''.join(new_rows(9, 10 * n))}" for n in (1, 2, 3))


@pytest.fixture(autouse=True)
def one_seed(monkeypatch):
    monkeypatch.setattr("weakspot.session.planning.new_token", lambda: "seed")


def studied(path, **options):
    reply, asked = session.start(path, at=AT, **options), []
    while reply.question:
        asked.append(int(reply.question.point[1:]))
        reply = session.answer(path, "", result="correct", at=AT)
    return asked


def test_the_round_of_topics_carries_on_from_one_session_to_the_next_as_predicted():
    path = write(LECTURES)
    assert studied(path, length=2) == [10, 20]
    assert next_sessions(read(path), [NOW])[:5] == ["P30", "P11", "P21", "P31", "P12"]
    assert studied(path, length=5) == [30, 11, 21, 31, 12]
    assert studied(path, cram=True, length=3) == [22, 32, 13]


@pytest.mark.parametrize("options", [{"review": True}, {"cram": True}, {"plan": True}, {"topic": "A"}])
def test_shuffle_reorders_each_kind_of_session_and_asks_the_same_points(options):
    rows = [due_row(n, marks="✗") for n in range(1, 9)]
    text = f"{EXAM}## A\n\n{text_of(*rows)}"
    shuffled = studied(write(text), shuffle=True, **options)
    assert shuffled != sorted(shuffled) == studied(write(text), **options)


def test_a_short_shuffled_cram_still_takes_the_weak_points():
    path = write(text_of(*new_rows(20), due_row(21, marks="✗"), due_row(22, marks="△")))
    assert sorted(studied(path, cram=True, length=2, shuffle=True)) == [21, 22]


def test_a_resumed_session_keeps_its_shuffle(monkeypatch):
    expected = studied(write(text := text_of(*new_rows(20))), shuffle=True)
    session.start(path := write(text), shuffle=True, at=AT)
    session.answer(path, "", result="correct", at=AT)
    monkeypatch.setattr("weakspot.session.planning.new_token", lambda: "another")
    assert session.start(path, at=AT).shuffled
    assert studied(path, shuffle=True) == expected[1:]


def test_shuffle_replaces_an_open_session_only_if_nothing_was_done_in_it():
    fresh, begun = (write(text_of(*new_rows(4))) for _ in range(2))
    for path in (fresh, begun):
        session.start(path, at=AT)
    session.skip(begun, at=AT)
    assert session.start(fresh, shuffle=True, at=AT).shuffled
    kept = session.start(begun, shuffle=True, at=AT)
    assert (kept.shuffled, "Another session is open" in kept.say) == (False, True)


def test_a_last_row_with_no_line_end_is_not_shuffled_ahead_of_what_it_needs(monkeypatch):
    text = text_of(*new_rows(8), row(9, needs="P1, P2, P3, P4")).rstrip()
    for seed in "abcdefgh":
        monkeypatch.setattr("weakspot.session.planning.new_token", lambda seed=seed: seed)
        assert 9 not in studied(write(text), length=2, shuffle=True)


def test_in_a_chat_the_offered_session_and_the_next_are_shuffled_too():
    reply = follow(call("start", path := write(LECTURES), "--shuffle"), "they take it")
    assert (reply["shuffled"], storage.load(find_subject(path)).plan.on_the_plan) == (True, True)
    assert follow(call("end", path), "they go on")["shuffled"]


@pytest.mark.parametrize(("typed", "on_the_plan"), [("p\n", True), ("u\n/end\nn\n", False)])
def test_in_the_terminal_the_offered_session_and_the_next_are_shuffled_too(typed, on_the_plan):
    run("weakspot", "study", path := write(LECTURES), "--shuffle", "--at", AT, stdin=typed)
    stored = storage.load(find_subject(path))
    assert (bool(stored.plan.seed), stored.plan.on_the_plan, stored.ended) == (True, on_the_plan, False)


@FEWER_EXAMPLES
@given(trackers(40), st.booleans(), st.integers(1, 6), st.lists(RESULTS | st.none(), min_size=4, max_size=10))
def test_the_order_is_the_same_from_a_shortlist_as_with_the_whole_tracker(text, shuffle, length, moves):
    def asked():
        path = write(text.replace("---\n", f"---\nexam: {day(30)}\n", 1))
        replies = [session.start(path, length=length, shuffle=shuffle, at=AT)]
        for move in moves:
            if replies[-1].question:
                replies.append(
                    session.answer(path, "", result=move, at=AT) if move else session.skip(path, at=AT)
                )
        return [reply.question and reply.question.point for reply in replies]

    from_a_shortlist = asked()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("weakspot.session.turn.within_reach", lambda tracker, *_: set(tracker.points))
        patch.setattr("weakspot.session.turn.read_indexed", lambda *_: None)
        assert asked() == from_a_shortlist
