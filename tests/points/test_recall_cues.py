"""The ways in which a passage can be asked, and which of them is chosen."""

import pytest

from course_files import course_in, notes, recalled
from support import read
from weakspot.home.places import find_subject
from weakspot.points.check import check
from weakspot.points.ingest.run import ingest
from weakspot.points.recall.offers import offers_of


def _file(text):
    """The passage is under a heading that does not name it, and after a paragraph too long to join it."""
    opening = " ".join(
        f"Tides at Fundy lift the water by {n} metres, as the long bay narrows inland." for n in range(2, 8)
    )
    return notes("a.md", f"# Tides\n\n## Coasts\n\n{opening}\n\n{text}\n")


def _own(points):
    return [
        (cue.removeprefix("Tides › Coasts: "), answer)
        for cue, answer in points
        if "Fundy" not in cue + answer
    ]


def offered(text):
    return _own(offer.point()[:2] for offer in offers_of(course_in(_file(text)).sections, []))


def chosen(text):
    return _own(recalled(_file(text)))


WALLS = (
    "A wall throws the force of each wave back at the sand in front.\n"
    "The beach is then scoured away within a few winters."
)


@pytest.mark.parametrize(
    ("text", "cue", "answer"),
    [
        (
            f"Sea walls can do more harm than good. {WALLS}",
            "“Sea walls can do more harm than good.” What reasons or details go with this? (2 points)",
            WALLS,
        ),
        (
            f"Another objection concerns sea walls. {WALLS}",
            "“Another objection concerns sea walls.” What reasons or details go with this? (2 points)",
            WALLS,
        ),
        (
            "Kepler held that the Moon draws the waters towards itself. He likened it to a magnet.",
            "complete “Kepler held that …” and explain. (2 points)",
            "Kepler held that the Moon draws the waters towards itself.\nHe likened it to a magnet.",
        ),
        (
            "Galileo blamed the spin of the Earth. His account failed because it gave one tide a day.",
            "complete “Galileo blamed the spin of the Earth. His account failed because …”",
            "His account failed because it gave one tide a day.",
        ),
        (
            "If a bay narrows towards its head, the range of the tide grows there.",
            "complete “If a bay narrows towards its head, …”",
            "If a bay narrows towards its head, the range of the tide grows there.",
        ),
        (
            "Second, since walls reflect the waves, a beach is scoured because the sand is lifted twice.",
            "complete “Since walls reflect the waves, a beach is scoured because …”",
            "Second, since walls reflect the waves, a beach is scoured because the sand is lifted twice.",
        ),
        (
            f"The case against sea walls has a few steps:\n\n{WALLS}",
            "complete “The case against sea walls has a few steps: …” (2 points)",
            WALLS,
        ),
        (
            "The flood may run up a river as one steep wave. This is called a bore.",
            "explain “bore”. (2 points)",
            "The flood may run up a river as one steep wave.\nThis is called a bore.",
        ),
        (
            "Sailors wait for *slack water* before they enter a narrow channel.",
            "explain “slack water”.",
            "Sailors wait for slack water before they enter a narrow channel.",
        ),
        (
            "Dunes store sand for the beach.\n\nThey give it back in every large storm.",
            "explain “Dunes”. (2 points)",
            "Dunes store sand for the beach.\nThey give it back in every large storm.",
        ),
        (
            "Seen haben kaum Gezeiten, weil ihre Becken viel zu klein sind.",
            "complete “Seen haben kaum Gezeiten, weil …”",
            "Seen haben kaum Gezeiten, weil ihre Becken viel zu klein sind.",
        ),
        (
            "牛顿认为潮汐主要是月球和太阳的引力造成的。",
            "complete “牛顿认为 …”",
            "牛顿认为潮汐主要是月球和太阳的引力造成的。",
        ),
        (
            "Waves wear a cliff in two ways:\n\n"
            "(1) Trapped air bursts its cracks open.\n\n(2) Pebbles grind its foot.",
            "complete “Waves wear a cliff in two ways: …” (2 points)",
            "- (1) Trapped air bursts its cracks open.\n- (2) Pebbles grind its foot.",
        ),
        (
            "soft defences:\n- dunes\n- salt marsh\n- shingle",
            "what is listed under “Soft defences”? (3 points)",
            "- dunes\n- salt marsh\n- shingle",
        ),
    ],
)
def test_a_passage_is_asked_in_its_own_opening_words(text, cue, answer):
    assert (cue, answer) in offered(text)


