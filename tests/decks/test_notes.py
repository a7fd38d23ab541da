"""Obsidian's and Logseq's notes."""

from datetime import date
from pathlib import Path

import pytest

from support import read
from weakspot.home.errors import Refusal

DATES = "<!--SR:!2027-03-20,12,270-->"


@pytest.fixture
def note(bring):
    return lambda text: bring("n.md", f"#flashcards\n\n{text}\n")


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("## Why?\n?\nSo\n## How?\n\n?\nThus", [("n: Why?", "So"), ("n: How?", "Thus")]),
        ("# Rome\n## Which came first?\nA. Nero\nB. Otho\n?\nA", [("n › Rome › Which came first?\nA. Nero\nB. Otho", "A")]),
        ("## Why std::move?\n?\nSpeed", [("n: Why std::move?", "Speed")]),
        ("## cat\n??\nchat", [("n: cat", "chat"), ("n: chat", "cat")]),
        ("## Why?::So\nHow::Thus", [("n: Why?", "So"), ("n: How", "Thus")]),
        (f"Parts?\n?\n### Head\neyes\n### Foot\ntoes\n{DATES}", [("n: Parts?", "Head\neyes\nFoot\ntoes")]),
        ("q\n?\na\n## Next\nProse.", [("n: q", "a")]),
        ("# Iron\n## Ore\nFound in::rock\n# Salt\nFound in::rock", [("n › Iron › Ore: Found in", "rock"), ("n › Salt: Found in", "rock")]),
        ("# Osmosis\nWater crossing a membrane::osmosis", [("n: Water crossing a membrane", "osmosis")]),
        ("# On $x^2$ ~~and more~~\nSlope::$2x$", [("n › On $x^2$: Slope", "$2x$")]),
    ],
)  # fmt: skip
def test_a_heading_is_a_question_or_is_shown_with_one(note, pairs, text, cards):
    assert not note(text).losses
    assert pairs() == cards


def test_a_heading_that_asks_keeps_its_dates(note):
    note(f"### Why?\n?\nSo\n{DATES}\n\n### The ==sun== is a star\n{DATES}")
    assert [(p.cue, p.schedule.due) for p in read("s").points.values()] == [
        ("n: Why?", date(2027, 3, 20)),
        ("n: The _____ is a star", date(2027, 3, 20)),
    ]


def test_a_heading_that_may_be_a_card_is_listed(note):
    assert [loss.place for loss in note("## Using std::vector\nGrows by::doubling").losses] == ["line 3"]


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("Half is {{$\\frac{1}{2^{1}}$}}.", [("n: Half is _____.", "$\\frac{1}{2^{1}}$")]),
        ("Test with ==`a==b`==.", [("n: Test with _____.", "`a==b`")]),
        ("A dict is {{`{1: {2: 3}}`}}.", [("n: A dict is _____.", "`{1: {2: 3}}`")]),
        ("[[a==b==c]] and [d==e==f](https://a.org) are ==links==", [("n: a==b==c and [d==e==f](https://a.org) are _____", "links")]),
        ("A set is {{{1, 2}}}.", [("n: A set is _____.", "{1, 2}")]),
        ("[It](https://a.org/?k=YQ==&j=Yg==) is ==base64==.", [("n: [It](https://a.org/?k=YQ==&j=Yg==) is _____.", "base64")]),
        ("See https://a.org/?k=YQ==x== for ==more==", [("n: See https://a.org/?k=YQ==x== for _____", "more")]),
        ("Go to ==https://a.org==.", [("n: Go to _____.", "https://a.org")]),
        ("{{c1::Oslo::city}} is cold", [("n: _____ (city) is cold", "Oslo")]),
        ("[Docs](https://a.org/std::vec) are ==here==", [("n: [Docs](https://a.org/std::vec) are _____", "here")]),
    ],
)  # fmt: skip
def test_maths_code_and_links_are_opaque_to_a_cards_signs(note, pairs, text, cards):
    note(text)
    assert pairs() == cards


@pytest.mark.parametrize(
    ("text", "cues", "listed"),
    [
        ("lecturer:: Dr X\nroom number:: 4\n\ncat::chat", ["n: cat"], 2),
        ("Read it [rating:: 5] (mood:: calm)\n- [ ] Redo [due:: 2027-01-01]\n\ncat::chat", ["n: cat"], 1),
        ("mood:: calm\n\nq\n?\na", ["n: q"], 1),
        ("tags:: french\ncat:: chat\ndog:: chien", ["n: cat", "n: dog"], 1),
        (f"date:: la date\n{DATES}\ndog:: chien\n\nq\n?\na", ["n: date", "n: dog", "n: q"], 0),
        ("mood:: calm\n\nThe ==sun== is a star", ["n: The _____ is a star"], 1),
    ],
)
def test_a_dataview_field_is_no_card(note, pairs, text, cues, listed):
    assert len(note(text).losses) == listed
    assert [cue for cue, _ in pairs()] == cues


