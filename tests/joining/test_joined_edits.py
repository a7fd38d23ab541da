"""Edits and new points from two devices."""

import json
import shutil

import pytest
from devices import TRACKER, collide, devices, joined

from course_files import notes
from support import HEADER, row, run
from weakspot import session
from weakspot.app.sync import undo_sync
from weakspot.home.errors import Refusal
from weakspot.home.places import home_files
from weakspot.points.ingest.run import ingest

GENES = "\n### Genes\n\n" + HEADER


def test_edits_to_different_cells_settings_and_notes_are_all_kept():
    laptop, desktop = devices()
    edits = [
        (laptop, "Question 1?", "What is a cell?"),
        (desktop, "Key number 1", "The unit of life"),
        (laptop, "weakspot: 1\n", "weakspot: 1\nexam: 2027-06-01\n"),
        (desktop, "# Biology\n", "# Biology\n\nAsk about mitosis.\n"),
        (desktop, row(4), ""),
        (laptop, row(6), row(6) + GENES + row(7)),
    ]
    expected = TRACKER
    for device, old, new in edits:
        device.edit(old, new)
        expected = expected.replace(old, new)
    report = joined(laptop, desktop)
    assert laptop.text == expected
    assert (report.edited, report.added, report.deleted, report.is_only_answers) == (
        ["P1"],
        ["P7"],
        ["P4"],
        False,
    )


def test_a_device_tells_the_edits_apart_with_its_own_state_alone():
    laptop, desktop = devices()
    desktop.answer("P6", "correct", 1)
    shutil.copy(desktop.path, laptop.path)
    laptop.edit("Question 1?", "What is a cell?")
    desktop.edit("Key number 1", "The unit of life")
    desktop.answer("P1", "missed", 2)
    joined(laptop, desktop, state=None)
    assert "| P1 | What is a cell? | The unit of life | | | | ✗ |" in laptop.text


def test_an_edit_survives_studying_while_its_conflict_copy_waits():
    laptop, desktop = devices()
    desktop.answer("P6", "correct", 1)
    desktop.edit("Key number 1", "The unit of life")
    desktop.answer("P5", "correct", 1)
    laptop.answer("P2", "correct", 2)
    collide(laptop, desktop)
    session.start(desktop.path, at="2027-03-03T12:00")
    desktop.answer("P3", "correct", 3)
    assert (desktop.sync().disputes, "The unit of life" in desktop.text) == ([], True)


def test_a_cell_that_was_edited_two_ways_waits_for_a_choice():
    laptop, desktop = devices()
    laptop.edit("Key number 1", "The unit of life")
    desktop.edit("Key number 1", "A bag of chemicals")
    desktop.answer("P1", "correct", 2)
    collide(laptop, desktop)
    before = laptop.text
    asked = run("weakspot", "sync", laptop.path, "--json")
    [dispute] = json.loads(asked.stdout)["disputes"]
    assert (asked.returncode, dispute["values"]) == (1, ["A bag of chemicals", "The unit of life"])
    assert (laptop.text, len(laptop.copies)) == (before, 1)
    assert "P1 (Question 1?) differs in Answer." in run("weakspot", "sync", laptop.path, stdin="2\n").stdout
    desktop.sync({dispute["code"]: 2})
    assert laptop.text == desktop.text
    assert "| P1 | Question 1? | The unit of life | | | | ✓ |" in laptop.text


def test_a_choice_is_asked_for_again_once_its_join_is_undone():
    laptop, desktop = devices()
    for device in (laptop, desktop):
        device.edit("Key number 1", f"The {device.name}'s key")
        device.answer("P2", "correct", 1)
    collide(laptop, desktop)
    [dispute] = laptop.sync().disputes
    for number, key in enumerate(dispute.values, 1):
        assert laptop.sync().disputes == [dispute]
        laptop.sync({dispute.token: number})
        assert laptop.tracker.points["P1"].answer == key
        undo_sync(laptop.path)


def test_each_value_of_a_dispute_is_named_by_the_files_that_have_it():
    laptop, desktop, tablet = devices(3)
    for device, key, exam in ((laptop, "A", "06-01"), (desktop, "B", "05-01"), (tablet, "A", "05-01")):
        device.edit("Question 1?", f"Is it {key}?")
        device.edit("weakspot: 1", f"weakspot: 1\nexam: 2027-{exam}")
    for device, name in ((desktop, "bio.md.conflict1"), (tablet, "bio.md.conflict2")):
        shutil.copy(device.path, laptop.path.with_name(name))
    assert {one.values: one.origins for one in laptop.sync().disputes} == {
        ("Is it A?", "Is it B?"): ("bio.md and bio.md.conflict2", "bio.md.conflict1"),
        ("2027-05-01", "2027-06-01"): ("bio.md.conflict1 and bio.md.conflict2", "bio.md"),
    }