@pytest.mark.parametrize(
    "text",
    [
        f"This can do more harm than good. {WALLS}",
        f"Diese Mauern schaden mehr, als sie nützen. {WALLS}",
        f"Write a report on one sea wall. {WALLS}",
        "Sea walls can do more harm than good. Many towns have one.",
        "Each is partly right, since it explains one of the two daily tides.",
        "Kepler's claim that the Moon draws the waters was not well received.",
        f"Let us turn to the shore. Sea walls can do more harm than good. {WALLS}",
        "Some coasts sink. Venice is, for example, often flooded because its lagoon is subsiding.",
        "According to Laplace, each ocean swings at a period of its own.",
        "Engineers meet similar problems because rivers carry sand as well.",
        "通过上图知道，海湾越窄潮差越大，因为海水被挤到了一起。",
        "Even if the wall holds for a century, the beach in front of it is lost.",
        "The wall is meant, if the engineers are right, to last for a century.",
        "A wall fails for two reasons: first, the waves dig out the sand under it.",
        "The range at the quay comes to 7.5 − 1.5 = 6 metres because the datum lies below low water.",
        "Waves wear a cliff in three ways:\n\n- Trapped air bursts cracks open\n- Pebbles grind the foot",
    ],
)
def test_a_passage_with_no_clear_cue_or_no_whole_answer_is_not_asked(text):
    assert [cue for cue, answer in offered(text) if "explain “" not in cue] == []


def test_a_counted_list_is_asked_for_its_names_even_if_each_has_a_point():
    text = "A coast has two kinds of defence:\n\n- Groynes: fences that trap sand\n- Dunes: hills of sand"
    assert chosen(text) == [
        ("complete “A coast has two kinds of defence: …” (2 points)", "- Groynes\n- Dunes")
    ]


def test_no_line_is_in_two_answers():
    text = (
        "Kepler held that the Moon draws the waters towards itself, because like attracts like. "
        "He likened the pull of the Moon to that of a magnet, since both act across a gap."
    )
    lines = [line for _, answer in chosen(text) for line in answer.split("\n")]
    assert sum("magnet" in answer for _, answer in offered(text)) > 1
    assert sorted(lines) == sorted(text.replace(". ", ".\n").split("\n"))


def test_a_long_course_keeps_a_definition_and_leaves_out_the_anecdote_beside_it():
    story = "You can't beat a picnic on the quay, because we all love chips! Let's go there now."
    meaning = "The flood may run up a river as one steep wave. This is called a bore."
    text = f"{story}\n\n{meaning}\n\n## More\n\n" + "We will see. " * 150
    assert "picnic" in str(offered(text))
    assert [cue for cue, _ in chosen(text)] == ["explain “bore”. (2 points)"]


def test_curly_quotation_marks_change_no_grade():
    text = "Hydrographers measure the harbour's astronomical constituents because predictions depend on them."
    straight, curly = (
        [offer.grade for offer in offers_of(course_in(_file(one)).sections, [])]
        for one in (text, text.replace("'", "’"))
    )
    assert straight == curly != []


def test_what_is_nested_deeper_than_a_labels_own_bullets_is_in_brackets():
    text = "# Coasts\n## Defences\n- Hard\n  - walls\n    - costly\n  - groynes\n- Soft\n  - dunes"
    ingest("s", [notes("a.md", text)])
    tracker, problems = check(find_subject("s"))
    assert [one.answer for one in tracker.points.values()] == [
        "- Hard: walls (costly); groynes\n- Soft: dunes"
    ]
    assert problems == []


@pytest.mark.parametrize(("heading", "is_a_name"), [("CO2 uptake", True), ("lec 2 notes", False)])
def test_a_formula_in_a_heading_does_not_make_it_a_files_name(heading, is_a_name):
    found = recalled(notes("a.md", f"# Seas\n## {heading}\n- Greatest in cold water\n- Falls as a sea warms"))
    assert (f"“{heading}”" in str(found)) == is_a_name


