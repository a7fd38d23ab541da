import json
from pathlib import Path

import pytest

from course_files import notes, passages, points, read_file, rows
from support import run
from weakspot.points.ingest.run import ingest

TIDE = "A **tide** is the daily rise and fall of the sea."


def text(source, **metadata):
    return {"cell_type": "markdown", "source": source.splitlines(keepends=True), "metadata": metadata}


def code(source, *outputs, **metadata):
    return {"cell_type": "code", "source": source, "outputs": outputs, "metadata": metadata}


def printed(output, name="stdout"):
    return {"output_type": "stream", "name": name, "text": [output]}


def result(data):
    return {"output_type": "execute_result", "data": data}


def notebook(*cells):
    return notes("sea.ipynb", json.dumps({"nbformat": 4, "cells": cells}))


def test_a_row_leads_back_to_its_cell():
    ingest("s", [notebook(text("# The sea"), code(""), text(f"It moves.\n\n{TIDE}"))])
    assert rows()["P1"] == ("the daily rise and fall of the sea.", "sea.ipynb#cell=3")
    assert "A tide is the daily" in run("weakspot", "show", "s", "P1").stdout
    assert "no problems" in run("weakspot", "check", "s").stdout


def test_the_saved_output_is_the_key_and_no_code_is_run():
    file = notebook(
        code("open('ran', 'w')"),
        code("print(len('sea'))", printed("7\n")),
        code("print(x + 1)", printed("2")),
    )
    assert points(file) == [("What does this show?\n`print(len('sea'))`", "`7`", 2)]
    assert not Path("ran").exists()


def test_each_output_is_read_or_named():
    file = notebook(
        code("a", printed("10%\r100%\n"), {"output_type": "error", "ename": "KeyError", "evalue": "'b'"}),
        code("b", result({"text/latex": "$x^2$", "text/plain": "x**2"})),
        code("c", result({"image/png": "", "text/plain": "<Figure>"})),
        code(
            "d", result({"text/html": "<div></div>", "text/plain": "<Map>", "application/json": float("nan")})
        ),
        code("e", printed("y\n" * 99)),
        {"cell_type": "raw", "source": "raw"},
    )
    assert passages(file)[:4] == [(1, "a"), (1, "100%\nKeyError: 'b'"), (2, "b"), (2, "$x^2$")]
    assert read_file(file).unread == [
        ("pictures", 3),
        ("outputs that only a browser can show", 4),
        ("the ends of long outputs", 5),
        ("raw cells", 6),
    ]


def test_what_tags_remove_is_left_out():
    file = notebook(text("Gone.", tags=["remove-cell"]), code("gone", printed("kept"), tags=["remove-input"]))
    assert passages(file) == [(2, "kept")]


@pytest.mark.parametrize(
    "left_open", ["```python\nx = 1", '<div class="solution">\n\nSo.', ":::{solution}\nSo."]
)
def test_what_a_cell_leaves_open_ends_with_it(left_open):
    assert [place for _, _, place in points(notebook(text(left_open), text(TIDE)))] == [2]


def test_a_line_that_introduces_a_picture_answers_no_heading():
    assert (
        points(notebook(text("## What is a spring tide?"), text("First a drawing by a sailor\n\n![](a.png)")))
        == []
    )


def test_a_green_box_answers_nothing():
    assert (
        points(
            notebook(
                text("What makes a wave?"), text('<div class="alert alert-success">\n\nTry it now.\n</div>')
            )
        )
        == []
    )


@pytest.mark.parametrize(
    ("source", "shown"),
    [
        ("The {term}`swell <wave>` rises{cite:p}`a`.", "The swell rises."),
        ("Wait {del}`6`8 hours for {math}`x^2`.", "Wait 8 hours for $x^2$."),
        ("CO$_2$ at 5 W m$^{-2}$ and $ a = 1 $", "CO₂ at 5 W m⁻² and $a = 1$"),
        ("It costs $5 or $6, as `r x` says.", "It costs $5 or $6, as r x says."),
        ("$\\newcommand{\\R}{\\mathbb{R}}$\n\nIn $\\R^2$", "In $\\mathbb{R}^2$"),
        ("```{note}\n:class: dropdown\nInside.\n```", "Inside."),
        ("```{math}\n:label: a\nx = 1\n```", "$$ x = 1 $$"),
    ],
)
def test_a_cell_says_what_its_book_shows(source, shown):
    assert [" ".join(line.split()) for _, line in passages(notebook(text(source)))] == [shown]


