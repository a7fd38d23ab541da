"""Exercise files, their formulas, and the mistakes in them."""

from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from exercises import VAN, one_step, shipped
from support import ROOT
from weakspot.solver.checks import example_sheet, problems_in
from weakspot.solver.display import filled, prompt, worked_answer
from weakspot.solver.exercise_file import read_exercise
from weakspot.solver.sheet import Sheet, draw


def errors(text):
    return [problem for problem in problems_in(text, seeds=20) if problem.is_error]


def sheet_of(text, seed=0):
    return Sheet(exercise := read_exercise(text), draw(exercise, seed))


@pytest.mark.parametrize(
    ("formula", "value"),
    [
        ("(0.1 + 0.2 - 0.3) * 1e20", "0"),
        ("1 / 3 * 3", "1"),
        ("2.675", "2.68"),
        ("-2.675", "-2.68"),
        ("0.00012345", "0.000123"),
        ("2 + 3 * 4 ^ 2", "50"),
        ("-2^2 + 2^3^2 + 2^-1", "508.5"),
        ("10 - 4 - 3 + 8 / 4 / 2", "4"),
        ("= 200 × 15% ÷ 2 − 1", "14"),
        ("round(1250, -2) + round(0.5) + floor(-0.5) + ceil(0.5)", "1301"),
        ("floor(1000^(1/3)) + sqrt(16) + log(1000) + ln(exp(2))", "19"),
        ("MAX(1, 5, 3) + min(2, 4) + abs(-1) + pick(2, 10, 20)", "28"),
        ("if(1 > 2, 1 / 0, 7)", "7"),
        ("1000 * (1 + 5% / 12)^360", "4467.74"),
    ],
)
def test_arithmetic_is_exact_and_halves_round_up(formula, value):
    assert sheet_of(one_step(formula)).value("it") == Fraction(value)


@pytest.mark.parametrize(
    ("formula", "more", "shown", "asked"),
    [
        ("1234.5", "round = -2", "1,200", "A (to the nearest 100)"),
        ("12.5", 'round = 2\nunit = "£"', "£12.50", "A (in £, to 2 decimal places)"),
        ("1 / 3", "", "0.333", "A (to 3 significant figures)"),
        ("1 / 8", 'unit = "%"', "12.5%", "A (in %, to 2 decimal places)"),
        (
            "2 * 6.022e23",
            'figures = 3\nunit = "atoms"',
            "1.2 × 10^24 atoms",
            "A (in atoms, to 3 significant figures)",
        ),
    ],
)
def test_a_step_says_its_unit_and_its_rounding(formula, more, shown, asked):
    sheet = sheet_of(one_step(formula, more))
    assert worked_answer(sheet).endswith(f"**{shown}**")
    assert prompt(sheet.exercise.steps[0], sheet) == asked


@pytest.mark.parametrize(
    "formula",
    [
        "__import__('os').getcwd()",
        "open('made', 'w')",
        "(1).real",
        "[1] * 9",
        "lambda: 1",
        "9^9^9^9",
        "(10^99)^1000",
        "(1e-99)^999.5",
        "exp(1000)",
        "1e999999999",
        "round(1, 10^50)",
        "(" * 200 + "1" + ")" * 200,
        "-" * 400 + "1",
        "1+" * 400 + "1",
        "sqrt(-1)",
        "ln(0)",
        "0^-1",
    ],
)
def test_a_formula_is_never_python_and_is_bounded(formula):
    assert [problem.line for problem in errors(one_step(formula))] == [8]


