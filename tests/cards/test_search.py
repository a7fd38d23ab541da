import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from support import parse, row, run, text_of
from weakspot.app.cards import add_card
from weakspot.app.find import matched_letters
from weakspot.home.places import find_subject
from weakspot.reports.search import Entry, Search

TEXT = text_of(
    row(1, cue="What is a journal?", answer="It feeds the **ledger**"),
    row(2, cue="What is a subledger?", answer="A detailed book"),
    row(3, cue="What is a ledger?", answer="A book of accounts"),
    row(4, cue="Où est le café?", answer="Straße [1] a^b"),
    row(5, cue="Who led Germany?", answer="The chancellor"),
)


def search():
    return Search([Entry(find_subject("s"), point) for point in parse(TEXT).points.values()])


@pytest.mark.parametrize(
    ("query", "ids"),
    [
        ("", "P1 P2 P3 P4 P5"),
        ("LEDGER", "P3 P2 P1"),
        ("accounts ledger", "P3"),
        ("the ledger", "P1"),
        ("jrnl", "P1"),
        ("ldgr book", "P3 P2"),
        ("what", "P3 P1 P2"),
        ("ou cafe strasse", "P4"),
        ("[]^", "P4"),
        ("p5", "P5"),
        ("wjournal", ""),
    ],
)
def test_questions_rank_above_answers_and_whole_words_hide_scattered_ones(query, ids):
    found = [entry.point.id for entry in search().matches(query)]
    assert found == ids.split()


@given(st.lists(st.text("ledgrab \\]^é", max_size=6), max_size=4))
def test_what_was_typed_before_never_changes_the_matches(queries):
    typing = search()
    for typed in (query[:end] for query in queries for end in range(len(query) + 1)):
        assert typing.matches(typed) == search().matches(typed)


def test_the_letters_that_matched_are_found_in_the_text_as_it_is_shown():
    assert matched_letters("cafe", "Maß Café") == {4, 5, 6, 7}
    assert matched_letters("led jl", "sled led Journal") == {5, 6, 7, 9, 15}


def test_in_a_pipe_the_matches_of_every_readable_subject_are_printed(home):
    card = add_card(find_subject("b"), "Ledger", "One\n\ttwo", tags=["exam"]).point.id
    (home / "a.md").write_text(TEXT, encoding="utf-8")
    (home / "bad.md").write_text(text_of(row(1), row(1)))
    done = run("weakspot", "f", "ledger")
    assert done.stdout.splitlines()[:2] == [
        f"b\t{card}\tLedger\tOne two",
        "a\tP3\tWhat is a ledger?\tA book of accounts",
    ]
    assert (done.returncode, "bad.md:4: " in done.stderr) == (0, True)
    for options in (["--in", "b"], ["--tag", "exam"], ["--topic", "own"]):
        found = json.loads(run("weakspot", "find", "ledger", "--json", *options).stdout)
        assert [(one["subject"], one["id"]) for one in found] == [("b", card)]
    assert run("weakspot", "find", "zebra").returncode == 1


def test_with_nothing_to_search_the_way_to_add_points_is_named():
    assert "weakspot new" in run("weakspot", "find").stderr
