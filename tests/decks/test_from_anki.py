import json
import re
import zipfile
from datetime import date, datetime, time, timedelta
from pathlib import Path

import pytest

from support import read
from weakspot.decks.model import guid_key
from weakspot.home.errors import Refusal
from weakspot.home.places import find_subject
from weakspot.points.check import check
from weakspot.trackers.model import Memory

PICTURE = b"\x89PNG\r\n\x1a\n not much of a picture"
generations = pytest.mark.parametrize("legacy", [False, True])


def repacked(name, change):
    with zipfile.ZipFile(name) as package:
        members = {member: package.read(member) for member in package.namelist()}
    change(members)
    with zipfile.ZipFile(name, "w") as package:
        for member, data in members.items():
            package.writestr(member, data)
    return name


def ankis_today(anki):
    return datetime.fromtimestamp(anki.col.sched.day_cutoff).date() - timedelta(1)


def review(anki, card, days_ago, button, kind=1, factor=2500, hour=12):
    when = datetime.combine(ankis_today(anki) - timedelta(days_ago), time(hour))
    anki.col.db.execute(
        "insert into revlog values (?, ?, 0, ?, 1, 1, ?, 900, ?)",
        int(when.timestamp() * 1000),
        card.id,
        button,
        factor,
        kind,
    )


@generations
def test_three_notes_and_a_picture_are_three_points_and_not_the_decoy(anki, bring, pairs, home, legacy):
    anki.col.media.write_data("the heart.png", PICTURE)
    anki.add('Name it <img src="the heart.png">', "Heart", deck="Body::Organs", tags=["week::1", "exam"])
    anki.add("Largest bone?", "Femur [sound:femur.mp3]", deck="Body::Bones")
    anki.add("Cells per gram?", "10<sup>9</sup>", deck="Body")
    done = bring(anki.export(legacy=legacy))
    (picture,) = (home / "s-pictures").iterdir()
    assert picture.read_bytes() == PICTURE
    assert pairs() == [
        ("Cells per gram?", "10⁹"),
        ("Largest bone?", "Femur"),
        (f"Name it ![](s-pictures/{picture.name})", "Heart"),
    ]
    heart = read("s").points["P3"]
    assert (heart.within.topics[-2:], heart.tags, heart.status) == (
        ("Body", "Organs"),
        ("exam", "week::1"),
        ("imported",),
    )
    assert heart.source.startswith("deck.apkg#")
    assert [loss[1:] for loss in done.losses] == [("“Largest bone?” (femur.mp3)", "sound or video")]
    assert check(find_subject("s"))[1] == []


def test_the_oldest_generation_has_only_the_one_collection(anki, bring, pairs):
    anki.add("Old?", "Yes")
    bring(
        repacked(
            anki.export(legacy=True),
            lambda members: members.update({"collection.anki2": members.pop("collection.anki21")}),
        )
    )
    assert pairs() == [("Old?", "Yes")]


@generations
def test_each_card_of_a_note_is_a_row_and_siblings_are_kept_apart(anki, bring, pairs, legacy):
    anki.add("chien", "dog", kind="Basic (and reversed card)")
    anki.add("{{c1::Oslo::city}} is in {{c2::Norway}}, as is {{c1::Bergen}}", "See the map", kind="Cloze")
    anki.add("Type two", "2", kind="Basic (type in the answer)")
    anki.add("one way", "only", kind="Basic (optional reversed card)")
    bring(anki.export(legacy=legacy))
    assert pairs() == [
        ("chien", "dog"),
        ("_____ (city) is in Norway, as is _____", "Oslo; Bergen"),
        ("Type two", "2"),
        ("one way", "only"),
        ("dog", "chien"),
        ("Oslo is in _____, as is Bergen", "Norway"),
    ]
    assert read("s").points["P2"].line.text.endswith("| See the map |")


def test_a_note_type_of_ones_own_is_read_through_its_templates(anki, bring, pairs):
    front = (
        "<h1>Japanese</h1>{{kanji:Word}}{{#Level}} ({{Level}}){{/Level}}{{hint:Meaning}}{{tts ja_JP:Word}}"
    )
    back = "<h1>Japanese</h1>{{kana:Word}}<br>{{Meaning}}{{^Level}}!{{/Level}}<p>{{Notes}}</p><script>go()</script>"
    anki.add_type("Own", ["Rank", "Word", "Meaning", "Level", "Notes"], front, back)
    anki.add("17", "猫[ねこ]", "cat", "N5", "Also a shamisen", kind="Own")
    bring(anki.export())
    assert pairs() == [("Japanese\n猫 (N5)", "ねこ\ncat")]
    assert read("s").points["P1"].line.text.endswith("| Also a shamisen<br>Rank: 17 |")