@pytest.mark.parametrize(
    ("old", "new", "line", "said"),
    [
        ('"cost / life"', "cost / life", 13, "not TOML"),
        ("price = 5000", "price = 5,000", 8, "no comma in a figure"),
        ("price = 5000", 'price = "5,000"', 8, "write 5000"),
        ("[4, 5]", "[1,250, 2,500]", 7, "commas could be inside figures"),
        ("from = 10000, to = 90000", "from = 1.000, to = 5.000", 6, "would always be 1"),
        ("price = 5000", "price = 9.81 m/s2", 8, "the figure alone"),
        ("price = 5000", "größe = 3", 8, "put the name in straight quotes"),
        ("price = 5000", 'price = "5 to 50"', 8, "{ from = 5"),
        ("price = 5000", 'price = 5000\nunit = "J"', 9, "move it above"),
        ("[[step]]", "[step]", 15, "double brackets"),
        ("cost / life", "cost * 0,25", 13, "with a point"),
        ("cost / life", "cost²", 13, "h^2"),
        ('"cost / life"', '"cost / life"\nalso = "cost / 4"', 14, "make the two agree"),
        ("price = 5000", "price = true", 8, "price is no figure"),
        ("price = 5000", "price = []", 8, "price is no figure"),
        ("price = 5000", "price = { formula = 5000, rond = 1 }", 8, "write round"),
        ('ask = "Its worth when sold?"', "ask = 3", 17, "ask must be words in quotes"),
        ('ask = "Its worth when sold?"\n', "", 15, "there is no ask"),
        ('["Loss"]', "[1]", 28, "other names must be words"),
        ("price = 5000", "price = 5000\nprice = 1", 9, "each name once"),
        ("price = 5000", "price = 5000\nsale-price = 1", 9, "can't stand in a formula"),
        ("price = 5000", "price = nan", 8, "nothing is named NaN"),
        ('title = "A van"\n', "", 1, "there is no title"),
        ("{life}", "{lief}", 2, "write life"),
        ("{life}", "{charge}", 2, "charge is not known here"),
        ("to = 90000, ", "", 6, "has no “to”"),
        ("to = 90000", "to = 9", 6, "below"),
        ("step = 20", "step = 0", 6, "not above zero"),
        ("cost / life", "cots / life", 13, "write cost"),
        ("cost / life", "cost / (life", 13, "close the bracket"),
        ("cost / life", "cost life", 13, "“life” is out of place"),
        ("cost / life", "charge = cost / life", 13, "keep only what follows"),
        ("cost / life", "worth / life", 13, "worth is not known here"),
        ("cost / life", "cost(life)", 13, "no function cost"),
        ("cost / life", "cost / (life - 5) * -1 / 4", 13, "divides by zero, when cost = "),
        ('formula = "cost - 2', 'formla = "cost - 2', 18, "write formula"),
        ('formula = "cost - 2 * charge"\n', "", 15, "has no formula"),
        ('name = "worth"', 'name = "price"', 16, "names two things"),
        ('ask = "Its worth when sold?"', 'ask = "Its worth?"\nround = "2"', 18, "whole number"),
        ('ask = "Its worth when sold?"', 'ask = "Its worth?"\nfigures = 0', 18, "from 1 to 15"),
        ('ask = "Its worth when sold?"', 'ask = "Its worth?"\ndebit = 3', 18, "name = value"),
        ('Van = "cost"', 'Van = "cost + 1"', 23, "debits of"),
        ('["Loss"]', '["Cash at bank"]', 28, "a name of Bank too"),
        ("worth = charge * (life - 2)", "worth", 32, "compares nothing"),
        ("(life - 2)", "2", 32, "the check “It runs down to nothing” fails"),
        ("[checks]", '[require]\nbig = "cost < 0"\n[checks]', 32, "none of 500 draws"),
        ("life = 4\n", "", 34, "the example has no life"),
        ("worth = 6000", "worth = 6000.01", 39, "it works out as £6,000"),
        ("worth = 6000", "wroth = 6000", 39, "write worth"),
        ("Dr Loss", "Cr Loss", 38, "the example has sale"),
    ],
)
def test_a_mistake_is_named_by_its_line(old, new, line, said):
    assert old in VAN
    assert any(
        problem.line == line and said in f"{problem.cause}; {problem.fix}"
        for problem in errors(VAN.replace(old, new))
    )


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("{years} equal", "{yeras} equal", "write years"),
        ('"1 to years"', '"1 to 100000"', "from 1 to 400"),
        ('"1 to years"', '"years"', "no rows"),
        ("previous(closing, loan)", "closing", "closing is not known here"),
        ("previous(closing, loan)", "previous(loan, loan)", "no column"),
        ('"interest[2]"', '"interest[9]"', "the row comes to 9"),
        ('"interest[2]"', '"interest"', "is a whole column"),
        ('"interest[2]"', '"loan[2]"', "has no rows"),
    ],
)
def test_a_mistake_in_a_schedule_or_a_long_text_is_named_by_its_line(old, new, said):
    text = shipped("loan")
    (problem,) = errors(text.replace(old, new))
    assert (said in f"{problem.cause}; {problem.fix}", problem.line) == (
        True,
        text[: text.index(old)].count("\n") + 1,
    )


