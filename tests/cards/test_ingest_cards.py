import shutil
from pathlib import Path

import pytest

from course_files import notes
from support import AT, marks, read
from weakspot.app.cards import add_card
from weakspot.home.places import find_subject
from weakspot.material.cards import card_in
from weakspot.points.check import check
from weakspot.points.coverage.words import gap_in_words
from weakspot.points.ingest.run import ingest
from weakspot.writer import save_answer

FIFO = "**FIFO**: the oldest stock is sold first\n"


def file_of(name, data):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_bytes(data.encode())
    return Path(name)


def rows():
    return [point[:3] for point in read("s").points.values()]


@pytest.mark.parametrize(
    ("name", "text", "card"),
    [
        ("c3f9a1.md", "# of bits in a byte\n---\n8\n## More", ("# of bits in a byte", "8\n## More")),
        (
            "ledger.md",
            "\ufeffwhat is a ledger\r\n---\r\nA book\r\n\r\nof accounts",
            ("what is a ledger", "A book\n\nof accounts"),
        ),
        ("a.md", "---\ntags: [x]\n---\nIs it?\n\n---\n\nYes\n---\nIt is", ("Is it?", "Yes\n---\nIt is")),
        ("a.md", "What is this?\n```\n---\n```\n---\nYAML", ("What is this?\n`---`", "YAML")),
        ("x7k2pq.md", "der Hund\n---\nthe dog", ("der Hund", "the dog")),
        ("flashcards/dog.md", "der Hund\n---\nthe dog", ("der Hund", "the dog")),
    ],
)
def test_a_card_is_known_by_its_name_its_folder_or_its_question(name, text, card):
    assert card_in(file_of(name, text)) == card


@pytest.mark.parametrize(
    "text",
    [
        f"---\ntitle: What is stock?\n---\n{FIFO}",
        f"---\ntitle: Stock\n---\n# Stock\n\n---\n\n{FIFO}",
        f"Stock\n---\n{FIFO}",
        f"State of the art\n---\n{FIFO}",
        f"# What is stock?\n\n---\n\n{FIFO}",
        f"{FIFO}\n---\n\n**LIFO**: the newest is sold first",
        f"{FIFO}\nIs that all?\n\n---\n\nNo.",
        f"What is stock?\n---\n{FIFO}\nWhy count it?\n---\nTo find losses.",
        f"What is stock?\n---\n## Methods\n{FIFO}",
        f"What is stock?\n---\n{FIFO * 40}",
    ],
)
@pytest.mark.parametrize("name", ["stock.md", "week01.md", "l1note.md"])
def test_notes_with_a_rule_or_front_matter_are_no_card(name, text):
    assert card_in(file_of(name, text)) is None


def test_each_card_is_one_point_and_takes_the_id_in_its_name():
    notes("n/stock.md", FIFO)
    file_of("n/x7k2pq.md", f"What are the methods?\n---\n{FIFO}**LIFO**: the newest is sold first\n")
    file_of("n/ledger.md", "What is a ledger?\n---\nA book")
    assert ingest("s", ["n"]).added == 3
    assert [(point.id, point.topic) for point in read("s").points.values()][1:] == [
        ("P2", "Own cards"),
        ("x7k2pq", "Own cards"),
    ]
    assert (ingest("s", ["n"]).changes, check(find_subject("s"))[1]) == ([], [])


@pytest.mark.parametrize("has_state", [True, False])
def test_ingest_leaves_the_rows_of_new_as_they_are(home, has_state):
    subject = find_subject("s")
    for answer in ("A book", "A book", "```\nx = 1\n```\n---\n| a | b |"):
        added = add_card(subject, "Ledger", answer, topic="Books", tags=["a"])
    before = subject.file.read_bytes()
    if not has_state:
        shutil.rmtree(subject.state)
    for path in (added.file, added.file.parent):
        assert ingest("s", [path]).changes == []
    assert subject.file.read_bytes() == before


def test_a_row_follows_its_card_through_a_rewrite_and_a_move():
    point, file, _ = add_card(find_subject("s"), "Ledger", "A book")
    save_answer("s", point.id, "correct", at=AT)
    file.write_text("Journal\n---\nEntries by date\n")
    ingest("s", [notes("n/stock.md", FIFO)])
    assert (point.id, "Journal", "Entries by date") in rows()
    file.unlink()
    ingest("s", [file_of(f"n/{file.name}", "Daybook\n---\nSales as they happen\n")])
    assert (point.id, "Daybook", "Sales as they happen") in rows()
    assert (len(rows()), marks("s")) == (2, {point.id: "✓"})


def test_a_row_that_was_edited_in_the_tracker_stays():
    subject = find_subject("s")
    point, file, _ = add_card(subject, "Ledger", "A book")
    subject.file.write_text(subject.file.read_text().replace("A book", "My words"))
    ingest("s", [file])
    assert rows() == [(point.id, "Ledger", "My words")]


def test_a_broken_card_is_named_and_its_row_stays():
    point, file, _ = add_card(find_subject("s"), "Ledger", "A book")
    file.write_text(FIFO)
    [gap] = ingest("s", [file]).coverage.gaps
    assert f"{file.name} (the card has no --- line" in gap_in_words(gap)
    assert rows() == [(point.id, "Ledger", "A book")]


def test_a_hand_made_card_does_not_join_another_cards_topic():
    file = add_card(find_subject("s"), "Ledger", "A book", topic="Books").file
    ingest("s", [file_of(file.with_name("dog.md"), "der Hund\n---\nthe dog").parent])
    assert [point.topic for point in read("s").points.values()] == ["Books", "Own cards"]
