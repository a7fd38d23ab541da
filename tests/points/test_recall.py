"""Recall points: "explain …", for the teaching passages that patterns leave."""

import pytest

from course_files import deck, notes, recalled
from support import read
from weakspot.points.ingest.run import ingest

CAUSE = "Spring tides occur when the Sun and the Moon are in one line."
EFFECT = "Their forces add up, so the range between high and low water is greatest."


def under_a_heading(text, heading="Spring tides"):
    return notes("a.md", f"# Tides\n\n## {heading}\n\n{text}\n")


@pytest.mark.parametrize(
    ("text", "cue", "answer"),
    [
        (
            f"# Tides\n## Spring tides\n{CAUSE} {EFFECT}",
            "Tides: explain “Spring tides”. (2 points)",
            f"{CAUSE}\n{EFFECT}",
        ),
        (
            "# Rocks\n## Kinds of rock\n- Igneous\n  - cools from magma\n  - has crystals\n"
            "- Sedimentary\n  - settles in layers",
            "Rocks: explain “Kinds of rock”, covering “Igneous” and “Sedimentary”. (2 points)",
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
            "“Opportunity cost”.",
            "The value of the next best choice",
        ),
        (
            ["Types of rock", "Igneous", "Sedimentary"],
            "“Types of rock”. (2 points)",
            "- Igneous\n- Sedimentary",
        ),
        (
            ["Insulin", "It lowers the level of glucose in the blood"],
            "“Insulin”.",
            "It lowers the level of glucose in the blood",
        ),
    ],
)
def test_a_slide_is_asked_by_its_title(slide, asked, answer):
    assert recalled(deck("Science.pptx", slide)) == [(f"Science: explain {asked}", answer)]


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
    # Four of these make 100 words. The fourth is quoted in the second point's cue.
    said = [f"{one[:-1]} towards the mouth of a slow and very muddy river." for one in about("Fundy", 6)]
    found = recalled(under_a_heading(" ".join(said), "Tides"))
    assert {answer for _, answer in found} == {"\n".join(said[:3]), "\n".join(said[4:])}


@pytest.mark.parametrize(("sections", "asked"), [(8, 8), (40, 23)])
def test_a_short_course_is_asked_whole_and_a_long_one_in_under_three_fifths_of_its_words(sections, asked):
    places = [f"Port{first}{second}" for first in "bdfgk" for second in "aeiouylr"][:sections]
    text = "\n".join(f"## {place} harbour\n{' '.join(about(place, 3))}" for place in places)
    found = recalled(notes("a.md", f"# Tides\n{text}"))
    assert [len(answer.split()) for _, answer in found] == [45] * asked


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
