"""Reviews that are made in Anki on an exported deck come back to their rows, once."""

import shutil
from datetime import date, datetime, timedelta
from pathlib import Path

import pytest
from click.testing import CliRunner
from PIL import Image

from support import marks, new_rows, read, records, row, text_of
from weakspot.app.editing import edit_point
from weakspot.app.exports import export
from weakspot.app.merge import merge_into
from weakspot.app.subject_renaming import rename_subject
from weakspot.cli.main import weakspot
from weakspot.home.places import find_subject
from weakspot.points.selection import Choice
from weakspot.writer import save_answer

AGAIN, HARD, GOOD, EASY = 1, 2, 3, 4


@pytest.fixture(autouse=True)
def no_syncs(monkeypatch):
    monkeypatch.setattr("os.fsync", lambda _: None)


@pytest.fixture
def sent(anki, home):
    """Make a subject of these rows, and export it to Anki."""

    def sent(*rows, name="s"):
        home.mkdir(exist_ok=True)
        (home / f"{name}.md").write_text(text_of(*rows), "utf-8")
        export(name, "out.apkg")
        anki.take("out.apkg")

    return sent


def day(offset):
    """In the past, since Anki exports no review that is dated in the future."""
    return str(date(2025, 3, 10) + timedelta(offset))


def card_with(anki, words):
    return next(note for note in anki.notes() if words in note.fields[0]).cards()[0]


def review(anki, words, button, on, hour=12):
    """Anki answers the card. It reads the real clock, so the review is then moved to the wanted day."""
    (card := card_with(anki, words)).start_timer()
    anki.col.sched.answerCard(card, button)
    when = int(datetime.fromisoformat(f"{day(on)}T{hour}:00").timestamp() * 1000) + card.id % 1000
    anki.col.db.execute("update revlog set id = ?, time = 4200 where cid = ? and time < 4200", when, card.id)


def whole_collection(anki):
    anki.col.export_collection_package(str(Path("all.colpkg").resolve()), include_media=True, legacy=False)
    anki.col.reopen()
    return "all.colpkg"


def standings(name):
    return {one.id: (one.schedule, read(name).spot(one.id)) for one in read(name).points.values()}


def test_reviews_on_both_sides_give_what_one_program_would_have(anki, sent, bring, home):
    sent(*(rows := [*new_rows(2), row(3, marks="✓", last=day(-3), due=day(0))]))
    (home / "alone.md").write_text(text_of(*rows), "utf-8")
    review(anki, "Question 1", AGAIN, 0)
    review(anki, "Question 1", GOOD, 0, hour=13)  # a learning step, which is practice here
    review(anki, "Question 3", EASY, 1)
    assert [bring(file).reviews for file in (anki.export(), "deck.apkg", whole_collection(anki))] == [3, 0, 0]
    assert marks("s") == {"P1": "✗", "P3": "✓★"}

    save_answer("s", "P1", "correct", at=day(4))
    export("s", "out.apkg")
    anki.take("out.apkg")
    review(anki, "Question 1", HARD, 2)
    review(anki, "Question 2", GOOD, 3)
    done = bring(anki.export(legacy=True))
    assert (done.reviews, done.added, done.known, done.losses) == (2, 0, 3, [])

    answers = [(1, "missed", 0), (3, "easy", 1), (1, "weak", 2), (2, "correct", 3), (1, "correct", 4)]
    for number, result, on in answers:
        save_answer("alone", f"P{number}", result, at=day(on))
    assert (marks("s"), standings("s")) == ({"P1": "✗△✓", "P2": "✓", "P3": "✓★"}, standings("alone"))


