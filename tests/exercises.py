"""A small exercise for tests, and those that come with the example subject."""

from fractions import Fraction

from support import ROOT
from weakspot.solver.exercise_file import read_exercise
from weakspot.solver.marking import mark_steps, result_of

SHIPPED = ROOT / "trackers/example/bookkeeping-notes"
VAN = """\
title = "A van"
question = "A van costs £{cost}, lasts {life} years, and is sold for £{price} after two."
unit = "£"

[given]
cost = { from = 10000, to = 90000, step = 20 }
life = [4, 5]
price = 5000

[[step]]
name = "charge"
ask = "A year's charge?"
formula = "cost / life"

[[step]]
name = "worth"
ask = "Its worth when sold?"
formula = "cost - 2 * charge"

[[step]]
name = "sale"
ask = "Record the sale."
debit = { Bank = "price", Depreciation = "2 * charge" }
credit = { Van = "cost", Gain = "price - worth" }

[accounts]
Bank = ["Cash at bank"]
Gain = ["Loss"]
Sales = []

[checks]
"It runs down to nothing" = "worth = charge * (life - 2)"

[example]
cost = 12000
life = 4
charge = 3000
sale = "Dr Bank 5000; Dr Depreciation 6000; Dr Loss 1000; Cr Van 12000"
worth = 6000
"""


def shipped(name):
    (file,) = SHIPPED.glob(f"*-{name}.exercise.toml")
    return file.read_text("utf-8")


def one_step(formula, more="", givens=""):
    return f'title = "T"\nquestion = "Q"\n[given]\n{givens}\n[[step]]\nname = "it"\nask = "A"\nformula = "{formula}"\n{more}'


def marked(text, answers, **givens):
    findings = mark_steps(
        read_exercise(text), {name: Fraction(value) for name, value in givens.items()}, answers
    )
    return result_of(findings), [finding.kind for finding in findings]
