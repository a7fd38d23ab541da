"""Cards find their rows again, though their notes are renamed or version 0.1 read them otherwise."""

from pathlib import Path

import pytest

from support import AT, read
from weakspot.decks.model import digest
from weakspot.writer import save_answer

TWIN = "#flashcards\nLegs::4\n"


def studied_row_of_version_one(bring, name, cue, answer):
    """A tracker whose one row has the words and the key that version 0.1 gave it."""
    path = bring("first.tsv", "x\ty\n").subject.path
    text = path.read_text("utf-8").replace("| x | y |", f"| {cue} | {answer} |")
    path.write_text(text.replace(f"first.tsv#card={digest('x', 'y')}", f"{name}#card={digest(cue, answer)}"))
    save_answer(path, "P1", "missed", at=AT)
    return path


@pytest.mark.parametrize("is_edited", [False, True])
@pytest.mark.parametrize(
    ("name", "text", "cue", "answer"),
    [
        ("n.md", "#flashcards\n# Cat\nLegs::4\n", "Legs", "4"),
        ("n.md", "#flashcards\n### Cats\nHow many legs?\n?\n4\n", "How many legs?", "4"),
        ("n.md", "#flashcards\nIt is {{$a^{b^{2}}$}} now\n", "It is _____$}} now", "$a^{b^{2"),
        ("n.md", "#flashcards\nSleep::~~6~~8\n", "Sleep", "~~6~~8"),
        ("n.tsv", "Is it <s>not</s> <i>so</i>?\tyes\n", "Is it ~~not~~ so?", "yes"),
        ("n.tsv", "<span style='text-decoration:line-through'>6</span>8\tb\n", "68", "b"),
        ("n.tsv", "It is {{c1::\\(a^{b^{2}}\\)}} now\t\n", "It is _____\\)}} now", "\\(a^{b^{2"),
        ("n.csv", "#html:true,\n<b>a</b>,1\n", "<b>a</b>", "1"),
    ],
)
def test_a_studied_row_is_neither_doubled_nor_changed(bring, name, text, cue, answer, is_edited):
    path = studied_row_of_version_one(bring, name, cue, answer)
    if is_edited:
        path.write_text(path.read_text("utf-8").replace(f"| {cue} | {answer} |", "| My | own |"))
    before = path.read_bytes()
    assert (bring(name, text)[1:3], bring(name)[1:3], path.read_bytes()) == ((0, 1), (0, 1), before)


def test_a_row_whose_key_was_misread_is_listed(bring):
    studied_row_of_version_one(bring, "n.md", "Sleep", "~~6~~8")
    assert "an answer that differs" in bring("n.md", "#flashcards\nSleep::~~6~~8\n").losses[-1].cause


def test_a_twin_that_was_dropped_comes_in_beside_the_studied_row(bring):
    studied_row_of_version_one(bring, "dog.md", "Legs", "4")
    Path("dog.md").write_text(TWIN)
    assert (bring("cat.md", TWIN)[1:3], bring("dog.md")[1:3]) == ((1, 0), (0, 1))
    assert [(p.cue, p.schedule.marks) for p in read("s").points.values()] == [
        ("Legs", "✗"),
        ("cat: Legs", ""),
    ]


def test_twins_in_two_notes_are_two_rows_and_a_renamed_note_or_heading_adds_none(bring):
    bring("notes/cat.md", TWIN)
    assert bring("notes/dog.md", TWIN).added == 1
    Path("notes/dog.md").rename("notes/hound.md")
    Path("notes/cat.md").write_text(f"# Body\n{TWIN}")
    assert bring("notes")[1:3] == (0, 2)
    Path("notes/ass.md").write_text(TWIN)
    assert bring("notes")[1:3] == (1, 2)


def test_a_row_that_was_deleted_stays_out_when_its_note_is_renamed(bring):
    path = bring("cat.md", f"{TWIN}Tails::1\n").subject.path
    path.write_text(path.read_text("utf-8").replace(read(path).points["P1"].line.text + "\n", ""))
    assert bring(str(Path("cat.md").rename("kitten.md")))[1:4] == (0, 1, 1)