@pytest.mark.parametrize("state", ["*", None])
def test_one_answer_given_on_both_does_not_hide_that_both_edited_a_cell(state):
    both = laptop, desktop = devices()
    for device in both:
        device.answer("P6", "correct", 1)
        device.edit("Key number 1", f"The {device.name}'s key")
        device.answer("P2", "correct", 1)
        device.add(row(7))
        device.answer("P3", "correct", 1)
    collide(laptop, desktop, state=state)
    assert [one.values for one in laptop.sync().disputes] == [("The desktop's key", "The laptop's key")]


def test_an_edit_that_both_have_studied_for_days_since_is_known_to_be_the_older():
    laptop, desktop = devices()
    laptop.edit("Key number 1", "The unit of life")
    for day, point in enumerate(["P2", "P3"], 1):
        laptop.answer(point, "correct", day)
    shutil.copy(laptop.path, desktop.path)
    desktop.edit("The unit of life", "The smallest unit of life")
    collide(laptop, desktop, state=None)
    assert (laptop.sync().disputes, "The smallest unit" in laptop.text) == ([], True)


def test_with_nothing_to_say_who_edited_a_cell_the_learner_is_asked():
    _, desktop, tablet = devices(3)
    desktop.edit("Key number 1", "The unit of life")
    desktop.answer("P2", "correct", 2)  # so the first version that it sees has its own edit
    collide(desktop, tablet)
    assert [dispute.values for dispute in desktop.sync().disputes] == [("Key number 1", "The unit of life")]


@pytest.mark.parametrize("state", ["*", None])
def test_points_added_under_one_id_are_both_kept_with_their_answers_and_links(state):
    laptop, desktop = devices()
    laptop.add(row(7, cue="What is DNA?") + row(8, cue="What is a gene?", answer="A stretch", needs="P7"))
    desktop.add(
        row(7, cue="What is ATP?") + row(8, cue="What makes it?", answer="Mitochondria", needs="P7, P1")
    )
    desktop.edit("Key number 7", "Fuel")
    laptop.answer("P7", "correct", 2)
    desktop.answer("P7", "missed", 3)
    desktop.answer("P7", "correct", 3)  # which is practice
    report = joined(laptop, desktop, state=state)
    rows = {point.cue: point for point in laptop.tracker.points.values()}
    dna, atp = rows["What is DNA?"].id, rows["What is ATP?"].id
    assert (len(rows), len(report.renumbered), list(laptop.tracker.queue)) == (10, 2, [atp])
    assert (rows["What is a gene?"].needs, rows["What makes it?"].needs) == ((dna,), (atp, "P1"))
    assert laptop.marks() == {"What is DNA?": "✓", "What is ATP?": "✗"}
    assert laptop.answers()[0] == (dna, "correct")
    assert desktop.answers()[-2:] == [(atp, "missed"), (atp, "correct")]


def test_a_device_that_only_receives_the_joined_tracker_follows_its_renumbered_points():
    laptop, desktop = devices()
    laptop.add(row(7, cue="A question of the laptop's?", answer="Yes"))
    desktop.add(row(7, cue="What is ATP?", answer="Yes"))
    desktop.answer("P7", "missed", 3)
    shutil.copy(desktop.path, laptop.path.with_name("bio (conflicted copy).md"))
    laptop.sync()
    shutil.copy(laptop.path, desktop.path)
    session.start(desktop.path, at="2027-03-04T12:00")
    assert (desktop.answers(), desktop.text) == ([("P8", "missed")], laptop.text)


def test_a_history_that_comes_ahead_of_its_tracker_marks_no_other_point():
    laptop, desktop = devices()
    laptop.add(row(7, cue="Is DNA an acid?", answer="Yes"))
    desktop.add(row(7, cue="Is ATP a fuel?", answer="Yes"))
    desktop.answer("P7", "missed", 3)
    laptop.take_state(desktop)
    session.start(laptop.path, at="2027-03-04T12:00")
    assert laptop.marks() == {}


