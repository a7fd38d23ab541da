"""Probes and drill cards, which are neither numbered nor counted."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from model_server import plain_question
from stock import PROBES, asked, draft, refill, stock
from support import (
    AT,
    FEWER_EXAMPLES,
    RESULTS,
    day,
    due_row,
    failing_at,
    marks,
    new_rows,
    read,
    row,
    text_of,
    trackers,
    write,
)
from weakspot import session
from weakspot.app.settings import change_settings
from weakspot.home.places import find_subject
from weakspot.tutor import worker

pytestmark = pytest.mark.usefixtures("workers")
CITIES = ["Lima", "Oslo", "Rome", "Bern", "Riga"]


def answer(path, result="correct", **options):
    return session.answer(path, "mine", result=result, at=AT, **options)


def whole_session(path, **options):
    reply, seen = session.start(path, at=AT, **options), []
    while reply.question:
        seen.append(reply.question)
        reply = answer(path)
    return seen


@pytest.fixture
def probing(model):
    model.replies["question"] = lambda call: (
        draft(probes=PROBES) if "FIFO" in call.data["fact"]["S1"] else plain_question(call)
    )
    refill(subject := stock(marks="✓", last=day(-5), due=day(0)))
    session.start(subject.path, at=AT)
    return subject.path


def test_if_a_live_probe_fails_those_written_ahead_are_asked_and_holding_changes_nothing(probing, model):
    calls, first = len(model.calls), answer(probing).question
    saved = probing.read_bytes()
    second, third = answer(probing).question, answer(probing).question
    assert [(one.kind, one.number, one.text) for one in (first, second)] == [
        ("probe", None, one["question"]) for one in PROBES
    ]
    assert (third.point, third.number, probing.read_bytes(), len(model.calls)) == ("P2", 2, saved, calls + 1)


@pytest.mark.parametrize("result", ["weak", "missed"])
def test_the_first_probe_that_breaks_opens_a_weak_spot_and_touches_only_the_queue(probing, result):
    answer(probing)
    saved = probing.read_bytes()
    assert answer(probing, result).question.point == "P2"
    assert probing.read_bytes().startswith(saved)
    assert read(probing).spot("P1").retest.isoformat() == day(7)
    assert [one.point for one in whole_session(probing)] == ["P2", "P3", "P4"]


def test_a_broken_probe_can_be_undone(probing):
    answer(probing)
    saved = probing.read_bytes()
    answer(probing, "missed")
    assert session.undo(probing, at=AT).question.kind == "probe"
    assert probing.read_bytes() == saved


def test_a_probe_that_would_answer_a_point_to_come_is_passed_over(model):
    model.replies["question"] = lambda call: (
        draft(probes=PROBES) if "assume" in call.data["fact"]["S1"] else plain_question(call)
    )
    coming = row(5, cue="Closing stock is left at _____", answer="recent prices")
    refill(subject := stock(coming, marks="✓", last=day(-5), due=day(0)))
    assert [one.text for one in whole_session(subject.path) if one.kind == "probe"] == [PROBES[1]["question"]]


def test_only_a_right_answer_is_probed(probing):
    session.hint(probing, at=AT)
    assert answer(probing).question.point == "P2"


@pytest.mark.parametrize("step", range(1, 16))
def test_a_kill_in_a_turn_loses_neither_the_mark_nor_the_probe(probing, step):
    token = session.start(probing, at=AT).question.token
    with failing_at(step):
        answer(probing, question=token)
    assert answer(probing, question=token).question.text == PROBES[0]["question"]
    assert marks(probing) == {"P1": "✓✓"}


@pytest.mark.parametrize(("setting", "probed"), [("", 3), ("all", 5), ("none", 0), ("1", 1)])
def test_three_points_a_session_are_probed_unless_set_otherwise(model, setting, probed):
    change_settings({"probes": setting})
    probe = asked("Where might that stop being so, if anywhere at all?", "In another capital")
    model.replies["question"] = lambda call: plain_question(call) | {"probes": [probe]}
    refill(
        find_subject(
            path := write(
                text_of(*(row(n, cue=f"Capital {n}?", answer=name) for n, name in enumerate(CITIES, 1)))
            )
        )
    )
    assert [one.kind for one in whole_session(path)].count("probe") == probed


STUDIED = [
    row(n, cue=f"Capital {n}?", answer=name, marks="✓", last=day(-3), due=day(9))
    for n, name in enumerate(CITIES, 11)
]


def test_two_drill_cards_fill_the_wait_and_then_the_row_is_asked(model):
    path = write(text_of(*new_rows(2), *STUDIED))
    before = path.read_bytes()
    cards = [session.start(path, at=AT).question, answer(path, "missed").question]
    reply = answer(path)
    assert [(card.kind, card.number) for card in cards] == [("drill", None)] * 2
    assert (reply.saved, reply.question.text, reply.question.number) == ("practice", "Question 1?", 1)
    assert (path.read_bytes(), reply.progress.done, model.calls) == (before, 0, [])


def test_a_model_that_is_twice_slower_than_the_cards_is_not_waited_for_again(model):
    kinds = [one.kind for one in whole_session(write(text_of(*new_rows(4), *STUDIED)))]
    assert kinds == ["drill", "drill", "new", "drill", "drill", "new", "new", "new"]


def test_a_skip_does_not_bring_a_drilled_row_into_the_session(model):
    path = write(text_of(*(row(n, cue=f"Capital {n}?", answer=name) for n, name in enumerate(CITIES, 1))))
    drilled = [session.start(path, length=1, at=AT).question.point, answer(path).question.point]
    answer(path)
    session.skip(path, at=AT)
    assert (drilled, [one.point for one in whole_session(path) if one.kind == "new"]) == (
        ["P2", "P3"],
        ["P4"],
    )


def test_a_question_that_arrives_ends_the_drill(model):
    path = write(text_of(*new_rows(2), *STUDIED))
    assert session.start(path, at=AT).question.kind == "drill"
    worker.work(find_subject(path))
    question = answer(path).question
    assert (question.point, question.written) == ("P1", True)


def test_a_drill_card_is_never_sent_to_be_marked(model):
    path = write(text_of(*new_rows(2), *STUDIED))
    session.start(path, at=AT)
    assert session.answer(path, "somewhere", at=AT).key
    assert not model.calls


def test_there_are_no_drill_cards_with_no_model():
    assert {one.kind for one in whole_session(write(text_of(*new_rows(2), *STUDIED)))} == {"new"}


def test_a_drill_card_gives_away_no_point_to_come(model):
    later = {"marks": "✓", "last": day(-3), "due": day(9)}
    path = write(
        text_of(
            row(1, cue="Where is glucose made?", answer="the stroma"),
            row(2, cue="What is an accrual?", answer="a cost incurred but not yet paid"),
            row(3, cue="What fills the space around the stroma?", answer="fluid", **later),
            row(4, cue="A cost incurred and not paid yet is called _____", answer="an accrual", **later),
            row(5, status="unverified", **later),
            row(6, status="proposed"),
            STUDIED[0],
        )
    )
    assert [one.point for one in whole_session(path) if one.kind == "drill"] == ["P11"]


def test_a_re_test_left_for_another_session_is_not_drilled(model):
    path = write(text_of(*map(due_row, range(1, 40))))
    assert {one.kind for one in whole_session(path, length=2)} == {"cold"}


@FEWER_EXAMPLES
@given(trackers(), st.lists(RESULTS, min_size=30, max_size=30))
def test_drill_cards_change_neither_what_is_asked_nor_what_is_saved(text, results):
    def studied(provider):
        change_settings({"provider": provider})
        path, left, asked, drilled = write(text), list(results), [], set()
        reply = session.start(path, length=4, at=AT)
        while question := reply.question:
            if question.kind == "drill":
                drilled.add(question.point)
            else:
                assert question.point not in drilled
                asked.append((question.point, question.kind, question.number))
            reply = answer(path, "missed" if question.kind == "drill" else left.pop())
        return asked, path.read_bytes()

    assert studied("local") == studied("none")
