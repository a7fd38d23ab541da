import csv
import json
from datetime import date, datetime, timedelta
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from support import HEADER, new_rows, read, row, run, text_of, write
from weakspot.app.exports import export
from weakspot.decks.spreadsheet import guarded, unguarded
from weakspot.home.errors import Refusal

RICH = (
    row(1, cue="Is **a** < b & `x  <y>`?<br>Say \\| why", answer="$`\\{a\\}`$ and $$x<1$$ cost $5"),
    row(
        2,
        cue="=SUM(A1)",
        answer="-12500",
        needs="P1",
        marks="✗✓",
        last="2026-03-01",
        due="2026-03-09",
        memory="8.1000/5.5000",
    ),
    row(3, cue="See [the law](https://example.org/a?b=1&c=2)", answer="'+1", status="retired"),
)
TAGGED = "### Acids\n\n| ID | Point | Answer | Tags |\n|-|-|-|-|\n| P1 | a | b | exam/one |\n| P2 | c | d | |\n\n### Bases\n\n| ID | Point | Answer | Tags |\n|-|-|-|-|\n| P3 | e | f | exam |\n"


def sheet(name):
    with Path(name).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_anki_opens_an_export_with_its_notes_intact(anki):
    export(write("---\nsubject: Law\n---\n## Points\n\n### Torts\n\n" + HEADER + "".join(RICH)), "out.apkg")
    anki.take("out.apkg")
    assert [note.fields[:2] for note in anki.notes()] == [
        [
            "Is <b>a</b> &lt; b &amp; <code>x  &lt;y&gt;</code>?<br>Say | why",
            r"\(\{a\}\) and \[x&lt;1\] cost $5",
        ],
        ["=SUM(A1)", "-12500"],
        ['See <a href="https://example.org/a?b=1&amp;c=2">the law</a>', "'+1"],
    ]
    cards = [card for note in anki.notes() for card in note.cards()]
    assert {anki.col.decks.name(card.did) for card in cards} == {"Law::Torts"}
    assert [card.queue for card in cards] == [0, 2, -1]
    assert "-12500" in cards[1].answer() and "-12500" not in cards[1].question()
    assert anki.col.fix_integrity()[1]


@pytest.mark.parametrize("days", [-30, 12])
def test_a_row_is_due_in_anki_on_the_same_day(anki, days):
    today = datetime.fromtimestamp(anki.col.sched.day_cutoff).date() - timedelta(1)
    due = today + timedelta(days)
    export(
        write(
            text_of(row(1, marks="✓✗✓", last=str(due - timedelta(20)), due=str(due), memory="20.0000/4.5000"))
        ),
        "out.apkg",
    )
    anki.take("out.apkg")
    (card,) = anki.notes()[0].cards()
    assert (card.due - anki.col.sched.today, card.ivl, card.reps, card.lapses) == (days, 20, 3, 1)
    assert (card.memory_state.stability, card.memory_state.difficulty) == (20, 4.5)


def test_a_second_export_updates_the_changed_notes_and_keeps_edits_made_in_anki(anki):
    path = write(text_of(*new_rows(2)))
    export(path, "out.apkg")
    anki.take("out.apkg")
    anki.col.db.execute("update notes set flds = replace(flds, 'Key number 2', 'Mine')")
    path.write_text(text_of(row(1, cue="Reworded?"), *new_rows(2, first=2)), encoding="utf-8")
    export(path, "out.apkg")
    anki.take("out.apkg")
    assert sorted(note.fields[:2] for note in anki.notes()) == [
        ["Question 2?", "Mine"],
        ["Question 3?", "Key number 3"],
        ["Reworded?", "Key number 1"],
    ]
    assert sum(kind.name.startswith("Weakspot") for kind in anki.col.models.all_names_and_ids()) == 1


def test_two_subjects_with_the_same_ids_are_different_notes(anki):
    for name in ("One", "Two"):
        export(write(f"---\nsubject: {name}\n---\n" + text_of(row(1))), "out.apkg")
        anki.take("out.apkg")
    assert len(anki.notes()) == 2


def test_pictures_go_too_but_only_from_the_trackers_folder(anki):
    path = write(text_of(row(1, cue="![map](in%20here.png)"), row(2, cue="Secret ![](../outside.png)")))
    (path.parent / "in here.png").write_bytes(b"inside")
    Path("outside.png").write_bytes(b"outside")
    assert export(path, "out.apkg").left_out == [
        ("P2 (../outside.png)", "a picture that is not in the tracker's folder")
    ]
    anki.take("out.apkg")
    (picture,) = Path(anki.col.media.dir()).iterdir()
    assert picture.read_bytes() == b"inside"
    assert anki.notes()[0].fields[0] == f'<img src="{picture.name}" alt="map">'


