import pytest
from hypothesis import given
from hypothesis import strategies as st

from weakspot.trackers.cells import new_row, split_cells
from weakspot.trackers.markup import code_lines, escape, from_cell, plain, printable, to_cell

AWKWARD = st.text("ab |\\`*_$<>&;[]()#1{}", min_size=1, max_size=14)


def through_a_table(markdown):
    return from_cell(split_cells(new_row(["P1", to_cell(markdown), "end"]))[1])


@pytest.mark.parametrize(
    "markdown",
    [
        "[[L4|Bayes]]",
        "$P(A|B)$",
        r"$$n! \neq \frac{1}{2}$$ costs $5, \1",
        r"$\|x\|$",
        "one\n\ntwo",
        "ends in \\",
    ],
)
def test_a_cell_reads_back_as_it_was_written(markdown):
    assert through_a_table(markdown) == markdown


@given(AWKWARD.map(str.strip))
def test_escaped_text_shows_exactly_that_text(text):
    assert plain(through_a_table(escape(text))) == text


@given(st.lists(AWKWARD.filter(str.strip), min_size=1, max_size=3).map("\n".join))
def test_code_keeps_every_character_and_space(code):
    assert plain(through_a_table(code_lines(code))) == code


def test_maths_is_shielded_only_where_markdown_would_change_it():
    assert to_cell(r"$x_1^2$ and $\{a\}*b$") == r"$x_1^2$ and $`\{a\}*b`$"
    assert plain(through_a_table(r"$\{a\}*b*c$")) == r"$\{a\}*b*c$"


@pytest.mark.parametrize(
    "text", ["US$5 or A$ 6", "$5-$6", "2*3*4", "snake_case_name", "__init__", "a _____ b"]
)
def test_what_only_looks_like_markup_is_left_alone(text):
    assert plain(text) == text


def test_markup_is_taken_off_for_display():
    assert plain("**a *b*** `*c*` [d](http://e) &amp; \\*") == "a b *c* d & *"


def test_control_characters_never_reach_a_terminal():
    assert printable("a\x1b[2Jb\r\n\tc") == "a\ufffd[2Jb\n\tc"