def test_the_steps_that_a_sentence_announces_are_asked_together_or_not_at_all():
    steps = [
        "Every wall throws the waves back.",
        "Sand is carried off by them.",
        "No beach lasts without sand.",
    ]
    lead = "**The case against walls** is simple and runs like so:\n\n"
    answers = [answer for cue, answer in offered(lead + " ".join(steps)) if "case against" in cue]
    assert {tuple(answer.split("\n")[-3:]) for answer in answers} == {tuple(steps)}
    assert "case against" not in str(offered(f"{lead}{steps[0]} Let me see. {steps[1]}"))


def test_no_term_holds_a_verb():
    assert "explain “Groynes are" not in str(
        offered("**_Groynes are one_** of the oldest defences of a beach.")
    )


@pytest.mark.parametrize(("subject", "is_asked"), [("Erosion", True), ("Much land", False)])
def test_sentences_that_never_name_a_thing_do_not_say_what_it_is(subject, is_asked):
    text = f"# Coasts\n## What is erosion\n{subject} goes with every storm. Few cliffs stay as they were."
    cues = [offer.point().cue for offer in offers_of(course_in(notes("a.md", text)).sections, [])]
    assert ("Coasts: explain “What is erosion”. (2 points)" in cues) == is_asked


BREATHING = "Tides rise because the Earth breathes in and out twice a day."


@pytest.mark.parametrize(
    "text",
    [
        f"{BREATHING} That view was refuted by Newton.",
        f"An old belief has long since been disproved. {BREATHING}",
        f"Sailors had an explanation that is entirely false.\n\n{BREATHING}",
    ],
)
def test_a_view_that_is_given_only_to_be_rejected_is_in_no_key(text):
    assert "breathes" in str(offered(BREATHING))
    assert "breathes" not in str(offered(text))


@pytest.mark.parametrize(
    "middle", ["Neap tides do not.", "See Figure 2 for neap tides.", "\n\nLet us turn to neap tides."]
)
def test_no_key_skips_a_sentence_that_may_change_the_subject(middle):
    last = "Water levels change little because Sun and Moon pull at right angles."
    text = f"# Tides\n## Kinds of tide\nSpring tides flood the whole of a marsh at new moon. {middle} {last}"
    answers = [offer.point().answer for offer in offers_of(course_in(notes("a.md", text)).sections, [])]
    assert last in answers
    assert all(middle in one for one in answers if "marsh" in one and last in one)


def test_a_stem_that_two_sentences_share_is_asked_of_neither():
    one, other = (f"Protection requires {what} along the whole shore." for what in ("dunes", "tall walls"))
    assert "complete “Protection requires …”" in dict(offered(one))
    assert "complete “Protection requires …”" not in dict(offered(f"{one}\n\n{other}"))


def test_an_edit_that_changes_the_form_of_a_cue_keeps_its_row():
    said = "Kepler believed that the Moon draws the waters of the oceans towards itself as it passes."
    cues = []
    for text in (said, said.replace(" that", "").replace("as it passes", "because like attracts like")):
        ingest("s", [notes("a.md", f"# Lecture 1\n\n{text}\n")])
        [row] = read("s").points.values()
        assert (row.id, row.answer) == ("P1", text)
        cues.append(row.cue)
    assert cues[0] != cues[1]


def test_an_edit_keeps_a_row_that_was_asked_by_its_heading_and_is_now_asked_by_a_stem():
    said = "Boats should never cross the bar at less than two metres of water."
    for text in (said, said.replace("at less", "when there is less").replace("two", "three")):
        ingest("s", [notes("a.md", f"# Tides\n## Harbour bars\n{text}\n")])
        assert [(row.id, row.answer) for row in read("s").points.values()] == [("P1", text)]


def test_the_next_item_of_a_series_is_no_part_of_what_is_said_of_a_term():
    first = "Dunes store sand for the beach in front of them."
    assert dict(offered(f"{first} Second, marshes slow the waves."))["explain “Dunes”."] == first
