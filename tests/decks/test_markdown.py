import json
import sqlite3
import struct
from contextlib import closing
from datetime import date
from pathlib import Path

import pytest
from blake3 import blake3

from support import read
from weakspot.home.errors import Refusal


def test_hashcards_keep_their_code_and_each_bracket_is_a_gap(bring, pairs):
    bring(
        "deck.md",
        '---\nname = "Python"\n---\nQ: What prints?\n```py\nQ: no card\n  x[0]\n```\nA: 1\n\nC: `a[0]` is the [first] of \\[a\\], see [docs](https://example.org) on [$x[1]$].\n---\nQ: Unanswered\n',
    )
    assert pairs() == [
        ("What prints?\n`Q: no card`\n`  x[0]`", "1"),
        ("`a[0]` is the _____ of \\[a\\], see [docs](https://example.org) on $x[1]$.", "first"),
        ("`a[0]` is the first of \\[a\\], see [docs](https://example.org) on _____.", "$x[1]$"),
    ]
    assert read("s").points["P1"].topic == "Python"


def test_a_card_that_needs_a_missing_picture_comes_once_the_picture_is_there(bring, pairs):
    done = bring(
        "cards/art.md",
        "Q: Who painted this?\n![](@/a.png)\nA: Goya\n\nQ: Who painted Guernica? ![](b.png)\nA: Picasso\n",
    )
    assert pairs() == [("Who painted Guernica?", "Picasso")]
    assert [loss.place for loss in done.losses] == ["line 1 (@/a.png)", "line 5 (b.png)"]
    for name in "ab":
        Path(f"cards/{name}.png").write_text(name)
    assert bring("cards/art.md")[1:3] == (1, 1)


def test_a_picture_is_never_taken_from_outside_the_decks_folder(bring, home, tmp_path):
    Path("private.png").write_bytes(b"private")
    Path("cards").mkdir()
    Path("cards/link.png").symlink_to(tmp_path / "private.png")
    done = bring(
        "cards/a.md", f"Q: One\nA: 1 ![](../private.png) ![]({tmp_path}/private.png) ![](link.png)\n"
    )
    assert (done.added, len(done.losses), list(home.rglob("*.png"))) == (1, 3, [])


NOTE = """---
tags: [flashcards/french]
---
chat:::cat
<!--SR:!2027-03-20,12,270!2000-01-01,1,250-->
- What is `a::b`?::A path to [[Names|a name]] <!--SR:2027-03-01,4,250-->

#flashcards/history/rome

Name two
consuls
?
Cicero
std::Caesar

<!--SR:!2027-04-01,30,250-->

==Romulus== founded Rome in ==753 BC==^[year], and `a ==b== c`.

```
not::a card
```
"""


def test_obsidian_cards_come_with_their_decks_and_dates(bring):
    bring("note.md", NOTE)
    assert [
        (p.topic, p.cue, p.answer, p.schedule.last, p.schedule.due) for p in read("s").points.values()
    ] == [
        ("French", "note: chat", "cat", date(2027, 3, 8), date(2027, 3, 20)),
        ("French", "note: What is `a::b`?", "A path to a name", date(2027, 2, 25), date(2027, 3, 1)),
        ("French", "note: cat", "chat", None, None),
        ("Rome", "note:\nName two\nconsuls", "Cicero\nstd::Caesar", date(2027, 3, 2), date(2027, 4, 1)),
        ("Rome", "note: _____ founded Rome in 753 BC, and `a ==b== c`.", "Romulus", None, None),
        ("Rome", "note: Romulus founded Rome in _____ (year), and `a ==b== c`.", "753 BC", None, None),
    ]


def test_a_vault_gives_its_tagged_notes_and_finds_their_pictures_by_name(bring, home):
    for name, text in {
        ".obsidian/app.json": "{}",
        "files/map.png": "map",
        "diary.md": "mood:: fine\n==so==",
        "geo/a.md": "#flashcards\n![[map.png|200]]::Peru",
    }.items():
        Path("vault", name).parent.mkdir(parents=True, exist_ok=True)
        Path("vault", name).write_text(text)
    done = bring("vault")
    assert (done.added, done.pictures, [Path(loss.file).name for loss in done.losses]) == (1, 1, ["diary.md"])
    assert read("s").points["P1"].source.startswith("geo/a.md#")


