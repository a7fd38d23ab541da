"""Answers given on two devices, with their histories and without."""

import shutil
from datetime import date

import pytest
from devices import TRACKER, Device, collide, devices, joined

from support import QUEUE, row
from weakspot import session
from weakspot.app.editing import reset_schedule
from weakspot.app.redating import redate
from weakspot.app.restore import restore
from weakspot.app.sync import undo_sync
from weakspot.home.errors import Refusal
from weakspot.writer import history_cache, save_answer, undo_last

AT = "2027-03-20T12:00"
WITH_AND_WITHOUT = pytest.mark.parametrize("state", ["*", "history*", None])


def on_one_device(*answers, text=TRACKER):
    alone = Device("alone")
    alone.path.write_text(text, "utf-8")
    for answer in answers:
        alone.answer(*answer)
    return alone


@WITH_AND_WITHOUT
@pytest.mark.parametrize("scheduler", ["fsrs", "doubling", "sm2"])
def test_a_miss_on_one_and_a_later_right_answer_on_the_other_both_count(state, scheduler):
    laptop, desktop = devices(text=(text := TRACKER.replace("weakspot: 1", f"scheduler: {scheduler}")))
    laptop.answer("P5", "missed", 2)
    desktop.answer("P5", "correct", 4)
    report = joined(laptop, desktop, state=state)
    assert laptop.text == on_one_device(("P5", "missed", 2), ("P5", "correct", 4), text=text).text
    assert (laptop.marks(), laptop.tracker.spot("P5").retest) == ({"Question 5?": "✗✓"}, date(2027, 3, 9))
    assert (report.answered, report.guessed, report.is_only_answers) == (
        ["P5"],
        [] if state else ["P5"],
        True,
    )


def test_answers_that_alternate_between_devices_are_replayed_in_time_order():
    laptop, desktop = devices()
    answers = [("P1", result, day) for day, result in enumerate(["correct", "missed", "easy", "weak"], 1)]
    for device, answer in zip([laptop, desktop] * 2, answers, strict=True):
        device.answer(*answer)
    joined(desktop, laptop)
    assert (laptop.text, laptop.answers()) == (on_one_device(*answers).text, [one[:2] for one in answers])


def test_without_histories_every_miss_and_open_weak_spot_is_kept():
    laptop, desktop = devices()
    for day, (ours, theirs) in enumerate([("correct", "missed"), ("weak", "easy"), ("correct", "easy")]):
        laptop.answer("P1", ours, 2 * day + 1, note="Mixed them up")
        desktop.answer("P1", theirs, 2 * day + 2)
    assert joined(laptop, desktop, state=None).guessed == ["P1"]
    assert sorted(laptop.marks()["Question 1?"]) == sorted("✓△✓✗★★")
    assert laptop.tracker.spot("P1") == (date(2027, 3, 2), date(2027, 3, 10), "Mixed them up")


def test_a_guess_is_put_right_when_the_history_arrives():
    laptop, desktop = devices()
    answers = [("P1", result, day) for day, result in enumerate(["missed", "correct", "weak", "easy"], 1)]
    for device, answer in zip([laptop, desktop] * 2, answers, strict=True):
        device.answer(*answer)
    joined(laptop, desktop, state=None)
    laptop.take_state(desktop)
    assert "Answers from another device were added to P1." in session.start(laptop.path, at=AT).say
    assert laptop.text == on_one_device(*answers).text


def test_an_answer_that_is_undone_after_it_has_travelled_is_taken_out():
    laptop, desktop = devices()
    laptop.answer("P1", "missed", 1)
    shutil.copy(laptop.path, desktop.path)
    desktop.answer("P1", "correct", 3)
    undo_last(laptop.path)
    joined(laptop, desktop)
    assert (laptop.marks(), laptop.tracker.queue) == ({"Question 1?": "✓"}, {})


@pytest.mark.parametrize("by_hand", [True, False])
def test_a_point_that_was_made_new_again_stays_new(by_hand):
    laptop, desktop = devices()
    laptop.answer("P1", "correct", 1)
    shutil.copy(laptop.path, desktop.path)
    laptop.edit("| ✓ |", "| |") if by_hand else reset_schedule(laptop.subject, "P1")
    desktop.answer("P2", "correct", 2)
    joined(laptop, desktop)
    assert laptop.marks() == {"Question 2?": "✓"}


def test_a_due_date_that_was_set_by_hand_stays():
    laptop, desktop = devices()
    laptop.answer("P1", "correct", 1)
    shutil.copy(laptop.path, desktop.path)
    laptop.edit("2027-03-03", "2027-04-01")
    desktop.answer("P2", "correct", 5)
    joined(desktop, laptop)
    assert laptop.tracker.points["P1"].schedule.due == date(2027, 4, 1)


@WITH_AND_WITHOUT
def test_a_session_joins_answers_unasked_and_that_can_be_undone(state):
    laptop, desktop = devices()
    laptop.answer("P1", "missed", 2)
    desktop.answer("P2", "correct", 4)
    collide(laptop, desktop, state=state)
    before = {file: file.read_bytes() for file in (laptop.path, *laptop.copies)}
    said = session.start(laptop.path, at=AT).say
    assert "Joined bio (desktop's conflicted copy 2027-03-09).md, with the answers to P1, P2." in said
    assert (laptop.marks(), laptop.copies) == ({"Question 1?": "✗", "Question 2?": "✓"}, [])
    assert set(undo_sync(laptop.path)) == before.keys()
    assert {file: file.read_bytes() for file in before} == before
    with pytest.raises(Refusal, match="no join is left to undo"):
        undo_sync(laptop.path)


