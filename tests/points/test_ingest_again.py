import shutil
from pathlib import Path

import pytest

from course_files import deck, gaps, notes, rows, statuses
from support import AT, marks, read
from weakspot.app import curate
from weakspot.home.places import find_subject
from weakspot.points.check import check
from weakspot.points.ingest.run import ingest
from weakspot.points.selection import Choice
from weakspot.writer import save_answer

FIFO = "**FIFO**: the oldest stock is sold first\n\n"
LEASE = "**Lease**: a contract to use an asset\n\n"
COUNTED = "Q: When do shops count their stock?\nA: On the last day of the year\n"


@pytest.fixture
def studied():
    ingest("s", [notes("n/a.md", FIFO + LEASE + COUNTED).parent])
    for point in ("P1", "P3"):
        save_answer("s", point, "correct", at=AT)
    yield
    assert marks("s") == {"P1": "✓", "P3": "✓"}


def again(*paths):
    """What changed. A second pass must then change nothing."""
    changes = [(change.kind, change.id) for change in ingest("s", paths or ["n"]).changes]
    before = find_subject("s").file.read_bytes()
    ingest("s", paths or ["n"])
    assert find_subject("s").file.read_bytes() == before
    return changes


def edit(old, new):
    file = find_subject("s").file
    assert old.encode() in file.read_bytes()
    file.write_bytes(file.read_bytes().replace(old.encode(), new.encode()))


def problems():
    return [problem.cause for problem in check(find_subject("s"))[1]]


def test_rows_follow_a_file_that_is_renamed_and_a_course_that_is_moved(studied):
    Path("n/a.md").rename("n/stock; part 1.md")
    shutil.move("n", "m")
    assert again("m") == [("moved", "P1"), ("moved", "P2"), ("moved", "P3")]
    assert (rows()["P1"][1], problems()) == ("stock%3B part 1.md#L1", [])


def test_rows_follow_notes_that_have_become_slides(studied):
    Path("n/a.md").unlink()
    deck(
        "n/a.pptx",
        ["Notes", "FIFO: the oldest stock is sold first", "Lease: a contract to use an asset"],
        ["When do shops count their stock?", "Answer: On the last day of the year"],
    )
    again()
    assert [source for _, source in rows().values()] == ["a.pptx#slide=1", "a.pptx#slide=1", "a.pptx#slide=2"]


def test_a_changed_answer_is_taken_and_shown(studied):
    notes("n/a.md", FIFO.replace("sold", "used") + LEASE + COUNTED)
    assert problems() == ["a.md#L1 does not hold P1's answer"]
    [change] = ingest("s", ["n"]).changes
    assert change == (
        "changed",
        "P1",
        "a.md#L1",
        "the oldest stock is used first",
        "the oldest stock is sold first",
    )
    assert (rows()["P1"][0], problems()) == (change.now, [])


def test_a_sentence_reworded_in_a_renamed_file_keeps_its_row(studied):
    Path("n/a.md").unlink()
    notes("n/b.md", COUNTED.replace("shops", "most shops").replace("last", "final") + "\n" + FIFO + LEASE)
    assert again() == [("moved", "P1"), ("moved", "P2"), ("changed", "P3")]


def test_a_like_point_about_another_term_does_not_inherit_the_marks(studied):
    notes("n/a.md", "**LIFO**: the newest stock is sold first\n\n" + LEASE + COUNTED)
    assert again() == [("gone", "P1"), ("added", "P4")]


def test_hand_edits_stay_through_a_move_and_a_rewording(studied):
    edit("What is meant by “FIFO”? | the oldest stock is sold first", "Mine? | My words")
    notes("n/a.md", LEASE + FIFO + COUNTED)
    assert again() == [("moved", "P1"), ("moved", "P2")]
    notes("n/a.md", LEASE + FIFO.replace("sold", "used") + COUNTED)
    assert again() == [("kept", "P1")]
    assert read("s").points["P1"][1:4] == ("Mine?", "My words", "a.md#L3")
    assert problems() == ["a.md#L3 does not hold P1's answer"]
    edit("a.md#L3 | |", "a.md#L3 | corrected |")
    assert problems() == []


def test_without_its_state_folder_a_differing_answer_is_taken_for_the_learners(studied):
    shutil.rmtree(find_subject("s").state)
    notes("n/a.md", FIFO.replace("sold", "used") + LEASE + COUNTED)
    assert (again(), rows()["P1"][0]) == ([("kept", "P1")], "the oldest stock is sold first")


