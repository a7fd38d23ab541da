"""A wrong clock leaves dates in the future. They are named, and one step moves them back."""

import time

import pytest
from click.testing import CliRunner

from chat import call, follow
from support import AT, day, due_row, entry, failing_at, marks, new_rows, read, records, row, text_of, write
from weakspot import session
from weakspot.app.check import check_file
from weakspot.app.redating import redate
from weakspot.cli.main import weakspot
from weakspot.home.places import find_subject
from weakspot.writer import history, save_answer, undo_last
from weakspot.writer.catching_up import catch_up

AHEAD = f"{day(365)}T12:00"
TEXT = text_of(row(1), due_row(2), due_row(3), row(4), queue=[entry(3, 4, "old")])
FROZEN = "P1 is dated 2028-03-09, which is in the future, so answers until then are only practice"


@pytest.fixture(autouse=True)
def no_syncs(monkeypatch):
    monkeypatch.setattr("os.fsync", lambda _: None)


def studied(at, text=TEXT):
    path = write(text)
    save_answer(path, "P1", "missed", at=at, note="Mixed up")
    save_answer(path, "P2", "correct", at=at)
    save_answer(path, "P2", "weak", at=at, probe=True)
    save_answer(path, "P3", "correct", at=at)  # which closes its weak spot only a year on
    save_answer(path, "P1", "correct", at=at)  # practice
    return path


def story(path):
    answers = history.marked_answers(find_subject(path))
    return [(one.point, one.result, one.at, one.saved, one.note, one.change) for one in answers]


def warnings(path, at=AT):
    return [problem.message.partition("warning: ")[2] for problem in check_file(str(path), at=at).problems]


@pytest.mark.parametrize("scheduler", ["fsrs", "sm2", "doubling"])
def test_mending_gives_the_tracker_and_the_history_of_a_right_clock(scheduler, monkeypatch):
    text = f"---\nscheduler: {scheduler}\n---\n{TEXT}"
    right, real = studied(AT, text), time.time_ns
    with monkeypatch.context() as patch:  # a record's ID comes from the same wrong clock
        patch.setattr("time.time_ns", lambda: real() + 365 * 86400 * 10**9)
        wrong = studied(AHEAD, text)
    done = redate(wrong, at=AT)
    assert (done.points, len(done.answers)) == (["P1", "P2", "P3"], 5)
    assert wrong.read_bytes() == right.read_bytes()
    assert story(wrong) == story(right)
    assert sum(bool(record.undoes) for record in records(wrong)) == 5
    assert (catch_up(find_subject(wrong), ["P1", "P2", "P3"]), warnings(wrong)) == ([], [])
    assert (redate(wrong, at=AT).answers, wrong.read_bytes()) == ({}, right.read_bytes())
    for _ in range(4):
        undo_last(wrong)
    assert wrong.read_text("utf-8") == text


def test_a_mark_is_kept_even_if_it_becomes_the_second_of_its_day():
    path = write(text_of(row(1)))
    for result, at in (("correct", AT), ("missed", AHEAD), ("correct", day(366))):
        save_answer(path, "P1", result, at=at)
    redate(path, at=AT)
    assert (marks(path), str(read(path).points["P1"].schedule.last)) == ({"P1": "✓✗✓"}, day(0))
    assert [str(one) for one in read(path).spot("P1")[:2]] == [day(0), day(7)]
    assert catch_up(find_subject(path), ["P1"]) == []
    assert save_answer(path, "P1", "correct", at=day(1)).saved == "written"


def test_a_row_with_no_history_keeps_its_marks_and_its_gaps():
    path = write(text_of(row(1, marks="✓✗", last=day(365), due=day(368)), queue=[entry(1, 372, "x")]))
    assert redate(path, at=AT).points == ["P1"]
    assert path.read_text("utf-8") == text_of(
        row(1, marks="✓✗", last=day(0), due=day(3)), queue=[entry(1, 7, "x")]
    )


def test_a_row_that_was_mended_by_hand_stays_and_its_history_follows():
    save_answer(path := write(text_of(row(1))), "P1", "correct", at=AHEAD)
    path.write_text(by_hand := text_of(row(1, marks="✓", last=day(-1), due=day(9))), "utf-8")
    assert warnings(path)[0].startswith(
        "the history has 1 answer dated in the future; if today is 2027-03-10"
    )
    redate(path, at=AT)
    assert ([one[2][:10] for one in story(path)], warnings(path)) == ([day(0)], [])
    assert read(path).points["P1"].line.text.split() == by_hand.splitlines()[-1].split()


def test_mending_again_finishes_what_a_kill_cut_short():
    save_answer(right := write(TEXT), "P1", "missed", at=AT)
    for step in range(1, 100):
        save_answer(path := write(TEXT), "P1", "missed", at=AHEAD)
        with failing_at(step) as tried:
            redate(path, at=AT)
        redate(path, at=AT)
        assert path.read_bytes().split() == right.read_bytes().split()
        assert [one[:5] for one in story(path)] == [one[:5] for one in story(right)]
        if len(tried) < step:
            return


@pytest.mark.parametrize(("days_ahead", "is_named"), [(1, False), (2, True)])
def test_a_day_ahead_is_another_time_zone(days_ahead, is_named):
    save_answer(path := write(text_of(row(1))), "P1", "correct", at=day(days_ahead))
    assert [bool(warnings(path)), bool(redate(path, at=AT).points)] == [is_named] * 2


def test_check_a_script_and_a_session_all_give_the_cause():
    save_answer(path := write(text_of(*new_rows(2))), "P1", "missed", at=AHEAD)
    said = (
        f"{FROZEN}; if today is 2027-03-10, `weakspot redate {find_subject(path).argument}` moves the dates"
    )
    assert warnings(path)[0].startswith(said)
    assert save_answer(path, "P1", "correct", at=AT).reason.startswith(said)
    opened = session.start(path, cram=True, at=AT)
    assert (opened.question.point, said in opened.say) == ("P1", True)
    session.answer(path, "a guess", at=AT)
    marked = session.mark(path, "correct", at=AT)
    assert (marked.saved, said in marked.say) == ("practice", True)
    done = CliRunner().invoke(weakspot, ["redate", str(path), "--at", AT], standalone_mode=False)
    assert done.stdout.strip() == "Moved back to 2027-03-10: the dates of P1, and 1 answer in the history."


def test_the_session_of_the_wrong_day_can_still_be_undone():
    session.start(path := write(before := text_of(*new_rows(2))), at=AHEAD)
    session.answer(path, "a guess", at=AHEAD)
    session.mark(path, "missed", at=AHEAD)
    redate(path, at=AT)
    session.undo(path, at=AT)
    assert (path.read_text("utf-8"), story(path)) == (before, [])


def test_an_assistant_is_offered_the_mend_and_led_back_to_the_question():
    save_answer(path := write(text_of(*new_rows(2))), "P1", "missed", at=AHEAD)
    mended = follow(call("start", path), "they say that today")
    assert mended["say"].startswith("Moved back to 2027-03-10")
    assert ("Question 2?" in mended["say"], warnings(path)) == (True, [])
