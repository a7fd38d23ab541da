import pytest

from support import day, due_row, new_rows, read, row, text_of, write
from weakspot.home import Refusal
from weakspot.home.places import find_subject
from weakspot.subjects.merge import merge
from weakspot.writer import save_answer, undo_last


def test_a_merge_leaves_the_survivor_as_if_it_had_had_every_answer():
    merged, single = write(text_of(due_row(1), row(2))), write(text_of(due_row(1)))
    for days, point, result in [(0, "P2", "correct"), (2, "P1", "correct"), (5, "P2", "missed")]:
        save_answer(merged, point, result, at=day(days))
        save_answer(single, "P1", result, at=day(days))
    save_answer(merged, "P2", "easy", at=day(30))
    undo_last(merged)
    assert merge(find_subject(merged), "P2", "P1").schedule == read(single).points["P1"].schedule
    assert (read(merged).spot("P1"), list(read(merged).queue)) == (read(single).spot("P1"), ["P1"])
    assert read(merged).points["P2"].status == ("merged into P1",)


def test_with_no_history_the_survivors_own_cells_stand():
    path = write(text_of(due_row(1, marks="✓✓"), due_row(2, marks="✗")))
    merge(find_subject(path), "P2", "P1")
    assert due_row(1, marks="✓✓").encode() in path.read_bytes()


@pytest.mark.parametrize(
    ("point", "into", "cause"), [("P1", "P1", "itself"), ("P1", "P9", "P9"), ("P1", "P3", "wait")]
)
def test_a_merge_that_makes_no_sense_changes_nothing(point, into, cause):
    text = text_of(*new_rows(1), row(2, needs="P1"), row(3, needs="P2"))
    path = write(text)
    with pytest.raises(Refusal, match=cause):
        merge(find_subject(path), point, into)
    assert path.read_bytes() == text.encode()
