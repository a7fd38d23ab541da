import json
import re

import pytest

from support import HEADER, new_rows, read, run, text_of, write
from weakspot.app.cards import add_card
from weakspot.app.demo import copy_example
from weakspot.home.errors import Refusal
from weakspot.home.places import find_subject
from weakspot.points.check import check
from weakspot.writer.tracker_file import tracker_lock


def new(*words, answer="A book of accounts\n"):
    return run("weakspot", "new", *words, stdin=answer)


def test_a_card_is_a_file_and_a_row_with_one_id(home):
    said = new("what", "is", "a", "ledger").stdout
    [file] = home.glob("cards/my-cards/*.md")
    [point] = read("my-cards").points.values()
    assert file.read_text() == "what is a ledger\n---\nA book of accounts\n"
    assert re.fullmatch("[0-9a-f]{6}", point.id)
    assert point[:4] == (file.stem, "what is a ledger", "A book of accounts", f"{file.name}#L1")
    assert f"Added {point.id} to the new subject my-cards" in said
    assert check(find_subject("my-cards"))[1] == []


def test_with_no_subject_named_the_only_one_takes_it_and_with_several_none_does(home):
    home.mkdir()
    (home / "README.md").write_text("No tracker\n")
    (home / "a.md").write_text(text_of(*new_rows(1)))
    assert " to a, " in new("one").stdout
    (home / "b.md").write_text(text_of(*new_rows(1)))
    assert "my-cards" in new("two").stdout
    assert json.loads(new("three", "--in", "b", "--json").stdout)["id"] in read("b").points
    assert [len(read(name).points) for name in ("a", "b", "my-cards")] == [2, 2, 1]


def test_a_question_may_hold_words_that_look_like_options():
    new("what", "does", "ls", "-la", "--color", "show")
    assert [point.cue for point in read("my-cards").points.values()] == ["what does ls -la --color show"]


@pytest.mark.parametrize("answer", ["", " \n\n", "\ufeff\r\n", "```\n```\n"])
def test_an_empty_answer_stores_nothing(home, answer):
    done = new("why", answer=answer)
    assert (done.returncode, done.stderr) == (1, "The answer is empty, so nothing was stored.\n")
    assert not home.exists()


@pytest.mark.parametrize(
    ("answer", "in_the_row"),
    [
        ("One\n---\nTwo\n\n\nThree", None),
        ("---\nkey: value\n---\nFront matter", None),
        ("| Dr | Cr |\n|---|---|\n| 5 | $P(A|B)$ \\| |", None),
        ("Thus:\n```python\nif a:\n\n    b = `c` * 2\n```", "Thus:\n`if a:`\n\n``    b = `c` * 2``"),
        ("    for a in b:\n        c()\nLoops.", "`for a in b:`\n`    c()`\nLoops."),
    ],
)
def test_an_answer_is_stored_whole(answer, in_the_row):
    added = add_card(find_subject("s"), "Why?", answer)
    assert added.file.read_text() == f"Why?\n---\n{answer}\n"
    assert [point.answer for point in read("s").points.values()] == [in_the_row or answer]
    assert check(find_subject("s"))[1] == []


def test_a_card_joins_its_topic_and_the_table_gains_tags():
    path = write(
        f"### Acids\n\n{HEADER}{new_rows(1)[0]}\n### Bases\n\n{HEADER}{new_rows(1, 2)[0]}".replace(
            "\n", "\r\n"
        )
    )
    new("why", "--in", path, "--topic", "acids", "--tag", "#exam, week 2", "--tag", "exam")
    new("how", "--subject", path, "--topic", "Weak spots")
    assert [(point.cue, point.topic, point.tags) for point in read(path).points.values()] == [
        ("Question 1?", "Acids", ()),
        ("why", "Acids", ("exam", "week-2")),
        ("Question 2?", "Bases", ()),
        ("how", "Weak spots (notes)", ()),
    ]
    assert b"\n" not in path.read_bytes().replace(b"\r\n", b"")


def test_the_sources_of_a_subject_with_material_elsewhere_are_all_still_found(home):
    subject = copy_example(home)[0]
    before = check(subject)[1]
    add_card(subject, "Why?", "Because")
    assert [problem.cause for problem in check(subject)[1]] == [problem.cause for problem in before]


def test_a_damaged_tracker_is_refused_by_line():
    path = write(text_of(*new_rows(1) * 2))
    done = new("why", "--in", path)
    assert (done.returncode, "t.md:4: the ID P1" in done.stderr) == (1, True)
    assert not (path.parent / "cards").exists()


def test_the_typed_answer_outlives_a_save_that_fails(impatient):
    subject = find_subject(write(text_of(*new_rows(1))))
    with tracker_lock(subject), pytest.raises(Refusal) as refused:
        add_card(subject, "Why?", "Because")
    [file] = subject.file.parent.glob("cards/t/*.md")
    assert str(file) in refused.value.message
    assert file.read_text() == "Why?\n---\nBecause\n"
