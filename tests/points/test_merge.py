import pytest

from support import day, due_row, entry, new_rows, read, row, text_of, write
from weakspot.app.merge import merge_into, merge_repeats
from weakspot.home import Refusal
from weakspot.home.places import find_subject
from weakspot.points.selection import Choice
from weakspot.writer import save_answer, undo_last


def test_a_merge_leaves_the_survivor_as_if_it_had_had_every_answer():
    merged, single = write(text_of(due_row(1), row(2))), write(text_of(due_row(1)))
    for days, point, result in [(0, "P2", "correct"), (2, "P1", "correct"), (5, "P2", "missed")]:
        save_answer(merged, point, result, at=day(days))
        save_answer(single, "P1", result, at=day(days))
    save_answer(merged, "P2", "easy", at=day(30))
    undo_last(merged)
    assert (
        merge_into(find_subject(merged), Choice(["P2"]), "P1").schedule == read(single).points["P1"].schedule
    )
    assert (read(merged).spot("P1"), list(read(merged).queue)) == (read(single).spot("P1"), ["P1"])
    assert read(merged).points["P2"].status == ("merged into P1",)


def test_with_no_history_the_survivors_own_cells_stand():
    path = write(text_of(due_row(1, marks="✓✓"), due_row(2, marks="✗")))
    merge_into(find_subject(path), Choice(["P2"]), "P1")
    assert due_row(1, marks="✓✓").encode() in path.read_bytes()


@pytest.mark.parametrize(
    ("point", "into", "cause"), [("P1", "P1", "itself"), ("P1", "P9", "P9"), ("P1", "P3", "loop")]
)
def test_a_merge_that_makes_no_sense_changes_nothing(point, into, cause):
    text = text_of(*new_rows(1), row(2, needs="P1"), row(3, needs="P2"))
    path = write(text)
    with pytest.raises(Refusal, match=cause):
        merge_into(find_subject(path), Choice([point]), into)
    assert path.read_bytes() == text.encode()


def test_a_merge_hands_on_a_weak_spot_that_no_right_answer_has_closed():
    path = write(text_of(due_row(1), due_row(2, marks="✗"), queue=[entry(2, 3, "my note")]))
    merge_into(find_subject(path), Choice(["P2"]), "P1")
    assert {point: spot.spot.note for point, spot in read(path).queue.items()} == {"P1": "my note"}


def test_a_merge_does_not_bring_back_marks_that_were_cleared_by_hand():
    path = write(text_of(*new_rows(2)))
    save_answer(path, "P1", "missed", at=day(0))
    path.write_bytes(text_of(*new_rows(2)).encode())
    save_answer(path, "P2", "correct", at=day(2))
    assert merge_into(find_subject(path), Choice(["P2"]), "P1").schedule.marks == "✓"


def test_the_repeats_in_a_file_are_merged_into_the_rows_that_they_repeat():
    long = "the oldest stock is sold first"
    rows = [row(1, answer=long, source="b.md#L1"), row(2, answer=long, source="a.md#L1")]
    path = write(
        text_of(*rows, row(3, answer="True", source="a.md#L2"), row(4, answer="True", source="b.md#L2"))
    )
    save_answer(path, "P1", "correct", at=day(0))
    assert merge_repeats(find_subject(path), Choice(file="b.md")) == {"P1": "P2"}
    assert read(path).points["P2"].schedule.marks == "✓"