def test_a_drawn_figure_that_is_never_shown_gets_a_warning():
    assert [(one.line, one.is_error) for one in problems_in(VAN.replace("{life}", "some"))] == [(7, False)]


def test_a_file_with_no_example_gets_a_warning():
    assert [(one.is_error, one.cause) for one in problems_in(one_step("1"))] == [
        (False, "no example tests the formulas")
    ]


@given(st.data())
def test_no_slip_in_a_file_causes_a_crash(data):
    text = data.draw(st.sampled_from([VAN, shipped("loan"), shipped("bayes")]))
    start = data.draw(st.integers(0, len(text)))
    new = data.draw(st.sampled_from(["", "0", "-", '"', "[", "{", "\n", "%", ".", "x", " = []\n", "^99"]))
    text = text[:start] + new + text[start + data.draw(st.integers(0, 12)) :]
    problems = problems_in(text, seeds=2)
    assert all(1 <= problem.line <= text.count("\n") + 1 for problem in problems)
    if not any(problem.is_error for problem in problems):
        assert worked_answer(example_sheet(read_exercise(text)))


def test_a_seed_fixes_the_draw_and_a_range_takes_in_both_ends():
    exercise = read_exercise(
        one_step(
            "a",
            '[require]\nr = "a <> 0.6"',
            'a = { from = 0.5, to = 0.8 }\nb = { from = "1%", to = "2%" }\nc = "a / 3"',
        )
    )
    draws = [draw(exercise, seed) for seed in range(60)]
    assert draws == [draw(exercise, seed) for seed in range(60)]
    assert [sorted({float(one[name]) for one in draws}) for name in "abc"] == [
        [0.5, 0.7, 0.8],
        [0.01, 0.02],
        [0.167, 0.233, 0.267],
    ]


def test_the_wording_has_the_figures_and_leaves_latex_alone():
    sheet = sheet_of(one_step("a", givens='a = 1200\nb = "7.5%"\nc = 4.50'))
    assert (
        filled(r"{a} at {b} and {c}: $\frac{x}{y} + \sqrt{a} + x_{it}$", sheet)
        == r"1,200 at 7.5% and 4.50: $\frac{x}{y} + \sqrt{1,200} + x_{it}$"
    )


def test_the_worked_answer_has_each_formula_its_figures_and_the_schedule():
    lines = worked_answer(example_sheet(read_exercise(shipped("loan")))).split("\n")
    assert (
        lines[0]
        == "1. payment = loan × rate ÷ (1 − (1 + rate)^−years) = 10,000 × 10% ÷ (1 − (1 + 10%)^−3) = **£4,021.15**"
    )
    assert lines[3] == "4. second interest = opening × rate = 6,978.85 × 10% = **£697.89**"
    assert [line for line in lines if line.startswith("|")] == [
        "| Year |   Opening | Interest |     Paid |  Closing |",
        "| ---: | --------: | -------: | -------: | -------: |",
        "|    1 | 10,000.00 | 1,000.00 | 4,021.15 | 6,978.85 |",
        "|    2 |  6,978.85 |   697.89 | 4,021.15 | 3,655.59 |",
        "|    3 |  3,655.59 |   365.56 | 4,021.15 |     0.00 |",
    ]


def test_the_manual_s_example_works():
    text = (ROOT / "docs/exercises.md").read_text("utf-8").split("```toml\n")[1].partition("```")[0]
    assert problems_in(text) == []
