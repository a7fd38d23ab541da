"""The example subject's exercises, against the same figures worked another way, with none of the solver."""

from decimal import ROUND_HALF_UP, Decimal
from types import SimpleNamespace

import pytest

from exercises import SHIPPED, shipped
from weakspot.solver.exercise_file import read_exercise
from weakspot.solver.sheet import Sheet, draw


def near(value, unit="1"):
    return value.quantize(Decimal(unit), ROUND_HALF_UP)


def disposal(asset, cost, worth, proceeds):
    side = "credit" if proceeds > worth else "debit"
    return {
        ("debit", "Bank"): proceeds,
        ("debit", "Accumulated depreciation"): cost - worth,
        ("credit", asset): cost,
        (side, "Gain or loss on disposal"): abs(proceeds - worth),
    }


def equity(it):
    return [it.cash + it.stock, it.cash + it.stock - it.owed, (it.cash - it.drawings) + it.stock - it.owed]


def accruals(it):
    owed, unused = (
        it.bill / 3 * it.unbilled_months,
        sum(it.premium / 12 for month in range(1, 13) if month > it.months_used),
    )
    entry = {
        ("debit", "Electricity"): owed,
        ("credit", "Accruals"): owed,
        ("debit", "Prepayments"): unused,
        ("credit", "Insurance"): unused,
    }
    return [owed, unused, it.electricity_paid + owed + it.premium / 12 * it.months_used, entry]


def straight_line(it):
    worth = it.residual + (it.cost - it.residual) * (it.life - it.years) / it.life
    return [
        (it.cost - worth) / it.years,
        it.cost - worth,
        worth,
        it.proceeds - worth,
        disposal("Van", it.cost, worth, it.proceeds),
    ]


def reducing_balance(it):
    worth, charges = it.cost, []
    for _ in range(3):
        charges.append(near(worth * it.rate))
        worth -= charges[-1]
    return [*charges[:2], worth, it.proceeds - worth, disposal("Machine", it.cost, worth, it.proceeds)]


def fifo(it):
    shelf = [it.cost1] * int(it.units1) + [it.cost2] * int(it.units2) + [it.cost3] * int(it.units3)
    gone, left = shelf[: int(it.sold)], shelf[int(it.sold) :]
    return [sum(shelf), sum(gone), sum(left), sum(it.price - cost for cost in gone)]


def weighted_average(it):
    shelf = [it.cost1] * int(it.units1) + [it.cost2] * int(it.units2)
    mean = sum(shelf) / len(shelf)
    return [sum(shelf), mean, mean * it.sold, mean * (len(shelf) - it.sold)]


def bank_reconciliation(it):
    true = it.statement + it.deposit - it.cheques
    return [
        true - it.cash_book,
        true,
        true - it.statement,
        true,
        {("debit", "Bank charges"): it.charges, ("credit", "Bank"): it.charges},
    ]


def trial_balance(it):
    assets, owed = it.bank + it.receivables + it.equipment, it.payables + it.loan
    assert it.capital > 0
    return [
        it.capital + it.sales + owed,
        assets - owed + it.drawings - it.capital,
        assets - owed,
        assets,
        assets,
    ]


def loan(it):
    payment = near(it.loan / sum((1 + it.rate) ** -year for year in range(1, int(it.years) + 1)), "0.01")
    owed = it.loan * (1 + it.rate) - payment
    return [payment, it.loan * it.rate, owed, near(owed * it.rate, "0.01")]


def net_present_value(it):
    values = [
        near(flow / (1 + it.rate) ** year) for year, flow in enumerate([it.flow1, it.flow2, it.flow3], 1)
    ]
    return [*values, sum(values) - it.outlay]


def bayes(it):
    ill = it.people * it.prevalence
    odds = ill / (it.people - ill) * it.sensitivity / it.false_alarms
    return [
        ill * it.sensitivity,
        (it.people - ill) * it.false_alarms,
        near(round(odds / (1 + odds), 20), "0.001"),
    ]


WORKED = [
    equity,
    accruals,
    straight_line,
    reducing_balance,
    fifo,
    weighted_average,
    bank_reconciliation,
    trial_balance,
    loan,
    net_present_value,
    bayes,
]


@pytest.mark.parametrize("work", WORKED)
def test_the_solver_agrees_with_independent_working(work):
    exercise = read_exercise(shipped(work.__name__.replace("_", "-")))
    draws = [draw(exercise, seed) for seed in range(1000, 1060)]
    for givens in draws:
        sheet = Sheet(exercise, givens)
        figures = SimpleNamespace(
            **{name: Decimal(value.numerator) / value.denominator for name, value in givens.items()}
        )
        assert [
            sheet.value(step.name) if step.formula else sheet.entry(step) for step in exercise.steps
        ] == work(figures)
    assert len({tuple(givens.values()) for givens in draws}) > 45


def test_none_is_left_out():
    assert len(list(SHIPPED.glob("*.exercise.toml"))) == len(WORKED)
