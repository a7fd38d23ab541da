"""Nothing is lost by a pause, by ending early, or by asking for another kind of session."""

import pytest

from chat import call, follow
from support import AT, day, marks, new_rows, row, run, text_of, write
from weakspot import session
from weakspot.app.papers import paper_report, papers_so_far
from weakspot.app.turns import draft_for, keep_draft


def sit(path, *words, length=4):
    reply = session.start(path, mock=length, at=AT)
    for one in words:
        reply = session.answer(path, one.format(reply.question.point[1:]), at=AT)
    return reply


def test_ending_a_mocks_marking_keeps_the_decided_marks_and_the_report_follows_an_undo():
    sit(path := write(text_of(*new_rows(4))), "a guess", "Key number {}", "?")
    assert session.end(path, at=AT).question.words == "a guess"
    summary = session.end(path, at=AT).summary
    assert (summary.lines[0], summary.report) == (
        "2 points answered: 1 correct, 1 missed (1 left unmarked).",
        1,
    )
    assert sorted(marks(path).values()) == ["✓", "✗"]
    report = paper_report(path, 1, at=AT)
    assert [(one.words[:7], one.result) for one in report.questions] == [
        ("a guess", None),
        ("Key num", "correct"),
        ("", "missed"),
    ]
    assert report.remarks == ["Skipped or not reached, and so not counted: 1 question."]
    assert [session.undo(path, at=AT).question.number for _ in range(3)] == [3, 2, 1]
    session.mark(path, "weak", at=AT)
    assert [one.score for one in papers_so_far(path).reports] == [(1.5, 3)]


def test_a_mock_that_is_paused_overnight_goes_on_to_its_last_question():
    before = sit(path := write(text_of(*new_rows(3))), "Key number {}", length=3).question
    reply = session.start(path, at=day(1))
    assert (reply.question, reply.key) == (before, None)
    while reply.question:
        reply = session.answer(path, f"Key number {reply.question.point[1:]}", at=day(1))
    assert reply.summary.correct == 3


@pytest.mark.parametrize("later", [{"at": day(1)}, {"at": AT, "mock": 2}])
def test_a_half_typed_answer_outlasts_a_night_and_a_wish_for_another_session(later):
    path = write(text_of(*new_rows(3)))
    keep_draft(path, session.start(path, at=AT).question.token, "half")
    assert draft_for(path, session.start(path, **later).question.token) == "half"


def test_the_terminal_offers_the_mock_in_place_of_an_open_session_and_prints_its_report():
    path = write(text_of(row(1), row(2, cue="When was the Stamp Act?", answer="1765", source="acts.md#L3")))
    session.start(path, at=AT)
    session.answer(path, "Key number 1", at=AT)
    said = run("weakspot", "study", path, "--mock", 2, "--at", AT, stdin="e\n?\n?\nq\n").stdout
    assert "g go on with it (default), e end it, and start the mock exam" in said
    assert ("0 of 2 (0%)" in said, "Key, from acts.md, line 3: 1765" in said, "--report 1" in said) == (
        True,
    ) * 3


def test_the_chat_offers_the_mock_in_place_of_an_open_session_and_then_its_report():
    session.start(path := write(text_of(*new_rows(2))), at=AT)
    session.answer(path, "Key number 1", at=AT)
    choice = call("start", path, "--mock", 1)
    follow(choice, "they choose the new one")
    asked = follow(choice, "and then")
    done = follow(asked, "they answer", text=f"Key number {asked['question']['point'][1:]}")
    report = follow(done, "they want the report", text={"report": done["summary"]["report"]})["say"]
    assert ("1 of 1 (100%)" in report, "marked by code" in report) == (True, True)
