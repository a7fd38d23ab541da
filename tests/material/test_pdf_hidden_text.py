"""Text that a PDF strikes out or does not show is left out."""

import pytest

from course_files import points
from drawn_pdfs import annotate, drawing, texts, unread, write


def test_struck_text_is_left_out_and_underlined_text_is_not():
    with drawing() as canvas:
        pieces = [("6", "struck"), "8 hours, and is ", ("not at all ", "struck"), ("safe", "underlined")]
        write(canvas, "It lasts ", *pieces, " for ", ("most", "overlined"), ".")
        write(canvas, "It is on a line of the grid.", y=600)
        canvas.line(20, 603, 570, 603)
    assert texts() == ["It lasts 8 hours, and is safe for most.", "It is on a line of the grid."]
    assert unread() == [("struck or corrected text", 1)]


@pytest.mark.parametrize(
    ("comment", "read"), [("", "It is safe."), ("hardly", "It is \ufffd\ufffd\ufffd safe.")]
)
def test_what_a_reviewer_struck_is_left_out_and_what_they_replaced_is_a_hole(comment, read):
    with drawing() as canvas:
        _, (left, right), _ = write(canvas, "It is ", "not", " safe.")
        annotate(canvas, "StrikeOut", [left, 697, right, 710], comment)
    assert texts() == [read]


@pytest.mark.parametrize("way", ["white", "clear", "inkless", "covered"])
def test_text_that_can_not_be_seen_is_left_out_and_its_sentence_makes_no_point(way):
    with drawing() as canvas:
        write(canvas, "Lava: rock that has ", ("flowed", "highlighted"), " out")
        write(canvas, ("Silt: grains coarser than sand", way), y=650)
        write(canvas, "Magma: rock that is ", ("not", way), " solid", y=600)
    assert texts() == ["Lava: rock that has flowed out", "Magma: rock that is \ufffd solid"]
    assert [answer for _, answer, _ in points("a.pdf") if "solid" in answer] == []
    assert unread() == [("hidden text", 1)]


def test_the_text_that_was_cropped_from_a_figure_is_left_out():
    with drawing() as canvas:
        canvas.beginForm("figure")
        write(canvas, "Lava is hot.")
        write(canvas, "Ice is cold.", y=300)
        canvas.endForm()
        (window := canvas.beginPath()).rect(0, 600, 595, 200)
        canvas.clipPath(window, stroke=0)
        canvas.doForm("figure")
    assert (texts(), unread()) == (["Lava is hot."], [("hidden text", 1)])


def test_white_text_on_a_dark_ground_is_read():
    with drawing() as canvas:
        canvas.rect(0, 600, 595, 200, fill=1)
        write(canvas, ("Lava is hot.", "white"))
    assert (texts(), unread()) == (["Lava is hot."], [])
