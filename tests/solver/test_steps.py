"""One slip costs one mark."""

import pytest

from exercises import VAN, marked, one_step, shipped

RIGHT, FOLLOWED, WRONG = "right", "followed", "wrong"
SALE = "Dr Bank 5000; Dr Depreciation 6000; Dr Loss 1000; Cr Van 12000"
OWN_SALE = "Cr Van 12k; Dr Depreciation 4800; Dr Loss 2200; Dr Cash at bank 5000"


@pytest.mark.parametrize(
    ("answers", "result", "kinds"),
    [
        (["3000", "6000", SALE], "correct", [RIGHT, RIGHT, RIGHT]),
        (["2400", "7200", OWN_SALE], "weak", [WRONG, FOLLOWED, FOLLOWED]),
        (["2400", "6000", SALE], "weak", [WRONG, RIGHT, RIGHT]),
        (["2400", "7000", SALE], "missed", [WRONG, WRONG, RIGHT]),
        (["3000", "7200", OWN_SALE], "missed", [RIGHT, WRONG, WRONG]),
        (["-3000", "6000", SALE], "weak", [WRONG, RIGHT, RIGHT]),
        (
            ["3000", "6000", SALE.replace("Dr", "X").replace("Cr", "Dr").replace("X", "Cr")],
            "weak",
            [RIGHT, RIGHT, WRONG],
        ),
        (["3000", "6000", SALE.replace("Loss", "Sales")], "weak", [RIGHT, RIGHT, WRONG]),
        # Every amount is their own, but it does not balance.
        (["3000", "7000", SALE.replace("1000", "2000")], "weak", [RIGHT, WRONG, "unbalanced"]),
        (["3000", "6000", SALE.replace("1000", "2000")], "weak", [RIGHT, RIGHT, WRONG]),
        (["3000", "6000", f"{SALE}; Dr Sales 12000; Cr Sales 12000"], "correct", [RIGHT, RIGHT, RIGHT]),
    ],
)
def test_a_step_that_is_right_by_the_learner_s_own_figures_earns_its_mark(answers, result, kinds):
    assert marked(VAN, answers, cost=12000, life=4, price=5000) == (result, kinds)


def test_a_wrong_only_step_is_a_miss():
    assert marked(one_step("2"), ["3"]) == ("missed", [WRONG])


@pytest.mark.parametrize(
    ("answers", "kinds"),
    [
        (["4000", "1000", "7000", "700"], [WRONG, RIGHT, FOLLOWED, FOLLOWED]),
        (["4021.15", "100", "6078.85", "607.89"], [RIGHT, WRONG, FOLLOWED, FOLLOWED]),
        (["4021.15", "1000", "5978.85", "597.89"], [RIGHT, RIGHT, WRONG, FOLLOWED]),
    ],
)
def test_a_slip_is_carried_through_a_schedule(answers, kinds):
    assert marked(shipped("loan"), answers, loan=10000, rate="0.1", years=3) == ("weak", kinds)


THIRDS = one_step("1000 / 3", '[[step]]\nname = "more"\nask = "B"\nformula = "it * 30"')


@pytest.mark.parametrize(
    ("answers", "kinds"),
    [
        (["333.33", "9999.90"], [RIGHT, RIGHT]),
        (["333.33", "10000"], [RIGHT, RIGHT]),
        (["1000/3", "10000"], [RIGHT, RIGHT]),
        (["333.3333", "9999.999"], [RIGHT, RIGHT]),
        (["333.3349", "10000"], [WRONG, RIGHT]),
        (["333", "9990"], [WRONG, FOLLOWED]),
        (["333.34", "10000.2"], [WRONG, FOLLOWED]),
        (["1000/7", "4285.71"], [WRONG, FOLLOWED]),
        (["1000/7", "4285.80"], [WRONG, FOLLOWED]),
    ],
)
def test_rounding_at_each_step_and_keeping_every_digit_are_both_right(answers, kinds):
    assert marked(THIRDS, answers)[1] == kinds


@pytest.mark.parametrize(("within", "near", "far"), [("2", "202", "202.5"), ('"5%"', "190", "189")])
def test_a_step_may_allow_some_leeway(within, near, far):
    assert [marked(one_step("200", f"within = {within}"), [one])[0] for one in (near, far)] == [
        "correct",
        "missed",
    ]


@pytest.mark.parametrize(
    ("answers", "result"),
    [
        (["6944.44", "5144.03", "2381.50", "1469.97"], "correct"),
        (["6945", "5142", "2382", "1469"], "correct"),
        (["6944", "5144", "2391", "1479"], "weak"),
    ],
)
def test_more_digits_and_a_printed_table_are_both_right(answers, result):
    assert (
        marked(
            shipped("net-present-value"),
            answers,
            flow1=7500,
            flow2=6000,
            flow3=3000,
            outlay=13000,
            rate="0.08",
        )[0]
        == result
    )


def test_right_digits_are_not_rounded_twice():
    assert marked(one_step("2381.4967", "round = 0"), ["2381.50"])[0] == "correct"


@pytest.mark.parametrize("closing", ["1425", "1125"])
def test_a_slip_is_followed_by_either_method(closing):
    givens = {"units1": 100, "units2": 300, "cost1": 6, "cost2": 9, "sold": 250}
    assert marked(shipped("weighted-average"), ["3300", "7.50", "1875", closing], **givens) == (
        "weak",
        [RIGHT, WRONG, FOLLOWED, FOLLOWED],
    )


@pytest.mark.parametrize(
    ("name", "result"), [("Loss on sale", "correct"), ("P&L", "correct"), ("Gain on disposal", "weak")]
)
def test_a_name_may_hold_on_one_side_only(name, result):
    answers = ["2400", "7200", "6800", "-800", f"Dr Bank 6000,Acc dep Dr 7200, Dr {name} 800,Cr Van 14,000"]
    assert (
        marked(shipped("straight-line"), answers, life=5, residual=2000, cost=14000, years=3, proceeds=6000)[
            0
        ]
        == result
    )


def test_an_own_figure_that_cannot_be_carried_is_no_crash():
    text = one_step("4", '[[step]]\nname = "more"\nask = "B"\nformula = "8 / it"')
    assert marked(text, ["0", "0"]) == ("missed", [WRONG, WRONG])
