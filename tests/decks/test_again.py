import json
import shutil
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from support import AT, QUEUE, entry, outside_data, read, row, run, text_of, turn, write
from weakspot.app.exports import export
from weakspot.app.imports import import_decks
from weakspot.home.errors import Refusal
from weakspot.home.places import find_subject
from weakspot.points.check import check
from weakspot.points.ingest.run import ingest
from weakspot.writer import save_answer

DECK = "Front,Back,Deck\none,1,Numbers\ntwo,2,Numbers\nred,rot,Colours\n"


def edit(path, old, new):
    assert old.encode() in path.read_bytes()
    path.write_bytes(path.read_bytes().replace(old.encode(), new.encode()))


def test_the_tracker_alone_knows_its_cards_after_study_and_edits(bring):
    path = bring("deck.csv", DECK).subject.path
    turn("start", path)
    assert turn("answer", path, "1")["saved"] == "written"
    edit(path, "| two | 2 |", "| deux | II |")
    edit(path, "### Colours", "### Hues")
    edit(path, "| rot |", "| a | stray pipe |")
    shutil.rmtree(find_subject(path).state)
    before = path.read_bytes()
    assert bring("elsewhere/renamed.csv", DECK)[1:3] == (0, 3)
    assert path.read_bytes() == before


def test_an_import_tells_its_progress_through_each_file_and_then_through_the_new_rows():
    for name in ("a", "b"):
        Path(f"{name}.csv").write_text("Front,Back\n" + "".join(f"{name}{n},{n}\n" for n in range(200)))
    told = []
    import_decks("big", ["a.csv", "b.csv"], progress=lambda *step: told.append(step))
    assert [round(share * 100) for share, _ in told][:90] == [*range(90)]
    assert [told[percent][1] for percent in (0, 29, 30, 59, 61)] == ["a.csv", "a.csv", "b.csv", "b.csv", ""]


def test_a_deck_that_has_grown_adds_only_lines(bring):
    path = bring("deck.csv", DECK).subject.path
    before = path.read_text(encoding="utf-8").splitlines()
    assert bring("deck.csv", DECK.replace("one", "zero,0,Numbers\ntenth,0.1,Numbers::Small\none"))[1:3] == (
        2,
        3,
    )
    after = iter(path.read_text(encoding="utf-8").splitlines())
    assert all(line in after for line in before)
    assert [(p.id, p.topic) for p in read(path).points.values()] == [
        ("P1", "Numbers"),
        ("P2", "Numbers"),
        ("P4", "Numbers"),
        ("P5", "Small"),
        ("P3", "Colours"),
    ]


def test_an_answer_changed_in_the_file_is_listed_and_its_row_stands(bring, pairs):
    bring("deck.csv", DECK)
    done = bring("deck.csv", DECK.replace("rot", "rouge"))
    assert (done.added, [loss.place for loss in done.losses], pairs()[-1]) == (0, ["line 4"], ("red", "rot"))


def test_one_question_with_two_answers_is_two_cards(bring):
    bring("deck.csv", "bank,Ufer\nPolish,polnisch\n")
    assert bring("deck.csv", "bank,Ufer\nbank,Bank\nPolish,polnisch\npolish,polnisch\n").added == 2


def test_a_deleted_row_stays_out_until_it_is_asked_for(bring):
    path = bring("deck.csv", DECK).subject.path
    edit(path, read(path).points["P3"].line.text + "\n", "")
    bring("other.csv", "new,card\n")
    assert bring("deck.csv")[1:4] == (0, 2, 1)
    assert bring("deck.csv", with_deleted=True)[1:4] == (1, 2, 0)


def test_a_card_that_matched_a_typed_row_stays_matched_when_the_row_is_edited(bring):
    path = write(text_of(row(1, cue="one", answer="1")))
    assert bring("deck.csv", DECK, subject=path)[1:3] == (2, 1)
    edit(path, "| one |", "| uno |")
    assert bring("deck.csv", subject=path).added == 0


def test_rows_join_a_tracker_in_its_own_line_ends_and_above_its_weak_spots(bring):
    old = "### Numbers\n\n" + text_of(row(1, marks="✗", due="2027-03-01")) + QUEUE + entry(1)
    path = write(old.replace("\n", "\r\n"))
    bring("deck.csv", "Front,Back,Deck,Tags\none,1,Numbers,easy\nx,y,Weak spots,\n", subject=path)
    tracker = read(path)
    assert [(p.topic, p.tags) for p in tracker.points.values()] == [
        ("Numbers", ()),
        ("Numbers", ("easy",)),
        ("Weak spots (notes)", ()),
    ]
    assert list(tracker.queue) == ["P1"] and not tracker.problems
    assert b"\n" not in tracker.data.replace(b"\r\n", b"")


