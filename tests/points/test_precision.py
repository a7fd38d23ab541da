"""Tables, years, debris and formulas, where a pattern could easily make too much."""

import pytest

from course_files import candidates, deck, notes, points
from support import read
from weakspot.points.ingest.run import ingest


def made(path):
    return [(one.cue, one.answer) for one in candidates(path)]


def written(text):
    return made(notes("a.md", f"# Course\n{text}"))


def table(header, *rows):
    return "\n".join(f"| {row} |" for row in (header, " | ".join("-" for _ in header.split("|")), *rows))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            table("Organ | Function", "Heart | Pumps blood", "Gill | Takes up oxygen"),
            [
                ("What is the function of “Heart”?", "Pumps blood"),
                ("What is the function of “Gill”?", "Takes up oxygen"),
            ],
        ),
        (
            '<table><tr><th colspan="3">Organs</th></tr>\n'
            "<tr><th>Organ</th><th>Function</th><th>In fish?</th></tr>\n"
            "<tr><td>Gill</td><td>Takes O<sub>2</sub> from water</td><td>Yes</td></tr></table>",
            [("Organ: Gill\nFunction? In fish?", "Function: Takes O₂ from water\nIn fish? Yes")],
        ),
        (
            "## Markets\n" + table(" | Monopoly | Duopoly", "Sellers | One | Two"),
            [("Markets: Sellers\nMonopoly? Duopoly?", "Monopoly: One\nDuopoly: Two")],
        ),
        ("## Sales\n" + table("Firm | Units | Price", "Acme | 10 | $4", "Bolt | 20 | $5"), []),
        ("## Example\n" + table("Firm | Product", "Acme | anvils", "Bolt | nails"), []),
    ],
)
def test_a_table_gives_one_point_a_row_and_none_from_an_example_s_figures(text, expected):
    assert written(text) == expected


def test_a_long_table_gives_eight_points_and_keeps_those_that_the_text_mentions():
    metals = ["Iron | Fe", "Gold | Au", "Lead | Pb", "Tin | Sn", "Silver | Ag", "Copper | Cu", "Sodium | Na"]
    rows = table("Element | Symbol", *metals, "Mercury | Hg", "Potassium | K", "Zinc | Zn")
    found = written(f"Zinc resists rust.\n\n{rows}")
    assert [answer for _, answer in found] == ["Fe", "Au", "Pb", "Sn", "Ag", "Cu", "Na", "Zn"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "May 1789 Estates General meets\n\n14 July Bastille falls\n\n1793 King is executed",
            [
                ("Estates General meets: when?", "May 1789"),
                ("Bastille falls: when?", "14 July"),
                ("King is executed: when?", "1793"),
            ],
        ),
        (
            table("Event | Year", "War | 1914", "Revolt | 1917", "Peace | 1918"),
            [
                ("Event: War\nYear?", "1914"),
                ("Event: Revolt\nYear?", "1917"),
                ("Event: Peace\nYear?", "1918"),
            ],
        ),
        ("- The Black Death arrived in 1348", []),
        ("**Armistice**: 1918\n\n**Treaty**: 1919", []),
        ("1914 War breaks out\n\n1918 Armistice is signed", []),
        ("3 March First essay is set\n\n10 March Second essay is set\n\n17 March Third essay is set", []),
        (table("Ship | Built", "Ada | 1914", "Bea | in Leith"), [("Ship: Bea\nBuilt?", "in Leith")]),
    ],
)
def test_a_year_is_asked_only_from_a_timeline(text, expected):
    assert [point[:2] for point in points(notes("a.md", text))] == expected


@pytest.mark.parametrize(
    "reference", ["see tariff", "See also *tariff*.", "cf. tariff", "(see p. 12)", "vgl. Zoll", "参见关税"]
)
def test_a_cross_reference_is_no_key(reference):
    assert written(f"## Glossary\n\nlevy\n: {reference}\n\ngauze\n: see-through cloth") == [
        ("What is meant by “gauze”?", "see-through cloth")
    ]


@pytest.mark.parametrize(
    "label",
    ["Fig. 11", "Figure 3.2", "Fig. 4a", "Figure A.1", "Table S2", "Equation (3)", "图 3", "Image credit"],
)
def test_a_figure_s_label_is_neither_a_cue_nor_a_key(label):
    assert written(f"## Networks\n**{label}**: a network with two hidden layers of ten units each") == []


@pytest.mark.parametrize(
    "debris",
    [
        "Fig. 11: a network with two hidden layers",
        "Source: Smith and Jones, 2019",
        "Photo credit: the city museum",
        "https://example.org/nets",
        "© 2020 The Open College",
    ],
)
def test_a_slide_s_debris_changes_no_point(debris):
    slide = ["Hidden layers", "Each layer feeds the next one", "Deeper ones find larger shapes"]
    assert made(deck("a/Nets.pptx", [*slide, debris])) == made(deck("b/Nets.pptx", slide)) != []


@pytest.mark.parametrize(
    "bullets",
    [
        ["p(y|n = 10, θ = 0.5): the chance of y heads", "p(y|n = 20, θ = 0.5): the same in twenty tosses"],
        ["J(a | b) = J(b | a)", "K(a | b) = K(b | a)"],
        ["Proposal J(a | b) = J(b | a)", "Prior p(θ) = constant for all values"],
    ],
)
def test_a_formula_on_a_slide_is_not_cut_into_a_term_and_a_meaning(bullets):
    assert made(deck("Bayes.pptx", ["Sampling", *bullets])) == [
        ("Bayes: explain “Sampling”. (2 points)", f"- {bullets[0]}\n- {bullets[1]}")
    ]


@pytest.mark.parametrize(
    ("texts", "expected"),
    [
        (
            ["# Lists\n**index**: a position", "# Books\n**index**: a list of terms"],
            [
                ("Lists: What is meant by “index”?", "a position"),
                ("Books: What is meant by “index”?", "a list of terms"),
            ],
        ),
        (
            ["**index**: a position\n\n**index**: a list of terms"],
            [("What is meant by “index”?", "a position")],
        ),
        (
            ["Q: What does 'lead' mean?\nA: To guide\n\nQ: What does lead mean?\nA: A metal"],
            [("What does 'lead' mean?", "To guide")],
        ),
    ],
)
def test_no_two_rows_have_one_cue_however_often_the_course_is_ingested(texts, expected):
    files = [notes(f"course/week{n}.md", text) for n, text in enumerate(texts, 1)]
    for _ in range(2):
        ingest("s", files)
        assert [(point.cue, point.answer) for point in read("s").points.values()] == expected


def test_examples_that_differ_only_by_quote_marks_are_both_asked():
    examples = "```\n>>> type(17)\n<class 'int'>\n>>> type('17')\n<class 'str'>\n```\n"
    for _ in range(2):
        ingest("s", [notes("types.md", f"# Types\n\n{examples}")])
        assert [row.answer for row in read("s").points.values()] == ["`<class 'int'>`", "`<class 'str'>`"]


@pytest.mark.parametrize(
    "line", ["set q where MR = MC and read the price", "100 − 2Q = twenty", "competition: P = 20, Q = 80"]
)
def test_a_step_of_working_is_no_term_with_a_meaning(line):
    text = f"# Firms\n- {line}\n- Markup: the price less the marginal cost\n- Rent: the pay of a fixed factor"
    assert [answer for _, answer, _ in points(notes("a.md", text))] == [
        "the price less the marginal cost",
        "the pay of a fixed factor",
    ]
