"""Material that reads like a definition, a formula or a fact, and would give a false key if it were taken so."""

import pytest

from course_files import candidates, deck, notes, passages, pdf, pdf_deck, points, read_file, recalled

OPTIONS = (
    "A) The ebb stream stops for a whole day.\n\nB) The tidal range shrinks to almost nothing.\n\n"
    "C) The tidal range is at its greatest.\n\n"
)


@pytest.mark.parametrize(
    "paper",
    [
        f"## Question 1\n\nAt a spring tide:\n\n{OPTIONS}",
        f"At a spring tide:\n\n{OPTIONS}At a neap tide:\n\n{OPTIONS}What happens at full moon?\n\n{OPTIONS}",
    ],
)
def test_choices_that_finish_a_stem_with_no_number_are_not_facts(paper):
    found = read_file(notes("tides.md", f"# Tides\n\n## Range\n\n{paper}")).passages
    assert {one.purpose for one in found if one.shown.startswith(("A)", "B)", "C)"))} == {"doubt"}
    assert candidates("tides.md") == []


def test_a_lettered_list_in_notes_is_still_taught():
    text = "# Tides\n\n## The pull\n\nA) The pull of the Moon\n\nB) The pull of the Sun\n\nC) The shape of the coast\n"
    assert "The pull of the Moon" in recalled(notes("tides.md", text))[0][1]


@pytest.mark.parametrize("make, name", [(pdf_deck, "a.pdf"), (deck, "a.pptx")])
def test_a_minus_after_a_bullet_stays(make, name):
    path = make(name, ("Depth", "– h < 0 at low water", "– 3 m is the lowest", "– the datum is fixed"))
    assert [text for _, text in passages(path)[1:]] == [
        "– h < 0 at low water",
        "– 3 m is the lowest",
        "the datum is fixed",
    ]


@pytest.mark.parametrize(
    "bullets",
    [
        ["1 – r > 0: the share of the wave that passes on", "r > 0: some of the wave is sent back to sea"],
        ["deeper water —> a faster tidal wave", "narrower bay —> a greater tidal range"],
        ["Equal to f – µ", "Equal to g – β"],
        ["Estuaries: range is larger than at sea", "Lakes: there are no tides to speak of"],
        ["hence: R = 2 × A / k", "thus: A = R × k / 2"],
    ],
)
def test_a_sum_a_remark_or_a_step_of_an_argument_is_no_definition(bullets):
    assert points(deck("a.pptx", ("Waves in a bay", *bullets))) == []


def test_a_formula_under_a_title_is_asked_by_its_own_symbol():
    path = deck("a.pptx", ("Amplitude", "R = 2 × A", "A is half of it"))
    assert points(path) == [("Amplitude: What is the formula for “R”?", "R = 2 × A", 1)]


def test_what_a_name_is_quoted_as_saying_is_not_its_meaning():
    text = '# Advice\n\n- Harbour master: "Wait for the flood before you sail."\n- Pilot: "Leave on the ebb at once."\n'
    assert points(notes("a.md", text)) == []


def test_a_decks_cover_teaches_nothing():
    cover = [
        (60, 200 + 60 * n, text, "Helvetica", 20) for n, text in enumerate(["Coastal Science", "Week 3"])
    ]
    slide = [(60, 70, "Ebb", "Helvetica", 32), (60, 140, "• The sea falls", "Helvetica", 20)]
    found = read_file(
        pdf("a.pdf", cover, slide, [(60, 70, "Flood", "Helvetica", 32)], size=(720, 540))
    ).passages
    assert [one.shown for one in found if one.teaches and one.kind == "text"] == ["The sea falls"]


@pytest.mark.parametrize("attribute", ["{-}", " {-}", " {- #kinds}"])
def test_pandocs_mark_of_an_unnumbered_heading_is_taken_off(attribute):
    assert passages(notes("a.md", f"Tides vary.\n\n## Kinds{attribute}\n"))[1] == (3, "Kinds")


def test_pandocs_attributes_on_a_link_and_a_framed_page_are_no_text():
    text = 'See [the tables](tables.html){target="_blank"} daily.\n\n<iframe src="a.html">\n</iframe>\n'
    assert passages(notes("a.md", text)) == [(1, "See the tables daily.")]
