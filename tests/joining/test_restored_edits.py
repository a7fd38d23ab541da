"""`restore` keeps whatever the damaged file still shows readably, and nothing that the damage made."""

from itertools import cycle

import pytest
from devices import TRACKER, devices

from support import HEADER, QUEUE, entry, row
from weakspot.app.restore import restore

TEXT = TRACKER.replace("weakspot: 1", "weakspot: 1\nscheduler: fsrs") + "\n## My notes\n\nAsk about ATP.\n"
NEW_TOPIC = f"\n### Genes\n\n{HEADER}"
EDITS = {
    "cells": [(row(1), row(1, cue="What is a cell?", source="book.md", needs="P3"))],
    "a question and its answer": [(row(3), row(3, cue="What is ATP?", answer="Fuel"))],
    "a setting": [("weakspot: 1\n", "weakspot: 1\nexam: 2027-06-01\n")],
    "a heading": [("### Cells", "### The cell")],
    "notes": [
        ("about ATP.\n", "about NADH.\n\n| Week | Room |\n|---|---|\n| 1 | B |\n"),
        ("# Biology\n", "# Biology\nHard.\n"),
    ],
    "a short new row": [(row(6), row(6) + "| P7 | What is DNA? | A code |\n")],
    "a new topic": [(row(6), row(6) + NEW_TOPIC + row(7) + row(8, needs="P7"))],
    "a moved row": [(row(1), ""), (row(6), row(6) + NEW_TOPIC + row(1, answer="Moved"))],
}
DAMAGE = {
    "a setting": lambda text: text.replace("scheduler: fsrs", "scheduler: fsrz").encode(),
    "a repeated ID": lambda text: text.replace("| P5 |", "| P4 |").encode(),
    "a marker": lambda text: text.replace("## Points\n", "## Points\n<<<<<<< HEAD\n").encode(),
    "zero bytes": lambda text: text.replace(
        "Question 4? | Key number 4 |", "Quest\0\0\0 | \0\0er 4 |"
    ).encode(),
    "a stray byte": lambda text: text.encode().replace(b"number 4", b"numb\xffr 4"),
    "UTF-16": lambda text: text.encode("utf-16"),
}


def restored(damaged, good=TEXT):
    [laptop] = devices(1, good)
    laptop.path.write_bytes(damaged)
    return restore(laptop.path).news, laptop.text


@pytest.mark.parametrize(("edit", "damage"), [*zip([*EDITS] * 2, cycle(DAMAGE), strict=False)])
def test_an_edit_outlives_damage_elsewhere(edit, damage):
    text = TEXT
    for old, new in EDITS[edit]:
        text = text.replace(old, new)
    assert restored(DAMAGE[damage](text))[1] == text != TEXT


@pytest.mark.parametrize("queue", ["", QUEUE + entry(2, 3, "A slip")])
def test_notes_below_the_weak_spots_stay_there(queue):
    text = TEXT + QUEUE + entry(2, 3, "A slip") + "\n## More\n\nAsk the tutor.\n"
    assert restored(DAMAGE["a setting"](text), TEXT + queue)[1] == text


def test_a_new_column_is_kept():
    text = TEXT.replace(" Memory |\n|", " Memory | Mnemonic |\n|---|").replace("| | |\n", "| | | |\n")
    text = text.replace("number 2 | | | | | | | | |", "number 2 | | | | | | | | Two shoes |")
    assert restored(DAMAGE["a setting"](text))[1].replace("| --- |", "|---|") == text


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("| Answer |", "| Ans|wer |"),
        ("✗ | 2027-03-02", "✗ | 2027-|03-02"),
        ("✗ | 2027-03-02", "✗ | 2027-\ufffd03-02"),
        (row(1)[-12:] + row(2)[:20], "\0" * 32),
    ],
)
def test_the_damage_makes_no_edit_and_no_mark(old, new):
    good = TEXT.replace(row(2), row(2, marks="✗", last="2027-03-02", due="2027-03-03"))
    assert restored(DAMAGE["a setting"](good.replace(old, new)), good)[1] == good != good.replace(old, new)


