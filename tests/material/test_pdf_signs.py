"""The signs in a PDF's text are read as they are drawn, and a power is told from a footnote's mark."""

from pathlib import Path

import pytest

from course_files import pdf, points, read_file
from drawn_pdfs import drawing, texts, unread, write


def footnote(canvas, mark, text):
    for x, y, size, words in ((70, 63, 6, mark), (74, 60, 9, text)):
        canvas.setFont("Helvetica", size)
        canvas.drawString(x, y, words)


@pytest.mark.parametrize(
    ("pieces", "read"),
    [
        (["Water boils at 100", ("2", "raised"), "."], "Water boils at 100."),
        (["Water boils at 100²."], "Water boils at 100."),
        (
            ["It is 5 m", ("2", "raised"), " of water", ("2", "raised"), " in all."],
            "It is 5 m² of water in all.",
        ),
        (["It is 10", ("3", "raised"), " at most.", ("2", "raised")], "It is 10³ at most."),
        (
            ["It is 10", ("2", "raised"), " or else 90", ("2", "raised"), "."],
            "It is 10\ufffd or else 90\ufffd.",
        ),
    ],
)
def test_a_footnotes_mark_is_no_power(pieces, read):
    with drawing() as canvas:
        write(canvas, *pieces)
        footnote(canvas, "2", "At sea level.")
    assert texts() == [read, "At sea level."]
    assert unread() == [("raised figures that may be powers or the marks of notes", 1)] * ("\ufffd" in read)


def test_the_marks_of_endnotes_and_citations_are_no_powers():
    with drawing() as canvas:
        write(canvas, "Water boils at 100", ("1", "raised"), ".")
        write(canvas, "Ice melts at 0", ("[4]", "raised"), ", as is known.", ("5,6", "raised"), y=650)
        write(canvas, "The tile covers 4 in.", ("2", "raised"), y=600)
        canvas.showPage()
        write(canvas, "Notes")
        write(canvas, "1. At sea level.", y=670)
    assert texts()[:3] == ["Water boils at 100.", "Ice melts at 0, as is known.", "The tile covers 4 in.²"]


@pytest.mark.parametrize(
    ("base", "foot", "size", "read"),
    [
        ("440", ["2 At sea level."], 9, "It is 440 in all."),
        ("10", ["2 At sea level."], 9, "It is 10\ufffd in all."),
        ("440", ["2 At sea level."], 11, "It is 440\ufffd in all."),
        ("x", ["1. Draw it.", "2. Name it."], 9, "It is x² in all."),
        ("x", ["Notes", "1. Draw it.", "2. Name it."], 11, "It is x² in all."),
    ],
)
def test_a_numbered_line_at_the_foot_takes_no_power_away_unless_it_is_surely_a_note(base, foot, size, read):
    with drawing() as canvas:
        write(canvas, f"It is {base}", ("2", "raised"), " in all.")
        write(canvas, "That is all there is to be said of it.", y=600)
        canvas.setFont("Helvetica", size)
        for n, line in enumerate(foot):
            canvas.drawString(70, 100 - 20 * n, line)
    assert texts()[0] == read


def test_a_footnote_does_not_hide_that_a_sentence_runs_over_the_page():
    with drawing() as canvas:
        write(canvas, "Rocks vary.", ("1", "raised"), " A mineral is a solid substance that has no")
        footnote(canvas, "1", "See the map.")
        canvas.showPage()
        write(canvas, "living origin.")
    assert points("a.pdf") == []


def with_a_sign(font, meaning):
    """One sign, whose code is that of m, in a font that says this of its meaning."""
    signs = f"1 begincodespacerange <00> <ff> endcodespacerange 1 beginbfchar <6d> <{meaning}> endbfchar"
    text = "BT /A 11 Tf 70 700 Td (Dose: about 50 ) Tj /B 11 Tf (m) Tj /A 11 Tf (g a day) Tj ET"
    glyph = "/FontMatrix[.001 0 0 .001 0 0]/FontBBox[0 0 576 700]/CharProcs<</squiggle 6 0 R>>/Encoding<</Differences[109/squiggle]>>"
    sign = f"/Subtype/Type3/BaseFont/{font}/FirstChar 109/LastChar 109/Widths[576]{glyph}{'/ToUnicode 5 0 R' if meaning else ''}"
    fonts = f"/A<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>/B<</Type/Font{sign}>>"
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        "<</Type/Pages/Kids[3 0 R]/Count 1>>",
        f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Contents 4 0 R/Resources<</Font<<{fonts}>>>>>>",
        *(
            f"<</Length {len(stream)}>>stream\n{stream}\nendstream"
            for stream in (text, signs, "576 0 0 0 576 700 d1 0 0 576 700 re f")
        ),
    ]
    body = "".join(f"{n} 0 obj\n{one}\nendobj\n" for n, one in enumerate(objects, 1))
    Path("a.pdf").write_text(f"%PDF-1.4\n{body}trailer<</Root 1 0 R>>", newline="\n")


@pytest.mark.parametrize(
    ("font", "meaning"), [("ABCDEF+SymbolMT", "f06d"), ("SymbolMT", "006d"), ("Symbol", "03bc")]
)
def test_a_sign_of_the_symbol_font_is_read_as_it_is_drawn(font, meaning):
    with_a_sign(font, meaning)
    assert (texts(), unread()) == (["Dose: about 50 μg a day"], [])


@pytest.mark.parametrize(("font", "meaning"), [("Signs", "f06d"), ("OpenSymbol", "006d"), ("Signs", "")])
def test_a_sign_that_its_font_does_not_name_is_a_hole(font, meaning):
    with_a_sign(font, meaning)
    assert (texts(), points("a.pdf")) == (["Dose: about 50 \ufffdg a day"], [])
    assert unread() == [("signs that their font does not name", 1)]


def test_a_root_stays_in_its_sentence_and_is_named():
    page = [(70, 200, "Diagonal: the side times"), (194, 191, "√", "Symbol"), (200, 200, "2")]
    assert (points(pdf("a.pdf", page)), texts()) == ([], ["Diagonal: the side times √2"])
    assert unread() == [("roots and stacked formulas", 1)]


def test_a_power_in_a_heading_stays_one():
    page = [
        (70, 150, "Units of 10", "Helvetica", 18),
        (158, 143, "3", "Helvetica", 11),
        (70, 200, "A kilo is a thousand of them."),
    ]
    assert read_file(pdf("a.pdf", page)).title == "Units of 10³"