def test_an_untagged_note_of_fields_is_refused(bring):
    with pytest.raises(Refusal, match="line 1: a property"):
        bring("diary.md", "mood:: calm\nsleep:: 8\n")


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("> [!question]- Why?\n> One.\n>\n> Two.", [("n: Why?", "One.\n\nTwo.")]),
        ("> [!faq]- A?\n> 1\n> [!faq]- B?\n> 2", [("n: A?", "1"), ("n: B?", "2")]),
        ("> [!question] Which?\n> a) x\n>> [!success]- Answer\n>> a", [("n:\nWhich?\na) x", "a")]),
        ("> [!question]\n> Why?\n\n> [!answer]-\n> So", [("n: Why?", "So")]),
        ("> [!question]- Code?\n> ```\n> x = 1\n> ```", [("n: Code?", "`x = 1`")]),
        ("> [!question]- Why?\n> It is ==very== hot: see std::heat", [("n: Why?", "It is ==very== hot: see std::heat")]),
        ("> [!question] Why?\n> Think of heat.", []),
        ("> [!question]- Question 2\n> Why?", []),
    ],
)  # fmt: skip
def test_a_question_callout_is_a_card_or_is_listed(note, pairs, text, cards):
    done = note(f"a::b\n\n{text}")
    assert (pairs()[1:], len(done.losses)) == (cards, 0 if cards else 1)


PAGE = """title:: Maths/Numbers
tags:: school

- Primes
  collapsed:: true
\t- Name two #card
\t  card-last-score:: 1
\t  card-next-schedule:: 2027-03-02T12:00:00.000Z
\t  card-last-reviewed:: 2027-03-01T12:00:00.000Z
\t\t- 2
\t\t  id:: 00000000-0000-4000-8000-000000000001
\t\t\t- the even one
\t\t- 3
- A half is {{cloze $\\frac{1}{2^{1}}$}}, twice {{cloze a quarter}} [[card]]
  card-last-reviewed:: nil
  - See [[Fractions]]
- The least prime #card
  - ((00000000-0000-4000-8000-000000000001))
- Elsewhere #card
  - ((00000000-0000-4000-8000-000000000002))
- In code #card
  - ```py
    - x
    a:: b
    ```
- Unanswered #card
- `#card` is a tag, and so is #cardiology
"""


def test_logseqs_cards_come_with_their_schedules_and_no_property_is_one(bring, pairs):
    done = bring("graph/pages/a.md", PAGE)
    assert pairs() == [
        ("Maths/Numbers › Primes: Name two", "- 2\n  - the even one\n- 3"),
        ("Maths/Numbers: A half is _____, twice _____", "$\\frac{1}{2^{1}}$; a quarter"),
        ("Maths/Numbers: The least prime", "2"),
        ("Maths/Numbers: In code", "`- x`\n`a:: b`"),
    ]
    first, second, *_ = read("s").points.values()
    assert (first.schedule[:3], second.schedule.marks) == (("✗", date(2027, 3, 1), date(2027, 3, 2)), "")
    assert [loss.place for loss in done.losses] == ["line 19", "line 26"]


def test_a_logseq_graph_gives_its_pages_with_their_pictures_but_not_its_backups(bring, pairs):
    for name, text in {
        "logseq/config.edn": "{}",
        "logseq/bak/pages/a/2027.md": "- Old #card\n  - wrong",
        "assets/map.png": "map",
        "pages/a.md": "- Where? ![x](../assets/map.png){:height 9, :width 9} #card\n  - Peru",
    }.items():
        Path("graph", name).parent.mkdir(parents=True, exist_ok=True)
        Path("graph", name).write_text(text)
    assert bring("graph").pictures == 1
    assert [(cue[-5:], answer) for cue, answer in pairs()] == [(".png)", "Peru")]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("n.md", "#flashcards\nSleep::~~6~~8 hours\n~~Old::card~~"),
        ("n.md", "#flashcards\nSleep::<del>6</del> 8 hours %%ask again%%\nOld::~~card~~"),
        ("n.md", "#flashcards\nSleep\n?\n- ~~6 hours~~\n8 hours\n\nIt is ~~==old==~~ news"),
        ("n.md", "Q: Sleep\nA: ~~6~~8 hours\n\nQ: ~~Old~~\nA: card"),
        ("n.md", "| Question | Answer |\n|-|-|\n| Sleep | <s>6</s>8 hours |\n| ~~Old~~ | ~~card~~ |"),
        ("n.tsv", "Sleep\t<span style='text-decoration: line-through'>6</span>8 hours\n<s>Old</s><br>\tcard"),
        ("n.tsv", "Sleep\t<b><strike>6</strike></b>8 hours<p hidden>7</p>\nOld\t<i style='visibility:hidden'>card</i>"),
    ],
)  # fmt: skip
def test_struck_and_hidden_text_is_left_out_and_listed(bring, pairs, name, text):
    done = bring(name, text)
    assert [(cue.removeprefix("n: "), answer) for cue, answer in pairs()] == [("Sleep", "8 hours")]
    assert {loss.cause for loss in done.losses} == {
        "struck-out or hidden text",
        "a card whose question or answer is struck out",
    }