def test_a_review_has_the_same_record_on_every_device(anki, sent, bring, home, monkeypatch):
    sent(row(1))
    review(anki, "Question 1", GOOD, 0)
    Path("other").mkdir()
    shutil.copy(home / "s.md", "other")
    bring(anki.export())
    (record,) = records("s")
    assert (record.kind, record.change, record.seconds, record.at[:16]) == (
        "anki",
        None,
        4,
        f"{day(0)}T12:00",
    )
    assert (len(record.id), int(record.id[:16], 16) // 10**9) == (24, int(record.time.timestamp()))
    monkeypatch.setenv("WEAKSPOT_HOME", str(Path("other").resolve()))
    bring("deck.apkg")
    assert records("s") == [record]


def test_reviews_find_their_rows_after_a_rename_an_edit_and_a_merge(anki, sent, bring, home):
    home.mkdir()
    Image.new("RGB", (8, 8)).save(home / "map.png")
    sent(row(1, cue="A tide is a _____."), row(2, cue="![map](map.png)"), *new_rows(3, first=3))
    for words in ("A tide", "<img", "Question 3", "Question 4"):
        review(anki, words, AGAIN, 0)
    edit_point(find_subject("s"), "P3", "Another question?", "Another answer")
    merge_into("s", Choice(["P4"]), "P5")
    rename_subject("s", "t")
    shutil.rmtree(anki.col.media.dir())
    Path(anki.col.media.dir()).mkdir()  # so that the picture's card can't be read
    done = bring(anki.export(), subject="t")
    assert (done.reviews, done.added) == (4, 0)
    assert marks("t") == dict.fromkeys(["P1", "P2", "P3", "P5"], "✗")


def test_a_merge_takes_along_the_reviews_that_came_back(anki, sent, bring):
    sent(*new_rows(2))
    review(anki, "Question 1", HARD, 0)
    bring(anki.export())
    assert merge_into("s", Choice(["P1"]), "P2").schedule.marks == "△"
    assert (bring("deck.apkg").reviews, marks("s")["P2"], len(records("s"))) == (0, "△", 1)


def test_only_answers_come_back(anki, sent, bring):
    sent(*new_rows(3))
    review(anki, "Question 1", HARD, 0)
    anki.col.sched.schedule_cards_as_new([card_with(anki, "Question 1").id])
    anki.col.sched.set_due_date([card_with(anki, "Question 2").id], "5")
    cram = anki.col.sched.get_or_create_filtered_deck(0)
    cram.config.reschedule, cram.config.search_terms[0].search = False, '"Question 3"'
    del cram.config.search_terms[1:]
    anki.col.sched.add_or_update_filtered_deck(cram)
    review(anki, "Question 3", GOOD, 0)
    assert sorted(anki.col.db.list("select type from revlog")) == [0, 3, 4, 4]
    assert (bring(anki.export()).reviews, marks("s")) == (1, {"P1": "△"})


def test_another_subjects_notes_and_a_namesakes_reviews_stay_out(anki, sent, bring, home):
    sent(row(1))
    sent(row(1, cue="What is a neap?", answer="A small tide"), name="t")
    review(anki, "Question 1", GOOD, 0)
    review(anki, "neap", EASY, 0)
    done = bring(file := whole_collection(anki))
    assert (done.added, marks("s"), "no row here" in done.losses[0].cause) == (0, {"P1": "✓"}, True)

    Path("classmate").mkdir()
    Path("classmate/t.md").write_text(text_of(row(1, cue="Who?", answer="Newton")), "utf-8")
    done = bring(file, subject="classmate/t.md")
    assert (done.reviews, marks("classmate/t.md")) == (0, {})
    assert "P1" in [loss.place for loss in done.losses]


def test_a_subject_made_from_the_notes_does_not_count_their_reviews_again(anki, sent, bring):
    sent(row(1))
    review(anki, "Question 1", GOOD, 0)
    assert [bring(anki.export(), subject="copy").reviews for _ in range(2)] == [0, 0]
    assert (marks("copy"), records("copy")) == ({"P1": "✓"}, [])


def test_a_deck_beside_its_own_export_is_no_loss(anki, bring):
    anki.add("Question 1?", "Key")
    bring(anki.export())
    export("s", "out.apkg")
    anki.take("out.apkg")
    (card := anki.col.get_card(anki.col.find_cards("note:Weakspot")[0])).start_timer()
    anki.col.sched.answerCard(card, EASY)
    done = bring(anki.export())
    assert (done.reviews, done.added, done.known, done.losses, marks("s")) == (1, 0, 1, [], {"P1": "★"})


def test_a_dry_run_counts_the_reviews_and_writes_nothing(anki, sent, home):
    def said(*options):
        return (
            CliRunner().invoke(weakspot, ["import", "s", "deck.apkg", *options], standalone_mode=False).stdout
        )

    def files():
        return {file: file.read_bytes() for file in home.rglob("*") if file.is_file()}

    sent(row(1))
    review(anki, "Question 1", GOOD, 0)
    anki.export()
    before = files()
    assert ("1 review came back from Anki." in said("--dry-run"), files()) == (True, before)
    assert "1 review came back from Anki." in said()
    assert "No new review came back" in said("--dry-run")
