"""Whatever a PDF's page holds, and however it is laid out, is read in its place or is named."""

from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image
from reportlab.lib.utils import ImageReader

from course_files import gaps, passages, pdf, points, read_file
from drawn_pdfs import ROCKS, annotate, drawing, texts, unread, write
from weakspot.points.ingest.run import ingest

SLIDE = (720, 540)


def slide(canvas, title, *bullets):
    canvas.setFont("Helvetica", 32)
    canvas.drawString(60, 470, title)
    canvas.setFont("Helvetica", 18)
    for n, text in enumerate(bullets):
        canvas.drawString(60, 400 - 40 * n, f"• {text}")


def fill(canvas, colour, size=SLIDE):
    Image.new("RGB", (40, 30), colour).save(file := BytesIO(), "PNG")
    canvas.drawImage(ImageReader(file), 0, 0, *size)


@pytest.mark.parametrize(
    ("page_turn", "text_turn"), [(90, 0), (180, 0), (270, 0), (0, 90), (0, 180), (90, 270)]
)
def test_a_turned_page_is_read_upright(page_turn, text_turn):
    with drawing((720, 720)) as canvas:
        canvas.setPageRotation(page_turn)
        canvas.translate(360, 360)
        canvas.rotate(text_turn)
        canvas.translate(-360, -360)
        slide(canvas, "Basalt", "It is dark", "It cools fast")
    assert (texts(), unread()) == (["It is dark", "It cools fast"], [])


def test_text_at_an_angle_is_named_unless_it_is_a_watermark():
    with drawing() as canvas:
        for label in ("", "Depth in metres"):
            write(canvas, "The crust is thin under the sea.")
            for angle, text in ((45, "DRAFT"), (90, label)):
                canvas.saveState()
                canvas.translate(200, 300)
                canvas.rotate(angle)
                canvas.drawString(0, 0, text)
                canvas.restoreState()
            canvas.showPage()
    assert (set(texts()), unread()) == ({"The crust is thin under the sea."}, [("text set at an angle", 2)])


def test_a_scan_under_a_title_is_named_and_a_background_is_not():
    pages = [
        ("white", *ROCKS[0]),
        ("grey", "The rock cycle"),
        ("white", "Part two"),
        ("tan", "Map", "Of Skye"),
    ]
    with drawing(SLIDE) as canvas:
        for colour, *words in pages:
            fill(canvas, colour)
            slide(canvas, *words)
            canvas.showPage()
    assert (read_file("a.pdf").pictures, unread()) == ([2], [("large pictures", 4)])


def test_a_searchable_scan_is_read_with_a_warning():
    with drawing() as canvas:
        fill(canvas, "grey", (595, 842))
        write(canvas, ("Lava is rock that has flowed out.", "inkless"))
    assert (texts(), unread()) == (
        ["Lava is rock that has flowed out."],
        [("scans, whose text may be misread", 1)],
    )


def test_typed_notes_and_the_values_of_a_form_are_read_in_their_places():
    with drawing() as canvas:
        write(canvas, "Magma:")
        canvas.acroForm.textfield(name="a", value="molten rock", x=130, y=694, width=200, height=18)
        write(canvas, "Granite is made of __________ and mica.", y=650)
        annotate(canvas, "FreeText", [165, 645, 220, 662], "quartz")
        write(canvas, "Shale is a soft rock that forms where mud", y=600)
        write(canvas, "settles in still water.", y=586)
        annotate(canvas, "FreeText", [280, 596, 400, 612], "Silt: fine grains")
    assert texts() == [
        "Magma: molten rock",
        "Granite is made of quartz and mica.",
        "Shale is a soft rock that forms where mud settles in still water.",
        "Silt: fine grains",
    ]
    assert unread() == []


def test_what_was_added_to_a_page_and_is_not_read_reaches_coverage():
    with drawing() as canvas:
        write(canvas, "Lava: rock that has flowed out")
        annotate(canvas, "Text", [400, 700, 420, 720], "Is this so?")
        annotate(canvas, "Ink", [400, 500, 420, 520])
        canvas.acroForm.checkbox(name="a", checked=True, x=70, y=400)
    ingest("s", [Path("a.pdf")])
    assert gaps() == [
        "Left unread in: a.pdf (comments: page 1; handwriting: page 1; ticks and choices in forms: page 1)"
    ]


