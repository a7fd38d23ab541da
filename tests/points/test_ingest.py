import re
from pathlib import Path

import pytest

from course_files import gaps, notes, rows
from support import AT, HEADER, marks, read, row
from weakspot.home import Refusal
from weakspot.home.places import find_subject
from weakspot.points.check import check
from weakspot.points.ingest.run import ingest
from weakspot.trackers.markup import plain
from weakspot.writer import save_answer

FIFO = "**FIFO**: the oldest stock is sold first\n\n"
LEASE = "**Lease**: a contract to use an asset\n\n"
CHAT = "Long ago. " * 30


def test_a_new_tracker_is_in_course_order_and_relative_to_its_material(home):
    notes("n/week10.md", LEASE)
    notes("n/week2.md", "# Stock\n## Methods\n" + FIFO)
    notes("n/LICENSE.md", "**Licensor**: the one who grants rights")
    assert ingest("s", ["n"]).added == 2
    assert (home / "s.md").read_text("utf-8") == (
        "---\nweakspot: 1\nsubject: S\nscheduler: fsrs\nmaterial: ../n\n---\n# S\n\n"
        "## Coverage\n\n- Covered: 2 of 2 sections (100%)\n\n## Points\n\n"
        f"### Stock\n\n#### Methods\n\n{HEADER}"
        + row(
            1, cue="What is meant by “FIFO”?", answer="the oldest stock is sold first", source="week2.md#L3"
        )
        + f"\n### week10\n\n{HEADER}"
        + row(2, cue="What is meant by “Lease”?", answer="a contract to use an asset", source="week10.md#L1")
    )


def test_a_mastered_point_keeps_its_id_and_marks_when_notes_are_added_above_it():
    ingest("s", [notes("a.md", FIFO)])
    save_answer("s", "P1", "weak", at=AT)
    ingest(
        "s",
        [notes("a.md", LEASE + FIFO + "## More\n**Cost**: what was paid"), notes("b.md", "**Tax**: a levy")],
    )
    assert [source for _, source in rows().values()] == ["a.md#L1", "a.md#L3", "a.md#L6", "b.md#L1"]
    assert list(rows()) == ["P2", "P1", "P3", "P4"]
    assert (marks("s"), list(read("s").queue), check(find_subject("s"))[1]) == ({"P1": "△"}, ["P1"], [])


def test_ingesting_again_changes_no_byte_even_with_the_tracker_among_the_notes():
    notes("n/a.md", FIFO + "**Exercise 1:** Do it.")
    notes("n/b.pdf", "%PDF")
    ingest("n/s.md", ["n"])
    before = Path("n/s.md").read_bytes()
    assert ingest("n/s.md", ["n"]).added == 0
    assert Path("n/s.md").read_bytes() == before


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("oldest", "newest"),
        ("What is meant by “FIFO”?", "FIFO?"),
        ("#L1 | |", "#L1 | retired |"),
        ("first |", "a|b |"),
    ],
)
def test_a_row_that_the_learner_edited_is_neither_changed_nor_added_again(home, old, new):
    ingest("s", [notes("a.md", FIFO)])
    edited = (home / "s.md").read_text("utf-8").replace(old, new).replace("\n", "\r\n").encode()
    (home / "s.md").write_bytes(edited)
    assert ingest("s", ["a.md"]).changes == []
    assert (home / "s.md").read_bytes().partition(b"## Points")[2] == edited.partition(b"## Points")[2]


def test_a_deleted_rows_id_is_not_given_to_another(home):
    ingest("s", [notes("a.md", FIFO + LEASE)])
    save_answer("s", "P2", "correct", at=AT)
    (home / "s.md").write_text(re.sub(r"\| P2 .*\n", "", (home / "s.md").read_text("utf-8")), "utf-8")
    ingest("s", [notes("b.md", "**Tax**: a levy")])
    assert list(rows()) == ["P1", "P3"]


def test_files_of_one_name_in_two_folders_are_told_apart():
    ingest("s", [notes("one/a.md", FIFO).parent])
    ingest("s", [notes("two/a.md", LEASE).parent, notes("three/b.md", "**Tax**: a levy")])
    assert [source for _, source in rows().values()] == ["a.md#L1", "../two/a.md#L1", "b.md#L1"]
    assert check(find_subject("s"))[1] == []


def test_a_hand_made_tracker_gains_the_points_and_keeps_its_own():
    own = "\ufeff| ID | Point | Marks | Last | Due | Memory |\n|-|-|-|-|-|-|\n| P7 | Mine? |"
    ingest(notes("mine/t.md", own), [notes("n/a.md", FIFO)])
    assert own[1:] in Path("mine/t.md").read_text("utf-8")
    assert rows("mine/t.md") == {"P7": ("", ""), "P8": ("the oldest stock is sold first", "a.md#L1")}


def test_an_answer_with_a_blank_line_and_a_table_is_stored_whole_in_one_row():
    text = "Q: What is the entry?\nA: As follows:\n\n| Debit | Credit |\n|-|-|\n| Cash | Sales |\n\n```\na\n\nb\n```"
    ingest("s", [notes("a.md", text)])
    assert [plain(answer) for answer, _ in rows().values()] == [
        "As follows:\nDebit | Credit\nCash | Sales\na\n\nb"
    ]


def test_a_heading_of_the_notes_cannot_pose_as_the_queue():
    ingest("s", [notes("a.md", "# Weak spots\n## Coverage\n" + FIFO)])
    assert read("s").points["P1"].within.topics[-2:] == ("Weak spots (notes)", "Coverage (notes)")


def test_coverage_follows_the_files_and_keeps_the_learners_lines(home):
    ingest("s", [notes("n/a.md", FIFO).parent, notes("n/b.md", " "), notes("n/c (1).md", CHAT)])
    assert gaps() == ["Could not be read: b.md (it is empty)", "No points from: c (1).md, line 1"]
    (home / "s.md").write_text((home / "s.md").read_text("utf-8").replace("- No", "- Mine\n- No"), "utf-8")
    ingest("s", [notes("n/b.md", LEASE), notes("n/d.txt", "\0\1\2 x")])
    assert gaps() == ["Could not be read: d.txt (it is not text)", "Mine", "No points from: c (1).md, line 1"]


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("other.md", "x", r"a\.md: there is no such file"),
        ("a.md", " ", r"a\.md: it is empty"),
    ],
)
def test_material_that_cannot_be_read_is_refused_and_no_tracker_is_made(home, name, text, message):
    notes(name, text)
    with pytest.raises(Refusal, match=message):
        ingest("s", ["a.md"])
    assert not home.exists()


def test_notes_named_as_the_subject_by_mistake_are_left_alone():
    with pytest.raises(Refusal, match="no table has ID and Point columns"):
        ingest(notes("a.md", FIFO), [notes("b.md", LEASE)])
    assert Path("a.md").read_text("utf-8") == FIFO