def test_a_row_whose_cells_are_out_of_place_keeps_its_key_and_is_named():
    text = TEXT.replace("Key number 1", "a | b").replace("Question 2? |", "Question 2?")
    news = ["That file is damaged on lines 3, 13, 14, so an edit there may not have come back."]
    assert restored(DAMAGE["a setting"](text)) == (news, TEXT)


def test_what_a_code_page_has_done_to_a_key_is_no_edit():
    good = TEXT.replace("Key number 1", "λ in Å, née µm")
    text = good.replace("Key number 2", "Edited")
    assert restored(text.encode("cp1252", errors="replace"), good)[1] == text


def test_a_file_that_is_cut_off_keeps_its_edits_and_regains_the_rest():
    text = TEXT.replace("Key number 1", "Edited")
    assert restored(text.partition(" number 5")[0].encode())[1] == text


def test_another_devices_point_under_the_same_id_replaces_none_and_keeps_its_links():
    theirs = row(7, cue="What is ATP?", answer="Fuel") + row(8, needs="P7")
    good = TEXT.replace(row(6), row(6) + row(7))
    kept = row(9, cue="What is ATP?", answer="Fuel") + row(8, needs="P9")
    damaged = DAMAGE["a setting"](TEXT.replace(row(6), row(6) + theirs))
    assert restored(damaged, good)[1] == good.replace(row(7), kept + row(7))


def conflict(ours, theirs):
    return f"<<<<<<< HEAD\n{ours}\n=======\n{theirs}\n>>>>>>> other"


def damaged_on(lines):
    return [f"That file is damaged on {lines}, so an edit there may not have come back."]


@pytest.mark.parametrize(
    ("old", "ours", "theirs", "lines"),
    [
        ("scheduler: fsrs", "scheduler: fsrs\nexam: 2027-03-01", "exam: 2027-05-01", "3, 5, 6, 7, 8"),
        ("### Cells", "### The cell", "### Cell biology", "9, 10, 11, 12, 13"),
    ],
)
def test_what_a_merge_disputes_is_left_out_and_named(old, ours, theirs, lines):
    text = TEXT.replace(old, conflict(ours, theirs))
    assert restored(text.encode()) == (damaged_on(f"lines {lines}"), TEXT)


def test_the_notes_of_both_sides_of_a_merge_are_kept():
    assert restored((TEXT + conflict("Mine.", "Yours.") + "\n").encode())[1] == TEXT + "Mine.\nYours.\n"


@pytest.mark.parametrize(
    ("stops_at", "goes_on_at"),
    [
        ("lls\n", "---\nweakspot"),
        ("number 5", "---\nweakspot"),
        ("about ATP", "### Cells"),
        ("umber 5", "mber 2"),
        ("umber 2", "mber 5"),
        ("tion 5", "stion 2"),
        ("### Cells", "number 3"),
    ],
)
def test_a_write_that_jumps_adds_nothing_and_is_named(stops_at, goes_on_at):
    text = TEXT[: TEXT.index(stops_at)] + TEXT[TEXT.index(goes_on_at) :]
    news, after = restored(text.encode() + b"\0" * 8)
    assert after == TEXT
    assert news[0].startswith("That file is damaged on line")


def test_half_a_row_that_the_good_copy_lacks_is_no_note():
    text = TEXT.replace("Ask about", "of a new key | book.md | | |\nAsk about")
    line = text.splitlines().index("of a new key | book.md | | |") + 1
    assert restored(DAMAGE["a setting"](text)) == (damaged_on(f"lines 3, {line}"), TEXT)


def test_edits_outlive_a_repeat():
    text = TEXT.replace(row(6), row(6) + NEW_TOPIC + row(7)).replace("Key number 1", "Edited") + "And NADH.\n"
    assert restored((text[: text.index("number 5")] + text).encode())[1] == text


def test_a_new_table_with_a_copied_row_is_no_repeat():
    text = TEXT.replace(row(6), row(6) + NEW_TOPIC + row(3) + row(7))
    assert restored(DAMAGE["a setting"](text))[1] == TEXT.replace(row(6), row(6) + NEW_TOPIC + row(7))