@generations
def test_reviews_become_marks_and_ankis_due_day_stands(anki, bring, legacy):
    (card,) = anki.add("Studied", "a").cards()
    anki.col.sched.set_due_date([card.id], "9")
    review(anki, card, 40, 4)
    review(anki, card, 35, 0, kind=4, factor=0)  # a reset
    review(anki, card, 30, 1, kind=0)
    review(anki, card, 30, 3, kind=0, hour=13)  # not that day's first try
    review(anki, card, 29, 3)
    review(anki, card, 25, 1, kind=3, factor=0)  # a preview
    review(anki, card, 20, 2)
    review(anki, card, 5, 4)
    bring(anki.export(legacy=legacy))
    marks, last, due, memory = read("s").points["P1"].schedule
    assert (marks, last, due) == ("✗✓△★", ankis_today(anki) - timedelta(5), ankis_today(anki) + timedelta(9))
    assert memory.stability_days > 15


def test_ankis_own_memory_is_kept_and_a_filtered_deck_only_borrows_a_card(anki, bring):
    (card,) = anki.add("Studied", "a", deck="Home").cards()
    anki.col.sched.set_due_date([card.id], "3")
    anki.col.db.execute("update cards set data = ?", json.dumps({"s": 12.5, "d": 6.25}))
    cram = anki.col.sched.get_or_create_filtered_deck(0)
    cram.name, cram.config.search_terms[0].search = "Cram", "deck:Home"
    anki.col.sched.add_or_update_filtered_deck(cram)
    bring(anki.export())
    point = read("s").points["P1"]
    assert (point.topic, point.schedule.due, point.schedule.memory) == (
        "Home",
        ankis_today(anki) + timedelta(3),
        Memory(12.5, 6.25),
    )


def test_a_suspended_card_is_retired_and_a_forgotten_one_is_new(anki, bring):
    anki.col.sched.suspend_cards(anki.add("Suspended", "a").card_ids())
    (card,) = anki.add("Forgotten", "b").cards()
    review(anki, card, 3, 3)
    bring(anki.export())
    assert [(point.status, point.schedule.marks) for point in read("s").points.values()] == [
        (("imported", "retired"), ""),
        (("imported",), ""),
    ]


def test_a_note_edited_in_anki_or_exported_as_text_is_still_the_same_card(anki, bring, pairs):
    note = anki.add("chien", "dog", kind="Basic (and reversed card)")
    bring(anki.export())
    note.fields = ["le chien", "the dog"]
    anki.col.update_note(note)
    anki.add("chat", "cat")
    assert bring(anki.export("later.apkg"))[1:3] == (1, 2)
    anki.col.export_note_csv(
        out_path=str(Path("notes.txt").resolve()),
        limit=None,
        with_html=True,
        with_tags=True,
        with_deck=True,
        with_notetype=True,
        with_guid=True,
    )
    assert bring("notes.txt")[1:3] == (0, 3)
    assert pairs() == [("chien", "dog"), ("dog", "chien"), ("chat", "cat")]


def test_ankis_text_export_gives_the_rows_that_its_package_does(anki, bring):
    anki.add('Say "hi"<br>twice', "<b>a</b>\tb; c", deck="A::B", tags=["x", "y::z"])
    anki.add("chien", "dog", kind="Basic (and reversed card)", deck="A::B")
    anki.add("{{c1::H}}<sub>2</sub>{{c2::O}}", "water", kind="Cloze", deck="A::B")
    anki.add("up", "down", "y", kind="Basic (optional reversed card)", deck="A::B")
    anki.col.export_note_csv(
        out_path=str(Path("notes.txt").resolve()),
        limit=None,
        with_html=True,
        with_tags=True,
        with_deck=True,
        with_notetype=True,
        with_guid=False,
    )
    bring(anki.export())
    bring("notes.txt", subject="t")
    package, text = (
        [(p.cue, p.answer, p.tags, p.topic) for p in read(name).points.values()] for name in "st"
    )
    assert len(package) == 7
    assert text == package


def test_no_name_in_a_package_leads_out_of_the_pictures_folder(anki, bring, home, tmp_path):
    anki.add('Flag <img src="../../out.png">', "Peru")
    bring(
        repacked(
            anki.export(legacy=True),
            lambda members: members.update({"media": '{"0": "../../out.png"}', "0": PICTURE}),
        )
    )
    assert [file.parent for file in tmp_path.rglob("*.png")] == [home / "s-pictures"]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (
            lambda members: members.update(
                {"collection.anki21b": members["collection.anki21b"][:4] + b"junk" * 50}
            ),
            "damaged",
        ),
        (lambda members: members.update({"collection.anki21b": b"no database" * 50}), "damaged"),
        (lambda members: members.clear(), "no Anki collection"),
    ],
)
def test_a_damaged_package_is_refused_and_nothing_is_written(anki, bring, home, change, cause):
    anki.add("a", "b")
    with pytest.raises(Refusal, match=f"deck.apkg: .*{cause}"):
        bring(repacked(anki.export(), change))
    assert not home.exists()