def test_a_point_whose_source_is_gone_is_flagged_until_it_is_back(studied):
    Path("n/a.md").rename("a.md")
    again()
    assert statuses() == dict.fromkeys(["P1", "P2", "P3"], "source gone")
    assert all(point.askable for point in read("s").points.values())
    Path("a.md").rename("n/a.md")
    again()
    assert set(statuses().values()) == {""}


def test_a_file_that_cannot_be_read_for_now_flags_nothing(studied):
    notes("n/a.md", "\0\1\2 x")
    assert (again(), gaps()) == ([], ["Could not be read: a.md (it is not text)"])


def test_a_retired_point_does_not_return_in_new_words_or_from_a_new_file(studied):
    curate.drop(find_subject("s"), Choice(["P2"]))
    notes("n/a.md", FIFO + COUNTED)
    notes("n/b.md", LEASE.replace("use", "rent"))
    assert (again(), statuses()) == ([("moved", "P3")], {"P1": "", "P2": "retired", "P3": ""})


def test_new_rows_find_their_table_under_a_renamed_heading(studied):
    edit("### a", "### My topic")
    notes("n/a.md", FIFO + "**Tax**: a levy\n\n" + LEASE + COUNTED)
    again()
    assert [(point.id, point.topic) for point in read("s").points.values()][:2] == [
        ("P1", "My topic"),
        ("P4", "My topic"),
    ]


def test_only_the_files_given_add_points(studied):
    notes("n/a.md", FIFO + LEASE + COUNTED + "\n**Tax**: a levy")
    assert again(notes("n/b.md", "**Rent**: a charge")) == [("added", "P4")]


@pytest.mark.parametrize("is_new", [True, False])
def test_a_dry_run_says_what_a_real_one_does_and_writes_nothing(home, is_new):
    def everything():
        return {file: file.read_bytes() for file in home.rglob("*") if file.is_file()}

    if not is_new:
        ingest("s", [notes("n/a.md", FIFO).parent])
    notes("n/a.md", LEASE + FIFO.replace("sold", "used"))
    before, dry = everything(), ingest("s", ["n"], dry_run=True)
    assert (everything(), len(dry.changes)) == (before, 2)
    assert ingest("s", ["n"]) == dry


def test_with_nothing_changed_no_document_is_opened(monkeypatch):
    ingest(
        "s",
        [
            deck("n/a.pptx", ["Stock", "FIFO: the oldest stock is sold first"]).parent,
            notes("n/b.pdf", "%PDF"),
        ],
    )
    monkeypatch.setattr("weakspot.material.reading.read_file", None)
    assert (again(), problems()) == ([], [])


@pytest.mark.parametrize("junk", ["", "[1]", '{"format": 1, "points": 3}'])
def test_damaged_state_files_are_only_read_afresh(studied, junk):
    for file in find_subject("s").state.rglob("*.json"):
        file.write_text(junk)
    assert again() == []


@pytest.mark.parametrize(
    ("written", "answer", "holds"),
    [
        ("It is “Ten  SQUARED”.", "'ten squared'", True),
        ("It is 10<sup>2</sup>.", "10²", True),
        ("It is 10².", "102", False),
        ("It is 102.", "10²", False),
        ("It is 10².", "10", False),
        ("It is -5 or 0.5 or 50.", "5", False),
        ("It is irreversible.", "reversible", False),
        ("Debit cash, and credit sales.", "Debit cash; credit sales", True),
    ],
)
def test_check_folds_case_spacing_and_quotes_and_nothing_else(written, answer, holds):
    notes("home/a.md", written)
    notes(
        "home/s.md",
        f"| ID | Point | Answer | Source | Marks | Last | Due | Memory |\n{'|-' * 8}|\n| P1 | Q? | {answer} | a.md#L1 |",
    )
    assert problems() == ["a.md#L1 does not hold P1's answer"] * (not holds)


def test_check_says_where_an_answer_has_moved_to(studied):
    notes("n/a.md", FIFO + "Hello.\n\n" + COUNTED + "\n" + LEASE)
    assert problems() == ["P2's answer is no longer at a.md#L3, but at a.md#L8"]


def test_a_recall_point_keeps_its_marks_when_its_passage_is_reworded_in_a_renamed_file():
    bullets = [
        "Shops count their stock on the last day of the year",
        "Damaged goods are valued at what they would fetch",
    ]
    ingest("s", [deck("n/a.pptx", ["Stocktaking", *bullets]).parent])
    save_answer("s", "P1", "correct", at=AT)
    Path("n/a.pptx").unlink()
    deck("n/b.pptx", ["Stocktaking", bullets[0].replace("last", "final"), bullets[1]])
    assert (again(), statuses(), marks("s")) == ([("changed", "P1")], {"P1": "recall"}, {"P1": "✓"})
