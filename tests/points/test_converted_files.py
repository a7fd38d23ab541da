"""Notes as converters such as Pandoc write them: wrapped lines, drawn tables and formulas set apart."""

import docx
import pytest
from office_files import drawn, line, said, shape, slide_file, unread

from course_files import captions, deck, notes, passages, points, read_file, recalled

GRID = """\
+--------+----------+-----------------+
| Rock   | Kind     | Formed by       |
+========+:=========+=================+
| Basalt | Igneous  | Lava that cools |
|        |          | ~~slowly~~ fast |
+--------+----------+-----------------+
| 大理石 | Changed  | Heat on $x<y$   |
+--------+----------+-----------------+
"""
MULTILINE = """\
  -----------------------------------
  Rock     Kind       Formed
                      by
  -------- ---------- ---------------
  Basalt   Igneous    Lava that cools
                      ~~slowly~~ fast

  大理石   Changed    Heat on $x<y$
  -----------------------------------

  : Rocks
"""
SIMPLE = """\
  Rock         Kind Formed by
  ------   -------- --------------------
  Basalt    Igneous Lava that cools fast
  大理石    Changed Heat on $x<y$
"""


@pytest.mark.parametrize(("table", "places"), [(GRID, [6, 9]), (MULTILINE, [7, 10]), (SIMPLE, [5, 6])])
def test_a_table_that_is_drawn_in_text_is_read_by_its_columns(table, places):
    found = points(notes("a.md", f"# Geology\n\n{table}"))
    assert [point[1:] for point in found] == [
        ("Kind: Igneous\nFormed by: Lava that cools fast", places[0]),
        ("Kind: Changed\nFormed by: Heat on $x<y$", places[1]),
    ]


@pytest.mark.parametrize(
    "table",
    [
        GRID.replace("| Basalt | Igneous", "| Basalt   Igneous"),
        SIMPLE.replace("Basalt    Igneous", "Amygdaloidal basalt"),
        SIMPLE + "                    and on pressure\n",
    ],
)
def test_a_drawn_table_whose_cells_are_not_clear_is_named(table):
    file = notes("a.md", f"# Geology\n\nRocks are of three kinds.\n\n{table}")
    assert (points(file), unread(file)) == ([], [("tables whose cells are not clear", 5)])


def test_a_drawn_table_in_a_listing_stays_as_it_is():
    assert passages(notes("a.md", f"```\n{GRID}```\n"))[0][1] == GRID.strip()


def test_pandoc_s_powers_and_indexes_are_read():
    file = notes("a.md", "**Brine**: H~2~O with 10^-2^ parts of Na^+^, or 2^2^2 of a^b^c")
    assert points(file)[0][1] == "H₂O with 10⁻² parts of Na⁺, or 2^2^2 of a^b^c"


def test_a_page_s_formula_may_be_wrapped_or_in_the_middle_of_a_line():
    page = "<p><b>Slope</b>: the rise \\(h\\) over a run,\nso that \\(s =\nh/r\\) and \\[r > 0\\] hold.</p>"
    assert (
        points(notes("a.html", page))[0][1]
        == "the rise $h$ over a run, so that $s = h/r$ and $$r > 0$$ hold."
    )


def test_a_wrapped_line_with_a_dash_does_not_cut_a_meaning_short():
    meaning = "a fine silt that the wind has carried and laid down in\nthick beds - never in water"
    assert points(notes("a.md", f"**Loess**: {meaning}"))[0][1] == meaning.replace("\n", " ")


def test_a_meaning_goes_on_after_its_formula():
    text = "**Creep**: a slide at the speed\n$$v = k s$$\nunless the soil is frozen. It is slow.\n"
    assert (
        points(notes("a.md", text))[0][1] == "a slide at the speed\n$$v = k s$$\nunless the soil is frozen."
    )


def test_a_meaning_that_runs_through_a_picture_makes_no_point():
    assert (
        points(notes("a.md", "**Creep**: a slide at the speed\n\n![](v.png)\n\nunless it is frozen.")) == []
    )


