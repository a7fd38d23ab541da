import pytest
from hypothesis import given
from hypothesis import strategies as st

from weakspot.app.overlap import highlight
from weakspot.engine.marking import mark_by_code
from weakspot.engine.questions import Posed, hint_for, pose
from weakspot.trackers.markup import plain

CHOICE = Posed("Which is smallest?\na. a cell\nb. an atom\nc. an organ", "an atom")


@pytest.mark.parametrize(
    ("key", "answer"),
    [
        ("stroma", " Stroma. "),
        ("the stroma", "stroma"),
        ("a granum", "granum"),
        ("A cost not yet paid.", "a cost  not yet paid"),
        ("FIFO", "fifo"),
        ("**café**", "cafe\u0301"),
        ("0.5", "1/2"),
        ("1200", "１２００"),
        ("1200", "1,200"),
        ("£1,200", "£1200"),
        ("-12500", "−12,500"),
        ("10–100", "10-100"),
        ("endoplasmic reticulum (ER)", "ER"),
        ("payables (or creditors)", "creditors"),
        ("`'ban'`", "ban"),
        ("`Monty`", '"Monty"'),
        ("`''`", '""'),
        ("`KeyError: 'four'`", "KeyError"),
        ("`{'a': 1}`", "{'a':1}"),
        ("`a`\n`b`", "a\nb"),
        ("$x^2$", "x^2"),
    ],
)
def test_code_passes_what_it_can_prove(key, answer):
    assert mark_by_code(Posed("?", key), answer) == "correct"


@pytest.mark.parametrize(
    ("key", "answer"),
    [
        ("12500", "-12500"),
        ("reversible", "irreversible"),
        ("10²", "102"),
        ("ป่า", "ปา"),
        ("Co", "CO"),
        ("5 mW", "5 MW"),
        ("Mbps", "mbps"),
        ("mRNA", "MRNA"),
        ("A major", "major"),
        ("1.2", "1,200"),
        ("12%", "12"),
        ("007", "7"),
        ("5!", "5"),
        ("2*3*4", "234"),
        ("cost less salvage value", "cost plus salvage value"),
        ("assets rise, debts fall", "debts rise, assets fall"),
        ("sodium (Na) or potassium (NB)", "NB"),
        ("`True`", "true"),
        ("`6`", "6.0"),
        ("`'a b'`", "'ab'"),
        ("`' a'`", "a"),
        ("`KeyError: 'four'`", "IndexError"),
        ("call `print`", "call `PRINT`"),
        ("$X$", "x"),
        ("3.14159", "3.14"),
        ("2/3", "0.66"),
        ("0.125", "13%"),
        ("300,000", "299792"),
        ("5", "5,000,000"),
        ("2 hours", "120"),
        ("£5", "$6"),
        ("1765", "1763 or 1765"),
        ("about 1765", "1763"),
        ("anything", ""),
        ("", "anything"),
    ],
)
def test_anything_else_goes_to_a_marker(key, answer):
    assert mark_by_code(Posed("?", key), answer) is None


@pytest.mark.parametrize(
    ("key", "answer"),
    [("1765", "1763"), ("**1940**.", "1945"), ("10", "100"), ("0", "0.5"), ("3.14", "3.15"), ("1/3", "1/4"),
     ("£1,200", "1300"), ("12%", "15"), ("5 mW", "6 mW"), ("$42$", "41"), ("`6`", "7"), ("12,500", "13,500")],
)  # fmt: skip
def test_another_figure_is_missed(key, answer):
    assert mark_by_code(Posed("?", key), answer) == "missed"


@pytest.mark.parametrize(
    ("answer", "result"),
    [("b", "correct"), ("(B)", "correct"), ("Atom", "correct"), ("a", "missed"), ("an organ", "missed"),
     ("d", None), ("the tiny one", None)],
)  # fmt: skip
def test_a_choice_is_marked_by_its_letter_or_its_text(answer, result):
    assert mark_by_code(CHOICE, answer) == result


@pytest.mark.parametrize(
    ("cue", "answer"),
    [
        ("Reversing an accrual", "It is reversed when the invoice arrives."),
        ("Is rent a debit or a credit?", "a debit"),
        ("What does this show?\n`>>> 'Monty Python'[:5]`", "`Monty`"),
        CHOICE,
    ],
)
def test_a_question_is_the_rows_own_cue(cue, answer):
    assert pose(cue, answer) == (cue, answer)


@pytest.mark.parametrize(
    ("cue", "answer", "question"),
    [
        ("Sugar is made in the stroma", "The stroma.", ("Sugar is made in the _____", "The stroma.")),
        (
            "Sugar is made in the stroma",
            "Sugar is made in the **stroma**",
            ("Sugar is made in the _____", "stroma"),
        ),
        (
            "Water boils at 100 degrees",
            "Water boils at 100 degrees.",
            ("Water boils at _____ degrees.", "100"),
        ),
        ("Debits go on the left", "Debits go on the left", ("Complete: Debits go _____", "on the left")),
    ],
)
def test_a_cue_that_holds_its_answer_becomes_a_gap(cue, answer, question):
    assert pose(cue, answer) == question


WORDS = st.lists(
    st.sampled_from(["stroma", "Calvin", "cycle", "light", "sugar"]), min_size=1, max_size=4
).map(" ".join)


@given(WORDS, WORDS, WORDS, st.booleans())
def test_neither_a_question_nor_its_hint_holds_the_whole_answer(before, answer, after, alone):
    question = pose(answer if alone else f"{before} {answer} {after}", answer)
    assert answer not in plain(question.text)
    assert question.expected not in plain(hint_for(question))


@pytest.mark.parametrize(
    ("question", "hint"),
    [
        (Posed("?", "balance sheet"), "It looks like: `b······ s····`"),
        (Posed("?", "A cost incurred but not yet paid."), "It begins: A cost incurred …"),
        (CHOICE, "It is not c."),
        (Posed("?", "`True`"), "The answer is too short for a hint; think back to where you read it."),
    ],
)
def test_hints(question, hint):
    assert hint_for(question) == hint


def test_words_are_highlighted_as_the_same_or_nearly():
    pieces = highlight("The cells recieve irreversible Damage", "the cell may receive reversible damage")
    assert [piece for piece in pieces if piece.match != "none"] == [
        ("near", "cells"),
        ("near", "recieve"),
        ("same", "Damage"),
    ]


@given(st.text(), st.text())
def test_highlighting_keeps_every_character(text, other):
    assert "".join(piece.text for piece in highlight(text, other)) == text