def test_a_session_leaves_edits_and_a_backup_for_the_learner():
    laptop, desktop = devices()
    backup = shutil.copy(laptop.path, laptop.path.with_name("bio 2.md"))
    laptop.answer("P1", "missed", 2)
    assert "join it with `weakspot sync" in session.start(laptop.path, at=AT).say
    backup.unlink()
    desktop.edit("Key number 3", "A better key")
    collide(laptop, desktop)
    assert "join it with `weakspot sync" in session.start(laptop.path, at=AT).say
    assert (len(laptop.copies), "A better key" in laptop.text) == (1, False)


def test_a_join_is_not_undone_over_a_later_answer():
    laptop, desktop = devices()
    desktop.answer("P2", "correct", 4)
    joined(laptop, desktop)
    laptop.answer("P3", "correct", 5)
    with pytest.raises(Refusal, match="has changed since the join"):
        undo_sync(laptop.path)


@pytest.mark.parametrize("survivor", [0, 1])
def test_restore_counts_the_answers_of_both_histories(survivor):
    both = laptop, desktop = devices()
    laptop.answer("P5", "missed", 2)
    desktop.answer("P5", "correct", 4)
    laptop.take_state(desktop)
    laptop.path.write_bytes(both[survivor].path.read_bytes())
    restore(laptop.path)
    assert laptop.text == on_one_device(("P5", "missed", 2), ("P5", "correct", 4)).text


TYPOS = {
    "a repeated ID": ("| P2 | Question 2?", "| P1 | Question 2?"),
    "a setting": ("weakspot: 1", "scheduler: fsrz"),
    "the header": ("| ID | Point |", "| IDD | Point |"),
    "a marker": ("### Cells\n", "### Cells\n<<<<<<< HEAD\n"),
}


@pytest.mark.parametrize("typo", [*TYPOS, "UTF-16"])
def test_restore_keeps_the_marks_and_rows_that_the_damaged_file_shows(typo):
    laptop, desktop = devices()
    laptop.answer("P1", "correct", 1)
    shutil.copy(laptop.path, desktop.path)
    desktop.add(row(7))
    for answer in [("P1", "missed", 3), ("P2", "easy", 3), ("P2", "correct", 19), ("P7", "weak", 19)]:
        desktop.answer(*answer)
    shutil.copy(desktop.path, laptop.path)
    laptop.edit(*TYPOS[typo]) if typo in TYPOS else laptop.path.write_text(desktop.text, "utf-16")
    restore(laptop.path)
    assert laptop.text == desktop.text
    assert QUEUE in laptop.text


def test_undoing_an_answer_keeps_the_marks_that_came_with_no_history():
    laptop, desktop = devices()
    laptop.answer("P1", "correct", 1)
    shutil.copy(laptop.path, desktop.path)
    desktop.answer("P1", "missed", 3)
    shutil.copy(desktop.path, laptop.path)
    laptop.answer("P1", "easy", 5)
    undo_last(laptop.path)
    assert (laptop.sync().is_needed, laptop.text) == (False, desktop.text)


def test_another_devices_mark_is_not_taken_for_a_like_one_that_was_undone():
    laptop, desktop = devices()
    desktop.answer("P1", "weak", 1)
    laptop.answer("P1", "easy", 2)
    laptop.answer("P1", "weak", 3)
    undo_last(laptop.path)
    joined(laptop, desktop, state=None)
    assert laptop.marks() == {"Question 1?": "△★"}


@pytest.mark.parametrize("second_day", [2, 4])
def test_an_answer_that_both_devices_redate_counts_once(second_day):
    laptop, desktop = devices()
    save_answer(laptop.path, "P1", "missed", at="2028-03-02T12:00")
    shutil.copy(laptop.path, desktop.path)
    desktop.take_state(laptop)
    for device, day in ((laptop, 2), (desktop, second_day)):
        redate(device.path, at=f"2027-03-0{day}T12:00")
        assert [hour.answers for hour in history_cache.by_hour(device.subject)] == [1]
    desktop.answer("P1", "correct", 6)
    assert joined(laptop, desktop).guessed == []
    assert laptop.text == on_one_device(("P1", "missed", 2), ("P1", "correct", 6)).text
    for device in (laptop, desktop):
        assert sorted(device.answers()) == [("P1", "correct"), ("P1", "missed")]
        assert [hour.began.day for hour in history_cache.by_hour(device.subject)] == [2, 6]
        assert len(history_cache.answers_to(device.subject, ["P1"])) == 2


def test_a_redated_answer_that_one_device_undoes_is_undone_on_both():
    laptop, desktop = devices()
    save_answer(laptop.path, "P1", "correct", at="2028-03-02T12:00")
    shutil.copy(laptop.path, desktop.path)
    desktop.take_state(laptop)
    for device in (laptop, desktop):
        redate(device.path, at=AT)
    assert len(history_cache.by_hour(laptop.subject)) == 1
    undo_last(desktop.path)
    joined(laptop, desktop)
    assert (laptop.marks(), laptop.answers(), history_cache.by_hour(laptop.subject)) == ({}, [], [])
