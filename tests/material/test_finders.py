"""Each way of writing notes, with the points that it gives."""

from textwrap import dedent

import pytest
from hypothesis import given
from hypothesis import strategies as st

from weakspot.material.points import extract
from weakspot.material.readers.markdown import read_document


def read(notes, **options):
    return extract(read_document(dedent(notes).lstrip("\n"), "Notes", **options))


def points(notes, **options):
    return [(point.cue, point.answer) for point in read(notes, **options).points]


def shown(*lines):
    return "\n".join(["What does this show?", *(f"`{line}`" for line in lines)])


@pytest.mark.parametrize(
    "notes",
    [
        "tariff\n: a tax on imports",
        "tariff\n:   a tax\n    on imports\n\\index{tariff}",
        "- **tariff**: a tax on imports",
        "**tariff:** a tax on imports",
        "* __tariff__ — a tax on imports",
        "tariff :: a tax on imports",
        "## Key terms\n\ntariff - a tax on imports",
        "## Glossary\n### tariff\na tax on imports",
        "## tariff\n\n- Definition: a tax on imports\n\n## Other",
        "| Term | Meaning |\n|-|-|\n| tariff | a tax on imports |",
        "<dl><dt>tariff</dt><dd>a tax on <i>imports</i></dd></dl>",
        'A **tariff**{: data-type="term"} is a tax on [imports](#x) ([\\[link\\]](#fig))',
        "A ==tariff== is a tax on [[Trade|imports]][^1]",
        "A *tariff* is a tax on imports <!-- check -->",
    ],
)
def test_a_definition_is_found_in_any_dialect_and_is_free_of_markup(notes):
    assert points(notes) == [("What is meant by “tariff”?", "a tax on imports")]


def test_plain_text_gives_its_lists_and_its_questions():
    notes = """
        THE REVOLUTION

        1789 - The Bastille falls
        1799 - Napoleon takes power

            • Jacobins – the radical club
            • Girondins – the moderates

        Q: Why were the Estates called?
        A: The crown needed <new> taxes
        """
    assert points(notes, plain_text=True) == [
        ("What happened in 1789?", "The Bastille falls"),
        ("What happened in 1799?", "Napoleon takes power"),
        ("What is meant by “Jacobins”?", "the radical club"),
        ("What is meant by “Girondins”?", "the moderates"),
        ("Why were the Estates called?", "The crown needed \\<new> taxes"),
    ]


def test_an_attribute_is_asked_of_the_thing_that_it_stands_under():
    notes = "## Heart\n- Function: pumps blood\n- Valve\n  - **Types**: mitral, aortic\n- Location: chest\n## Lung"
    assert [cue for cue, _ in points(notes)] == [
        "What is the function of “Heart”?",
        "What are the types of “Valve”?",
        "What is the location of “Heart”?",
    ]


def test_a_glossary_term_is_asked_once_where_the_text_introduces_it():
    notes = """
        ## Trade
        **Tariffs** are taxes that a state puts on imports. Countries may also set a **quota** on any good.
        ## Glossary
        tariff
        : a tax on imports
        """
    assert [(point.answer, point.line, point.section) for point in read(notes).points] == [
        ("a tax on imports", 5, "Trade"),
        ("quota", 2, "Trade"),
    ]


@pytest.mark.parametrize(
    "notes",
    [
        "Which is a metal?\n\na) neon\nb) iron\n\nAnswer: B",
        "**3. Which is a metal?**\nA. neon\nB. iron\n**Answer:** B) iron",
        "Which is a metal?\n- [ ] neon\n- [x] iron",
        "## Quiz\n1. Which is a metal?\n   a) neon\n   b) iron\n## Answers\n1. b",
        '<div class="problem">\nWhich is a metal?\n\n1. neon\n2. iron\n{: type="a"}\n</div>\n'
        '<div class="solution">\nB\n</div>',
        "::: challenge\n## Metals\nWhich is a metal?\n\n1. neon\n2. iron\n\n::: solution\nThe answer is 2.\n:::\n:::",
    ],
)
def test_a_choices_key_is_resolved_to_its_text(notes):
    assert points(notes) == [("Which is a metal?\na. neon\nb. iron", "iron")]