@given(
    st.lists(
        st.lists(st.lists(st.sampled_from("AB"), min_size=1, max_size=4), min_size=1, max_size=4),
        min_size=1,
        max_size=3,
    )
)
def test_every_row_lands_under_its_own_deck_in_any_order_of_imports(imports):
    path = write(text_of(row(1)))
    for number, decks in enumerate(imports):
        lines = [f"q{number}.{n},{''.join(deck)},{'::'.join(deck)}\n" for n, deck in enumerate(decks)]
        (file := path.with_name("deck.csv")).write_text("Front,Back,Deck\n" + "".join(lines))
        assert import_decks(path, [file]).added == len(decks)
    _, *points = read(path).points.values()
    assert ["".join(point.within.topics) for point in points] == [point.answer for point in points]


def test_an_ingest_leaves_imported_rows_as_they_are(bring):
    path = bring("course/cards.md", "Q: Capital of Peru?\nA: Lima\n").subject.path
    before = read(path).points["P1"].line.text
    Path("course/notes.md").write_text("# Acids\n\nQ: What is an acid?\nA: A proton donor.\n")
    assert ingest(path, ["course/notes.md"]).added == 1
    assert read(path).points["P1"].line.text == before


def test_a_dry_run_counts_and_writes_nothing(bring, home):
    Path("a.png").write_bytes(b"picture")
    done = bring("deck.md", "Q: ![](a.png)\nA: b\n", dry_run=True)
    assert (done.added, done.pictures, home.exists()) == (1, 1, False)


def test_a_tracker_is_not_imported_into_itself():
    with pytest.raises(Refusal, match="own tracker"):
        import_decks(path := write(text_of(row(1))), [path])


def test_the_command_says_what_came_and_what_did_not():
    Path("deck.csv").write_text(DECK + "lonely,,\n")
    said = run("weakspot", "import", "s", "deck.csv", "--at", AT).stdout
    assert "3 new points" in said and "A card with no answer:\n    line 5" in said
    again = json.loads(run("weakspot", "import", "s", "deck.csv", "--json").stdout)
    assert (again["added"], again["known"], again["losses"][0]["place"]) == (0, 3, "line 5")


REAL = {
    "anki/ap_gov_vocab_anki11.apkg": 484,
    "anki/empty-latest.apkg": "holds no cards",
    "anki/example-current.apkg": 16,
    "anki/example-legacy.apkg": 16,
    "anki/mixed-legacy-2.apkg": 13,
    "anki-text/cs-literatura.txt": 20,
    "anki-text/docker.csv": 21,
    "hashcards/examples": 18,
    "hashcards/examples/Art.md": "needs a picture that is not with the deck",
    "hashcards/examples/Audio.md": "needs sound or video",
    "obsidian-sr/plugin-doc-data-storage.md": "no cards outside code blocks",
    "obsidian-sr/plugin-triboelectric.md": 1,
}


@pytest.mark.parametrize(("name", "expected"), REAL.items())
def test_a_real_deck_imports_once_or_is_refused_with_its_cause(name, expected):
    file = outside_data(f"decks/{name}")
    if isinstance(expected, str):
        with pytest.raises(Refusal, match=expected):
            import_decks("s", [file])
        return
    assert import_decks("s", [file]).added == expected
    tracker, problems = check(find_subject("s"))
    assert (len(tracker.points), problems) == (expected, [])
    assert import_decks("s", [file]).added == 0
    assert read("s").data == tracker.data


@pytest.mark.parametrize("name", ["deck.csv", "ours.csv", "ours.apkg", "cards.md"])
def test_a_row_that_delete_took_comes_back_from_no_file(bring, pairs, name):
    bring("deck.csv", "one,1\ntwo,2\n")
    for target in ("ours.csv", "ours.apkg"):
        export("s", target)
    Path("cards.md").write_text("Q: two\nA: 2\n")
    run("weakspot", "delete", "s", "P2", "--yes")
    assert (bring(name).deleted, pairs()) == (1, [("one", "1")])
    assert (bring(name, with_deleted=True).added, bring(name).deleted) == (1, 0)
    assert list(read("s").points) == ["P1", "P3"]


def test_progress_that_comes_later_fills_only_the_rows_never_answered(bring):
    path = bring("deck.csv", "a,1\nb,2\n").subject.path
    save_answer(path, "P1", "missed", at=AT)
    later = "Q,A,Marks,Last,Due\n" + "".join(f"{q},✓✓,2027-02-20,2027-03-20\n" for q in ("a,1", "b,2"))
    assert (bring("deck.csv", later).caught_up, bring("deck.csv").caught_up) == (1, 0)
    assert [point.schedule.marks for point in read("s").points.values()] == ["✗", "✓✓"]
