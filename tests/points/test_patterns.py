"""Each way of writing notes, with the points that it gives."""

from textwrap import dedent

import pytest
from hypothesis import given
from hypothesis import strategies as st

from weakspot.material.readers.markdown import read_document
from weakspot.material.reading import reading_of
from weakspot.points.patterns.document import pattern_points


def read(notes, **options):
    reading = reading_of(read_document(dedent(notes).lstrip("\n"), "Notes", **options))
    return pattern_points(reading.document, reading.questions)


def points(notes, **options):
    return [(point.cue, point.answer) for point in read(notes, **options)]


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
        ("The Revolution: What happened in 1799?", "Napoleon takes power"),
        ("What is meant by “Jacobins”?", "the radical club"),
        ("What is meant by “Girondins”?", "the moderates"),
        ("Why were the Estates called?", "The crown needed \\<new> taxes"),
    ]


def test_a_word_for_an_attribute_is_a_term_when_it_is_defined_among_terms():
    notes = "## Fields\n**Flux**: the field through an area\n\n**Dipole**: a pair of poles\n\n**Charge**: the source of a field"
    assert points(notes)[-1] == ("What is meant by “Charge”?", "the source of a field")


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
        **Tariffs** are taxes that a state puts on imports.

        A **quota** is a limit on the amount of a good.
        ## Glossary
        tariff
        : a tax on imports
        """
    assert [(point.answer, point.place, point.section) for point in read(notes)] == [
        ("a tax on imports", 7, "Trade"),
        ("a limit on the amount of a good.", 4, "Trade"),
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


@pytest.mark.parametrize(
    ("notes", "lines"),
    [
        ("## Loops\n\n**Exercise 1:** Write a loop using `while` that counts down from ten.", [3]),
        ("# Homework 2\n1. Find the mass.\n2. Why does ice float?", [2, 3]),
        ("# A\n## Problem set\n1. Find the mass.\n2. Why does ice float?", [3, 4]),
        ("# Exercises\n1. Find the mass.\n2. Why does ice float?", [2, 3]),
    ],
)
def test_an_exercise_with_no_solution_is_known_and_gives_no_point(notes, lines):
    questions = reading_of(read_document(notes, "Notes")).questions
    assert (points(notes), [one.stem[0].line for one in questions if not one.has_key]) == ([], lines)


def test_an_answer_does_not_swallow_the_table_after_it():
    notes = (
        "Q: True or false: water is neutral.\nA: True\n\n| Term | Meaning |\n|-|-|\n| Ion | A charged atom |"
    )
    assert [answer for _, answer in points(notes)] == ["True", "A charged atom"]


def test_a_command_is_asked_by_its_comment():
    assert points("```bash\n# List the newest files first\nls -t\n```") == [
        ("Write the `ls` command to list the newest files first.", "`ls -t`")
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


def test_a_formula_that_a_later_section_recalls_is_asked_once():
    notes = "## Momentum\n\n$$p = m v$$\n\n## Impulse\n\n$$p = m v$$"
    assert points(notes) == [("What is the formula for “Momentum”?", "$$p = m v$$")]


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
    assert [(point.cue, point.answer, point.place) for point in read(notes)] == [
        (shown(">>> a = [1]", ">>> b = a", ">>> b.append(2)", ">>> len(a)"), "`2`", 10),
        (shown(">>> a = 'xy'", ">>> a[9]"), "`IndexError: string index out of range`", 15),
    ]


def test_a_program_followed_by_its_output_keeps_its_indentation():
    notes = "```python\nfor n in (1, 2):\n    print(n | 4)\n```\nOutput:\n```\n5\n6\n```"
    assert points(notes) == [(shown("for n in (1, 2):", "    print(n | 4)"), "`5`\n`6`")]


@pytest.mark.parametrize(
    "sentence",
    [
        "The `zip` function pairs up the items of two lists.",
        "Sound travels about 340 metres in a second.",
        "Prices that keep rising are a sign of **inflation**.",
        "- Ice floats on water because it is less dense",
    ],
)
def test_no_gap_is_cut_in_running_text(sentence):
    assert points(sentence) == []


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
        "```\n>>> x = 1 + 1\n>>> x = x ÷ 2\n>>> print(x)\n1.0\n```",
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
    for point in read(notes, plain_text=plain_text):
        assert 1 <= point.place <= notes.count("\n") + 1
        assert point.cue.strip() and point.answer.strip()
        assert (point.cue + point.answer).replace("\n", "").isprintable()