@pytest.mark.parametrize(
    ("columns", "rows", "size", "is_framed"),
    [
        (2, 2, (842, 595), False),
        (2, 3, (595, 842), False),
        (1, 2, (595, 842), False),
        (1, 3, (595, 842), True),
    ],
)
def test_each_slide_of_a_handout_keeps_its_title(columns, rows, size, is_framed):
    width, height = size[0] / columns, size[1] / rows
    scale = 0.35 if is_framed else 0.9 * min(width / 720, height / 540)
    with drawing(size) as canvas:
        for n, rock in enumerate(ROCKS):
            row, column = divmod(n % (columns * rows), columns)
            if n and not row and not column:
                canvas.showPage()
            canvas.saveState()
            canvas.translate(column * width + 10, size[1] - (row + 1) * height + 10 + 40 * row * is_framed)
            canvas.scale(scale, scale)
            canvas.rect(0, 0, *SLIDE, stroke=is_framed)
            slide(canvas, *rock)
            canvas.restoreState()
    reading = read_file("a.pdf")
    found = [
        (one.heading, one.text, reading.document.place(one.line)) for one in reading.blocks if one.marker
    ]
    assert [one.headings for one in reading.sections] == [(title,) for title, _ in ROCKS]
    assert found == [(*rock, n // (columns * rows) + 1) for n, rock in enumerate(ROCKS)]


def test_a_slide_with_two_titled_boxes_is_no_handout():
    with drawing(SLIDE) as canvas:
        slide(canvas, "Two kinds of rock")
        for x, (title, text) in zip((30, 380), ROCKS, strict=False):
            canvas.rect(x, 150, 320, 220)
            for y, size, words in ((340, 20, title), (300, 14, text)):
                canvas.setFont("Helvetica", size)
                canvas.drawString(x + 10, y, words)
    assert [one.text for one in read_file("a.pdf").blocks if one.kind == "heading"] == ["Two kinds of rock"]


def test_a_line_at_the_foot_of_a_slide_that_builds_up_is_no_footer():
    def page(title, *more):
        return [(60, 70, title, "Helvetica", 32), (60, 525, "Geology, week 2"), *more]

    steps = [page("Basalt", (60, 490, "It cools fast."), (60, 200, f"Step {n}")) for n in "ABC"]
    pdf("a.pdf", *steps, page("Granite"), page("Shale"), size=SLIDE)
    assert {"It cools fast.", "Geology, week 2"}.intersection(texts()) == {"It cools fast."}


def test_a_bare_rule_in_a_line_is_a_blank():
    with drawing() as canvas:
        canvas.setFont("Helvetica", 11)
        canvas.drawString(70, 700, "Loess is laid by")
        canvas.line(150, 699, 200, 699)
        canvas.drawString(204, 700, "on dry plains.")
        write(canvas, "Marl is ", ("a clay", "underlined"), " with lime.", y=650)
        canvas.drawString(70, 600, "Chalk")
        canvas.line(68, 598, 100, 598)  # the borders of a table's cells
        canvas.line(100, 598, 160, 598)
        write(canvas, "Flint: a hard form of silica", y=550)
        write(canvas, "Shale:", y=520)
        canvas.line(104, 519, 200, 519)
    assert [text for _, text in passages(Path("a.pdf"))][:3] == [
        "Loess is laid by _____ on dry plains.",
        "Marl is a clay with lime.",
        "Chalk",
    ]
    assert [answer for _, answer, _ in points(Path("a.pdf")) if "_" in answer] == []


def test_a_chart_s_title_and_labels_are_no_headings():
    with drawing() as canvas:
        for y in (740, 300):
            write(
                canvas, f"Rivers carry more silt in spring than in any other season, as gauge {y} shows.", y=y
            )
        canvas.rect(100, 400, 350, 280)
        for n in range(5):
            canvas.drawString(130 + 60 * n, 450, str(10 * n))
        canvas.setFont("Helvetica-Bold", 18)
        for x, y, text in [
            (70, 780, "Silt"),
            (200, 650, "Load by month"),
            (200, 415, "Days"),
            (70, 340, "Clay"),
        ]:
            canvas.drawString(x, y, text)
    assert [one.shown for one in read_file(Path("a.pdf")).passages if one.kind == "heading"] == [
        "Silt",
        "Clay",
    ]


def test_a_short_cell_that_wraps_is_read_whole():
    rows = [("Rock", "Kind", "Use"), ("Slate", "Changed", "Roofs"), ("Chalk", "Laid down", "Making")]
    cells = [(70 + 110 * x, 100 + 14 * y, text) for y, row in enumerate(rows) for x, text in enumerate(row)]
    assert points(pdf("a.pdf", [*cells, (290, 141, "quicklime")]))[-1][1].endswith("Use: Making quicklime")
