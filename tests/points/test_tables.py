"""Tables with groups, and tables that are part of an answer, in each format that can hold one."""

from pathlib import Path

import docx
import pytest
from pptx.util import Inches

from course_files import candidates, deck, notes, pdf, points
from weakspot.points.check import check
from weakspot.points.ingest.run import ingest

ABOVE, LEFT = "^", "<"  # a cell that is merged into that one


def _fill(table, rows, merge):
    for y, row in enumerate(rows):
        for x, text in enumerate(row):
            if text not in (ABOVE, LEFT):
                table.cell(y, x).text = text
                if (size := _size(rows, y, x)) != (1, 1):
                    merge(table.cell(y, x), table.cell(y + size[0] - 1, x + size[1] - 1))


def _size(rows, y, x):
    down, across = [*(row[x] for row in rows[y + 1 :]), ""], [*rows[y][x + 1 :], ""]
    return (
        next(n for n, cell in enumerate(down, 1) if cell != ABOVE),
        next(n for n, cell in enumerate(across, 1) if cell != LEFT),
    )


def in_word(rows, *above):
    document = docx.Document()
    for text in above:
        document.add_paragraph(text)
    _fill(document.add_table(len(rows), len(rows[0])), rows, lambda one, other: one.merge(other))
    document.save("a.docx")
    return Path("a.docx")


def on_a_slide(rows, *above):
    def finish(slides):
        frame = slides[0].shapes.add_table(len(rows), len(rows[0]), 0, Inches(4), Inches(8), Inches(2))
        _fill(frame.table, rows, lambda one, other: one.merge(other))

    return deck("a.pptx", ["Rocks", *above], finish=finish)


def _html(rows):
    def cell(y, x):
        return '<td rowspan="{}" colspan="{}">{}</td>'.format(*_size(rows, y, x), rows[y][x])

    lines = (
        "".join(cell(y, x) for x, text in enumerate(row) if text not in (ABOVE, LEFT))
        for y, row in enumerate(rows)
    )
    return "<table>" + "".join(f"<tr>{line}</tr>" for line in lines) + "</table>"


def in_html(rows, *above):
    return notes("a.html", "".join(f"<p>{text}</p>" for text in above) + _html(rows))


def in_html_in_markdown(rows, *above):
    return notes("a.md", "\n\n".join([*above, _html(rows)]))


def in_markdown(rows, *above):
    rows = [[f"**{row[0]}**", *row[1:]] if row[-1] == LEFT else row for row in rows]
    lines = ["|".join(["", *("" if cell in (ABOVE, LEFT) else cell for cell in row), ""]) for row in rows]
    lines.insert(1, "|---" * len(rows[0]) + "|")
    return notes("a.md", "\n\n".join([*above, "\n".join(lines)]))


def in_latex(rows, *above):
    def cell(y, x):
        down, across = _size(rows, y, x)
        text = "" if rows[y][x] == ABOVE else rf"\multirow{{{down}}}{{*}}{{{rows[y][x]}}}"
        return rf"\multicolumn{{{across}}}{{l}}{{{text}}}"

    lines = (
        " & ".join(cell(y, x) for x, text in enumerate(row) if text != LEFT) for y, row in enumerate(rows)
    )
    table = "\\begin{tabular}{lll}\n" + "\\\\\n".join(lines) + "\n\\end{tabular}"
    return notes(
        "a.tex", "\n\n".join([r"\documentclass{article}\begin{document}", *above, table, r"\end{document}"])
    )


def in_a_pdf(rows, *above):
    """A merged cell is drawn halfway down the rows that it covers."""
    cells = [
        (60 + 150 * x, 150 + 20 * y + 10 * (_size(rows, y, x)[0] - 1), text)
        for y, row in enumerate(rows)
        for x, text in enumerate(row)
        if text not in (ABOVE, "")
    ]
    return pdf("a.pdf", [*((60, 90 + 25 * n, text) for n, text in enumerate(above)), *cells])


WITH_BANDS = [in_word, on_a_slide, in_html, in_html_in_markdown, in_markdown, in_latex]
every_format = pytest.mark.parametrize("saved", [*WITH_BANDS, in_a_pdf])


def asked(file):
    return [(cue, answer) for cue, answer, _ in points(file)]


@every_format
def test_each_row_is_asked_with_the_group_in_its_merged_first_column(saved):
    rows = [
        ["Family", "Rock", "Grain"],
        ["Igneous", "Granite", "Coarse"],
        [ABOVE, "Basalt", "Fine"],
        ["Metamorphic", "Gneiss", "Banded"],
    ]
    assert asked(saved(rows)) == [
        ("Family: Igneous\nRock: Granite\nGrain?", "Coarse"),
        ("Family: Igneous\nRock: Basalt\nGrain?", "Fine"),
        ("Family: Metamorphic\nRock: Gneiss\nGrain?", "Banded"),
    ]


@pytest.mark.parametrize("saved", WITH_BANDS)
def test_each_row_is_asked_with_the_band_above_it(saved):
    rows = [
        ["Rock", "Grain"],
        ["Fresh", LEFT],
        ["Granite", "Coarse"],
        ["Rotten", LEFT],
        ["Granite", "Crumbly"],
    ]
    assert asked(saved(rows)) == [
        ("Fresh\nRock: Granite\nGrain?", "Coarse"),
        ("Rotten\nRock: Granite\nGrain?", "Crumbly"),
    ]


def test_a_group_with_one_column_of_members_is_one_point():
    rows = [["Family", "Rocks"], ["Igneous", "Granite"], [ABOVE, "Basalt"], ["Metamorphic", "Gneiss"]]
    assert [answer for _, answer in asked(in_word(rows))] == ["Granite; Basalt", "Gneiss"]


@pytest.mark.parametrize("odd", [["Basalt", "Basalt"], ["**Basalt**", ""]])
def test_a_row_of_like_cells_or_with_a_cell_missing_is_no_band(odd):
    rows = [["English", "German"], odd, ["**Chalk**", "Kreide"]]
    assert asked(in_markdown(rows)) == [("English: Chalk\nGerman?", "Kreide")]


ENTRY = [["Account", "Debit", "Credit"], ["Rent", "80", ""], ["Bank", "", "80"]]
SHOWN = "Account | Debit | Credit\nRent | 80 | \nBank |  | 80"


@every_format
@pytest.mark.parametrize("words", ["", "It needs two lines."])
def test_an_answer_holds_the_table_under_it(saved, words):
    file = saved(ENTRY, "Q: Record rent of 80 paid by cheque.", f"A: {words}")
    assert [(one.cue, one.answer.removeprefix("- ")) for one in candidates(file)] == [
        ("Record rent of 80 paid by cheque.", f"{words}\n{SHOWN}".lstrip())
    ]
    assert check(ingest("s", [file]).subject)[1] == []


def test_a_numbered_answer_holds_the_table_under_it():
    file = in_markdown(ENTRY, "## Questions", "1. Record rent of 80.", "## Answers", "1. It needs two lines.")
    assert asked(file) == [("Record rent of 80.", f"It needs two lines.\n{SHOWN}")]
