"""Figures and journal entries as people type them."""

from contextlib import suppress
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from weakspot.engine.marking import mark_by_code
from weakspot.engine.questions import Posed
from weakspot.solver.journals import name_key, read_entry
from weakspot.solver.rounding import show
from weakspot.solver.typed_figures import Unclear, read_typed

TYPED = {
    "1200": ["1,200", "1200.00", "1.200,00", "1,200.00", "1 200", "1\u202f200,00", "1'200", "1.2k", "1,2 K", "£1,200", "1200 €", "US$1200", "GBP 1,200", "１２００", "１，２００", "١٢٠٠", "4800/4", "=4,800 ÷ 4", "4800/4 = 1200", "(14,000 - 8,000) / 5", "3 x 400", "3×400", "1.2e3", "1.2 x 10^3", "12 × 10²", "+1200", "1200.", "(4800/4)"],
    "-1200": ["(1,200)", "-1200", "−1,200", "– 1200", "(£1,200)", "£(1,200)", "-£1,200", "£-1200", "1200-", "(1.2k)", "（１２００）"],
    "0.12": ["12%", "12 %", "12 per cent", ".12", "0,12", "１２％"],
    "0.5": ["1/2", "½", "0.500"],
    "1.5": ["1½", "1,5", "1.50"],
    "0.125": ["0.125", "0,125"],
    "100": ["10²"],
    "0.001": ["10⁻³"],
    "1234567.89": ["1,234,567.89", "1.234.567,89", "12,34,567.89", "1 234 567,89"],
    "1250000": ["1.25m", "1.25 million", "1.250m", "1.250.000"],
    "1234.567": ["1234.567", "1,234.567", "1.234,567"],
}  # fmt: skip


@pytest.mark.parametrize(
    ("value", "text"), [(value, text) for value, texts in TYPED.items() for text in texts]
)
def test_a_figure_is_read_as_it_is_meant(value, text):
    assert read_typed(text) == Fraction(value)


@pytest.mark.parametrize(
    ("text", "unit", "value"),
    [
        ("5 m", "m", 5),
        ("5m", "m", 5),
        ("5m", "£", 5e6),
        ("25 ml", "mL", 25),
        ("1 year", "years", 1),
        ("9 m/s²", "m/s²", 9),
        ("50", "%", 0.5),
        ("50%", "%", 0.5),
        ("0.5%", "%", "0.005"),
    ],
)
def test_the_step_s_unit_may_be_typed_or_left_out(text, unit, value):
    assert read_typed(text, unit) == Fraction(value)


@pytest.mark.parametrize(
    ("text", "options", "asked"),
    [
        ("1.200", {}, "1200 or 1.2?"),
        ("333.333", {}, "333333 or 333.3330?"),
        ("1,125", {"is_fine": True}, "1125 or 1.1250?"),
        ("0.12", {"unit": "%"}, "0.12% or 12%?"),
        ("1,2,3", {}, "separators"),
        ("1,200,5", {}, "separators"),
        ("1.200.5", {}, "separators"),
        ("5 L", {"unit": "mL"}, "a figure in mL"),
        ("5 MW", {"unit": "mW"}, "a figure in mW"),
        ("5 m", {"unit": "km"}, "a figure in km"),
        ("1/0", {}, "divides by zero"),
        ("9^9^9", {}, "exponent"),
        *(
            (text, {}, "not a figure")
            for text in [
                "",
                "about five",
                "12 34",
                "1 1/2",
                "800 loss",
                "1 or 2",
                "max(1, 2)",
                "3 > 2",
                "2 +",
            ]
        ),
    ],
)
def test_what_is_unclear_is_asked_about(text, options, asked):
    with pytest.raises(Unclear) as doubt:
        read_typed(text, **options)
    assert asked in str(doubt.value)


@given(st.decimals(-(10**18), 10**18, places=2), st.sampled_from(["", "£", "kg", "%"]))
def test_what_is_shown_can_be_typed_back(figure, unit):
    assert read_typed(show(Fraction(figure), unit), unit) == Fraction(figure)


@given(st.text("0123456789 .,'()-+*/^%=ek£²½x;\nDrCB", max_size=30) | st.text(max_size=30))
def test_nothing_typed_causes_a_crash(text):
    with suppress(Unclear):
        assert isinstance(read_typed(text), Fraction)
    with suppress(Unclear):
        assert all(amount > 0 for amount in read_entry(text).values())


ACCOUNTS = {
    name_key(name): account
    for account, *aliases in [
        ("Bank", "Cash at bank"),
        ("Credit card",),
        ("5% loan",),
        ("Owner's capital", "Capital"),
    ]
    for name in (account, *aliases)
}


@pytest.mark.parametrize(
    "text",
    [
        "Dr Bank 5000; Cr Capital 5000",
        "cr. capital 5,000\ndr. cash at bank 5k",
        "Debit: Bank £5,000, Credit: Owner’s Capital £5,000.",
        "Bank Dr 5000\n    Capital Cr 5000",
        "Bank 5000 Dr; Capital 5000 Cr",
        "Bank A/c Dr. 5,000\nTo Capital A/c 5,000",
        "debit the bank account with 5000 and credit capital with 5000",
        "Dr 5000 Bank\nCr 5000 Capital",
        "- Dr Bank 2000\n- Dr Bank 3000\n- Cr Capital 10000/2\n- Cr Credit card 0",
        "Dr Bank 5000 Cr Capital 5000",
    ],
)
def test_an_entry_is_read_in_any_order_and_by_any_name(text):
    assert read_entry(text, ACCOUNTS) == {("debit", "Bank"): 5000, ("credit", "Owner's capital"): 5000}


def test_an_account_s_name_may_hold_a_side_or_a_figure():
    assert read_entry("Credit card Dr 70; Cr 5% loan 70", ACCOUNTS) == {
        ("debit", "Credit card"): 70,
        ("credit", "5% loan"): 70,
    }


@pytest.mark.parametrize(
    ("text", "asked"),
    [
        ("Bank 5; Capital 5", "a debit or a credit"),
        ("Dr Bank; Cr Capital 5", "What is the amount"),
        ("Dr Till 5; Cr Capital 5", "There are: 5% loan, Bank, Credit card, Owner's capital"),
        ("Dr Bank 1.200; Cr Capital 1200", "1200 or 1.2"),
        ("Dr Bank -5; Cr Capital 5", "negative"),
        ("Dr Bank (5); Cr Capital 5", "negative"),
        ("", "wants a journal entry"),
    ],
)
def test_an_unclear_entry_is_asked_about(text, asked):
    with pytest.raises(Unclear, match=asked):
        read_entry(text, ACCOUNTS)


@pytest.mark.parametrize(
    ("key", "answer", "result"),
    [
        ("6,500", "£6.5k", "correct"),
        ("-1200", "(1,200)", "correct"),
        ("1200", "1.200,00", "correct"),
        ("12%", "0.12", "correct"),
        ("1200", "1.200", None),
        ("1200", "(1,200)", None),
        ("12", "12%", None),
        ("$5", "€5", None),
        ("1024", "2^10", None),
        ("4", "5 = 4", None),
        ("Debit Tools 800; credit Payables 800", "Cr payables 800\nDr tools 800", "correct"),
        ("Debit Tools 800; credit Payables 800", "Dr payables 800\nCr tools 800", None),
        ("Debit Tools 800; credit Payables 800", "Dr tools 800", None),
    ],
)
def test_an_ordinary_row_s_figure_or_entry_is_marked_by_code(key, answer, result):
    assert mark_by_code(Posed("What is it?", key), answer) == result