def test_the_same_notes_ingested_on_both_give_each_point_once_and_go_on_being_followed():
    both = laptop, desktop = devices()
    neap, spring = (
        "A **neap tide** is a tide with the smallest range.\n",
        "A **spring tide** is the largest tide.\n",
    )
    for device in both:
        notes(device.path.with_name("neap.md"), neap)
        notes(device.path.with_name("spring.md"), spring)
    for device, order in zip(both, (["neap", "spring"], ["spring", "neap"]), strict=True):
        for name in order:
            ingest(device.path, [device.path.with_name(f"{name}.md")])
    laptop.answer("P7", "missed", 2)
    desktop.answer("P8", "correct", 4)
    joined(laptop, desktop, state="history*")
    assert (len(laptop.tracker.points), laptop.marks()) == (8, {"What is meant by “neap tide”?": "✗✓"})
    for device in both:
        notes(device.path.with_name("neap.md"), neap.replace("smallest", "least"))
        ingest(device.path, [])
    assert (laptop.text, "least" in laptop.text) == (desktop.text, True)


def test_a_point_that_one_deleted_and_the_other_edited_is_kept():
    laptop, desktop = devices()
    laptop.edit(row(2), "")
    desktop.edit("Key number 2", "A better key")
    assert (joined(laptop, desktop).kept, "A better key" in laptop.text) == (["P2"], True)


def test_a_moved_row_a_new_column_and_a_new_order_go_with_the_others_answers():
    laptop, desktop = devices()
    laptop.edit(row(1), "")
    laptop.edit(row(2) + row(3), row(3) + row(2))
    laptop.edit(
        row(6), row(6) + GENES.replace("Memory |\n", "Memory | Mine |\n|---") + row(1)[:-1] + " ask |\n"
    )
    desktop.answer("P1", "correct", 2)
    desktop.answer("P2", "correct", 2)
    joined(desktop, laptop)
    points = laptop.tracker.points
    assert (list(points), points["P1"].topic) == (["P3", "P2", "P4", "P5", "P6", "P1"], "Genes")
    assert (points["P1"].line.text.endswith("| ask |"), len(laptop.marks())) == (True, 2)


def test_padding_line_ends_and_a_byte_order_mark_are_no_edits():
    laptop, desktop = devices()
    laptop.answer("P1", "missed", 2)
    desktop.answer("P2", "correct", 2)
    desktop.path.write_text(desktop.text.replace(" |", "   |"), "utf-8-sig", newline="\r\n")
    assert joined(laptop, desktop).is_only_answers
    assert (len(laptop.marks()), laptop.tracker.problems) == (2, [])


@pytest.mark.parametrize(
    ("damage", "cause"),
    [("| P1 | a | b | c | d | e | f | g | h | i | j |\n", "11 cells"), ("<<<<<<< HEAD\n", "don't pair up")],
)
def test_a_copy_that_cannot_be_read_is_named_and_nothing_changes(damage, cause):
    laptop, desktop = devices()
    desktop.edit(row(1), damage)
    collide(laptop, desktop)
    with pytest.raises(Refusal, match=rf"conflicted copy.*\.md:\d+: .*{cause}"):
        laptop.sync()
    assert (laptop.text, len(laptop.copies)) == (TRACKER, 1)


def test_both_of_rclones_copies_are_joined_where_it_has_left_no_tracker(monkeypatch):
    laptop, desktop = devices()
    laptop.answer("P1", "missed", 2)
    desktop.answer("P2", "correct", 2)
    laptop.path.rename(laptop.path.with_name("bio.md.conflict1"))
    shutil.copy(desktop.path, laptop.path.with_name("bio.md.conflict2"))
    monkeypatch.setenv("WEAKSPOT_HOME", "laptop")
    assert [subject.name for subject in home_files()] == ["bio"]
    session.start("bio", at="2027-03-04T12:00")
    assert (len(laptop.marks()), laptop.copies) == (2, [])


def test_a_point_whose_question_and_answer_were_both_rewritten_keeps_the_others_marks():
    laptop, desktop = devices()
    session.start(desktop.path, at="2027-03-01T12:00")
    laptop.edit("Question 3?", "What is a gene?")
    shutil.copy(laptop.path, desktop.path)
    laptop.edit("Question 2? | Key number 2", "What is a cell? | The unit of life")
    desktop.answer("P2", "missed", 2)
    collide(laptop, desktop, state=None)
    assert (desktop.sync().report.deleted, desktop.marks()) == ([], {"What is a cell?": "✗"})