@pytest.mark.parametrize(
    "notes",
    [
        "Q: Why is ice light?\nA: Its lattice is open.",
        "## Why is ice light?\n\nIts lattice is open.",
        "- Why is ice light?\n  - Its lattice is open.",
        "**Why is ice light?** Its lattice is open.",
        "> [!question] Why is ice light?\n> Its lattice is open.",
        "<details>\n<summary>Why is ice light?</summary>\n\nIts lattice is open.\n</details>",
        "Why is ice light?\n\n<details><summary>Answer</summary>\nIts lattice is open.\n</details>",
        "### Exercise 1\nWhy is ice light?\n### Solution\nIts lattice is open.",
        "| Question | Answer |\n|-|-|\n| Why is ice light? | Its lattice is open. |",
    ],
)
def test_the_sources_own_question_is_kept_with_its_answer(notes):
    assert points(notes) == [("Why is ice light?", "Its lattice is open.")]


def test_an_exercise_with_no_solution_is_a_gap_and_not_a_point():
    found = read("## Loops\n\n**Exercise 1:** Write a loop using `while` that counts down from ten.")
    assert (found.points, found.unsolved) == ([], [3])


def test_a_table_gives_a_point_for_each_fact_and_one_for_all_its_yeses_and_noes():
    notes = """
        <table><tr><th colspan="4">Organs</th></tr>
        <tr><th>Organ</th><th>Function</th><th>In fish?</th><th>In birds?</th></tr>
        <tr><td>Gill</td><td>Takes O<sub>2</sub> from water</td><td>Yes</td><td>No</td></tr></table>

        | | Monopoly | Duopoly |
        |-|-|-|
        | Sellers | One | Two |
        """
    assert points(notes) == [
        ("What is the function of “Gill”?", "Takes O₂ from water"),
        ("Organ: Gill\nIn fish? In birds?", "In fish? Yes\nIn birds? No"),
        ("Sellers – Monopoly?", "One"),
        ("Sellers – Duopoly?", "Two"),
    ]


@pytest.mark.parametrize(
    ("notes", "answer"),
    [
        ("Momentum = mass × velocity", "mass × velocity"),
        ("**Momentum**\n\np = m * v", "p = m * v"),
        ("# A\n## Momentum\n$$\np = m_1 |v|\n- 0\n$$", "$$ p = m_1 |v| - 0 $$"),
        ("- **Momentum:** \\(p = m_1 v\\)", "$p = m_1 v$"),
        ("A body's **Momentum** is given by\n\\[\n\\{p\\} = m*v*1\n\\]", "$$ \\{p\\} = m*v*1 $$"),
    ],
)
def test_a_named_formula_is_kept_to_the_letter(notes, answer):
    assert points(notes) == [("What is the formula for “Momentum”?", answer)]


def test_a_formula_after_an_empty_definition_does_not_stop_the_reading():
    assert points("<dl><dt>x</dt><dd></dd></dl>\n\n$$a = b + c$$\n\ntariff :: a tax on imports")[-1] == (
        "What is meant by “tariff”?",
        "a tax on imports",
    )


def test_an_example_comes_with_just_the_earlier_lines_that_it_needs():
    notes = """
        ```python
        >>> a = [1]
        >>> other = 5
        >>> b = a
        ```
        Some prose.

        >>> b.append(2)
        >>> len(a)
        2
        >>> a = 'xy'
        >>> a[9]
        Traceback (most recent call last):
          File "<stdin>", line 1, in <module>
        IndexError: string index out of range
        """
    assert [(point.cue, point.answer, point.line) for point in read(notes).points] == [
        (shown(">>> a = [1]", ">>> b = a", ">>> b.append(2)", ">>> len(a)"), "`2`", 10),
        (shown(">>> a = 'xy'", ">>> a[9]"), "`IndexError: string index out of range`", 15),
    ]