def test_rows_that_are_never_asked_do_not_become_cards():
    path = write(
        text_of(
            row(1),
            row(2, status="unverified"),
            row(3, status="proposed"),
            row(4, status="merged into P1"),
            row(5, due="03/04/2027"),
        )
    )
    done = export(path, "out.apkg")
    assert (done.rows, sorted(point for point, _ in done.left_out)) == (1, ["P2", "P3", "P4", "P5"])


@pytest.mark.parametrize("name", ["out.apkg", "out.csv"])
def test_our_own_export_adds_nothing_even_after_its_rows_are_edited(bring, name):
    path = write(text_of(*RICH))
    export(path, name)
    path.write_bytes(edited := path.read_bytes().replace(b"=SUM(A1)", b"Something else"))
    assert bring(name, subject=path)[1:3] == (0, 3)
    assert path.read_bytes() == edited


def test_an_export_that_has_been_through_anki_adds_nothing(anki, bring):
    export(path := write(text_of(*RICH)), "out.apkg")
    anki.take("out.apkg")
    assert bring(anki.export(), subject=path)[1:3] == (0, 3)


@pytest.mark.parametrize("name", ["out.apkg", "out.csv"])
def test_an_export_gives_another_subject_the_same_words_and_dates(bring, pairs, name):
    export(path := write(text_of(*RICH)), name)
    bring(name)
    assert sorted(pairs()) == sorted(pairs(path))
    (studied,) = (point for point in read("s").points.values() if point.schedule.marks)
    assert studied.schedule[1:] == (date(2026, 3, 1), date(2026, 3, 9), (8.1, 5.5))
    assert (studied.schedule.marks, studied.needs) == (("✗✓", ("P1",)) if name == "out.csv" else ("✓", ()))


def test_no_cell_of_a_csv_can_act_as_a_formula():
    export(
        write("### @home\n\n" + text_of(*(row(n, cue=f"{sign}1+1") for n, sign in enumerate("=+-@＝", 1)))),
        "out.csv",
    )
    assert [(line["Point"], line["Topic"]) for line in sheet("out.csv")] == [
        (f"'{sign}1+1", "'@home") for sign in "=+-@＝"
    ]


@given(st.text("'=-+@ \t\ra1"))
def test_the_guard_against_formulas_can_be_undone(cell):
    assert not guarded(cell).lstrip(" ").startswith(tuple("=-+@")) and not guarded(cell).startswith(
        ("\t", "\r")
    )
    assert unguarded(guarded(cell)) == cell


@pytest.mark.parametrize(
    ("options", "ids"),
    [
        (["--topic", "acid"], ["P1", "P2"]),
        (["--tag", "exam"], ["P1", "P3"]),
        (["--tag", "exam", "--topic", "Bases"], ["P3"]),
    ],
)
def test_topics_and_tags_choose_the_rows(options, ids):
    assert json.loads(run("weakspot", "export", write(TAGGED), "out.csv", "--json", *options).stdout)[
        "rows"
    ] == len(ids)
    assert [line["ID"] for line in sheet("out.csv")] == ids


def test_tags_are_nested_in_ankis_way(anki):
    export(write(TAGGED), "out.apkg")
    anki.take("out.apkg")
    assert [note.tags for note in anki.notes()] == [["exam::one"], [], ["exam"]]


@pytest.mark.parametrize("name", ["deck.csv", "deck.apkg"])
def test_only_an_earlier_export_is_replaced_unasked(name):
    path = write(text_of(row(1)))
    Path(name).write_bytes(b"my only copy")
    with pytest.raises(Refusal, match="--force"):
        export(path, name)
    assert Path(name).read_bytes() == b"my only copy"
    assert export(path, name, overwrite=True).rows == export(path, name).rows == 1


@pytest.mark.parametrize(
    ("name", "cause"), [("out.pdf", "end it with .apkg or .csv"), ("nowhere/out.csv", "no such folder")]
)
def test_a_target_that_cannot_be_written_is_named(name, cause):
    with pytest.raises(Refusal, match=cause):
        export(write(text_of(row(1))), name)


def test_a_card_is_not_filed_in_a_deck_whose_name_is_its_key(anki):
    rows = row(1, cue="Which wrong is careless harm?", answer="Negligence") + row(
        2, cue="Duty?", answer="Care"
    )
    export(
        write("---\nsubject: Law\n---\n## Points\n\n### Torts\n\n#### Negligence\n\n" + HEADER + rows),
        "o.apkg",
    )
    anki.take("o.apkg")
    decks = [anki.col.decks.name(card.did) for note in anki.notes() for card in note.cards()]
    assert decks == ["Law::Torts", "Law::Torts::Negligence"]
