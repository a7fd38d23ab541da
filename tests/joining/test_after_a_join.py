"""What was under way on a device, or was done to a point, when the other's work arrives."""

from datetime import date

import pytest
from devices import collide, devices, joined

from support import row, run
from weakspot import session
from weakspot.app.curate import drop
from weakspot.app.merge import merge_into
from weakspot.app.restore import restore
from weakspot.app.undoing import undo_change
from weakspot.app.words.sync import findings
from weakspot.home.errors import Refusal
from weakspot.points.selection import Choice
from weakspot.writer.joining.markers import with_markers

AT = "2027-03-10T12:00"


def both_with_a_p7():
    """The desktop's is the one that gets a new ID. Each is the first to be asked."""
    both = devices()
    for device, cue in zip(both, ["What is ATP?", "What is DNA?"], strict=True):
        device.edit("| P1 |", row(7, cue=cue, answer=f"As the {device.name} has it") + "| P1 |")
    return both


@pytest.mark.parametrize("marked", ["beside a conflict copy", "among markers", "after the join"])
def test_an_open_question_is_marked_on_its_own_point_though_another_takes_its_id(marked):
    laptop, desktop = both_with_a_p7()
    assert session.start(desktop.path, at=AT).question.text == "What is DNA?"
    session.answer(desktop.path, "a sugar", at=AT)
    if marked == "among markers":
        desktop.path.write_bytes(with_markers(laptop.path.read_bytes(), desktop.path.read_bytes()))
    else:
        collide(laptop, desktop)
    if marked == "after the join":
        desktop.sync()
    said = session.mark(desktop.path, "missed", at=AT).say
    assert ("weakspot sync" in said) == (marked != "after the join")
    desktop.sync()
    assert (desktop.marks(), desktop.answers()) == ({"What is DNA?": "✗"}, [("P8", "missed")])
    assert b"wording" not in desktop.subject.history.read_bytes()


def test_undoing_a_change_spares_the_point_that_has_taken_its_id():
    laptop, desktop = both_with_a_p7()
    for device in (laptop, desktop):
        drop(device.path, Choice(ids=("P7",)))
    joined(laptop, desktop)
    assert (undo_change(desktop.path).left, desktop.tracker.points["P7"].set_aside) == (["P7"], "retired")


@pytest.mark.parametrize("state", ["*", None])
def test_an_answer_to_a_point_that_the_other_merged_counts_for_the_one_that_stays(state):
    laptop, desktop = devices()
    laptop.answer("P5", "correct", 2)
    laptop.answer("P4", "easy", 3)
    merge_into(laptop.path, Choice(ids=("P5",)), "P4")
    desktop.answer("P5", "missed", 6)
    report = joined(laptop, desktop, state=state)
    assert (laptop.marks()["Question 4?"], list(laptop.tracker.queue)) == ("✓★✗", ["P4"])
    assert (laptop.tracker.spot("P4").retest, "P4" in report.guessed) == (date(2027, 3, 13), not state)


@pytest.mark.parametrize("link", [{"needs": "P3"}, {"status": "merged into P3"}])
def test_a_deleted_point_stays_if_the_other_has_linked_to_it(link):
    laptop, desktop = devices()
    laptop.edit(row(3), "")
    desktop.edit(row(2), row(2, **link))
    assert (joined(laptop, desktop).kept, laptop.text) == (["P3"], desktop.text)
    assert "P3" in laptop.tracker.points


@pytest.mark.parametrize(("column", "link"), [("needs", "P{}"), ("status", "merged into P{}")])
def test_a_loop_that_the_two_make_between_them_is_named(column, link):
    laptop, desktop = devices()
    laptop.edit(row(2), row(2, **{column: link.format(3)}))
    desktop.edit(row(3), row(3, **{column: link.format(2)}))
    assert [*findings(joined(laptop, desktop))][-1].endswith("until you take one link out: P2, P3.")


def test_a_card_that_was_written_on_both_is_one_point_with_no_question_asked():
    laptop, desktop = devices()
    for device, name in ((laptop, "d726c1"), (desktop, "a4331b")):
        device.add(row(7, source=f"cards/bio/{name}.md#L1").replace("P7", name))
    joined(laptop, desktop)
    assert laptop.tracker.points["a4331b"].source == "cards/bio/a4331b.md#L1"


@pytest.mark.parametrize("name", ["bio-midterm.md", "bio (backup).md"])
def test_a_copy_that_the_learner_named_is_left_alone(name):
    [laptop] = devices(1)
    laptop.path.with_name(name).write_text(laptop.text, "utf-8")
    assert not laptop.sync().is_needed


def test_restore_keeps_the_marks_and_edits_beside_a_zero_byte():
    laptop, desktop = devices()
    desktop.answer("P5", "easy", 3)
    desktop.edit("Key number 2", "A better key")
    laptop.path.write_text(desktop.text.replace("Question 5", "Quest\0ion 5"), "utf-8")
    said = run("weakspot", "restore", laptop.path).stdout
    assert ("is damaged on line" in said, laptop.marks()) == (False, {"Question 5?": "★"})
    assert laptop.text == desktop.text


def test_restore_does_not_call_a_tracker_with_a_broken_row_whole():
    [laptop] = devices(1)
    laptop.edit("Question 5?", "Question | 5?")
    with pytest.raises(Refusal, match=r"bio.md:\d\d: .*The rest can be read"):
        restore(laptop.path)


@pytest.mark.parametrize("is_joined", [True, False])
def test_restore_puts_no_mark_on_another_point_that_had_its_id(is_joined):
    laptop, desktop = both_with_a_p7()
    desktop.answer("P7", "easy", 2)
    laptop.answer("P7", "missed", 3)
    if is_joined:
        laptop.path.with_name("bio (conflicted copy).md").write_text(desktop.text, "utf-8")
        laptop.sync()
    desktop.path.write_text(laptop.text.replace("weakspot: 1", "scheduler: fsrz"), "utf-8")
    restore(desktop.path)
    assert desktop.marks() == {"What is ATP?": "✗", "What is DNA?": "★"}
    assert [desktop.tracker.points[name].cue for name in desktop.tracker.queue] == ["What is ATP?"]


def test_two_points_that_share_only_an_id_a_file_and_a_short_answer_are_both_kept():
    laptop, desktop = devices()
    laptop.add(row(7, cue="Is a virus alive?", answer="No", source="notes.md"))
    desktop.add(row(7, cue="Is DNA a protein?", answer="No", source="notes.md"))
    assert joined(laptop, desktop).added == ["P7", "P8"]