@pytest.mark.parametrize(
    ("middle", "is_kept"),
    [
        ("$$v = k s$$\n\nunless frozen.", True),
        ("$$v = k s$$\n\nunless it is (as in winter frozen.", False),
        ("![](v.png)\n\nunless frozen.", False),
    ],
)
def test_a_recall_row_has_all_of_a_sentence_with_a_formula_or_none_of_it(middle, is_kept):
    text = (
        "# Slopes\n\n## Soil creep\n\nWet soil swells and lifts its grains away from the slope. "
        "Dry soil shrinks and drops the grains a little further downhill. "
        f"The whole layer moves at the speed\n\n{middle}\n"
    )
    [(_, answer, *_)] = recalled(notes("a.md", text))
    assert answer.endswith("speed\n$$v = k s$$\nunless frozen." if is_kept else "further downhill.")


def test_a_raised_link_on_a_slide_is_no_power():
    link, raised = '<a:hlinkClick r:id="" action="ppaction://hlinksldjump"/>', 'baseline="30000"'
    lines = (
        line("It lasts 50", drawn("1", raised, link)),
        line(drawn("10", look=link), drawn("3", raised, link)),
    )
    assert said(slide_file(shape(*lines, placeholder=1))) == ["It lasts 50", "10³"]


def test_hidden_slides_are_named():
    def hide(slides):
        slides[1].element.set("show", "0")

    file = deck("a.pptx", ("Silt", "Loess: a silt"), ("Clay", "Marl: a clay"), finish=hide)
    assert unread(file) == [("hidden slides", 2)]


@pytest.mark.parametrize(
    ("footer", "is_named"),
    [
        ("Geology 101: Rocks and Soils\tPage 3", False),
        ("© The college. It may not be copied or sold.", False),
        ("Take g = 9.8 throughout", True),
        ("Loess: a silt laid by wind", True),
        ("All depths are given in fathoms.", True),
    ],
)
def test_a_footer_that_states_something_is_named(footer, is_named):
    document, file = docx.Document(), notes("a.docx", "")
    document.add_paragraph("Marl: a clay with lime")
    document.sections[0].footer.paragraphs[0].text = footer
    document.save(file)
    assert read_file(file).unread == ([("headers and footers", 1)] if is_named else [])


@pytest.mark.parametrize(
    ("lines", "spoken"),
    [
        (["Ann Lee: Silt is fine.", "Clay is finer."], ["Silt is fine.", "Clay is finer."]),
        (
            ["Ann: Silt is fine.", "Raj: Is clay?", "Ann: It is.", "Yes."],
            ["Silt is fine.", "Is clay?", "It is.", "Yes."],
        ),
        (["Silt is fine.", "Loess: Wind lays it."], ["Silt is fine.", "Loess: Wind lays it."]),
    ],
)
def test_a_speaker_who_is_named_once_is_no_part_of_what_is_said(lines, spoken):
    assert [text for _, text in passages(captions("a.vtt", *lines))] == spoken


@pytest.mark.parametrize(
    ("style", "shown"),
    [
        ("font-size: 0.58em; position: relative; top: -0.33em; vertical-align: baseline", "10²"),
        ("font-size: 58%; position: relative; top: .33em", "10₂"),
        ("font-size: 70%; vertical-align: 4px", "10²"),
        ("position: relative; top: -1px", "102"),
    ],
)
def test_small_type_that_a_style_moves_is_a_power_or_an_index(style, shown):
    page = f"<style>.a {{{style}}}</style><p>It is 10<span class=a>2</span></p>"
    assert said(notes("a.html", page)) == [f"It is {shown}"]


def test_a_list_after_a_definition_is_no_part_of_it():
    text = r"""\documentclass{article}\begin{document}
    \begin{definition}[Loess] A silt that is \begin{itemize}\item laid by wind\end{itemize}\end{definition}
    \begin{description}\item[Marl] a clay with lime\end{description}\end{document}"""
    answers = [answer for _, answer, _ in points(notes("a.tex", text))]
    assert answers == ["A silt that is\n- laid by wind", "a clay with lime"]
