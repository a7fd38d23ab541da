"""Recall points, for the teaching passages that patterns leave."""

import json

import pytest

from course_files import deck, notes, recalled
from support import HEADER, read, row
from weakspot.app.agreement import agree_to
from weakspot.home.places import find_subject
from weakspot.points.ingest.run import ingest

CAUSE = "Spring tides occur when the Sun and the Moon are in one line."
EFFECT = "Their forces add up, so the range between high and low water is greatest."


def under_a_heading(text, heading="Spring tides"):
    return notes("a.md", f"# Tides\n\n## {heading}\n\n{text}\n")


@pytest.mark.parametrize(
    ("text", "cue", "answer"),
    [
        (
            f"# Tides\n## Spring tides\nThe Sun and the Moon stand in one line. {EFFECT}",
            "Tides: explain “Spring tides”. (2 points)",
            f"The Sun and the Moon stand in one line.\n{EFFECT}",
        ),
        (
            "# Rocks\n## Kinds of rock\n- Igneous\n  - cools from magma\n  - has crystals\n"
            "- Sedimentary\n  - settles in layers",
            "Rocks: under “Kinds of rock”, what is said of “Igneous” and “Sedimentary”? (2 points)",
            "- Igneous: cools from magma; has crystals\n- Sedimentary: settles in layers",
        ),
        (
            "# 生物\n## 光合作用\n绿色植物利用光能把二氧化碳和水转化成有机物。这个过程在叶绿体中进行，并且释放出氧气。",
            "生物: explain “光合作用”. (2 points)",
            "绿色植物利用光能把二氧化碳和水转化成有机物。\n这个过程在叶绿体中进行，并且释放出氧气。",
        ),
    ],
)
def test_a_passage_is_asked_by_its_heading_with_a_line_for_each_thing_to_tick(text, cue, answer):
    assert recalled(notes("a.md", text)) == [(cue, answer)]


@pytest.mark.parametrize(
    ("slide", "asked", "answer"),
    [
        (
            ["Opportunity cost", "The value of the next best choice"],
            "explain “Opportunity cost”.",
            "The value of the next best choice",
        ),
        (
            ["Types of rock", "Igneous", "Sedimentary"],
            "what is listed under “Types of rock”? (2 points)",
            "- Igneous\n- Sedimentary",
        ),
        (
            ["Insulin", "It lowers the level of glucose in the blood"],
            "explain “Insulin”.",
            "It lowers the level of glucose in the blood",
        ),
    ],
)
def test_a_slide_is_asked_by_its_title(slide, asked, answer):
    assert recalled(deck("Science.pptx", slide)) == [(f"Science: {asked}", answer)]


def test_a_recall_row_says_so_in_its_status():
    ingest("s", [under_a_heading(f"{CAUSE} {EFFECT}\n\n## Terms\n**Ebb**: the falling tide")])
    assert [list(point.status) for point in read("s").points.values()] == [["recall"], []]


@pytest.mark.parametrize(
    "aside",
    [
        "Okay, let's get started, and please ask me if you get lost.",
        "We will come back to this next week.",
        "Homework 2 is due on Friday.",
        "Does the wind play a part as well?",
        "See Figure 3 for the positions.",
    ],
)
def test_talk_is_left_out_of_an_answer(aside):
    found = recalled(under_a_heading(f"{CAUSE} {EFFECT} {aside}"))
    assert [answer for _, answer in found] == [f"{CAUSE}\n{EFFECT}"]


@pytest.mark.parametrize("heading", ["Example", "Worked example 2", "Common myths", "Learning objectives"])
def test_what_is_not_taught_as_true_in_general_is_not_recalled(heading):
    assert recalled(under_a_heading(f"{CAUSE} {EFFECT}", heading)) == []


def test_what_a_pattern_has_asked_is_not_recalled_too():
    assert recalled(under_a_heading("A **spring tide** is a tide of the greatest range in a month.")) == []


def about(place, count):
    """Sentences of 15 words each."""
    return [
        f"Tides at {place} lift the water by {n} metres because the long bay narrows inland."
        for n in range(2, count + 2)
    ]


def test_an_answer_stops_at_about_ninety_words():
    # Four of these make 100 words.
    said = [f"{one[:-1]} towards the mouth of a slow and very muddy river." for one in about("Fundy", 6)]
    found = recalled(under_a_heading(" ".join(said), "Tides"))
    assert {answer for _, answer in found} == {"\n".join(said[:3]), "\n".join(said[3:])}


@pytest.mark.parametrize(("sections", "asked", "words"), [(8, 8, 45), (40, 36, 30)])
def test_a_short_course_is_asked_whole_and_a_long_one_in_under_three_fifths_of_its_words(
    sections, asked, words
):
    places = [f"Port{first}{second}" for first in "bdfgk" for second in "aeiouylr"][:sections]
    text = "\n".join(f"## {place} harbour\n{' '.join(about(place, 3))}" for place in places)
    found = recalled(notes("a.md", f"# Tides\n{text}"))
    assert [len(answer.split()) for _, answer in found] == [words] * asked


def test_a_subtitle_is_not_recalled_from_a_deck_that_has_enough_else():
    slides = [[f"Port{letter} harbour", *about(f"Port{letter}", 3)] for letter in "abcdefghij"]
    found = recalled(deck("Tides.pptx", *slides, ["Harbour dues", "The risks and rewards of mooring"]))
    assert found
    assert "mooring" not in str(found)


def test_a_passage_that_only_a_list_of_its_terms_could_name_is_not_asked():
    text = (
        f"{' '.join(about('Fundy', 5))}\n\n"
        "Yet after the great storm, with the harbour wall in ruins, hardly any fishing boats put out to sea. "
        "So for those fishing boats a new harbour wall of dressed granite went up within the next two summers."
    )
    assert "granite" not in str(recalled(under_a_heading(text)))