PROGRESS = """# My exam

## Week 1

| # | **Concept** | Key idea | Status | Last reviewed | Next review | Needs |
|---|---|---|---|---|---|---|
| 7 | Accrual | Owed \\| unpaid | ✅ mastered | 2027-03-01 | 2027-03-15 | |
| 8 | Prepayment | Paid early | shaky | 1 March 2027 | | 7 |
| 9 | Lease | Rented | not started | | 2027-03-20 | 99 |
| 10 | Goodwill | Paid over | ask Sam | | | |

| Day | Hours |
|---|---|
| Mon | 2 |
"""


def test_a_table_of_ones_own_keeps_its_progress_and_is_left_alone(bring):
    done = bring("mine.md", PROGRESS)
    assert [(p.topic, p.cue, p.answer, p.needs, *p.schedule[:3]) for p in read("s").points.values()] == [
        ("Week 1", "Accrual", "Owed | unpaid", (), "✓", date(2027, 3, 1), date(2027, 3, 15)),
        ("Week 1", "Prepayment", "Paid early", ("P1",), "△", date(2027, 3, 1), date(2027, 3, 2)),
        ("Week 1", "Lease", "Rented", (), "", None, None),
        ("Week 1", "Goodwill", "Paid over", (), "", None, None),
    ]
    assert [loss.place for loss in done.losses] == [
        "line 10 (ask Sam)",
        "line 12 (Day, Hours)",
        "line 9 (99)",
    ]
    assert Path("mine.md").read_text(encoding="utf-8") == PROGRESS


def test_a_list_of_topics_with_no_answers_comes_in_and_says_so(bring, pairs):
    done = bring("mine.md", "| Topic | Confidence | Last studied |\n|-|-|-|\n| Leases | 3 | 2027-03-01 |\n")
    assert pairs() == [("Leases", "")]
    assert "No column holds answers" in done.remarks[-1]


def test_a_table_with_unknown_columns_needs_them_named(bring, pairs):
    with pytest.raises(Refusal, match=r"line 1 \(Latin, English\).*--column point=NAME"):
        bring("mine.md", "| Latin | English |\n|-|-|\n| canis | dog |\n")
    bring("mine.md", columns={"point": "English"})
    assert pairs() == [("dog", "canis")]


def schedules():
    return {p.cue: (*p.schedule[:3], p.schedule.memory) for p in read("s").points.values()}


def test_obsidian_dates_under_fsrs_keep_their_memory(bring):
    stamp = "fsrs,2027-03-20T12:00:00.000Z,11,10.97104786,2.1043314,{},3,0,0,2027-03-09T12:00:00.000Z"
    never = "fsrs,2000-01-01T00:00:00.000Z,0,0,0,0,0,0,0,-"
    note = f"a:::b\n<!--SR:!{stamp.format(2)}!{never}-->\nc::d\n<!--SR:!{stamp.format(3)}-->\n"
    assert not bring("note.md", note).losses
    studied = (date(2027, 3, 9), date(2027, 3, 20), (10.971, 2.1043))
    assert schedules() == {
        "note: a": ("✓", *studied),
        "note: b": ("", None, None, None),
        "note: c": ("✗", *studied),
    }


@pytest.mark.parametrize(
    ("note", "cards"),
    [
        ("<!-- old::card -->\n<!--\nolder::card\n-->\na::b <!-- why -->", [("a", "b")]),
        ("What opens `<!--`?::a comment\na::b", [("What opens `<!--`?", "a comment"), ("a", "b")]),
        ("%% hidden::card %%\n> [!question] in::a callout", [("hidden", "card"), ("in", "a callout")]),
        ("#exam\nq\n?\n#include", [("q", "#include")]),
        ("q\n?\none\n\ntwo\n+++\nr\n?\nthree\n+++", [("q", "one\n\ntwo"), ("r", "three")]),
        ("A **bold** gap\n<!--SR:!2027-03-20,4,270-->\n\nOnly **bold**", [("A _____ gap", "bold")]),
        ("$x^{{2}}$ is ==a square==", [("$x^{{2}}$ is _____", "a square")]),
        ("**Q:** one\n**A:** 1\n\nQ: two\nA: **2**", [("one", "1"), ("two", "**2**")]),
    ],
)
def test_a_note_gives_the_cards_that_its_writer_meant(bring, pairs, note, cards):
    bring("note.md", f"#flashcards\n\n{note}\n")
    assert [(cue.removeprefix("note: "), answer) for cue, answer in pairs()] == cards