def test_a_collection_is_unpacked_only_as_far_as_the_limit(anki, bring, monkeypatch):
    import zstandard

    monkeypatch.setattr("weakspot.decks.anki.package.LARGEST_UNPACKED_MIB", 2)
    with pytest.raises(Refusal, match="unpacks to over 2 MiB"):
        bring(
            repacked(
                anki.export(),
                lambda members: members.update({"collection.anki21b": zstandard.compress(bytes(2**22))}),
            )
        )


def test_a_due_day_out_of_range_is_listed_and_the_card_is_due_now(anki, bring):
    anki.col.sched.set_due_date(anki.add("Far", "a").card_ids(), "1")
    anki.col.db.execute("update cards set due = 900000000")
    assert [loss.cause for loss in bring(anki.export()).losses] == ["a due date that is out of range"]
    assert read("s").points["P1"].schedule.due == date(2027, 3, 10)


@pytest.mark.parametrize("with_html", [True, False])
def test_a_cloze_in_ankis_export_of_cards_is_a_gap_again(anki, bring, pairs, with_html):
    anki.add("{{c1::Ice}} in a[0] melts at {{c1::zero::a figure}}", "At sea level", kind="Cloze")
    anki.col.export_card_csv(out_path=str(Path("cards.txt").resolve()), limit=None, with_html=with_html)
    bring("cards.txt")
    assert pairs() == [("_____ in a[0] melts at _____ (a figure)", "Ice; zero")]
    assert read("s").points["P1"].line.text.endswith("| At sea level |")


def test_a_pictures_description_does_not_give_the_answer_away(anki, bring, pairs):
    anki.col.media.write_data("a.png", b"picture")
    anki.add('<img src="a.png" alt="liver">', "The liver")
    bring(anki.export())
    assert "liver" not in pairs()[0][0]


def test_each_side_holds_the_words_that_anki_shows(anki, bring):
    for name, front, back in [
        ("Above", "{{A}}", "{{A}}<br>{{B}}<hr id=answer>{{C}}"),
        ("Typed", "{{A}}{{type:B}}", "{{FrontSide}}<hr id=answer>{{C}}"),
        ("Twice", "{{A}}{{type:B}}", "{{FrontSide}}<hr id=answer>{{B}}<br>{{C}}"),
        ("Named", "{{Subdeck}} {{Deck}} {{Tags}} {{Type}} {{Card}} {{A}}", "{{B}}<br>{{C}}"),
        ("Labelled", "<p>Word: {{A}}</p>", "<p>Word: {{A}}</p><p>{{B}}</p><p>{{C}}</p>"),
        ("Stowed", "{{A}}<div style='display:none'>{{B}}</div>", "{{B}}<br>{{C}}"),
    ]:
        anki.add_type(name, ["A", "B", "C"], front, back)
        anki.add(f"ask{name}", "first", "second", kind=name, deck="Top::Low", tags=["week1"])
    cloze = anki.col.models.by_name("Cloze")
    cloze["tmpls"][0]["qfmt"] += "{{#c1}} north{{/c1}}{{^c1}} south{{/c1}}"
    anki.col.models.update_dict(cloze)
    anki.add("{{c1::Oslo}} and {{c2::Rome}}", kind="Cloze")
    anki.add("Which flies?<br>Cow<br>Owl", "Owl<br>It has wings")
    bring(anki.export())
    points = read("s").points.values()
    for card in map(anki.col.get_card, anki.col.find_cards("")):
        key = guid_key(card.note().guid, card.ord)
        (point,) = (one for one in points if one.source.endswith(key))
        front = re.sub(r"\[\[type:B\]\]|<div style='display:none'>.*", "", card.render_output().question_text)
        back = card.render_output().answer_text.replace("[[type:B]]", " first ")
        assert words(point.cue) == words(front)
        assert set(words(back)) - set(words(front)) <= set(words(point.answer)) <= set(words(back))
    assert [point.answer for point in points] == ["Oslo", "Owl\nIt has wings", "Rome", *["first\nsecond"] * 6]


def words(html):
    return re.findall(r"[^\W_]+", re.sub(r"<[^<>]*>", " ", html))


def test_hints_go_to_the_notes_and_what_cannot_be_shown_is_listed(anki, bring, pairs):
    anki.add_type("Hinted", ["A", "B", "C", "D"], "{{A}}{{hint:C}}", "{{B}}{{hint:D}}")
    anki.add("q", "<s>6</s>8", "clue", "story", kind="Hinted")
    anki.add("Say it", "[anki:tts lang=en_US]hello[/anki:tts]")
    anki.add("Which?<br>Cow<br>Owl", "Cow<br><font color=green>Owl</font>")
    anki.add("Half", "<math><mspline/></math>")
    done = bring(anki.export())
    assert pairs() == [("q", "8")]
    assert read("s").points["P1"].line.text.endswith("| story<br>clue |")
    assert len(done.losses) == 4


def test_an_answer_that_differs_from_its_rows_is_listed_and_the_row_stands(anki, bring, pairs):
    note = anki.add("q", "old")
    bring(anki.export())
    note.fields[1] = "new"
    anki.col.update_note(note)
    assert (len(bring(anki.export()).losses), pairs()) == (1, [("q", "old")])