def test_a_passage_is_asked_by_the_name_that_its_first_sentence_gives():
    text = (
        f"{' '.join(about('Fundy', 5))}\n\n"
        "In a wave known as a tidal bore, the flood runs up a river against its current. "
        "It forms only where a wide bay funnels into a shallow channel."
    )
    assert any("explain “tidal bore”" in cue for cue, _ in recalled(under_a_heading(text)))


@pytest.mark.parametrize(
    "credit", ["— Isaac Newton, Principia, the third book", "---Isaac Newton, Principia, the third book"]
)
def test_a_quotations_credit_is_no_part_of_an_answer(credit):
    assert [answer for _, answer in recalled(under_a_heading(f"{CAUSE} {EFFECT}\n\n{credit}"))] == [
        f"{CAUSE}\n{EFFECT}"
    ]


WALLS = (
    "A wall throws the force of each wave back at the sand in front.\n"
    "The beach is then scoured away within a few winters."
)
CLAIM = "Sea walls can do more harm than good."


@pytest.mark.parametrize("answer", [WALLS, f"{CLAIM}\n{WALLS}"])
def test_a_row_with_an_earlier_form_of_cue_stays_alone_until_a_rebuild_replaces_it(home, answer):
    notes("n/a.md", f"# Lecture 1\n\n{CLAIM} {WALLS}\n")
    earlier = ("Explain “Sea walls”, covering “sand”.", answer)
    own = row(1, cue=earlier[0], answer=answer.replace("\n", "<br>"), source="a.md#L3", status="recall")
    notes(home / "s.md", f"---\nweakspot: 1\nmaterial: ../n\n---\n## Points\n\n{HEADER}{own}")
    ledger = {"format": 1, "files": ["a.md"], "gaps": [], "points": {"P1": earlier}, "unused": {}}
    notes(find_subject("s").ledger, json.dumps(ledger))
    agree_to("s", "n")

    def asked(**options):
        ingest("s", ["n"], **options)
        return [(point.cue, point.answer) for point in read("s").points.values() if point.is_live]

    assert asked() == asked() == [earlier]
    now = (f"“{CLAIM}” What reasons or details go with this? (2 points)", WALLS)
    assert asked(rebuild=True) == asked() == [now]


@pytest.mark.parametrize("opening", ["**Sailors learned** that", "**Tides are one** sign that"])
def test_a_paragraphs_first_words_in_bold_are_no_term(opening):
    text = f"{opening} the Moon moves the sea twice a day. {CAUSE} {EFFECT}"
    [(cue, _)] = recalled(under_a_heading(text, "History"))
    assert "the Moon moves the sea" in cue or "“History”" in cue


def test_a_sentence_that_only_says_what_kind_of_thing_its_heading_is_does_not_stand_for_the_section():
    text = f"The spring tide is a large and regular event. {EFFECT}"
    assert recalled(under_a_heading(text, "Spring tide")) == [
        ("Tides: explain “spring tide”. (2 points)", text.replace(". ", ".\n"))
    ]


def test_the_credit_under_a_quotation_is_no_line_to_tick():
    [(_, answer)] = recalled(under_a_heading(f"> {CAUSE} {EFFECT}\n> ---From an old book about the sea"))
    assert answer == f"{CAUSE}\n{EFFECT}"


def test_a_meaning_that_two_terms_share_is_asked_of_neither():
    text = "- **Wind**: an input of the model (for now)\n- **Depth**: an input of the model\n- **Fetch**: open water"
    cues = [point.cue for point in read(ingest("s", [under_a_heading(text)]).subject.path).points.values()]
    assert [cue for cue in cues if "meant" in cue] == ["What is meant by “Fetch”?"]


@pytest.mark.parametrize(("named", "points", "lines"), [("tides", 20, {2, 5}), ("rise and fall", 12, {5})])
def test_with_little_room_more_sections_get_a_shorter_point_unless_it_would_be_half_an_answer(
    named, points, lines
):
    def section(n):
        lines = (
            f"The tide at harbour{n} rises by marker{n}x{k} and falls by gauge{n}x{k} each day."
            for k in range(5)
        )
        return f"## Harbour {chr(65 + n)} {named}\n\n{' '.join(lines)}\n"

    answers = [
        answer for _, answer in recalled(notes("a.md", "# Tides\n" + "\n".join(map(section, range(20)))))
    ]
    assert (len(answers), {answer.count("\n") + 1 for answer in answers}) == (points, lines)


def test_no_key_promises_more_items_than_it_gives():
    steps = " ".join(about("Portba", 3))
    cut = f"{steps} There are two reasons for the delay. First, the channel is narrow. Second, see Figure 2."
    assert [answer.count("\n") + 1 for _, answer in recalled(under_a_heading(cut, "Portba tide"))] == [3]
    short = f"- {CAUSE}\n\n{EFFECT}"
    assert not any("explain “The two" in cue for cue, _ in recalled(under_a_heading(short, "The two causes")))


@pytest.mark.parametrize(
    ("heading", "marker", "is_taught"),
    [
        ("What makes a tide table wrong", "", True),
        ("What makes a tide table wrong", "- ", False),
        ("What is wrong with tide tables", "- ", True),
        ("What is wrong with these tide tables", "", False),
        ("Myths which make a tide table wrong", "", False),
    ],
)
def test_a_discussion_of_what_is_wrong_is_taught_and_a_list_to_be_judged_is_not(heading, marker, is_taught):
    text = "\n\n".join(marker + " ".join(about(place, 4)) for place in ("Fundy", "Severn"))
    assert bool(recalled(under_a_heading(text, heading))) == is_taught