def test_a_notes_other_tags_go_with_its_cards(bring):
    bring("note.md", "---\ntags:\n  - flashcards/bio\n  - week/1\n---\na::b\n\n#exam #review\nc::d\n")
    assert [(p.topic, p.tags) for p in read("s").points.values()] == [
        ("Bio", ("week/1",)),
        ("Bio", ("week/1", "exam")),
    ]


@pytest.mark.parametrize(
    ("settings", "tag", "topic"),
    [({"flashcardTags": ["#cards"]}, "#cards/rome", "Rome"), ({"convertFoldersToDecks": True}, "", "Latin")],
)
def test_a_vault_is_read_by_its_own_settings(bring, pairs, settings, tag, topic):
    signs = {
        "singleLineCardSeparator": ";;",
        "multilineCardEndMarker": "---",
        "clozePatterns": ["**answer**"],
    }
    file = Path("vault/.obsidian/plugins/obsidian-spaced-repetition/data.json")
    file.parent.mkdir(parents=True)
    file.write_text(json.dumps({"settings": settings | signs}))
    bring("vault/Latin/a.md", f"{tag}\nby:: me\n\ncanis;;dog\n\nq\n?\na\n\nb\n---\n**Rome** fell\n")
    assert pairs() == [("a: canis", "dog"), ("a: q", "a\n\nb"), ("a: _____ fell", "Rome")]
    assert read("s").points["P1"].topic == topic


def test_hashcards_reviews_come_from_its_database(bring):
    basic = blake3("BasicQuoi\xa0?Ça\nva".encode()).hexdigest()
    second_gap = blake3("Clozeé [x] é".encode() + struct.pack("<QQ", 7, 8)).hexdigest()
    with closing(sqlite3.connect("hashcards.db")) as database, database:
        database.execute("create table cards (card_hash, last_reviewed_at, stability, difficulty, due_date)")
        database.execute("create table reviews (card_hash, reviewed_at, grade)")
        for key in (basic, second_gap):
            database.execute(
                "insert into cards values (?, '2027-03-02T10:00:00.000', 9, 5, '2027-03-11')", [key]
            )
            for time, grade in (("2027-03-01T10:00:00.000", "forgot"), ("2027-03-02T10:00:00.000", "good")):
                database.execute("insert into reviews values (?, ?, ?)", [key, time, grade])
    bring("french/a.md", "Q: Quoi\xa0? \r\nA: Ça\r\nva\r\n\r\nC: [é] \\[x\\] [é]\r\n")
    studied = ("✗✓", date(2027, 3, 2), date(2027, 3, 11), (9, 5))
    assert list(schedules().values()) == [studied, ("", None, None, None), studied]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_deck_saved_with_a_byte_order_mark_is_read_beside_a_hashcards_database(bring, encoding):
    Path("hashcards.db").touch()
    assert bring("a.md", "C: Paris is in [France].\n".encode(encoding)).added == 1


def test_a_damaged_hashcards_database_is_listed_and_the_cards_still_come(bring):
    Path("hashcards.db").write_text("not a database" * 99)
    done = bring("a.md", "Q: a\nA: b\n")
    assert (done.added, [loss.place for loss in done.losses]) == (1, ["hashcards.db"])


@pytest.mark.parametrize(
    ("name", "start", "gap"),
    [
        ("a.md", "Q: a\nA: b\nC:", " [{}]"),
        ("a.md", "#flashcards\na::b\n", " =={}=="),
        ("a.tsv", "a\tb\n", "{{{{c{}::x}}}}"),
    ],
)
def test_a_note_with_hundreds_of_gaps_is_listed_and_left_out(bring, name, start, gap):
    done = bring(name, start + "".join(map(gap.format, range(1, 202))))
    assert (done.added, [loss.cause for loss in done.losses]) == (1, ["a note with over 200 gaps"])