def test_a_program_followed_by_its_output_keeps_its_indentation():
    notes = "```python\nfor n in (1, 2):\n    print(n | 4)\n```\nOutput:\n```\n5\n6\n```"
    assert points(notes) == [(shown("for n in (1, 2):", "    print(n | 4)"), "`5`\n`6`")]


@pytest.mark.parametrize(
    ("sentence", "cue", "answer"),
    [
        ("The `zip` function pairs up the items of two lists.", "The _____ function pairs up the items of two lists.", "`zip`"),
        ("However, a failed search returns `-1` to the caller.", "A failed search returns _____ to the caller.", "`-1`"),
        ("Sound travels about 340 metres in a second.", "Sound travels about _____ metres in a second.", "340"),
        ("Prices that keep rising are a sign of **inflation**.", "Prices that keep rising are a sign of _____.", "inflation"),
    ],
)  # fmt: skip
def test_a_gap_hides_a_function_a_value_or_a_term(sentence, cue, answer):
    assert points(sentence) == [(cue, answer)]


@pytest.mark.parametrize(
    "notes",
    [
        "The leaves of extraordinarily tall trees, seen from far away.",
        "This process is known as **respiration** in all animals.",
        "It produces **glucose** from water and carbon dioxide.",
        "They carry **oxygen** round the body of an animal.",
        "The diagram shows the **cortex** of a kidney in section.",
        "You must **not** mix the two liquids in a closed flask.",
        "A cell membrane forms one **membrane** round a cell.",
        "```\nword = 'a'\n```\nThe `upper` method turns `word` into capital letters.",
        "```\n>>> missing + 1\n4\n```",
        "```\n>>> x = 42\n>>> print(x)\n42\n```",
        "```\n>>> import random\n>>> random.random()\n0.25\n```",
        "Q: What does the figure above show?\nA: A cell",
        "Q: What is this?\n![](cell.png)\nA: A cell",
        "**Note:** bring a calculator\n\n**Due date:** next Friday\n\nLecturer: the usual\nRoom: B12",
        "## Contents\n- [Cells](#cells) - what they are\n- [Genes](#genes) - what they do",
        "## Licence\n**Attribution**: you must give credit to the author",
        "This work is licensed under a **Creative Commons** licence for all readers.",
        "| Week | Topic |\n|-|-|\n| One | Cells |",
        "| x | y |\n|-|-|\n| 1 | 2 |\n| 3 | 4 |",
        "{% comment %}\n**Draft**: not for students yet\n{% endcomment %}",
    ],
)
def test_what_leans_on_its_page_or_is_not_course_content_gives_no_point(notes):
    assert points(notes) == []


def test_one_cue_with_two_answers_is_told_apart_by_its_section():
    notes = (
        "## Lists\n**index**: a position\n## Books\n**index**: a list of terms\n\n**index**: a list of terms"
    )
    assert [cue for cue, _ in points(notes)] == [
        "Lists: What is meant by “index”?",
        "Books: What is meant by “index”?",
    ]


PIECES = [
    *("\n", "\n\n", "# ", "- ", "1. ", "a) ", "**", "*", "`", "```\n", "$$", "$", ": ", " - ", " = ", "?", "|", "|-|-|"),
    *("Q: ", "A: ", "Answer: ", ">>> ", "term", " is a thing that works well.", "<table><tr><td>", "</table>", "\\"),
    *("<div class='solution'>", "<div class='problem'>", "</div>", "::: ", "Glossary", "![](x)", "> [!faq] ", "    "),
]  # fmt: skip


@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join), st.booleans())
def test_any_text_gives_located_points_with_no_internal_marks_left(notes, plain_text):
    for point in extract(read_document(notes, "Notes", plain_text=plain_text)).points:
        assert 1 <= point.line <= notes.count("\n") + 1
        assert point.cue.strip() and point.answer.strip()
        assert (point.cue + point.answer).replace("\n", "").isprintable()