def test_a_solution_answers_only_the_exercise_that_it_names():
    exercises = [text(f"```{{exercise}}\n:label: {n}\nWhat is twice {n}?\n```") for n in (1, 2)]
    file = notebook(*exercises, text("```{solution} 1\nIt is two.\n```"))
    assert (points(file), read_file(file).unread) == (
        [],
        [("solutions that stand apart from their exercises", 3)],
    )


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ('{"cells": [', "it is corrupt, or not a Jupyter notebook"),
        ('{"cells": [1]}', "it is corrupt, or not a Jupyter notebook"),
        ("<!DOCTYPE html>", "it is a web page, and not a notebook; download the raw file"),
        ('{"nbformat": 3, "worksheets": []}', "it is in an older format; save it from Jupyter"),
        ('{"cells": []}', "it holds no text"),
    ],
)
def test_a_bad_notebook_has_a_cause(source, cause):
    assert read_file(notes("sea.ipynb", source)).cause == cause


@pytest.mark.parametrize("name", ["sea.qmd", "sea.Rmd"])
@pytest.mark.parametrize("value", ["`r n`", "`{python} n`", "{{< var n >}}", "$k = `r n`$"])
def test_a_computed_value_is_named_and_its_sentence_makes_no_point(name, value):
    file = notes(name, "Waves.\n\n" + TIDE.replace("daily", value))
    assert (points(file), read_file(file).unread) == (
        [],
        [("values that are filled in when it is rendered", 3)],
    )


@pytest.mark.parametrize(
    ("source", "shown"),
    [
        ("H~2~O at 10^3^ m [see @lamb, p. 3].", "H₂O at 10³ m."),
        ("So \\(x^2+y^2\\).", "So $x^2+y^2$."),
        ("Wait [5]{.deletion}~~6~~[7]{.hidden}[8]{.mark} hours.", "Wait 8 hours."),
        ("::: {.content-hidden}\nGone.\n:::\n\n. . .\n\nKept.", "Kept."),
        ('::: {.callout-note title="Note"}\n:::\n::: {.column width="50%"}\nKept.\n:::', "Kept."),
        ("```{r, include=FALSE}\ngone()\n```\n```{r}\n#| eval: false\nkept()\n```", "kept()"),
        ('Kept.\n\n## Draft {visibility="hidden"}\nGone.', "Kept."),
    ],
)
def test_quarto_says_what_it_shows_when_rendered(source, shown):
    assert passages(notes("sea.qmd", source))[-1][1] == shown
    assert "one" not in str(passages("sea.qmd")).lower()


def test_quarto_has_statements_and_exercises_at_their_lines():
    source = """---
title: The sea
---
::: {#def-fetch}
## Fetch
The distance over which the wind blows.
:::

:::: {#exr-1}
How many tides are there in a day?

::: {.callout-tip collapse="true"}
## Solution
There are two.
:::
::::
"""
    assert points(notes("sea.qmd", source)) == [
        ("What is meant by “Fetch”?", "The distance over which the wind blows.", 6),
        ("How many tides are there in a day?", "There are two.", 14),
    ]


def test_quarto_names_what_only_rendering_would_show():
    notes("_macros.qmd", "$\\newcommand{\\h}{H_s}$")
    source = "{{< include _macros.qmd >}}\n{{< include ../far.qmd >}}\n\n```{r}\n#| echo: false\nplot(x)\n```\n\n+---+\n| a |\n+---+\n\nSo $\\h$."
    assert passages(notes("sea.qmd", source)) == [(13, "So $H_s$.")]
    assert read_file("sea.qmd").unread == [
        ("included files that are not in the course", 2),
        ("what its code would print or draw", 4),
        ("tables that are drawn with dashes", 9),
    ]
